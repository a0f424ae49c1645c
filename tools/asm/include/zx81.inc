; The ZX81 and the TS1000.
; Code that BASIC calls returns its result in BC. It must leave IY at $4000, I at $1E and HL'
; as they were, and in SLOW mode it must not touch IX, IY or AF' at all.

; Ports
PORT_KEYBOARD       equ $FE    ; in: keys in bits 0-4, low when down, 50 Hz in bit 6 and tape in bit 7
PORT_NMI_ON         equ $FE    ; out
PORT_NMI_OFF        equ $FD    ; out
PORT_SYNC           equ $FF    ; out: ends the sync pulse
PORT_PRINTER        equ $FB    ; the ZX Printer: its stylus and motor

; Memory
FONT                equ $1E00  ; 64 glyphs of 8 bytes
PROGRAM             equ $407D  ; the first line of BASIC
REM_CODE            equ $4082  ; the text of a REM in that line
NEWLINE             equ $76    ; ends a line of BASIC or of the display

; System variables
ERR_NR              equ $4000  ; the report code, less 1
FLAGS               equ $4001  ; the state of the editor and the interpreter
ERR_SP              equ $4002  ; the stack pointer for an error
RAMTOP              equ $4004  ; the first byte above BASIC
MODE                equ $4006  ; the cursor's letter
PPC                 equ $4007  ; the line being run
VERSN               equ $4009  ; the first byte that SAVE writes
E_PPC               equ $400A  ; the line that has the program cursor
D_FILE              equ $400C  ; the start of the display
DF_CC               equ $400E  ; the print position in the display
VARS                equ $4010  ; the start of the variables
DEST                equ $4012  ; the variable being assigned
E_LINE              equ $4014  ; the start of the edit line
CH_ADD              equ $4016  ; the next character to interpret
X_PTR               equ $4018  ; where the syntax error is
STKBOT              equ $401A  ; the bottom of the calculator's stack
STKEND              equ $401C  ; and its top
BERG                equ $401E  ; the calculator's B register
MEM                 equ $401F  ; the calculator's memories
DF_SZ               equ $4022  ; rows in the lower screen
S_TOP               equ $4023  ; the top line of a listing
LAST_K              equ $4025  ; the keys that are down
DEBOUNCE            equ $4027  ; counts down after a key is let go
MARGIN              equ $4028  ; blank lines above and below the picture
NXTLIN              equ $4029  ; the address of the next line to run
OLDPPC              equ $402B  ; where CONT goes
FLAGX               equ $402D  ; flags for assignment and INPUT
STRLEN              equ $402E  ; the length of the string being assigned to
T_ADDR              equ $4030  ; the next item in the syntax table
SEED                equ $4032  ; what the next RND is made from
FRAMES              equ $4034  ; counts down in bits 0-14
COORDS              equ $4036  ; x, then y, of the last point plotted
PR_CC               equ $4038  ; the print position in the printer's buffer
S_POSN              equ $4039  ; the print column, then the row
CDFLAG              equ $403B  ; bit 6 asks for SLOW, and bit 7 shows it
PRBUFF              equ $403C  ; 33 bytes
MEMBOT              equ $405D  ; 30 bytes

; ROM routines
ROM_START           equ $0000  ; start again, as at power-on
ROM_ERROR           equ $0008  ; rst: stop with the report in the next byte, plus 1
ROM_PRINT_A         equ $0010  ; rst: print A
ROM_GET_CHAR        equ $0018  ; rst
ROM_NEXT_CHAR       equ $0020  ; rst
ROM_CALCULATE       equ $0028  ; rst: run the calculator's codes that follow
ROM_BC_SPACES       equ $0030  ; rst
ROM_INTERRUPT       equ $0038  ; end a scan line of the picture
ROM_NMI             equ $0066  ; count a blank scan line in SLOW mode
ROM_SLOW_FAST       equ $0207  ; go into the mode that CDFLAG asks for
ROM_DISPLAY         equ $0229  ; count a frame, read the keyboard and make the picture
ROM_KEY_SCAN        equ $02BB  ; the keys in HL, or $FFFF for none
ROM_SET_FAST        equ $02E7  ; go FAST until ROM_SLOW_FAST
ROM_SAVE            equ $02F6  ; the SAVE command
ROM_LOAD            equ $0340  ; the LOAD command
ROM_NEW             equ $03C3  ; erase the program and its variables, as NEW does
ROM_KEY_DECODE      equ $07BD  ; from the keys in BC to the address of their character in HL
ROM_COPY            equ $0869  ; send the screen to the printer
ROM_PRINT_AT        equ $08F5  ; move to row B, column C
ROM_MAKE_ROOM       equ $099E  ; open BC bytes at HL
ROM_LINE_ADDR       equ $09D8  ; the address of line HL
ROM_CLS             equ $0A2A  ; clear the screen, as CLS does
ROM_RECLAIM         equ $0A5D  ; close the bytes from DE up to HL
ROM_RECLAIM_BC      equ $0A60  ; close BC bytes at HL
ROM_PRINT_NUMBER    equ $0A98  ; print BC, from 0 to 9999
ROM_PRINT_STRING    equ $0B6B  ; print BC characters from DE
ROM_PLOT            equ $0BAF  ; plot or unplot, as T_ADDR says, the point on the calculator's stack
ROM_SCROLL          equ $0C0E  ; scroll the screen up a row, as SCROLL does
ROM_FIND_INT        equ $0EA7  ; from the calculator's stack to BC, or a report
ROM_FAST            equ $0F23  ; stop making the picture, as FAST does
ROM_SLOW            equ $0F2B  ; make the picture while running, as SLOW does
ROM_PAUSE           equ $0F32  ; the PAUSE command
ROM_BREAK_KEY       equ $0F46  ; no carry if BREAK is down
ROM_EVALUATE        equ $0F55  ; work out the expression at CH_ADD
ROM_STACK_FETCH     equ $13F8  ; from the calculator's stack to A, E, D, C and B
ROM_STACK_A         equ $151D  ; put A on the calculator's stack
ROM_STACK_BC        equ $1520  ; put BC on the calculator's stack
ROM_FP_TO_BC        equ $158A  ; take the calculator's top number into BC, with carry if it is too big
ROM_FP_TO_A         equ $15CD  ; take the calculator's top number into A, with carry if it is too big
ROM_PRINT_FP        equ $15DB  ; print the number on the calculator's stack
