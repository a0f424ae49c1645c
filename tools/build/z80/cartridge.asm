; Starts a TS2068 cartridge that holds a tape's files. It copies them into RAM, puts the cartridge
; out of sight, and has the ROM obey a command, just as if LOAD had ended and that had been typed.
;
; Given:  MOVES, FILES              how many entries the two tables at the end have
;         NEW_RAMTOP
;         LINES, LINES_AND_VARS     the sizes of the program
;         COMMAND                   the size of the command, which is moved to the edit line
;         ENTRY                     the address that the command calls, if it calls one

        include <ts2068>

MACHINE_CODE    equ 2                   ; in the header: the language
AROS            equ 2                   ; and the kind of cartridge
AUTOSTART       equ 1
CHANNELS_SIZE   equ 21                  ; the RAM to reserve for BASIC to be where it always is
OWN_CHUNK       equ %00010000           ; for PORT_BANKS
OWN_CHUNK_IN_USE equ %11101111          ; the same for the header

AFTER_TYPING    equ %00001101           ; in FLAGS: keys give letters, and not keywords
UPPER_SCREEN    equ 2                   ; the stream that LOAD leaves open
ROM_OBEY        equ $0E72               ; runs the edit line, and reports how that ended
WORKPLACE       equ $6000               ; the unused end of the stack, in a chunk that stays in view

MOVE_SIZE       equ 7
FILE_SIZE       equ 17

        db MACHINE_CODE, AROS
        dw start
        db OWN_CHUNK_IN_USE, AUTOSTART
        dw CHANNELS_SIZE

; The catalogue, by which `info`, `list` and `unpack` find the files.
        db "zxforge", 1
        dw moves, NEW_RAMTOP, ENTRY
        db MOVES, FILES

start:  call ROM_CLS
        ld a,UPPER_SCREEN
        call ROM_CHAN_OPEN
        di
        ld hl,in_ram
        ld de,WORKPLACE
        ld bc,IN_RAM_SIZE
        ldir

        ld hl,NEW_RAMTOP
        ld (RAMTOP),hl
        ld hl,(PROG)
        ld de,LINES
        add hl,de
        ld (VARS),hl
        ld de,LINES_AND_VARS - LINES + 1
        add hl,de
        ld (E_LINE),hl
        ld (K_CUR),hl
        ld de,COMMAND
        add hl,de
        ld (WORKSP),hl
        ld (STKBOT),hl
        ld (STKEND),hl
        ld a,(FLAGS)
        or AFTER_TYPING
        ld (FLAGS),a
        ld hl,(SYSCON)                  ; forget the AROS, or USR would call into its chunk
        inc hl
        ld (hl),0

        ld ix,moves
        ld b,MOVES
.move:  push bc
        ld l,(ix+1)
        ld h,(ix+2)
        ld e,(ix+3)
        ld d,(ix+4)
        ld c,(ix+5)
        ld b,(ix+6)
        call move
        ld de,MOVE_SIZE
        add ix,de
        pop bc
        djnz .move
        jp leave

; Paging another chunk in would take this one away, so the rest runs in RAM.
in_ram:
        phase WORKPLACE

; Copies bytes from one chunk of the cartridge to one chunk of RAM.
; In: (IX) = the bit of the cartridge's chunk, HL = from, DE = to, BC = how many.
; Changes: AF, AF', BC, DE, HL.
move:   ld a,(ix)
        ld (.chunk),a
        out (PORT_BANKS),a
        ld a,h
        xor d
        and %11100000
        jr z,.hidden
        ldir
        jr .done

        ; The chunk hides the very RAM that its bytes are for.
.hidden:
        ld a,(.chunk)
        out (PORT_BANKS),a
        ld a,(hl)
        ex af,af'
        xor a
        out (PORT_BANKS),a
        ex af,af'
        ld (de),a
        inc de
        cpi
        jp pe,.hidden

.done:  ld a,OWN_CHUNK
        out (PORT_BANKS),a
        ret
.chunk: db 0

leave:  xor a
        out (PORT_BANKS),a
        ei
        jp ROM_OBEY

IN_RAM_SIZE equ $ - WORKPLACE
        dephase

; Each move is a chunk's bit, and then three words: from, to and how many.
moves:  ds MOVES * MOVE_SIZE
; Each file has the header that it would have on tape.
        ds FILES * FILE_SIZE
