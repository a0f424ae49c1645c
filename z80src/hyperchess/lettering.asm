; Prints anywhere on the screen, in the font that CHARS points to, without disturbing BASIC's PRINT.

YELLOW_INK      equ 6
WHITE_INK       equ 7

pen:            db WHITE_INK            ; the attribute to print with

; In:      HL = a text that ends with 0, D = row, E = column
; Out:     HL = the byte after the 0, E = the next column
; Changes: AF
print_text:
        ld a,(hl)
        inc hl
        or a
        ret z
        call print_character
        jr print_text

; In:      A = the character, D = row, E = column
; Out:     E = the next column
; Changes: AF
print_character:
        push bc
        push hl
        push de
        ld l,a
        ld h,0
        .3 add hl,hl
        ld bc,(CHARS)
        add hl,bc
        push hl
        call find_attribute
        ld a,(pen)
        ld (hl),a
        call pixels_of_attribute
        pop de
        ld b,8
.line:  ld a,(de)
        ld (hl),a
        inc de
        inc h
        djnz .line
        pop de
        pop hl
        pop bc
        inc e
        ret

; Rubs out a row's pixels.
; In:      D = the row
; Changes: AF, B
clear_row:
        push hl
        push de
        ld e,0
        call find_attribute
        call pixels_of_attribute
        ld d,8
.line:  push hl
        ld b,32
.cell:  ld (hl),e
        inc l
        djnz .cell
        pop hl
        inc h
        dec d
        jr nz,.line
        pop de
        pop hl
        ret

; In:      D = row, E = column
; Out:     HL = the cell's attribute
; Changes: AF
find_attribute:
        ld a,d
        .3 rrca
        ld h,a
        and %11100000
        or e
        ld l,a
        ld a,h
        and %00000011
        or high SCREEN_ATTRS
        ld h,a
        ret

; In:      HL = a cell's attribute
; Out:     HL = its top line of pixels
; Changes: AF
pixels_of_attribute:
        ld a,h
        and %00000011
        .3 add a,a
        or high SCREEN_PIXELS
        ld h,a
        ret
