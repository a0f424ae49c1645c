
; The TS2068 alone.

; Ports
PORT_BANKS          equ $F4    ; a set bit takes that 8K chunk from the DOCK or the EXROM
PORT_AY_SELECT      equ $F5    ; out: selects a register of the sound chip
PORT_AY_DATA        equ $F6    ; register 14 reads the joysticks
PORT_CONTROL        equ $FF    ; video mode in bits 0-2, its colour in 3-5, no interrupts in 6, EXROM in 7

; Memory
SCREEN2_PIXELS      equ $6000  ; the second display file
SCREEN2_ATTRS       equ $7800  ; the attributes of the second display file

; System variables
ERRLN               equ $5CB6  ; where ON ERR goes
ERRC                equ $5CB8  ; the line of the last error
ERRS                equ $5CBA  ; the statement of the last error
ERRT                equ $5CBB  ; the report code of the last error
SYSCON              equ $5CBC  ; the table of cartridges and banks
MAXBNK              equ $5CBE  ; how many expansion banks there are
CURCBN              equ $5CBF  ; the bank of the channel in use
MSTBOT              equ $5CC0  ; the top of the machine stack
VIDMOD              equ $5CC2  ; not 0 while the second display file is open
ARSBUF              equ $5CC4  ; the buffer for a line of a cartridge's BASIC
ARSFLG              equ $5CC6  ; flags for running a cartridge's BASIC
ADATLN              equ $5CC7  ; the DATA line being read in a cartridge
DTLNLN              equ $5CC9  ; the length of the DATA line being read in a cartridge
STRMNM              equ $5CCB  ; the number of the stream in use

; Routines of the HOME ROM
ROM_KEY_SCAN        equ $02B0  ; the keys that are down, in DE
ROM_KEYBOARD        equ $02E1  ; what each interrupt does to fill LAST_K
ROM_KEY_TEST        equ $035C  ; the main code in A of the keys in DE, with carry if there is one
ROM_KEY_DECODE      equ $0371  ; the final code in A of the main code in E, for the shift and mode
ROM_BEEPER          equ $03F3  ; sound DE+1 cycles, with a period set by HL
ROM_BEEP            equ $0436  ; BEEP, with its numbers on the calculator's stack
ROM_PRINT_OUT       equ $0500  ; the output routine of the screen and printer channels
ROM_PRINT_MESSAGE   equ $073F  ; print message A of the table at DE
ROM_TEMPS           equ $0888  ; make the permanent colours the temporary ones
ROM_CLS             equ $08A6  ; clear the screen, as CLS does
ROM_CLS_LOWER       equ $08A9  ; clear the lower screen
ROM_CL_ALL          equ $08EA  ; clear the whole display, and print from its top
ROM_CL_SET          equ $0914  ; move to row 24-B, column 33-C
ROM_SCROLL_ALL      equ $0939  ; scroll the whole screen up a row
ROM_SCROLL          equ $093B  ; scroll the bottom B+1 rows
ROM_CL_LINE         equ $097F  ; clear the bottom B rows
ROM_CL_ADDR         equ $09D6  ; the address of row 24-B, in HL
ROM_COPY            equ $0A02  ; send the screen to the printer
ROM_NEW             equ $0D1D  ; erase the program and its variables, as NEW does
ROM_WAIT_KEY        equ $11CF  ; wait for a code from the current channel, and give it in A
ROM_PRINT_DIGIT     equ $11EA  ; print the digit A
ROM_CHAN_OPEN       equ $1230  ; print on stream A; 2 is the upper screen
ROM_MAKE_ROOM       equ $12BB  ; open BC bytes at HL
ROM_SET_MIN         equ $133F  ; empty the edit line, the work space and the calculator's stack
ROM_LINE_ADDR       equ $16D6  ; the address of line HL
ROM_RECLAIM         equ $174D  ; close the bytes from DE up to HL
ROM_RECLAIM_BC      equ $1750  ; close BC bytes at HL
ROM_PRINT_NUMBER    equ $1788  ; print BC, from 0 to 9999
ROM_FIND_INT1       equ $1F1E  ; from the calculator's stack to A, or a report
ROM_FIND_INT2       equ $1F23  ; from the calculator's stack to BC, or a report
ROM_PAUSE           equ $1FF2  ; wait BC frames, or for a key
ROM_BREAK_KEY       equ $2009  ; no carry if BREAK is down
ROM_PRINT_STRING    equ $21DB  ; print BC characters from DE
ROM_BORDER          equ $2445  ; set the border to colour A
ROM_PIXEL_ADDR      equ $2603  ; the address of point C,B in HL, and its bit in A
ROM_POINT           equ $2624  ; POINT, with its numbers and its result on the calculator's stack
ROM_PLOT            equ $263E  ; plot the point C,B
ROM_DRAW_LINE       equ $2810  ; draw a line, by the two distances on the calculator's stack
ROM_EVALUATE        equ $2854  ; work out the expression at CH_ADD
ROM_STACK_STORE     equ $2E74  ; from A, E, D, C and B to the calculator's stack
ROM_STACK_FETCH     equ $2FAF  ; and back
ROM_STACK_A         equ $30E6  ; put A on the calculator's stack
ROM_STACK_BC        equ $30E9  ; put BC on the calculator's stack
ROM_FP_TO_BC        equ $3160  ; take the calculator's top number into BC, with carry if it is too big
ROM_FP_TO_A         equ $3193  ; take the calculator's top number into A, with carry if it is too big
ROM_PRINT_FP        equ $31A1  ; print the number on the calculator's stack
ROM_MULTIPLY        equ $3468  ; HL times DE

; Routines of the EXROM, which must be paged into chunk 0 first
EXROM_SAVE_BYTES    equ $0068  ; save DE bytes from IX, with the flag A
EXROM_TAPE_RETURN   equ $00E5  ; after a block: restore the border, enable interrupts, look for BREAK
EXROM_LOAD_BYTES    equ $00FC  ; load DE bytes at IX, with the flag A, if carry is set
EXROM_LOAD_EDGE_2   equ $0189  ; time two edges of the tape's signal, counting in B
EXROM_LOAD_EDGE_1   equ $018D  ; time one edge of the tape's signal, counting in B
EXROM_VIDEO_MODE    equ $0E8E  ; change to video mode A, and open or close the second display file
