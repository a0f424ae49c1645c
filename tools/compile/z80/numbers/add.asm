; Addition, subtraction and comparison. Each gives report 6 if its result is too big.

; Subtracts the accumulator from a number.
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_subtract_from:
        call number_negate
        jp number_add

; Subtracts a number from the accumulator.
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_subtract:
        inc c
        dec c
        jr nz,.float
        or (hl)
        jr nz,.mixed
        inc hl
 if ZX81
        ld c,(hl)
        inc hl
 else
        or (hl)
        inc hl
        jr nz,.negative_operand
 endif
.small: ld a,e
        sub (hl)
        ld e,a
        inc hl
        ld a,d
        sbc a,(hl)
        ld d,a
        ld a,b
        sbc a,c
        jr nz,.not_positive
        ld b,a
        ld c,a
        ret
.not_positive:
        inc a
        jr nz,.overflow
        ld bc,$FF00
        ret
 if !ZX81
.negative_operand:
        ld a,(hl)
        inc hl
        or (hl)
        ret z                   ; the ROM negates -65536 to 0
        dec hl
        dec c
        jr .small
 endif
.overflow:
        ld a,(hl)               ; put the accumulator back
        dec hl
        ld c,(hl)
        push hl
        ld h,a
        ld l,c
        add hl,de
        ex de,hl
        pop hl
        dec hl
        dec hl
        ld c,0
.mixed: call unpack_both.small
        jr .negate
.float: call unpack_both.float
.negate:
        ld a,b
        cpl
        ld b,a
        jp add_floats

; Adds a number to the accumulator.
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_add:
        inc c
        dec c
        jr nz,.float
        or (hl)
        jr nz,.mixed
        inc hl
        ld c,(hl)
        inc hl
        ld a,e
        add a,(hl)
        ld e,a
        inc hl
        ld a,d
        adc a,(hl)
        ld d,a
        ld a,b
        adc a,c
        jr nz,.not_positive
        ld b,a
        ld c,a
        ret
.not_positive:
        inc a
        jr nz,.overflow
        ld bc,$FF00
        ret
.overflow:
        ld c,(hl)               ; put the accumulator back
        dec hl
        ld a,e
        sub (hl)
        ld e,a
        ld a,d
        sbc a,c
        ld d,a
        dec hl
        dec hl
        ld c,0
.mixed: call unpack_both.small
        jp add_floats
.float: call unpack_both.float
; Adds two unpacked numbers. The ROM keeps no bits beyond the larger one's mantissa: it rounds the
; smaller as it lines it up, and the sum again if it carries. Halves go towards plus infinity.
; Out: the accumulator.
add_floats:
        ld a,c
        exx
        sub c
        jr nc,.ordered
        exx
        neg
.ordered:                       ; this is the smaller, by A places
        jr z,.level
        ld c,b
        ld b,a
        bit 7,c
        jr nz,.negative
.shift: sub 8
        jr nc,.byte
        ld a,c
        exx
        xor b
        exx
        ld a,l
        jp m,.unlike_bit
.bit:   srl d
        rr e
        rr h
        rra
        djnz .bit
; The smaller is now in D, E, H and A, and carry rounds it up.
.like:  exx
        adc a,l
        ld l,a
        exx
        ld a,h
        exx
        adc a,h
        ld h,a
        exx
        ld a,e
        exx
        adc a,e
        ld e,a
        exx
        ld a,d
        exx
        adc a,d
        jr c,.carried
.pack:  ld d,a
        ld a,b
        or $7F
        and d
        ld b,a
        ld d,h
        ld a,l
        ret
.negative:                      ; taking 1 off the magnitude makes a half round down
        ld a,h
        or l
        dec hl
        ld a,b
        jp nz,.shift
        bit 7,d
        dec de
        jr nz,.shift
.negligible:
        exx
        jp pack_any
.byte:  cp 33-8
        jr nc,.negligible
        ld b,a
        or a
        ld a,l
        ld l,h
        ld h,e
        ld e,d
        ld d,0
        jr z,.lined_up
        ld a,b
        jr .shift
.level: ld c,b
.lined_up:                      ; bit 7 of A rounds it up
        ld b,a
        ld a,c
        exx
        xor b
        exx
        rla
        ld a,l
        jr c,.lined_up_unlike
        rl b
        jr .like
.lined_up_unlike:
        rl b
        jr .unlike
.carried:
        inc c
        jp z,number_too_big
        rra
        rr e
        rr h
        rr l
        jr nc,.pack
        bit 7,b
        jr nz,.pack
        inc l
        jr nz,.pack
        inc h
        jr nz,.pack
        inc e
        jr nz,.pack
        inc a
        jr .pack
.unlike_bit:
        srl d
        rr e
        rr h
        rra
        djnz .unlike_bit
.unlike:                        ; larger - smaller is the complement of smaller - larger - 1
        ccf
        exx
        sbc a,l
        cpl
        ld l,a
        exx
        ld a,h
        exx
        sbc a,h
        cpl
        ld h,a
        exx
        ld a,e
        exx
        sbc a,e
        cpl
        ld e,a
        exx
        ld a,d
        exx
        sbc a,d
        cpl
        ld d,a
        jp c,normalise
        ld a,b                  ; the exponents were equal, and the other was the larger
        cpl
        ld b,a
        xor a
        sub l
        ld l,a
        ld a,0
        sbc a,h
        ld h,a
        ld a,0
        sbc a,e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        jp normalise

; Compares as the ROM does, by the sign of a difference: here the accumulator - a number.
;
; The order matters, because x-y can round to 0 when y-x does not (.5 and 1/2 on a Spectrum), and
; because of -65536. The ROM tests left - right for =, <>, > and <=, and right - left for < and >=.
; NEXT ends when value - limit is above 0, or limit - value if the step is negative.
; In: the accumulator, and HL = the number's address. Out: Z if it is 0, carry if it is negative.
number_compare:
        inc c
        dec c
        jr nz,.floats
        or (hl)
        jr nz,.floats
        inc hl
        ld a,(hl)
        or b
        jr nz,.signed
        inc hl
        inc hl
        ld a,d
        cp (hl)
        ret nz
        dec hl
        ld a,e
        cp (hl)
        ret
.signed:
        dec hl
        xor a
        call number_subtract
        jp sign_flags
.floats:
        call unpack_both
        jp compare_floats

; The same for a number - the accumulator.
; In: the accumulator, and HL = the number's address. Out: Z if it is 0, carry if it is negative.
number_compare_from:
        inc c
        dec c
        jr nz,.floats
        or (hl)
        jr nz,.floats
        inc hl
        ld a,(hl)
        or b
        jr nz,.signed
        inc hl
        inc hl
        ld a,(hl)
        cp d
        ret nz
        dec hl
        ld a,(hl)
        cp e
        ret
.signed:
        dec hl
        xor a
        call number_subtract_from
        jp sign_flags
.floats:
        call unpack_both
        exx
        jp compare_floats

; Finds the sign of the alternate registers' unpacked number - the main ones'.
; Out: Z if it is 0, carry if it is negative.
compare_floats:
        ld a,b
        cpl
        ld b,a
        ld a,c
        exx
        sub c
        exx
        jr nc,.ordered
        exx
        neg
.ordered:                       ; this is the larger, by A places
        cp 2
        jr c,.subtract
        ld a,c
        inc a
        ld a,b
        rla
        ret nz                  ; only the greatest exponent can overflow
.subtract:
        call add_floats
; In: the accumulator. Out: Z if it is 0, carry if it is negative. Changes: only A.
sign_flags:
        ld a,c
        or b
        or d
        or e
        ld a,b
        rla
        ret
