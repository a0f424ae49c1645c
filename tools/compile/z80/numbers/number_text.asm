; Numbers as text, as PRINT and STR$ give them. The ROMs scale a number by powers of ten, rounding
; each time, and round its digits to eight. The last digit depends on the way that each goes about it.

 if ZX81
PLAIN_DIGITS    equ 13          ; the most before the point without an exponent
 else
PLAIN_DIGITS    equ 8
 endif

; Writes a number in decimal. The text lasts until the next is made.
; In: the accumulator. Out: DE = the text's address, BC = its length.
number_text:
        inc c
        dec c
        jr nz,.float
        ex de,hl
        inc b
        jp nz,unsigned_text
        ld a,h
        or l
        jp nz,negative_text
 if ZX81
        ex de,hl
        ld bc,$8091             ; -65536
 else
        ld de,.fault
        ld c,6
        ret
.fault: db "-1E-38"             ; what the ROM makes of a small -65536
 endif
.float: bit 7,b
        jr z,.magnitude
        res 7,b
        call .magnitude
        jp minus_text
.magnitude:
        call scale_for_digits
        ld h,d
        ld l,a
        ld d,b
        set 7,d
        call split_at_point
 if ZX81
        bit 7,d                 ; the whole part has eight digits or more, and is rounded
        exx
        jr z,.rounded
        inc l
        jr nz,.rounded
        inc h
        jr nz,.rounded
        inc de
.rounded:
 else
        push de
        push hl
        exx
 endif
        call long_digits
        ld a,e
        sub significant_digits & 255
        ld b,a
        ld hl,digits_before_point
        add a,(hl)
        ld (hl),a
 if ZX81
        ld a,NUMERAL_0
        ld (de),a
 else
        exx
        pop hl
        exx
        pop hl                  ; HL:HL' = the fraction
        call fraction_digits
 endif
; Round on the ninth digit, and drop zeros from the end.
        ld hl,significant_digits+8
        ld b,8
        ld a,(hl)
        cp NUMERAL_0+5
        jr c,.drop_zeros
.drop_nines:
        dec hl
        inc (hl)
        ld a,(hl)
        cp NUMERAL_0+10
        jr c,.lay_out
        djnz .drop_nines
        ld (hl),NUMERAL_0+1
        inc b
        ld hl,digits_before_point
        inc (hl)
        jr .lay_out
.drop_zeros:
        ld a,NUMERAL_0
.zero:  dec hl
        cp (hl)
        jr nz,.lay_out
        djnz .zero
.lay_out:
        ld c,b
        ld b,0
        ld hl,significant_digits
        ld de,numeral_buffer
        ld a,(digits_before_point)
        add a,4
        cp PLAIN_DIGITS+5
        jr nc,.scientific
        sub 4
        call place_point
        jp buffered_text
.scientific:
        sub 5
        push af
        ld a,1
        call place_point
        pop af
        ex de,hl
        ld (hl),NUMERAL_E
        inc hl
        ld (hl),NUMERAL_PLUS
        jp p,.exponent
        ld (hl),NUMERAL_MINUS
        neg
.exponent:
        inc hl
        ex de,hl
        ld l,a
        ld h,0
        call word_digits
        jp buffered_text
digits_before_point:
        db 0
significant_digits:
        ds 11

; Copies digits, with the point and any zeros that are needed. A number from .1 to 1 starts with 0.
; In: HL = the digits, BC = how many, A = how many places are before the point, DE = where.
; Out: DE = the end.
place_point:
        or a
        jr z,.nought
        jp m,.point
.whole: ldi
        jp po,.no_fraction
        dec a
        jr nz,.whole
.point: ex de,hl
        ld (hl),NUMERAL_POINT
.zero:  inc hl
        ld (hl),NUMERAL_0
        inc a
        jr z,.zero
        jp m,.zero
        ex de,hl
        ldir
        ret
.nought:
        ex de,hl
        ld (hl),NUMERAL_0
        inc hl
        ex de,hl
        jr .point
.no_fraction:
        dec a
        ret z
        ld b,a
.zeros: ld a,NUMERAL_0
.pad:   ld (de),a
        inc de
        djnz .pad
        ret

; Scales a number so that its digits can be taken, and sets digits_before_point to the places by
; which it has been made smaller.
; In and out: the accumulator, floating and positive.
scale_for_digits:
 if ZX81
; The ZX81 makes it about 1E8, in steps of 1E7 and then of 10.
        push af
        push de
        ld a,c
        call decimal_places
        ld de,-(9902+8*256)     ; take 128.5 from the exponent, and 8 from the result
        add hl,de
        ld a,h
        ld (digits_before_point),a
        ld de,number_divide
        or a
        jp p,.chosen
        ld de,number_multiply
        neg
.chosen:
        ld (.operation+1),de
        ld h,a
        pop de
        pop af
.step:  ld l,a
        ld a,h
        sub 7
        jr c,.tens
        ld h,a
        ld a,l
        push hl
        ld hl,.ten_million
        jr .operation
.tens:  ld a,l
        dec h
        ret m
        push hl
        ld hl,.ten
.operation:
        call number_multiply
        pop hl
        jr .step
.ten:   db $84,$20,0,0,0
.ten_million:
        db $98,$18,$96,$80,0
 else
; The others leave it alone from 1/8 to 2^27. Outside that they use the repeated squares of 10.
        ld hl,digits_before_point
        ld (hl),0
.again: ld l,a
        ld a,c
        cp $7E
        jr c,.tiny
        cp $80+28
        ld a,l
        ret c
        call number_int
        push af
        push de
        ld a,c
        sub $80
        call decimal_places
        ld a,h
        sub 7
        ld de,number_divide
        call .note
        pop de
        pop af
        call .by_squares
        jr .again
.tiny:  ld a,l
        push af
        push de
        ld a,$7E
        sub c
        call decimal_places
        ld a,h
        cpl
        ld de,number_multiply
        call .note
        pop de
        pop af
.by_squares:
        ld hl,.squares
.square:
        push hl
        ld hl,.places
        srl (hl)
        pop hl
        push hl
.operation:
        call c,number_multiply
        ld hl,.places
        inc (hl)
        dec (hl)
        pop hl
        ret z
        inc hl
        inc hl
        inc hl
        inc hl
        inc hl
        jr .square
.note:  ld (.operation+1),de    ; it is to be made smaller by A places, with the routine at DE
        ld e,a
        ld hl,digits_before_point
        add a,(hl)
        ld (hl),a
        ld a,e
        or a
        jp p,.noted
        neg
.noted: ld (.places),a
        ret
.places:
        db 0
.squares:
        db $84,$20,$00,$00,$00  ; 10
        db $87,$48,$00,$00,$00  ; 100
        db $8E,$1C,$40,$00,$00  ; 1E4
        db $9B,$3E,$BC,$20,$00  ; 1E8
        db $B6,$0E,$1B,$C9,$BF  ; 1E16
        db $EB,$1D,$C5,$AD,$A8  ; 1E32
 endif

; Turns binary places into decimal ones: log 2 is very nearly (77 + 1/16) / 256.
; In: A. Out: HL = A * log 2, in 256ths. Changes: only AF, DE.
decimal_places:
        ld e,a
        ld d,0
        ld a,77
        call byte_product
        ld a,e
        rra
        rra
        rra
        rra
        and 15
        ld e,a
        add hl,de
        ret

; Splits a number at its point.
; In: an unpacked number below 2^32. Out: DE':HL' = its whole part, DE:HL = 32 bits of its fraction.
split_at_point:
        exx
        ld hl,0
        ld d,h
        ld e,l
        exx
        ld a,c
        sub $80
        ret z
 if !ZX81
        jr c,.fraction
 endif
.byte:  ld b,a
        sub 8
        jr c,.bit
        ld b,a
        ld a,d
        ld d,e
        ld e,h
        ld h,l
        ld l,0
        exx
        ld d,e
        ld e,h
        ld h,l
        ld l,a
        exx
        ld a,b
        jr nz,.byte
        ret
.bit:   add hl,hl
        rl e
        rl d
        exx
        adc hl,hl
        rl e
        rl d
        exx
        djnz .bit
        ret
 if !ZX81
.fraction:
        srl d
        rr e
        rr h
        rr l
        inc a
        jr nz,.fraction
        ret nc
        inc l
        ret nz
        inc h
        ret nz
        inc de
        ret
 endif

; Writes a whole number's digits at significant_digits. 0 has none.
; In: DE:HL. Out: DE = after them.
long_digits:
 if !ZX81
        ld a,d
        or e
        jr nz,.long
        ld de,significant_digits
        or h
        or l
        ret z
        jp word_digits
 endif
.long:  push de
        ld bc,significant_digits
        exx
        pop hl                  ; HL:HL' = the number, and BC' = where
        ld bc,.powers
.power: ld a,(bc)
        inc bc
        exx
        ld e,a
        exx
        ld a,(bc)
        inc bc
        exx
        ld d,a
        exx
        ld a,(bc)
        inc bc
        ld e,a
        ld a,(bc)
        inc bc
        ld d,a
        ld a,NUMERAL_0-1
.count: inc a
        exx
        add hl,de
        exx
        adc hl,de
        jr c,.count
        exx
        sbc hl,de
        exx
        sbc hl,de
        exx
        ld (bc),a
        cp NUMERAL_0
        jr nz,.keep
        ld a,c
        cp significant_digits & 255
        jr z,.next
.keep:  inc bc
.next:  exx
        ld a,c
        cp .end & 255
        jr nz,.power
        exx
        ld d,b
        ld e,c
        jp word_digits.four
.powers:
 if ZX81
        dd -1000000000
 endif
        dd -100000000,-10000000,-1000000,-100000,-10000
.end:

 if !ZX81
; Makes the digits up to nine from a fraction.
; In: HL:HL' = the fraction, B = the digits that there are, DE = after them.
fraction_digits:
        ld a,9
        sub b
        ret z
        ld b,a
.digit: ld a,h
        or l
        exx
        or h
        or l
        jr z,.zeros
        call .times_ten
        exx
        push de
        ld c,a
        call .times_ten
        ld e,c
        ld d,0
        add hl,de
        adc a,NUMERAL_0
        pop de
        ld (de),a
        inc de
        djnz .digit
        ret
.zeros: exx
        jp place_point.zeros
.times_ten:                     ; A:HL = HL * 10
        xor a
        ld d,h
        ld e,l
        add hl,hl
        rla
        add hl,hl
        rla
        add hl,de
        adc a,0
        add hl,hl
        rla
        ret
 endif
