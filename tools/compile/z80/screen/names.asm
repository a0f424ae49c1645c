; Addresses, codes and bits that the screen's routines share, beyond the machine's own names.

SCREEN_COLUMNS  equ 32
SCREEN_ROWS     equ 24
ROW_START       equ 33          ; S_POSN's column at the left edge. It counts down to 1
NO_SPACE_BIT    equ 0           ; of FLAGS: a keyword needs no space before it
PRINTER_BIT     equ 1           ; of FLAGS: printing goes to the printer

        if ZX81
FULL_DISPLAY    equ 793         ; the size of a display file in which no row is short
KEYWORD_BIT     equ 6           ; of a code: it is a keyword or NEWLINE, and has no glyph
ROM_LOCATE      equ $0918       ; move to row 24-B, column 33-C, and pad a short row up to there
ROM_LOCATE_IN_ROW equ $092E     ; the same, in the row at HL. D is that C, BC is 34-D, A is NEWLINE
ROM_TAB         equ $0B0B       ; TAB A, and then the rest of the PRINT at CH_ADD
ROM_COMMA       equ $0B8E
        else
TOP_PIXEL       equ 175
ROM_CHARS       equ $3C00       ; what CHARS is for the ROM's own font
LOWER_BIT       equ 0           ; of TV_FLAG: printing goes to the lower screen
CLEAR_LOWER_BIT equ 5           ; of TV_FLAG: the next key clears the lower screen
USED_SCREEN_BIT equ 0           ; of FLAGS2: the next command clears the screen
CHANNEL_K_BIT   equ 4           ; of FLAGS2
OVER_BIT        equ 0           ; of P_FLAG, like the next three
INVERSE_BIT     equ 2
INK_9_BIT       equ 4
PAPER_9_BIT     equ 6
CONTRAST_BITS   equ %01010000   ; INK 9 and PAPER 9
TEMPORARY_BITS  equ %01010101   ; of P_FLAG. Each has its permanent twin to its left
PERMANENT_BITS  equ %10101010
INK_BITS        equ %00000111   ; of an attribute
PAPER_BITS      equ %00111000
COMMA_CONTROL   equ 6
ENTER_CONTROL   equ 13
INK_CONTROL     equ 16
PAPER_CONTROL   equ 17
FLASH_CONTROL   equ 18
BRIGHT_CONTROL  equ 19
INVERSE_CONTROL equ 20
OVER_CONTROL    equ 21
AT_CONTROL      equ 22
TAB_CONTROL     equ 23
FIRST_BLOCK     equ $80
FIRST_UDG       equ $90
FIRST_KEYWORD   equ $A3         ; on a 128K. The others have two more graphics, which the ROM prints
        endif

        if TS2068
PLAIN_END       equ $7B         ; the first code after the space that may not be in the font
BRACES_BIT      equ 4           ; of FLAGS: braces are characters, and not keywords
CHANNEL_IN_BIT  equ 0           ; of ARSFLG: a cartridge's channel is wanted for input
ROM_PAINT       equ $0719       ; give the temporary colours to the attribute at HL
ROM_RESET_LOWER equ $08CF       ; open channel K, mend it, and move to its first row
ROM_RESET_UPPER equ $0904       ; mend the open channel, and move to the top
ROM_CIRCLE      equ $2686       ; with three operands on the calculator's stack
ROM_ARC         equ $26ED       ; the same
ROM_LINE        equ $2813       ; draw C across and B up, with the signs E and D
ROM_STICK       equ $2905       ; put STICK (C,B) on the calculator's stack
        endif
        if ZX48
PLAIN_END       equ $80         ; the first code after the space that is not in the font
ROM_PAINT       equ $0BE4       ; give the temporary colours to the attribute at HL
ROM_RESET_LOWER equ $0D94       ; open channel K, mend it, and move to its first row
ROM_RESET_UPPER equ $0DC9       ; mend the open channel, and move to the top
ROM_CIRCLE      equ $232D       ; with three operands on the calculator's stack
ROM_ARC         equ $2394       ; the same
ROM_LINE        equ $24BA       ; draw C across and B up, with the signs E and D
        endif
