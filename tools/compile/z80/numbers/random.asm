; RND.

; RND, which is the next seed / 65536.
; Out: the accumulator. Changes: only F, HL.
random_number:
        call next_seed
        ex de,hl
        ld bc,$0080
        ld h,b
        ld l,b
        jp normalise

; INT (RND*n). The ROM's product has at most 32 bits, so it is exact.
; In: HL = n. Out: HL. Changes: only AF, BC, DE.
random_below:
        push hl
        call next_seed
        ex de,hl
        pop hl
        ld a,h
        or a
        jr nz,.word
        ld a,l
        call byte_product
        ld l,a
        ld h,0
        ret
.word:  call word_product
        ex de,hl
        ret

; Moves SEED on to (75 * SEED + 74) mod 65537, which is never 65536.
; Out: HL = the new seed. Changes: only AF, DE.
next_seed:
        ld de,(SEED)
        ld a,75
        call byte_product
        ld de,74
        add hl,de
        adc a,d
        ld e,a                  ; each 65536 counts as -1
        sbc hl,de
        jr nc,.reduced
        inc hl
.reduced:
        ld (SEED),hl
        ret
