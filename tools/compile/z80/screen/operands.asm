; The ROM's checks of the screen's operands.

; Drops the signs of a pair of coordinates, as the ROM does. Report B if either is beyond 255.
; In: DE, HL. Out: E, L, with D and H zero. Changes AF.
drop_signs:
        call .one
.one:   ex de,hl
        call word_abs
        ld a,h
        or a
        ret z
        jp integer_out_of_range

; Report B unless a word is from 0 to 255.
; In: HL. Out: A. Changes F.
byte_operand:
        ld a,h
        or a
        ld a,l
        ret z
        jp integer_out_of_range
