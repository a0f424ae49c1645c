; The print position of a Spectrum or a TS2068.
;
; S_POSN holds 33 less the column, then 24 less the row. DF_CC is the cell's top byte.

        if !ZX81

; Ends a line. The ROM does it if the screen must scroll.
; Changes AF, DE, HL and the alternates.
print_newline:
        call is_upper_screen
        jr nz,.by_rom
        ld hl,(S_POSN)
        ld a,(DF_SZ)
        cp h
        jr nc,.by_rom
        dec h
        ld l,ROW_START
        ld (S_POSN),hl
        ld a,SCREEN_ROWS
        sub h
        ld h,a
        rrca
        rrca
        rrca
        and %11100000
        ld l,a
        ld a,h
        and %00011000
        or high SCREEN_PIXELS
        ld h,a
        ld (DF_CC),hl
        ret
.by_rom:
        ld a,ENTER_CONTROL
        jp ROM_PRINT_A

; The item AT DE,HL.
; Changes AF, BC, DE, HL and the alternates.
print_at:
        ld a,d
        or h
        call nz,drop_signs
        ld c,l
        ld hl,(FLAGS)           ; as is_upper_screen does, without the call
        ld a,l
        rra
        or h
        rra
        jr c,.by_rom
        ld hl,(CURCHL)
        ld a,(hl)
        cp low ROM_PRINT_OUT
        jr nz,.by_rom
        inc hl
        ld a,(hl)
        cp high ROM_PRINT_OUT
        jr nz,.by_rom
        ld a,SCREEN_COLUMNS-1
        sub c
        jr c,.by_rom
        add a,2
        ld l,a
        ld a,SCREEN_ROWS-2
        sub e
        jr c,.by_rom
        add a,2
        ld h,a
        ld a,(DF_SZ)
        cp h
        jr nc,.by_rom
        ld (S_POSN),hl
        ld l,AT_CONTROL
        ld h,e
        ld (TVDATA),hl
        ld a,e
        rrca
        rrca
        rrca
        and %11100000
        or c
        ld l,a
        ld a,e
        and %00011000
        or high SCREEN_PIXELS
        ld h,a
        ld (DF_CC),hl
        ret
.by_rom:
        ld a,AT_CONTROL
        ld d,c
        jp print_control_pair

; Sends the control code A to the channel, and then its operands E and D.
; Changes AF and the alternates.
print_control_pair:
        rst ROM_PRINT_A
        ld a,e
        rst ROM_PRINT_A
        ld a,d
        jp ROM_PRINT_A

; The item TAB HL.
; Changes AF, BC, DE, HL and the alternates.
print_tab:
        ex de,hl
        call is_upper_screen
        ld a,TAB_CONTROL
        jp nz,print_control_pair
        ld l,a
        ld h,e
        ld (TVDATA),hl
        ld a,(S_POSN)
        add a,e
        jp print_spaces

; A comma between items.
; Changes AF, BC, DE, HL and the alternates.
print_comma:
        call is_upper_screen
        ld a,COMMA_CONTROL
        jp nz,ROM_PRINT_A
        ld hl,S_POSN
        ld a,(hl)
        sub 2
        and SCREEN_COLUMNS/2    ; the middle from the left half, or else the next row's start
        add a,(hl)
        jp print_spaces

; Prints spaces up to a column.
; In: A, that column plus S_POSN's. Changes AF, BC, DE, HL and the alternates.
print_spaces:
        sub ROW_START
        and SCREEN_COLUMNS-1
        ret z
        ld b,a
        ld de,.spaces
        call claim_cells
        jp c,print_codes
        set NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
        xor a
.cell:  exx
        rept 7
        ld (de),a
        inc d
        endr
        ld (de),a
        ld d,b
        inc e
        exx
        ld (hl),c
        inc l
        djnz .cell
        ret
.spaces:
        ds SCREEN_COLUMNS-1,' '

; Finds where the next character goes, if it is on the upper screen with no need to scroll.
; Out: carry if not. Otherwise DE is the cell, and HL is its S_POSN, which is not yet stored.
; Changes A.
find_cell:
        ld hl,(FLAGS)           ; as is_upper_screen does, without the call
        ld a,l
        rra
        or h
        rra
        ret c
        ld hl,(CURCHL)
        ld a,(hl)
        cp low ROM_PRINT_OUT
        jr nz,.refuse
        inc hl
        ld a,(hl)
        cp high ROM_PRINT_OUT
        jr nz,.refuse
        ld hl,(S_POSN)
        ld de,(DF_CC)
        ld a,l
        sub 2
        add a,256-(ROW_START-2)
        ret nc                  ; within a row
        jr z,.new_row
        dec l
        jr nz,.refuse           ; a column that only a POKE can give
        dec h
        ld l,ROW_START
.new_row:                       ; where the ROM goes by S_POSN, whatever DF_CC says
        ld a,(DF_SZ)
        cp h
        jr nc,.refuse
        ld a,SCREEN_ROWS
        sub h
        ld d,a
        rrca
        rrca
        rrca
        and %11100000
        ld e,a
        ld a,d
        and %00011000
        or high SCREEN_PIXELS
        ld d,a
        ret
.refuse:
        scf
        ret

        endif
