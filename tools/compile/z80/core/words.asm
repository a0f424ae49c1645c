; Small jobs on words.

; Report B if HL is negative. Changes nothing but the flags.
need_positive:
        bit 7,h
        ret z
        jp integer_out_of_range

; In:  HL = a word with no sign
; Out: HL = the same, or 32767 if that is less
hold_to_signed:
        bit 7,h
        ret z
        ld hl,32767
        ret

; Compares two words that have signs.
; Out: carry if HL is less than DE
compare_signed:
        ld a,h
        xor d
        ld a,h
        rla
        ret m
        and a
        sbc hl,de
        ret

; SGN of HL, which has a sign. Changes A.
word_sgn:
        ld a,h
        or l
        ret z
        add hl,hl
        sbc hl,hl
        set 0,l
        ret

; What POKE and OUT write.
; In:  HL = a word with a sign
; Out: A = its low byte, or report B if it is beyond 255 either way
byte_to_write:
        ld a,h
        or a
        ld a,l
        ret z
        inc h
        jp nz,integer_out_of_range
        or a
        ret nz
        jp integer_out_of_range

; What CHR$ takes.
; In:  HL = a word
; Out: A = its low byte, or report B if there is more
need_byte:
        ld a,h
        or a
        ld a,l
        ret z
        jp integer_out_of_range

; Report A if the accumulator is a fraction between -1 and 1, and otherwise nothing.
refuse_fraction:
        inc c
        dec c
        ret z
        bit 7,c
        jp z,invalid_argument
        dec c
        bit 7,c
        jp z,invalid_argument
        inc c
        ret

; Puts the number at HL on the ROM's calculator stack.
stack_operand:
        call load_number
        jp stack_number
