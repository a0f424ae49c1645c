; Multiplication of numbers.

; Multiplies the accumulator by a small 2. Report 6 if that is too big.
; In and out: the accumulator.
number_times_two:
        ld hl,.two
        inc c
        dec c
        jp z,number_multiply
        inc c
        ret nz
        jp number_too_big
.two:   db 0,0,2,0,0

; Multiplies the accumulator by itself. Report 6 if that is too big.
; In and out: the accumulator.
number_square:
        inc c
        dec c
        jr z,.small
        ld h,d
        ld l,a
        ld d,b
        set 7,d
        ld a,h
        or l
        jr z,.short
        ld a,c                  ; this is what multiply_unpacked does, with m for n
        ld bc,128
        add a,a
        rl b
        add a,c
        ld c,a
        jr nc,.biased
        inc b
.biased:
        push bc
        ld a,d
        ld (multiply_unpacked.n3+1),a
        ld a,e
        ld (multiply_unpacked.n2+1),a
        ld a,h
        ld (multiply_unpacked.n1+1),a
        ld b,h
        ld a,l
        exx
        ld b,a
        ld c,a
        exx
        call byte_product
        push hl
        exx
        ld d,a
        exx
        jp multiply_unpacked.both
.short: push bc
        push de
        exx
        pop de
        pop bc
        ld h,a
        ld l,a
        jp multiply_unpacked
.small: ld (.copy),bc
        ld (.copy+2),de
        ld hl,.copy
        jp number_multiply
.copy:  db 0,0,0,0,0

; Multiplies the accumulator by a number. Report 6 if the product is too big.
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_multiply:
        inc c
        dec c
        jp nz,multiply_float
        or (hl)
        jp nz,multiply_by_float
        inc hl
        ld a,(hl)
        inc hl
        ld c,(hl)
        inc hl
        or b
        jr nz,.signed
        ld h,(hl)
        ld l,c
.magnitudes:                    ; HL times DE, with B = 0
        ld a,h
        or a
        jr z,.by_byte
        ex de,hl
        ld a,h
        or a
        jr nz,.by_word
.by_byte:
        ld a,l
        call byte_product
        or a
        jr nz,.three_bytes
        ex de,hl
        ld c,a
        ret
.three_bytes:
        ld d,a
        ld e,h
        ld h,l
        ld l,b
        ld c,$98
        jp normalise
.by_word:
        call word_product
        ld bc,$00A0
        jp normalise
.signed:
 if ZX81
        ld a,d                  ; a low word of 0 may be -65536, which has no small magnitude
        or e
        jr z,.unusual
        ld a,c
        or (hl)
        jr z,.unusual
 endif
        ld a,(hl)
        dec hl
        dec hl
        bit 7,(hl)
        ld h,a
        ld l,c
        ld c,0
        jr z,.one_negative
        call negate_word
        inc b
        jr nz,.unlike
        ex de,hl
        call negate_word
        jr .magnitudes
.one_negative:
        ex de,hl
        call negate_word
.unlike:
        ld b,c
        call .magnitudes
        jp number_negate
 if ZX81
.unusual:
        dec hl
        dec hl
        dec hl
        ld c,0
        call unpack_both
        jp multiply_unpacked
 endif

; The same, for a small accumulator and a floating number.
multiply_by_float:
        push hl
        exx
        pop hl
        call unpack_both.load
        exx
; In: a small accumulator, and a floating number unpacked in the alternate registers.
multiply_mixed:
        ld a,e
        dec a
        and e
        jr z,.in_full           ; 0 and the powers of two are quicker that way
        ld a,b
        or d
        jr z,.by_byte
.in_full:
        call unpack_small
        jp multiply_unpacked
.by_byte:
        ld a,e
        exx
        push bc
        push de
        ld b,a
        ld d,h
        ld e,l
        ld a,h
        or l
        jr z,.high_word
        ld a,b
        call byte_product
.high_word:
        ld c,a
        ex (sp),hl
        ex de,hl
        ld a,b
        call byte_product
        ld b,0
        add hl,bc
        adc a,b
        pop de                  ; A:HL:DE = the product
        ex (sp),hl
        rl h
        ld h,b
        rr h
        ld bc,256+8
        add hl,bc
        ld b,h
        ld c,l                  ; the sign, and the exponent + 256
        pop hl
        ex de,hl
        or a
        jp m,.normal
.bit:   dec bc
        add hl,hl
        rl e
        rl d
        adc a,a
        jp p,.bit
.normal:
        ld (.top+1),a
        ld a,l
        ld l,h
        ld h,e
        ld e,d
.top:   ld d,0
        jp round_result

; The same, for a floating accumulator and any number.
multiply_float:
        push hl
        ld h,d
        ld l,a
        ld d,b
        set 7,d
        exx
        pop hl
        ld a,(hl)
        or a
        jr nz,.floats
        call load_number
        jp multiply_mixed
.floats:
        call unpack_both.load
; Multiplies two unpacked numbers.
;
; The ROM rounds the whole 64-bit product. With mantissas m3 m2 m1 m0 and n3 n2 n1 n0, its top 48
; bits are nearly always settled well enough by
;
;       m3m2m1 * n3n2n1  +  m3m2 * n0  +  n3n2 * m0
;
; The rest, m1m0 * n0 + m0 * n1 * 256, adds at most 2 to the byte below the result. It is worked out
; only when that could change one of the two bits that rounding may look at.
multiply_unpacked:
        ld a,b
        exx
        xor b
        and $80
        ld b,a
        ld a,c
        or a
        jp z,number_zero
        exx
        inc c
        dec c
        jp z,number_zero
        add a,c
        exx
        jr nc,.added
        inc b
.added: add a,128
        ld c,a
        jr nc,.biased
        inc b
.biased:
        push bc                 ; the sign, and the exponent + 256
        ld a,h                  ; n is to be one that ends in zeros, if either does
        or l
        jr z,.short
        exx
        ld a,h
        or l
        jr nz,.chosen
.short: ld a,d
        add a,a
        or e
        jp z,.power_of_two
        exx
        ld a,l
        exx
        or a
        jp z,.exactly
.chosen:
        ld a,d
        ld (.n3+1),a
        ld a,e
        ld (.n2+1),a
        ld a,h
        ld (.n1+1),a
        ld c,l
        exx
        ld b,h
        ld a,l
        exx
        ld b,a                  ; B = m0 and C = n0 stay in n's registers
        call byte_product       ; n3n2 * m0
        push hl
        ld d,a
        ld a,c
        exx
        call byte_product       ; m3m2 * n0
.both:
        ld c,d
        ld d,e
        ld e,b                  ; C:DE = m3m2m1
        ex de,hl
        ex (sp),hl
        add hl,de
        pop de
        exx
        adc a,d
        rl e                    ; the sum's 25th bit is added last
        exx
.n1:    ld b,0
        call multiply_row
        push bc
.n2:    ld b,0
        call multiply_row
        push bc
.n3:    ld b,0
        call multiply_row.bits
        ld c,e
        ld d,a
        ld e,h
        ld h,l
        ld l,b
        exx
        rr e
        exx
        jr nc,.summed
        inc h
        jr nz,.summed
        inc de
.summed:
        pop af                  ; the byte below the result
        ld b,a
        add a,2
        and $3E
        jr z,.doubtful
        pop af
        ld a,b
.settled:
        pop bc
        bit 7,d
        jp nz,round_result
        add a,a
        adc hl,hl
        rl e
        rl d
        dec bc
        jp round_result
.exactly:                       ; m3m2m1 * n3n2 is all that there is
        ld a,d
        ld (.last+1),a
        ld a,e
        exx
        ld b,a
        ld c,d
        ld d,e
        ld e,h
        xor a
        ld h,a
        call multiply_row
        push bc
.last:  ld b,0
        call multiply_row.bits
        ld d,a
        ld e,h
        ld h,l
        ld l,b
        pop af
        jr .settled
.power_of_two:
        exx
        pop bc
        dec bc
        jp round_result
.doubtful:
        ld a,c
        exx
        ld d,a
        ld e,b
        ld a,c
        call byte_product       ; m1m0 * n0
        push hl
        ld c,a
        ld a,(.n1+1)
        ld d,a
        ld e,0
        ld a,b
        call byte_product       ; m0 * n1 * 256
        pop de
        add hl,de
        adc a,c
        ld l,a
        ld h,0
        rl h
        pop af
        ld e,a
        exx
        ld a,b
        exx
        ld d,a                  ; DE = the two bytes below the result
        add hl,de
        ld a,h
        exx
        jp nc,.settled
        inc l
        jp nz,.settled
        inc h
        jp nz,.settled
        inc de
        jp .settled

; One row of a long multiplication.
; Out: A:HL:B = A:HL + C:DE * B. Changes: only F.
multiply_row:
        inc b
        dec b
        jr z,.zero
.bits:  rr b
        rept 8
        jr nc,$+4               ; over the addition
        add hl,de
        adc a,c
        rra
        rr h
        rr l
        rr b
        endr
        ret
.zero:  ld b,l
        ld l,h
        ld h,a
        xor a
        ret
