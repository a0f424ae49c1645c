; From numbers to whole numbers and words.

; INT. The result is small if it fits.
; In and out: the accumulator. Changes: only F, HL.
number_int:
        inc c
        dec c
 if ZX81
        ret z
 else
        jr z,.small
 endif
        ld l,a
        ld a,c
        cp $91
        jr nc,.large
        cp $81
        jr c,.fraction
        ld a,l
        ld h,b
        ld l,e
        bit 7,b
        jr nz,.negative
        set 7,h
        call whole_part
        ex de,hl
        xor a
        ld b,a
        ret
.negative:                      ; the complement of the whole part of a shade less
        or d
        jr nz,.lessened
        dec hl
.lessened:
        call whole_part
        ld a,h
        cpl
        ld d,a
        ld a,l
        cpl
        ld e,a
        ld b,$FF
        xor a
        ret
.fraction:                      ; 0 or -1
        ld a,b
        rla
        sbc a,a
        ld b,a
        ld d,a
        ld e,a
        xor a
        ld c,a
        ret
 if !ZX81
.small: bit 7,b
        ret z
        ld a,d
        or e
        ld a,c
        ret nz
.minus_one:                     ; what the ROM makes of -65536
        ld bc,$8081
        xor a
        ld d,a
        ret
 endif
.large:
 if !ZX81
        jr nz,.ordinary
        ld a,d
        and $80
        or e
        jr nz,.ordinary
        ld a,b
        cp $80
        jr z,.minus_one
.ordinary:
 endif
        ld a,$9F
        sub c
        ld h,a                  ; the bits after the point, less 1
        ld a,l
        ret c
        push af
        ld a,h
        ld hl,0
        inc a
.mask:  add hl,hl
        inc l
        dec a
        jr nz,.mask
        pop af
        bit 7,b
        jr nz,.away
        or l
        xor l
        ld l,a
        ld a,d
        or h
        xor h
        ld d,a
        ld a,l
        ret
.away:  sub 1                   ; take a shade off, set the fraction's bits, and put it back
        jr nc,.fill
        inc d
        dec d
        jr z,.no_fraction
        dec d
.fill:  or l
        ld l,a
        ld a,d
        or h
        ld h,a
        inc hl
        ld d,h
        ld a,h
        or l
        ld a,l
        ret nz
        inc e
        ret nz
        inc b
        ret nz
        ld b,$80
        inc c
.no_fraction:
        xor a
        ret

; Finds the whole part of a magnitude from 1 to 65535.
; In: C = the exponent, HL = the top of the mantissa, D = its next byte.
; Out: HL, carry = the first bit after the point, C = 0. Changes: only A.
whole_part:
        ld a,c
        sub $89
        jr nc,.word
        res 7,c
        xor a
.left:  add hl,hl
        rla
        dec c
        jp nz,.left
        add hl,hl
        ld h,c
        ld l,a
        ret
.word:  xor 7
        ld c,a
        ld a,d
        rla
        ret z
        ld a,l
.right: srl h
        rra
        dec c
        jp nz,.right
        ld l,a
        ret

; Rounds to an unsigned word, as the ROM does for a subscript or an address. Report B if it is
; negative or too big.
; In: the accumulator. Out: HL.
number_to_word:
        inc c
        dec c
        jr nz,.float
        ex de,hl
.sign:  bit 7,b
        ret z
        jp integer_out_of_range
.float: call round_magnitude
        jr nc,.sign
        jp integer_out_of_range

; Rounds to a signed word as the ROM does, and holds it between -32767 and 32767.
; In: the accumulator. Out: HL.
number_to_signed:
        call round_magnitude
        jr c,.beyond
        bit 7,h
        jr z,.sign
.beyond:
        ld hl,32767
.sign:  bit 7,b
        ret z
        jp negate_word

; Rounds as the ROM does: a ZX81 rounds the magnitude, and the others take INT (x+.5).
; In: the accumulator. Out: bit 7 of B = the sign, HL = the magnitude, carry if it is over 65535.
round_magnitude:
        inc c
        dec c
        jr z,.small
 if ZX81
        ld a,c
        cp $91
        ccf
        ret c
        ld hl,0
        cp $80
        jr z,.up
        ccf
        ret nc
 else
        bit 7,b
        jr nz,.by_steps
        ld l,a
        ld a,c
        sub $81
        cp 16
        ld a,l
        jr nc,.by_steps
 endif
        ld h,b
        ld l,e
        set 7,h
        call whole_part
        ret nc
.up:    ld de,1
        add hl,de
        ret
 if !ZX81
.by_steps:
        ld hl,number_half
        call number_add
        call number_int
        inc c
        dec c
        scf
        ret nz
 endif
.small: ex de,hl
        ld a,b
        or a
        ret z
        call negate_word
        ld a,h
        or l
 if ZX81
        ret nz
        scf                     ; -65536
 endif
        ret

number_half:
        db $80,0,0,0,0
