; The trigonometric functions, by the same steps as the ROM's, so that each rounds alike.

; COS.
; In and out: the accumulator.
number_cos:
        call remembered
        db 0,1                  ; no number starts like this
        ds 8
        call quarter_turns
        push af
        call number_abs
        ld hl,number_one
        call number_subtract
        ld h,a
        pop af
        ld a,h
        call nc,number_negate
        ld hl,ROM_SIN_SERIES
        jp odd_series

; SIN.
; In and out: the accumulator.
number_sin:
        call remembered
        db 0,1                  ; no number starts like this
        ds 8
        call quarter_turns
        ld hl,ROM_SIN_SERIES
        jp odd_series

; Gives a function's last result again if its argument is the same, as it is for each point of a
; shape that is being turned. After the call come that argument, that result and the function's code.
; In and out: the accumulator. It returns to the function's caller.
remembered:
        pop hl
        push hl
        push af
        ld a,c
        cp (hl)
        jr nz,.new
        inc hl
        ld a,b
        cp (hl)
        jr nz,.new
        inc hl
        ld a,e
        cp (hl)
        jr nz,.new
        inc hl
        ld a,d
        cp (hl)
        jr nz,.new
        inc hl
        pop af
        cp (hl)
        jr nz,.work_out
        pop af
        jr .result
.new:   pop af
.work_out:
        pop hl
        push af
        push bc
        push de
        push hl
        call .function          ; nothing is noted until it is known to give no report
        pop hl
        push hl
        call .skip_number
        call store_number
        pop hl
        pop de
        pop bc
        pop af
        call store_number
.result:
        inc hl
        jp load_number
.function:
        call .skip_number
        call .skip_number
        jp (hl)
.skip_number:
        rept 5
        inc hl
        endr
        ret

; Finds the angle from -1 to 1 quarter turns that has the same sine as one in radians.
; In and out: the accumulator. Out: carry if its cosine has the other sign.
quarter_turns:
        ld hl,ROM_PER_TURN
        call packed_constant
        call number_multiply
        ld hl,.angle
        call store_number
        ld hl,number_half
        call number_add
        call number_int
        ld hl,.angle
        call number_subtract_from
        call number_double
        call number_double
        ld hl,.angle
        call store_number
        call number_abs
        ld hl,number_one
        call number_subtract
        ld h,a
        call sign_flags
        ld a,h
        jr z,.within
        jr c,.within
        ld hl,number_one
        call number_subtract
        ld hl,.angle+1
        bit 7,(hl)
        call z,number_negate
        scf
        ret
.within:
        or a
        ld hl,.angle
        jp load_number
.angle: ds 5

; TAN. Report 6 if the cosine is 0.
; In and out: the accumulator.
number_tan:
        push af
        push bc
        push de
        call number_sin
        ld hl,.sine
        call store_number
        pop de
        pop bc
        pop af
        call number_cos
        ld hl,.sine
        jp number_divide_into
.sine:  ds 5

; ATN. From a magnitude of 1 up it is ATN (-1/x) plus or minus PI/2.
; In and out: the accumulator.
number_atn:
        call number_float
        ld h,a
        ld a,c
        cp $81
        ld a,h
        ld hl,ROM_ATN_SERIES
        jp c,odd_series
        push bc
        push hl
        ld hl,number_one
        call number_divide_into
        call number_negate
        pop hl
        call odd_series
        ld hl,ROM_HALF_PI
        call packed_constant
        exx
        pop bc
        bit 7,b
        exx
        jp z,number_add
        jp number_subtract

; ASN, which is 2 * ATN (x / (SQR (1 - x*x) + 1)). Report A if x is not from -1 to 1.
; In and out: the accumulator.
number_asn:
        ld hl,.x
        call store_number
        ld hl,.x
        call number_multiply
        ld hl,number_one
        call number_subtract
        call number_negate
        call number_sqr
        ld hl,number_one
        call number_add
        ld hl,.x
        call number_divide_into
        call number_atn
        jp number_double
.x:     ds 5

; ACS, which is PI/2 - ASN x.
; In and out: the accumulator.
number_acs:
        call number_asn
        ld hl,ROM_HALF_PI
        call packed_constant
        call number_subtract
        jp number_negate
