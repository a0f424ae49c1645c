; Makes a snapshot of a machine whose BASIC has loaded a program, without a ROM to hand. The system
; variables are set here as the ROM would have left them. Whatever the ROM copies out of itself as
; it starts is copied by `start`, which then has it obey the command in the edit line.
;
; Given:  IS_128, IS_2068           which machine it is, if not the 48K
;         START                     where `start` goes
;         NEW_RAMTOP
;         LINES, LINES_AND_VARS     the sizes of the program
;         COMMAND                   the size of the command
;         LETTERS                   how many moves are to fill `letters`: those for the graphics
;         HAS_EDITOR                whether the 128K's editor and RAM disk can have their page

        if IS_2068
        include <ts2068>
CHANNELS        equ $6840
STACK           equ $61FE
ROM_CHANNELS    equ $11AA
ROM_STREAMS     equ $11C1
ROM_OBEY        equ $0E72               ; runs the edit line, and reports how that ended
        elseif IS_128
        include <zx128>
CHANNELS        equ $5CB6
STACK           equ NEW_RAMTOP + 1      ; ROM_OBEY pushes the marker itself
ROM_CHANNELS    equ $0589               ; these three are in the editor's ROM
ROM_STREAMS     equ $059E
ROM_OBEY        equ $02F7
        else
        include <zx48>
CHANNELS        equ $5CB6
STACK           equ NEW_RAMTOP - 1
ROM_CHANNELS    equ $15AF
ROM_STREAMS     equ $15C6
ROM_OBEY        equ $12EC
        endif

CHANNELS_SIZE   equ 21
STREAMS_SIZE    equ 14
PROGRAM         equ CHANNELS + CHANNELS_SIZE + (IS_2068 ? 1 : 0)
EDIT_LINE       equ PROGRAM + LINES_AND_VARS + 1
GRAPHICS        equ $FF58
BLACK_ON_WHITE  equ $38
GO_SUB_MARKER   equ $3E00
MOVE_SIZE       equ 6

byte_at macro variable,value
        org variable
        db value
        endm

word_at macro variable,value
        org variable
        dw value
        endm

        byte_at KSTATE,$FF              ; both of its sets are free
        byte_at KSTATE+4,$FF
        byte_at REPDEL,35
        byte_at REPPER,5
        word_at CHARS,FONT-256
        byte_at RASP,64
        byte_at ERR_NR,$FF
        byte_at FLAGS,%00001100 | (IS_128 || IS_2068 ? %00010000 : 0)   ; L mode; the new keywords
        byte_at BORDCR,BLACK_ON_WHITE
        word_at VARS,PROGRAM+LINES
        word_at CHANS,CHANNELS
        word_at CURCHL,CHANNELS+5       ; the upper screen, as after LOAD
        word_at PROG,PROGRAM
        word_at DATADD,PROGRAM-1
        word_at E_LINE,EDIT_LINE
        word_at K_CUR,EDIT_LINE
        word_at WORKSP,EDIT_LINE+COMMAND
        word_at STKBOT,EDIT_LINE+COMMAND
        word_at STKEND,EDIT_LINE+COMMAND
        word_at MEM,MEMBOT
        byte_at DF_SZ,2
        word_at UDG,GRAPHICS
        byte_at P_POSN,33
        word_at PR_CC,PRINTER_BUFFER
        word_at ECHO_E,$1721            ; each position is at the start of its part of the screen
        word_at DF_CC,SCREEN_PIXELS
        word_at DFCCL,$50E0
        word_at S_POSN,$1821
        word_at SPOSNL,$1721
        byte_at ATTR_P,BLACK_ON_WHITE
        byte_at ATTR_T,BLACK_ON_WHITE
        word_at RAMTOP,NEW_RAMTOP
        word_at P_RAMT,$FFFF

        if !IS_128
        word_at ERR_SP,STACK-2
        word_at STACK,GO_SUB_MARKER
        endif

        if IS_2068
DISPATCHER      equ $6200               ; the code that calls from one bank to another
DISPATCHER_SIZE equ $0630
BANK_STACK      equ $65CE               ; it holds the pointer to the dispatcher's own stack
EXROM_DISPATCHER equ $1000
EXROM_FIND_BANKS equ $09F4              ; fills in the table at SYSCON
EXROM_SELECT    equ %10000000           ; for PORT_CONTROL

        word_at SYSCON,$5EEA
        word_at MSTBOT,DISPATCHER
        endif

        if IS_128
ROM_PAGING      equ $006B               ; the routines that change ROMs, which run in RAM
PAGING_SIZE     equ $58
ROM_TO_EDITOR   equ $1F45               ; brings in the editor's page and its stack
ROM_FROM_EDITOR equ $1F20
ROM_NEW_EDITOR  equ $2584
CATALOGUE       equ $EBEC               ; the RAM disk's, in the editor's page like what follows
EDITOR_FLAGS    equ $EC0D               ; its mode follows
EDITOR_COLOURS  equ $EC0F
KEPT_COLOURS    equ $EC11
MENU_STRIPES    equ $5B98               ; free until a menu is drawn, as is the stack over them
NO_MENU         equ $80
TAPE_LOADER     equ $FF                 ; the mode in which a report leads back to the menu

        byte_at RAMRST,$CF              ; rst 8
        word_at BAUD,11                 ; 9600
        byte_at WIDTH,80
        byte_at FLAGS3,1                ; a command is running
        word_at OLDSP,TSTACK
        word_at SFNEXT,CATALOGUE
        word_at SFSPACE,$2BEC           ; 76,780 bytes, of which the third byte follows
        byte_at SFSPACE+2,1
        word_at RNFIRST,10
        word_at RNSTEP,10
        endif

        org START

; Finishes what the ROM does at power-on, and starts the program. It never returns.
; In: interrupts off; IY = ERR_NR; SP = STACK; on a 128K, the editor's ROM.
start:
        if IS_2068
        ld a,EXROM_SELECT
        out (PORT_CONTROL),a
        ld a,1
        out (PORT_BANKS),a
        ld hl,EXROM_DISPATCHER
        ld de,DISPATCHER
        ld bc,DISPATCHER_SIZE
        ldir
        ld hl,BANK_STACK
        ld (BANK_STACK),hl
        call EXROM_FIND_BANKS
        xor a
        out (PORT_BANKS),a
        out (PORT_CONTROL),a
        endif

        ld hl,tables
        ld a,IS_128 ? 3 : 2
        call copy
        if LETTERS
        if IS_128
        call RAM_SWAP                   ; the letters are in the other ROM
        endif
        ld a,LETTERS
        call copy
        if IS_128
        call RAM_SWAP
        endif
        endif

        if IS_128 && HAS_EDITOR
        jp start_editor
        else
        ei
        jp ROM_OBEY
        endif

; Carries out some moves, each of which is three words: how many bytes, to where, and from where.
; In: HL = the first move; A = how many.
; Out: HL = the move after the last.
; Changes: AF, BC, DE, IX.
copy:   push hl
        pop ix
.move:  ld c,(ix+0)
        ld b,(ix+1)
        ld e,(ix+2)
        ld d,(ix+3)
        ld l,(ix+4)
        ld h,(ix+5)
        ldir
        ld c,MOVE_SIZE
        add ix,bc
        dec a
        jr nz,.move
        push ix
        pop hl
        ret

tables: dw CHANNELS_SIZE,CHANNELS,ROM_CHANNELS
        dw STREAMS_SIZE,STRMS,ROM_STREAMS
        if IS_128
        dw PAGING_SIZE,RAM_SWAP,ROM_PAGING
        endif
letters:
        ds LETTERS * MOVE_SIZE
end_of_start:

        if IS_128 && HAS_EDITOR
        org MENU_STRIPES

; The end of `start` on a 128K. It stays in view while the editor's page is switched in.
start_editor:
        call ROM_TO_EDITOR
        ld a,high PAGED_RAM             ; where the first file will go
        ld (CATALOGUE+11),a
        ld a,BLACK_ON_WHITE
        ld (EDITOR_COLOURS),a
        ld (KEPT_COLOURS),a
        call ROM_NEW_EDITOR
        ld hl,TAPE_LOADER << 8 | NO_MENU
        ld (EDITOR_FLAGS),hl
        call ROM_FROM_EDITOR
        ei
        jp ROM_OBEY
        endif
