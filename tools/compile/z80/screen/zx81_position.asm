; The print position of a ZX81.
;
; S_POSN holds 33 less the column, then 24 less the row. The ROM finds a row by counting NEWLINEs
; from the end of the display file, which is only needed while some row is short. Moving beyond
; the end of a short row pads it, and so moves the variables.

        if ZX81

SEMICOLON_CODE  equ $19

; Moves to the position BC, in the form of S_POSN. B is at most 24.
; Out: HL, from DF_CC. Changes AF, BC, DE.
set_position:
        ld hl,(D_FILE)
        ld de,FULL_DISPLAY
        add hl,de
        ld de,(VARS)
        sbc hl,de
        jr nz,.search
        ld (S_POSN),bc
        ld a,b
        add a,a
        add a,a
        add a,a
        ld l,a
        add hl,hl
        add hl,hl
        ld a,b
        add a,c
        ld c,a
        ld b,0
        add hl,bc               ; 33*B+C
        ex de,hl
        ld c,ROW_START
        add hl,bc
        sbc hl,de
        ld (DF_CC),hl
        ret
.search:
        ld a,b
        cp SCREEN_ROWS/2
        jp c,ROM_LOCATE
        ld (S_POSN),bc          ; the top is nearer than the end
        ld d,c
        ld a,SCREEN_ROWS+1
        sub b
        ld e,a
        ld hl,(D_FILE)
        ld a,NEWLINE
        ld b,a                  ; more than the whole file
.row:   cpir
        dec e
        jr nz,.row
        ld a,ROW_START+1
        sub d
        ld c,a
        ld b,e
        ld a,NEWLINE
        jp ROM_LOCATE_IN_ROW

; Ends a line.
; Changes AF, BC, DE, HL and the alternates.
print_newline:
        ld hl,FLAGS
        bit PRINTER_BIT,(hl)
        jr nz,.by_rom
        ld a,(S_POSN+1)
        cp SCREEN_ROWS+1
        jr nc,.by_rom
        ld b,a
        ld a,(DF_SZ)
        cp b
        jr nc,.by_rom
        set NO_SPACE_BIT,(hl)
        dec b
        ld c,ROW_START
        jp set_position
.by_rom:
        ld a,NEWLINE
        jp ROM_PRINT_A

; The item AT DE,HL.
; Changes AF, BC, DE, HL.
print_at:
        ld a,d
        or h
        call nz,drop_signs
        bit PRINTER_BIT,(iy+FLAGS-ERR_NR)
        jr nz,move_to.by_rom
; Moves to row E and column L of the screen, or gives the ROM's report.
; Out: HL, from DF_CC. Changes AF, BC, DE.
move_to:
        ld a,SCREEN_COLUMNS-1
        sub l
        jr c,.by_rom
        add a,2
        ld c,a
        ld a,SCREEN_ROWS
        sub e
        jr c,.by_rom
        ld b,a
        ld a,(DF_SZ)
        cp b
        jp c,set_position
.by_rom:
        ld b,e
        ld c,l
        jp ROM_PRINT_AT

; The item TAB HL. It prints no spaces: it moves along this row, or to the next.
; Changes AF, BC, DE, HL and the alternates.
print_tab:
        call byte_operand
        bit PRINTER_BIT,(iy+FLAGS-ERR_NR)
        jr nz,.on_printer
        and SCREEN_COLUMNS-1
        ld l,a
        ld bc,(S_POSN)
        add a,c
        cp ROW_START            ; carry if the column is behind
        ld a,SCREEN_ROWS
        adc a,0
        sub b
        ld e,a
        cp SCREEN_ROWS
        jr nc,.off_screen
        call move_to
        set NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
        ret
.off_screen:
        ld a,l
.on_printer:
        ld hl,(CH_ADD)          ; the ROM goes on to read the statement, so give it an end
        push hl
        ld hl,.end
        ld (CH_ADD),hl
        call ROM_TAB
        pop hl
        ld (CH_ADD),hl
        ret
.end:   db SEMICOLON_CODE,NEWLINE

; A comma between items: a space, and then a move to the middle of the row or to its end.
; Changes AF, BC, DE, HL and the alternates.
print_comma:
        ld hl,FLAGS
        bit PRINTER_BIT,(hl)
        jp nz,ROM_COMMA
        set NO_SPACE_BIT,(hl)
        xor a
        call print_char
        ld bc,(S_POSN)
        ld a,c
        ld c,ROW_START-SCREEN_COLUMNS/2
        cp c
        jp nc,set_position
        ld c,1
        jp set_position

        endif
