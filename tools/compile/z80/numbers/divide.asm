; Division of numbers. Each routine gives report 6 if the divisor is 0 or the quotient is too big.

; Divides a number by the accumulator.
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_divide_into:
        call unpack_both
        exx
        jp divide_floats

; Divides the accumulator by a number.
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_divide:
        call unpack_both
; Divides the alternate registers' unpacked number by the main ones'. The quotient's first bit is
; made to be 1, and then 32 more are found, of which the last is for rounding.
; Out: the accumulator.
divide_floats:
        inc c
        dec c
        jp z,number_too_big
        ld a,b
        exx
        xor b
        and $80
        ld b,a
        ld a,c
        or a
        jp z,number_zero
        exx
        sub c
        exx
        jr c,.subtracted
        inc b
.subtracted:
        add a,129
        ld c,a
        jr nc,.biased
        inc b
.biased:                        ; BC = the sign, and the exponent + 256
        exx
        ld a,d
        add a,a
        or e
        or h
        or l
        exx
        jp z,round_result       ; the divisor is a power of two
        push bc
        push de
        exx
        ex (sp),hl
        exx
        pop de                  ; HL':HL = the dividend, DE':DE = the divisor
        sbc hl,de
        exx
        sbc hl,de
        exx
        push af
        jr nc,.first_bit
        add hl,hl               ; the dividend is the smaller, so double it
        exx
        adc hl,hl
        exx
        add hl,de
        exx
        adc hl,de
        exx
.first_bit:
        exx
        ld a,e
        exx
        and 1
        or d
        or e
        jr z,.short
        xor a                   ; BC':BC = minus the divisor
        sub e
        ld c,a
        ld a,0
        sbc a,d
        ld b,a
        exx
        ld a,0
        sbc a,e
        ld c,a
        sbc a,a
        sub d
        ld b,a
        exx
        call divide_long_step
        push af
        call divide_long_step
        push af
        call divide_long_step
        push af
        call divide_long_step
        pop hl
        ld l,a
        pop af
        pop de
        ld e,a
.found: scf
        rr d
        rr e
        rr h
        rr l
        rr c
        pop af
        ld a,c
        pop bc
        jp nc,round_result
        dec bc
 if !TS2068
        xor a                   ; Sinclair's ROMs lose this quotient's rounding bit
 endif
        jp round_result
.short:                         ; the divisor has only 15 bits: halve it and the remainder
        exx
        srl d
        rr e
        ld c,d
        sub e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        srl h
        rr l
        exx
        rr h
        rr l
        rr d
        ld c,d                  ; H, L and C are still to be brought down
        ld a,h
        call .step
        ld d,a
        ld a,l
        call .step
        ld e,a
        ld a,c
        call .step
        ld h,a
        xor a
        call .step
        ld l,a
        jr .found
.step:  exx
        ld b,a
        or h
        or l
        jr z,.stepped           ; nothing is left to divide
        ld a,e
        or a
        jr z,.seven_bits
        ld a,b
        call divide_step
.stepped:
        exx
        ret
.seven_bits:
        ld a,h
        call divide_short_step
        ld h,a
        ld a,l
        ld l,b
        exx
        ret

; One byte of a division by 32 bits. A remainder that goes negative is left so, and the divisor is
; added at the next bit instead.
; In: HL':HL = the remainder so far, DE':DE = the divisor, BC':BC = minus that.
; Out: A = the quotient's next byte, HL':HL = the remainder. Changes: only F.
divide_long_step:
        ld a,h
        or l
        exx
        or h
        or l
        exx
        ret z
        ld a,1                  ; this bit reaches the carry after eight more
.positive:
        add hl,hl
        exx
        adc hl,hl
        exx
        jr c,.surely_one
        add hl,bc
        exx
        adc hl,bc
        exx
        jr nc,.zero
.one:   rla
        jp nc,.positive
        ret
.surely_one:
        add hl,bc
        exx
        adc hl,bc
        exx
        scf
        rla
        jp nc,.positive
        ret
.negative:
        add hl,hl
        exx
        adc hl,hl
        exx
        jr nc,.surely_zero
        add hl,de
        exx
        adc hl,de
        exx
        jr c,.one
.zero:  add a,a
        jp nc,.negative
.restore:
        add hl,de
        exx
        adc hl,de
        exx
        ret
.surely_zero:
        add hl,de
        exx
        adc hl,de
        exx
        add a,a
        jp nc,.negative
        jr .restore
