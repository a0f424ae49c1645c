; The ZX80 with its 4K ROM.
; Code that BASIC calls returns its result in HL, and must leave IY at $4000 and I at $0E.

; Ports
PORT_KEYBOARD       equ $FE    ; in: keys in bits 0-4, low when down, and tape in bit 7; starts the sync pulse
PORT_SYNC           equ $FF    ; out: ends the sync pulse

; Memory
FONT                equ $0E00  ; 64 glyphs of 8 bytes
PROGRAM             equ $4028  ; the first line of BASIC
REM_CODE            equ $402B  ; the text of a REM in that line
NEWLINE             equ $76    ; ends a line of BASIC or of the display

; System variables
ERR_NR              equ $4000  ; the report code, less 1
FLAGS               equ $4001  ; the state of the editor and the interpreter
PPC                 equ $4002  ; the line being run
P_PTR               equ $4004  ; the cursor's place in the edit line
E_PPC               equ $4006  ; the line that has the program cursor
VARS                equ $4008  ; the start of the variables
E_LINE              equ $400A  ; the start of the edit line
D_FILE              equ $400C  ; the start of the display
DF_EA               equ $400E  ; the start of the lower screen
DF_END              equ $4010  ; the end of the display
DF_SZ               equ $4012  ; rows in the lower screen
S_TOP               equ $4013  ; the top line of a listing
X_PTR               equ $4015  ; where the syntax error is
OLDPPC              equ $4017  ; where CONTINUE goes
FLAGX               equ $4019  ; flags for assignment and INPUT
T_ADDR              equ $401A  ; the next item in the syntax table
SEED                equ $401C  ; what the next RND is made from
FRAMES              equ $401E  ; counts up while a picture is shown
DEST                equ $4020  ; the variable being assigned
RESULT              equ $4022  ; the value of the last expression
S_POSN              equ $4024  ; the print column, then the row
CH_ADD              equ $4026  ; the next character to interpret

; ROM routines
ROM_START           equ $0000  ; start again, as at power-on
ROM_ERROR           equ $0008  ; rst: stop with the report in the next byte, plus 1
ROM_PRINT_A         equ $0010  ; rst: print A, once ROM_PRINT_POSITION has set up the other registers
ROM_NEXT_ANY_CHAR   equ $0018  ; rst
ROM_NEXT_CHAR       equ $0020  ; rst
ROM_EVALUATE        equ $0028  ; rst
ROM_BC_SPACES       equ $0030  ; rst
ROM_INTERRUPT       equ $0038  ; end a scan line of the picture
ROM_DISPLAY         equ $013C  ; show the picture until a key is pressed
ROM_SAVE            equ $01B6  ; the SAVE command
ROM_LOAD            equ $0206  ; the LOAD command
ROM_LIST            equ $0256  ; the LIST command
ROM_MAIN_LOOP       equ $0283  ; show the listing, and wait for a line to be typed
ROM_PRINT_CHAR      equ $0560  ; print A, without expanding tokens
ROM_PRINT_TOKEN     equ $0584  ; print a keyword
ROM_MAKE_ROOM       equ $05D5  ; open BC bytes at HL
ROM_LINE_ADDR       equ $060A  ; the address of line HL
ROM_RECLAIM         equ $0663  ; close the bytes from DE up to HL
ROM_PRINT_NUMBER    equ $06A1  ; print BC
ROM_PRINT_POSITION  equ $06E0  ; load the print position into the other registers
ROM_PRINT_NEWLINE   equ $071B  ; end the row being printed
ROM_STORE_POSITION  equ $073A  ; keep the print position, and swap the registers
ROM_CLS             equ $0747  ; clear the screen, as CLS does
ROM_RND             equ $0BED  ; the RND function
ROM_MULTIPLY        equ $0D44  ; multiply two whole numbers
ROM_DIVIDE          equ $0D90  ; divide two whole numbers
