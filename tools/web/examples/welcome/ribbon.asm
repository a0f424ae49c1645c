; The coloured ribbons above and below the greeting.

        include <zx48>          ; names for the machine's addresses

        org 50000

COLUMNS equ 32
VIVID   equ 64                  ; an attribute's BRIGHT bit

; Paints both ribbons, one cell further on than last time.
; Changes: AF, BC, DE, HL
ribbon: ld hl,phase
        inc (hl)
        ld c,(hl)
        ld de,SCREEN_ATTRS
        call paint
        ld de,SCREEN_ATTRS+4*COLUMNS
        ; falls through

; Paints one row of cells.
; In: DE = its attributes, C = where to start in the colours
; Changes: AF, BC, DE, HL
paint:  ld b,COLUMNS
.cell:  ld a,c
        and 7
        ld hl,colours
        add a,l                 ; they are all in one page
        ld l,a
        ld a,(hl)
        add a,a                 ; a colour times 8 is a paper
        add a,a
        add a,a
        or VIVID
        ld (de),a
        inc de
        inc c
        djnz .cell
        ret

; 1 blue, 2 red, 3 magenta, 4 green, 5 cyan, 6 yellow, 7 white
colours: db 2,2,6,6,4,4,5,5

phase:  db 0
