; Arithmetic on 16-bit words.

; Out: HL = HL without its sign. Changes: only AF.
word_abs:
        bit 7,h
        ret z
; Out: HL = -HL. Changes: only AF.
negate_word:
        xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        ret

; Multiplies two words, signed or not.
; In: HL, DE. Out: HL = the low word of the product. Changes: only AF, BC, DE.
multiply_words:
        ld a,h
        or a
        ld a,l
        jp z,byte_product
        ex de,hl
        ld a,h
        or a
        ld a,l
        jp z,byte_product
        inc h
        jr z,.negative
        dec h
        ex de,hl
        inc h
        jr z,.negative
        dec h
        ld c,l
        ld a,h
        call byte_product
        ld b,l
        ld a,c
        call byte_product
        ld a,h
        add a,b
        ld h,a
        ret
.negative:                      ; HL was L-256
        xor a
        sub l
        jr z,.minus_256
        call byte_product
        jp negate_word
.minus_256:
        sub e
        ld h,a
        ret

; Multiplies two unsigned words.
; In: HL, DE. Out: DE:HL = the product. Changes: only AF, BC.
word_product:
        ld b,h
        ld a,l
        call byte_product
        ld c,l
        ld l,h
        ld h,a
        push hl
        ld a,b
        call byte_product
        pop de
        add hl,de
        adc a,0
        ld d,a
        ld e,h
        ld h,l
        ld l,c
        ret

; Multiplies a word by a byte, from the byte's highest set bit down. The product's top byte
; enters A as the multiplier leaves it.
; In: DE, A. Out: A:HL = the product. Changes: only F.
byte_product:
        or a
        jr z,.zero
        ld h,d
        ld l,e
        add a,a
        jr c,.bit6
        add a,a
        jr c,.bit5
        add a,a
        jr c,.bit4
        add a,a
        jr c,.bit3
        add a,a
        jr c,.bit2
        add a,a
        jr c,.bit1
        add a,a
        jr c,.bit0
        xor a
        ret
.zero:  ld h,a
        ld l,a
        ret
.bit6:  add hl,hl
        rla
        jr nc,.bit5
        add hl,de
        adc a,0
.bit5:  add hl,hl
        rla
        jr nc,.bit4
        add hl,de
        adc a,0
.bit4:  add hl,hl
        rla
        jr nc,.bit3
        add hl,de
        adc a,0
.bit3:  add hl,hl
        rla
        jr nc,.bit2
        add hl,de
        adc a,0
.bit2:  add hl,hl
        rla
        jr nc,.bit1
        add hl,de
        adc a,0
.bit1:  add hl,hl
        rla
        jr nc,.bit0
        add hl,de
        adc a,0
.bit0:  add hl,hl
        rla
        ret nc
        add hl,de
        adc a,0
        ret

; Divides a signed word by a positive one, rounding down. Report 6 if the divisor is 0.
; In: HL, DE = the divisor. Out: HL = the quotient, DE = the remainder, from 0 to the divisor - 1.
; Changes: only AF, BC.
divide_signed_words:
        bit 7,h
        jp z,divide_words
; The same for HL - 65536.
divide_negative_word:
        push de
        ld a,h                  ; the quotient of the complement is the complement of the quotient
        cpl
        ld h,a
        ld a,l
        cpl
        ld l,a
        call divide_words
        ex (sp),hl
        scf
        sbc hl,de
        ex de,hl
        pop hl
        ld a,h
        cpl
        ld h,a
        ld a,l
        cpl
        ld l,a
        ret

; Divides unsigned words. Report 6 if the divisor is 0.
; In: HL, DE = the divisor. Out: HL = the quotient, DE = the remainder. Changes: only AF, BC.
divide_words:
        ld a,d
        or a
        jr nz,.by_word
        or e
        jp z,number_too_big
        jp m,.by_steps
        ld c,e
        ld a,h
        ld h,d
        cp c
        jr c,.low_byte
        ld e,l
        ld l,a
        xor a
        call divide_short_step
        ld h,l
        ld l,e
.low_byte:
        call divide_short_step
        ld e,a
        ret
.by_word:
        jp m,.by_half_or_more
.by_steps:
        ld c,l
        ld l,h
        ld h,0
        ld b,h
        xor a
        sub e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        add hl,de               ; the quotient's high byte is 0 or 1
        inc b
        jr c,.step
        sbc hl,de
        dec b
.step:  ld a,c
        call divide_step
        ex de,hl
        ld h,b
        ld l,a
        ret
.by_half_or_more:
        sbc hl,de
        jr nc,.once
        add hl,de
        ex de,hl
        ld hl,0
        ret
.once:  ex de,hl
        ld hl,1
        ret

; One byte of a division by less than 128.
; In: A = the remainder so far, L = the dividend's next byte, C = the divisor.
; Out: L = the quotient's next byte, A = the remainder. Changes: only F.
divide_short_step:
        rept 8
        sla l
        rla
        cp c
        jr c,$+4                ; over the subtraction
        sub c
        inc l
        endr
        ret

; One byte of a long division.
; In: HL = the remainder so far, A = the dividend's next byte, DE = minus a divisor of up to 32768.
; Out: A = the quotient's next byte, HL = the remainder. Changes: only F.
divide_step:
        rept 8
        rla
        adc hl,hl
        add hl,de
        jr c,$+4                ; over the undoing
        sbc hl,de
        endr
        rla
        ret
