
; The 48K Spectrum alone.

; Ports
PORT_KEMPSTON       equ $1F    ; in: right, left, down, up and fire in bits 0-4

; ROM routines
ROM_KEY_SCAN        equ $028E  ; the keys that are down, in DE
ROM_KEYBOARD        equ $02BF  ; what each interrupt does to fill LAST_K
ROM_KEY_TEST        equ $031E  ; the main code in A of the keys in DE, with carry if there is one
ROM_KEY_DECODE      equ $0333  ; the final code in A of the main code in E, for the shift and mode
ROM_BEEPER          equ $03B5  ; sound DE+1 cycles, with a period set by HL
ROM_BEEP            equ $03F8  ; BEEP, with its numbers on the calculator's stack
ROM_PRINT_OUT       equ $09F4  ; the output routine of the screen and printer channels
ROM_PRINT_MESSAGE   equ $0C0A  ; print message A of the table at DE
ROM_TEMPS           equ $0D4D  ; make the permanent colours the temporary ones
ROM_CLS             equ $0D6B  ; clear the screen, as CLS does
ROM_CLS_LOWER       equ $0D6E  ; clear the lower screen
ROM_CL_ALL          equ $0DAF  ; clear the whole display, and print from its top
ROM_CL_SET          equ $0DD9  ; move to row 24-B, column 33-C
ROM_SCROLL_ALL      equ $0DFE  ; scroll the whole screen up a row
ROM_SCROLL          equ $0E00  ; scroll the bottom B+1 rows
ROM_CL_LINE         equ $0E44  ; clear the bottom B rows
ROM_CL_ADDR         equ $0E9B  ; the address of row 24-B, in HL
ROM_COPY            equ $0EAC  ; send the screen to the printer
ROM_NEW             equ $11B7  ; erase the program and its variables, as NEW does
ROM_WAIT_KEY        equ $15D4  ; wait for a code from the current channel, and give it in A
ROM_PRINT_DIGIT     equ $15EF  ; print the digit A
ROM_CHAN_OPEN       equ $1601  ; print on stream A; 2 is the upper screen
ROM_MAKE_ROOM       equ $1655  ; open BC bytes at HL
ROM_SET_MIN         equ $16B0  ; empty the edit line, the work space and the calculator's stack
ROM_LINE_ADDR       equ $196E  ; the address of line HL
ROM_RECLAIM         equ $19E5  ; close the bytes from DE up to HL
ROM_RECLAIM_BC      equ $19E8  ; close BC bytes at HL
ROM_PRINT_NUMBER    equ $1A1B  ; print BC, from 0 to 9999
ROM_FIND_INT1       equ $1E94  ; from the calculator's stack to A, or a report
ROM_FIND_INT2       equ $1E99  ; from the calculator's stack to BC, or a report
ROM_PAUSE           equ $1F3D  ; wait BC frames, or for a key
ROM_BREAK_KEY       equ $1F54  ; no carry if BREAK is down
ROM_PRINT_STRING    equ $203C  ; print BC characters from DE
ROM_BORDER          equ $229B  ; set the border to colour A
ROM_PIXEL_ADDR      equ $22AA  ; the address of point C,B in HL, and its bit in A
ROM_POINT           equ $22CB  ; POINT, with its numbers and its result on the calculator's stack
ROM_PLOT            equ $22E5  ; plot the point C,B
ROM_DRAW_LINE       equ $24B7  ; draw a line, by the two distances on the calculator's stack
ROM_EVALUATE        equ $24FB  ; work out the expression at CH_ADD
ROM_STACK_STORE     equ $2AB6  ; from A, E, D, C and B to the calculator's stack
ROM_STACK_FETCH     equ $2BF1  ; and back
ROM_STACK_A         equ $2D28  ; put A on the calculator's stack
ROM_STACK_BC        equ $2D2B  ; put BC on the calculator's stack
ROM_FP_TO_BC        equ $2DA2  ; take the calculator's top number into BC, with carry if it is too big
ROM_FP_TO_A         equ $2DD5  ; take the calculator's top number into A, with carry if it is too big
ROM_PRINT_FP        equ $2DE3  ; print the number on the calculator's stack
ROM_MULTIPLY        equ $30A9  ; HL times DE

; Tape routines
ROM_SAVE_BYTES      equ $04C2  ; save DE bytes from IX, with the flag A
ROM_TAPE_RETURN     equ $053F  ; after a block: restore the border, enable interrupts, look for BREAK
ROM_LOAD_BYTES      equ $0556  ; load DE bytes at IX, with the flag A, if carry is set
ROM_LOAD_EDGE_2     equ $05E3  ; time two edges of the tape's signal, counting in B
ROM_LOAD_EDGE_1     equ $05E7  ; time one edge of the tape's signal, counting in B
