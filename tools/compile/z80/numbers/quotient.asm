; Whole quotients and remainders, with the very results of the ROM's separate steps.

; INT (the accumulator / a number).
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_quotient:
        inc c
        dec c
        jr nz,.floats
        or (hl)
        jr nz,.floats
        inc hl
        or (hl)
        jr nz,.unusual
        or b
        jr z,.words
        ld a,d
        or e
        jr z,.unusual           ; -65536
.words: inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ex de,hl
        inc b
        jr z,.negative
        call divide_words
        jp widen_unsigned
.negative:
        call divide_negative_word
        ex de,hl
        ld bc,$FF00
        xor a
        ret
.unusual:
        dec hl
.floats:
        call unpack_both
        call divide_wholes
        jr c,.by_steps
        ld d,b
        ld e,c
        xor a
        ld b,a
        ld c,a
        ret
.by_steps:
        call divide_floats
        jp number_int

; The accumulator - a number * INT (the accumulator / that number).
; In: the accumulator, and HL = the number's address. Out: the accumulator.
number_modulo:
        inc c
        dec c
        jr nz,.any
        ld a,(hl)
        or b
        inc hl
        or (hl)
        jr nz,.unusual
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ex de,hl
        call divide_words
        xor a
        ld b,a
        ld c,a
        ret
.unusual:
        dec hl
        xor a
.any:   ld (.dividend),bc
        ld (.dividend+2),de
        ld (.dividend+4),a
        push hl
        call unpack_both
        call divide_wholes
        jr c,.long
        pop af
        ld a,b
        or c
        jr z,.unchanged
        exx
        jp normalise
.unchanged:
        ld hl,.dividend
        jp load_number
.by_steps:
        call .unchanged
        pop hl
        push hl
        call number_quotient
        pop hl
        call number_multiply
        ld hl,.dividend
        jp number_subtract_from
.dividend:
        ds 5
.long:                          ; the quotient may merely be too long, and it is not wanted
        ld a,b
        exx
        or b
        ld a,c
        exx
        jp m,.by_steps
        sub c
        sub 16
        cp 16
        jr nc,.by_steps
        ld b,a                  ; the divisor must end in 16 zeros, and this many more
        ld a,h
        or l
        jr nz,.by_steps
        ex de,hl
        bit 7,h
        jr z,.by_steps
        push bc
        ld d,h
        ld e,l
        inc b
.zero:  srl d
        rr e
        dec b
        jr z,.exact
        jr nc,.zero
        pop bc
        jr .by_steps
.exact: call negate_word
        push hl
        exx
        ld b,h
        ld c,l
        ex de,hl
        pop de                  ; HL:BC = the dividend, DE = minus the divisor
        ld a,b
        ld b,9
        call .try
        pop af
        push af
        add a,8
        ld b,a
        ld a,c
        call .bit
        ex de,hl
        pop bc
        pop hl
        ld hl,0
        ld b,h
        jp normalise
.bit:   add a,a
        adc hl,hl
        jr c,.surely
.try:   add hl,de
        jr c,.next
        sbc hl,de
.next:  djnz .bit
        ret
.surely:
        add hl,de
        djnz .bit
        ret

; Divides one positive unpacked number by another as far as the point, if the quotient is a word and
; the divisor is a whole number of the dividend's last places. The quotient is then too far from the
; next integer to be rounded to it, and its product with the divisor is exact.
; In: the divisor, and the dividend in the alternate registers.
; Out: carry, with both as they were, if it cannot be done. Else BC = the quotient and, unless that
; is 0, the alternate registers hold the remainder, which is yet to be normalised.
divide_wholes:
        ld a,b
        exx
        or b
        rla
        ld a,c
        exx
        ret c
        inc c
        dec c
        scf
        ret z
        sub c
        jr c,.less
        cp 16
        ccf
        ret c
        push bc
        ld b,a
        ld a,h
        or l
        ld a,b
        jr z,.by_word
        ld c,l                  ; the divisor must end in B zeros
        cp 8
        jr c,.zeros
        inc l
        dec l
        jr nz,.inexact
        ld c,h
        sub 8
.zeros: inc a
.zero:  dec a
        jr z,.exact
        rr c
        jr nc,.zero
.inexact:
        pop bc
        scf
        ret
.less:  xor a
        ld b,a
        ld c,a
        ret
.exact: ld a,b
        pop bc
        ld b,a
        inc b
        exx
        push de
        exx
        ex (sp),hl
        exx
        pop de                  ; HL':HL = the dividend, DE':DE = the divisor
        xor a
        ld b,a
        ld c,a
        jr .try
.next:  exx
        add hl,hl
        exx
        adc hl,hl
        jr c,.surely
        ld a,h                  ; the top bytes nearly always tell
        cp d
        exx
        jr c,.bit
.try:   sbc hl,de
        exx
        sbc hl,de
        exx
        jr nc,.bit
        add hl,de
        exx
        adc hl,de
        exx
.bit:   ccf
        rl c
        rl b
        exx
        djnz .next
        ex de,hl
        exx
        push hl
        exx
        pop hl
        exx
        ret                     ; no bit has left B, so there is no carry
.surely:
        exx
        or a
        sbc hl,de
        exx
        sbc hl,de
        exx
        or a
        jr .bit
.by_word:                       ; the divisor has only 16 bits
        and 7
        add a,a
        add a,a
        add a,a
        xor SET_7_C
        ld (.marker+1),a
        ld c,l
.marker:
        set 7,c                 ; this bit reaches the carry when the first byte has been found
        xor a
        sub e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        bit 3,b                 ; whether there is a second byte
        exx
        push de
        push hl
        ld b,0
        exx
        pop hl
        ld a,h
        ld b,l
        pop hl                  ; HL:A:B = the dividend, DE = minus the divisor
        jr z,.one_byte
        call .word_try
        push bc
        exx
        pop de
        ld b,e
        exx
        ld c,1
        call .word_next
        jr .found
.one_byte:
        call .word_try
.found: ex de,hl
        ld h,a
        ld l,b
        ld a,c
        pop bc
        ld b,0
        exx
        ld c,a
        or a
        ret
.word_next:
        sla b
        rla
        adc hl,hl
        jr c,.word_surely
.word_try:
        add hl,de
        jr c,.word_bit
        sbc hl,de
.word_bit:
        rl c
        jp nc,.word_next
        ret
.word_surely:
        add hl,de
        scf
        jr .word_bit

SET_7_C         equ $F9         ; the second byte of SET 7,C. The bit's number is in bits 3-5
