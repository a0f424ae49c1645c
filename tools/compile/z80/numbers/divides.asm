; The test for a multiple, as BASIC writes it: a/b=INT (a/b).

; In:  DE = the address of a; HL = that of b; A = 1 if the INT is on the left, and otherwise 0
; Out: Z if they are equal
number_divides:
        ld (.order),a
        push hl
        push de
        call exact_word
        jr c,.in_full
        ex (sp),hl
        push hl
        call exact_word
        pop bc
        pop de
        push bc
        jr c,.in_full
        pop bc
        pop bc
        call divide_words
        ld a,d
        or e
        ret
.in_full:
        pop hl
        call load_number
        pop hl
        call number_divide
        ld hl,.quotient
        call store_number
        call number_int
        ld hl,.order
        bit 0,(hl)
        ld hl,.quotient
        jp nz,number_compare
        jp number_compare_from
.order: db 0
.quotient:
        ds 5

; In:  HL = a number's address
; Out: HL = its value, or carry unless it is a whole number from 0 to 65535. Changes AF, BC, DE.
exact_word:
        call load_number
        inc c
        dec c
        jr nz,.floating
        ex de,hl
        rl b
        ret
.floating:
        or d
        scf
        ret nz
        ld a,b
        add a,a
        ret c
        ld h,b
        set 7,h
        ld l,e
        ld a,$90
        sub c
        ret c
        ret z
        cp 16
        ccf
        ret c
        ld b,a
.shift: srl h
        rr l
        ret c
        djnz .shift
        ret
