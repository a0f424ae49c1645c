; The form in which floating-point arithmetic is done, and the ways into it and out of it.
;
; An unpacked number has its mantissa in DE:HL with the top bit set, its exponent in C and its sign
; in bit 7 of B. Zero has the exponent 0. Of two operands, one is in the alternate registers.

; Unpacks both operands.
; In: the accumulator, and HL = a number's address.
; Out: that number unpacked, and the accumulator unpacked in the alternate registers.
unpack_both:
        inc c
        dec c
        jr z,.small
.float: push hl                 ; for those who know that the accumulator is floating
        ld h,d
        ld l,a
        ld d,b
        set 7,d
.operand:
        exx
        pop hl
.load:  ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc c
        dec c
        jr z,unpack_small
        inc hl
        ld l,(hl)
        ld h,d
        ld d,b
        set 7,d
        ret
.small: push hl
        call unpack_small
        jp .operand

; Unpacks a small number.
; In: C = 0, B = its sign, DE = its low word. Out: it unpacked. Changes: AF.
unpack_small:
        ld h,c
        ld l,c
        bit 7,b
        jr nz,.negative
.magnitude:
        ld a,d
        or a
        jr nz,.word
        or e
        ret z
        ld e,d
        ld c,$88
        ld d,a
        ret m
        cp 16
        jr nc,.byte
        add a,a
        add a,a
        add a,a
        ld c,$85
.byte:  dec c
        add a,a
        jp p,.byte
        ld d,a
        ret
.word:  ld c,$90
        ret m
.bit:   dec c
        sla e
        adc a,a
        jp p,.bit
        ld d,a
        ret
.negative:
        xor a
        sub e
        ld e,a
        ld a,c
        sbc a,d
        ld d,a
        jr c,.magnitude
 if ZX81
        ld c,$91                ; -65536
        ld d,$80
 endif
        ret

; Gives the accumulator the floating form, unless it is 0.
; In and out: the accumulator. Changes: only F, HL.
 if ZX81
number_to_rom:
 endif
number_float:
        inc c
        dec c
        ret nz
        call unpack_small
; Packs a number, which may be 0.
; In: an unpacked number. Out: the accumulator. Changes: only F.
pack_any:
        ld a,b
        or $7F
        and d
        ld b,a
        ld d,h
        ld a,l
        ret

; Packs a number whose mantissa may have zeros at the top, or be 0.
; In: an unpacked number, with an exponent of 1 or more. Out: the accumulator. Changes: only F, HL.
normalise:
        ld a,d
        or a
        jr z,.byte
        jp m,.pack
.bit:   dec c
        jr z,.last_bit
        add hl,hl
        rl e
        adc a,a
        jp p,.bit
        ld d,a
.pack:  ld a,b
        or $7F
        and d
        ld b,a
        ld d,h
        ld a,l
        ret
.byte:  or e
        or h
        or l
        jp z,number_zero
        ld a,c
        sub 8
        jp c,number_zero
        ld c,a
        ld d,e
        ld e,h
        ld h,l
        ld l,0
        jr nz,normalise
        ld a,d
        rra
.last_bit:
        bit 6,a
        jp z,number_zero
; What the ROM makes of a result whose exponent comes to exactly 0: the least number that there is.
; In: B = the sign. Out: the accumulator. Changes: only F.
least_number:
        ld a,b
        and $80
        ld b,a
        ld c,1
        xor a
        ld d,a
        ld e,a
        ret

; Rounds a product or a quotient half up, and packs it. Report 6 if it is too big.
; In: DE:HL = the mantissa with its top bit set, bit 7 of A = the next bit, bit 7 of B = the sign,
; the rest of BC = the exponent + 256. Out: the accumulator.
round_result:
        bit 0,b
        jr z,.outside
        inc c
        dec c
        jp z,least_number
        add a,a
        jr nc,.pack
        inc l
        jr z,.carry
.pack:  ld a,b
        or $7F
        and d
        ld b,a
        ld d,h
        ld a,l
        ret
.carry: inc h
        jr nz,.pack
        inc e
        jr nz,.pack
        inc d
        jr nz,.pack
        ld d,$80
        inc c
        jr nz,.pack
        jp number_too_big
.outside:
        bit 1,b
        jp z,number_zero
        jp number_too_big
