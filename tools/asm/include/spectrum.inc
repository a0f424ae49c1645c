; What the 48K Spectrum and the TS2068 have in common.
; Code that BASIC calls returns its result in BC. It must leave HL' as it was, and IY at $5C3A
; while interrupts are on.

; Ports
PORT_ULA            equ $FE    ; out: border in bits 0-2, tape in 3, speaker in 4; in: keys in 0-4, tape in 6
PORT_PRINTER        equ $FB    ; the ZX Printer: its stylus and motor

; Memory
FONT                equ $3D00  ; 96 glyphs of 8 bytes, from the space on
SCREEN_PIXELS       equ $4000  ; 6144 bytes
SCREEN_ATTRS        equ $5800  ; 768 bytes
PRINTER_BUFFER      equ $5B00  ; 256 bytes

; System variables
KSTATE              equ $5C00  ; 8 bytes for the keyboard routine
LAST_K              equ $5C08  ; the last key pressed
REPDEL              equ $5C09  ; frames before a key repeats
REPPER              equ $5C0A  ; frames between repeats
DEFADD              equ $5C0B  ; the arguments of the FN being run
K_DATA              equ $5C0D  ; the second byte of a colour code from the keyboard
TVDATA              equ $5C0E  ; a control code and its first operand, while they wait for the rest
STRMS               equ $5C10  ; 38 bytes: the channel of each stream
CHARS               equ $5C36  ; the font, less 256
RASP                equ $5C38  ; the length of the warning buzz
PIP                 equ $5C39  ; the length of the key click
ERR_NR              equ $5C3A  ; the report code, less 1; IY points here
FLAGS               equ $5C3B  ; bit 5 is set by a new key
TV_FLAG             equ $5C3C  ; bit 0 is set while printing to the lower screen
ERR_SP              equ $5C3D  ; the stack pointer for an error
LIST_SP             equ $5C3F  ; the stack pointer to go back to after an automatic listing
MODE                equ $5C41  ; the cursor's letter
NEWPPC              equ $5C42  ; the line to jump to
NSPPC               equ $5C44  ; and the statement
PPC                 equ $5C45  ; the line being run
SUBPPC              equ $5C47  ; and the statement
BORDCR              equ $5C48  ; the border colour times 8, and the lower screen's attribute
E_PPC               equ $5C49  ; the line that has the program cursor
VARS                equ $5C4B  ; the start of the variables
DEST                equ $5C4D  ; the variable being assigned
CHANS               equ $5C4F  ; the start of the table of channels
CURCHL              equ $5C51  ; the entry of the channel in use
PROG                equ $5C53  ; the start of the program
NXTLIN              equ $5C55  ; the address of the line after the one being run
DATADD              equ $5C57  ; how far READ has got
E_LINE              equ $5C59  ; the start of the edit line
K_CUR               equ $5C5B  ; the address of the cursor in the edit line
CH_ADD              equ $5C5D  ; the next character to interpret
X_PTR               equ $5C5F  ; where the syntax error is
WORKSP              equ $5C61  ; the start of the temporary work space
STKBOT              equ $5C63  ; the bottom of the calculator's stack
STKEND              equ $5C65  ; and its top
BREG                equ $5C67  ; the calculator's B register
MEM                 equ $5C68  ; the calculator's memories
FLAGS2              equ $5C6A  ; bit 3 is caps lock
DF_SZ               equ $5C6B  ; rows in the lower screen
S_TOP               equ $5C6C  ; the top line of a listing
OLDPPC              equ $5C6E  ; where CONTINUE goes
OSPPC               equ $5C70  ; and the statement
FLAGX               equ $5C71  ; flags for assignment and INPUT
STRLEN              equ $5C72  ; the length of the string being assigned to
T_ADDR              equ $5C74  ; the next item in the syntax table
SEED                equ $5C76  ; what the next RND is made from
FRAMES              equ $5C78  ; 3 bytes that count up
UDG                 equ $5C7B  ; the first user-defined graphic
COORDS              equ $5C7D  ; x, then y, of the last point plotted
P_POSN              equ $5C7F  ; 33 less the printer's column
PR_CC               equ $5C80  ; the print position in the printer's buffer
ECHO_E              equ $5C82  ; where the text being typed ends, in the form of S_POSN
DF_CC               equ $5C84  ; the print position in the display
DFCCL               equ $5C86  ; and in the lower screen
S_POSN              equ $5C88  ; 33 less the print column, then 24 less the row
SPOSNL              equ $5C8A  ; and in the lower screen
SCR_CT              equ $5C8C  ; scrolls left before "scroll?"
ATTR_P              equ $5C8D  ; the permanent colours
MASK_P              equ $5C8E  ; the bits of an attribute that printing leaves alone
ATTR_T              equ $5C8F  ; the temporary colours
MASK_T              equ $5C90  ; the bits that printing leaves alone, for the temporary colours
P_FLAG              equ $5C91  ; OVER, INVERSE, INK 9 and PAPER 9
MEMBOT              equ $5C92  ; 30 bytes
NMIADD              equ $5CB0  ; meant for the address of a handler of NMIs
RAMTOP              equ $5CB2  ; the last byte of BASIC's memory
P_RAMT              equ $5CB4  ; the last byte of RAM

; Restarts
ROM_START           equ $0000  ; start again, as at power-on
ROM_ERROR           equ $0008  ; stop with the report in the next byte, plus 1
ROM_PRINT_A         equ $0010  ; print A on the current channel
ROM_GET_CHAR        equ $0018  ; the character of BASIC at CH_ADD, in A
ROM_NEXT_CHAR       equ $0020  ; move CH_ADD on, and give that character in A
ROM_CALCULATE       equ $0028  ; run the calculator's codes that follow
ROM_BC_SPACES       equ $0030  ; make room for BC bytes in the work space, at DE
ROM_INTERRUPT       equ $0038  ; count a frame and read the keyboard
