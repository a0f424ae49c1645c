; A ZX81's points, which are the quarters of its block characters.
;
; Here a cell's quarters are four bits: 1 and 2 at the top, 4 and 8 below. Those up to 7 are also
; its code. The rest are the inverses of those.

        if ZX81

TOP_POINT       equ 43
INVERT_BLOCK    equ $8F         ; turns quarters from 8 on into a code, and back

; PLOT DE,HL.
; Changes AF, BC, DE, HL and the alternates.
plot:
        call find_quarter
        or c
        jp print_quarters

; UNPLOT DE,HL.
; Changes AF, BC, DE, HL and the alternates.
unplot:
        call find_quarter
        or c
        xor c
        jp print_quarters

; Moves the print position to the cell of the point DE,HL.
; Out: HL, the cell; A, the quarters that it has; C, the point's. Changes F, B, DE.
find_quarter:
        res PRINTER_BIT,(iy+FLAGS-ERR_NR)
        ld a,d
        or h
        call nz,drop_signs
        ld d,l
        ld (COORDS),de
        ld a,TOP_POINT
        sub l
        jp c,integer_out_of_range
        ld l,e
        ld c,1
        rra
        ld e,a
        jr nc,.across
        ld c,4
.across:
        srl l
        jr nc,.move
        sla c
.move:  push bc
        call move_to
        pop bc
        ld a,(hl)
        cp 8
        ret c
        xor INVERT_BLOCK
        sub 8
        cp 8
        jr nc,.no_block
        add a,8
        ret
.no_block:
        xor a
        ret

; Prints the block that has the quarters A.
; In: HL, from DF_CC, after a move that the ROM allows. Changes AF, BC, DE, HL and the alternates.
print_quarters:
        cp 8
        jr c,.code
        xor INVERT_BLOCK
.code:  bit KEYWORD_BIT,(hl)
        jp nz,ROM_PRINT_A       ; the end of a short row
        ld (hl),a
        inc hl
        ld (DF_CC),hl
        ld hl,S_POSN
        dec (hl)
        or a
        ret z
        res NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
        ret

        endif
