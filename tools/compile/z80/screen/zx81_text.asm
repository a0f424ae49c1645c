; Characters on a ZX81's screen.
;
; Keywords, the end of a row and the printer are left to the ROM, a code at a time. Printing on a
; short row makes the display file grow, and so moves the variables.

        if ZX81

; Starts a PRINT. The ROM leaves the printer at the end of each line, which compiled code does not.
print_begin:
        res PRINTER_BIT,(iy+FLAGS-ERR_NR)
        ret

; Starts an LPRINT.
lprint_begin:
        set PRINTER_BIT,(iy+FLAGS-ERR_NR)
        ret

; Prints the text that follows the call: a length, and then the codes.
; Changes AF, BC, DE, HL and the alternates.
print_inline:
        pop hl
        ld c,(hl)
        ld b,0
        inc hl
        ld d,h
        ld e,l
        add hl,bc
        push hl
; Prints the text DE,BC, which may be among the variables.
; Changes AF, BC, DE, HL and the alternates.
print_plain:
print_text:
        ld a,b
        or c
        ret z
        bit PRINTER_BIT,(iy+FLAGS-ERR_NR)
        jp nz,ROM_PRINT_STRING
        ld a,(S_POSN)
        cp ROW_START
        call nc,is_row_usable
        jr nc,.by_rom
        ld hl,(DF_CC)
        ex de,hl
        ld a,(de)
        or (hl)
        and 1<<KEYWORD_BIT
        jr nz,.blocked
.copy:  ldi
        jp po,.copied
        ld a,(de)
        or (hl)
        and 1<<KEYWORD_BIT
        jp z,.copy
.copied:
        push hl
        ld a,(DF_CC)
        ld (DF_CC),de
        sub e
        ld e,a                  ; minus the number of characters
        ld a,(S_POSN)
        add a,e
        ld (S_POSN),a
        xor a
.back:  dec hl                  ; spaces alone leave FLAGS as it was
        cp (hl)
        jr nz,.not_space
        inc e
        jr nz,.back
        jr .rest
.not_space:
        res NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
.rest:  pop de
        ld a,b
        or c
        ret z
        jr print_text
.blocked:
        ex de,hl
        call widen_row
        jr c,print_text
.by_rom:
        push bc
        ld bc,1
        call ROM_PRINT_STRING   ; which keeps DE up with the variables
        pop bc
        dec bc
        jr print_text

; Finds whether the ROM would print at the start of this row.
; Out: carry if so. Changes A, HL.
is_row_usable:
        ld hl,(S_POSN)
        ld a,l
        xor ROW_START
        ret nz
        ld a,(DF_SZ)
        cp h
        ret

; At the end of a short row, makes room at once for as much of a text as can be copied there. The
; ROM would move all the variables for each character.
; In: HL, from DF_CC; the text DE,BC. Out: carry if room was made; DE follows the text.
; Changes A, HL.
widen_row:
        ld a,(hl)
        xor NEWLINE
        ret nz
        ld (X_PTR),de           ; one of the pointers that the ROM moves
        push bc
        push hl
        ld hl,(S_POSN)
        ld h,a                  ; H counts the characters
.count: dec l
        jr z,.counted
        ld a,(de)
        bit KEYWORD_BIT,a
        jr nz,.counted
        inc de
        inc h
        dec bc
        ld a,b
        or c
        jr nz,.count
.counted:
        ld a,h
        pop hl
        or a
        jr z,.done
        ld c,a
        ld b,0
        xor a
        call open_display
        scf
.done:  pop bc
        ld de,(X_PTR)
        ret

; Prints the code A, sooner than a text of one character would be.
; Changes AF, BC, DE, HL and the alternates.
print_char:
        ld c,a
        ld de,(DF_CC)
        ld a,(de)
        or c
        and 1<<KEYWORD_BIT
        jr nz,.as_text
        bit PRINTER_BIT,(iy+FLAGS-ERR_NR)
        jr nz,.as_text
        ld a,(S_POSN)
        ld b,a
        cp ROW_START
        call nc,is_row_usable
        jr nc,.as_text
        ld a,b
        dec a
        ld (S_POSN),a
        ld a,c
        ld (de),a
        inc de
        ld (DF_CC),de
        or a
        ret z
        res NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
        ret
.as_text:
        ld de,.code
        ld a,c
        ld (de),a
        ld bc,1
        jp ROM_PRINT_STRING
.code:  db 0

        endif
