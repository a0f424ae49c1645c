; LN, EXP, SQR and powers, by the same steps as the ROM's, so that each rounds alike.

; SQR, which is the power .5. Report A if the accumulator is negative.
; In and out: the accumulator.
number_sqr:
        ld hl,number_half
; Raises the accumulator to a power: EXP (the power * LN x). Report A if x is negative, and 6 if the
; result is too big or is 0 to a negative power.
; In: the accumulator, and HL = the power's address. Out: the accumulator.
number_power:
        push hl
        call number_test
        jr z,.zero
        call number_ln
        pop hl
        call number_multiply
        jp number_exp
.zero:  pop hl
        call load_number
        call sign_flags
        jp c,number_too_big
        jp nz,number_zero
        inc e
        ret

; EXP, as 2 to the power x / LN 2. A series gives the power of that one's fraction, and its whole
; part is added to the exponent. Report 6 if the result is too big.
; In and out: the accumulator.
number_exp:
        ld hl,ROM_LOG2_E
        call packed_constant
        call number_multiply
        ld hl,.power
        call store_number
        call number_int
        push af
        push bc
        push de
        ld hl,.power
        call number_subtract_from
        call number_double
        ld hl,number_one
        call number_subtract
        ld hl,ROM_EXP_SERIES
        call sum_series
        ld hl,.power
        call store_number
        pop de
        pop bc
        pop af
        call number_to_signed
        ld a,(.power)
        ld e,a
        xor a
        ld d,a
        adc hl,de
        jp pe,number_too_big
        jp m,number_zero
        jp z,number_zero
        or h
        jp nz,number_too_big
        ld a,l
        ld hl,.power
        ld (hl),a
        jp load_number
.power: ds 5

; LN. x is taken as u * 2^n with u from .8 to 1.6, and a series gives LN u. Report A unless x is
; above 0.
; In and out: the accumulator.
number_ln:
        call number_float
        bit 7,b
        jp nz,invalid_argument
        inc c
        dec c
        jp z,invalid_argument
        ld h,0
        ld l,c
        push hl
        ld c,$80
        ld hl,series_factor
        call store_number
        ld hl,ROM_FOUR_FIFTHS
        call packed_constant
        call number_compare
        pop hl
        ld de,-$80
        jr c,.double
        jr nz,.reduced
.double:
        dec de
        ld a,$81
        ld (series_factor),a
.reduced:
        add hl,de
        call widen_signed
        ld hl,ROM_LN_2
        call packed_constant
        call number_multiply
        push af
        push bc
        push de
        ld hl,series_factor
        call load_number
        ld hl,number_half       ; subtracting 1 at once would round u
        call number_subtract
        ld hl,number_half
        call number_subtract
        ld hl,series_factor
        call store_number
        ld hl,.five_halves
        call number_multiply
        ld hl,number_half
        call number_subtract
        ld hl,ROM_LN_SERIES
        call factored_series
        ld hl,series_factor
        call store_number
        pop de
        pop bc
        pop af
        ld hl,series_factor
        jp number_add
.five_halves:
        db $82,$20,0,0,0
