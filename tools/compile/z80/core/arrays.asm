; Subscripts.

; The element of an array of numbers that has one dimension.
; In:  HL = the subscript; DE = the descriptor
; Out: HL = the element's address
element:
        call first_subscript
; The same for any array.
; In:  HL = how many elements come before it; DE = the descriptor
element_after:
        inc hl
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        ex de,hl
        ld c,(hl)
        inc hl
        ld h,(hl)
        ld l,c
        add hl,de
        ret

; Checks the first subscript of an array of numbers.
; In:  HL = the subscript; DE = the descriptor, which is kept
; Out: HL = the subscript less one
first_subscript:
        inc de
        inc de
        dec hl
        ex de,hl
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        dec hl
        dec hl
        dec hl
        ex de,hl
        ret c
        jp subscript_wrong

; In:  HL = a subscript; DE = its dimension, which is kept
; Out: HL = the subscript less one
check_subscript:
        dec hl
        ld a,l
        sub e
        ld a,h
        sbc a,d
        ret c
        jp subscript_wrong

; Takes in one more subscript.
; In:  HL = the subscript; DE = its dimension; on the stack, the count that the others gave
; Out: HL = how many elements or rows come before this one
next_subscript:
        call check_subscript
        pop bc
        ex (sp),hl
        push bc
        call multiply_words
        pop bc
        pop de
        push bc
        add hl,de
        ret

; A subscript that a loop checks for itself has failed. The place follows the call.
; In: HL = the subscript less one, which has a sign
signed_subscript_wrong_at:
        inc hl
        bit 7,h
        jr z,subscript_wrong_at
        pop hl
        call store_place
        jp integer_out_of_range
subscript_wrong_at:
        pop hl
        call store_place
        jp subscript_wrong

; In:  HL = an element that is known to have the small form
; Out: HL = its word
element_word:
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; A row of an array of characters.
; In:  HL = how many rows come before it; DE = the descriptor
; Out: DE, BC = its text
text_row:
        ex de,hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        push bc
        ld h,b
        ld l,c
        call multiply_words
        pop bc
        pop de
        add hl,de
        ex de,hl
        ret
