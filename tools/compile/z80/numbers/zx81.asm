; The ZX81's ROM and arrays have only the floating form. These convert to and from it; so does
; number_to_rom, which is with the unpacked form.

 if ZX81
; Gives the accumulator the small form, if it is whole and fits.
; In and out: the accumulator. Changes: only F, HL.
number_from_rom:
        ld h,a
        or d
        ld a,h
        ret nz
        ld a,$90
        sub c                   ; the places to shift by
        cp 16
        jr nc,.unchanged
        ld h,b
        ld l,e
        set 7,h
        cp 8
        jr c,.bits
        inc l
        dec l
        jr nz,.unchanged
        ld l,h
        ld h,d
        sub 8
.bits:  or a
        jr z,.whole
.bit:   srl h
        rr l
        jr c,.unchanged
        dec a
        jr nz,.bit
.whole: ex de,hl
        bit 7,b
        ld b,a
        ld c,a
        jp nz,number_negate
.unchanged:
        xor a
        ret

; Reads a floating number that is known to be a signed word.
; In: HL = its address. Out: HL. Changes: only AF.
load_signed_element:
        inc hl
        bit 7,(hl)
        dec hl
        jp z,load_unsigned_element
        call load_unsigned_element
        jp negate_word

; Reads a floating number that is known to be an unsigned word. It jumps into a run of shifts.
; In: HL = its address. Out: HL. Changes: only AF.
load_unsigned_element:
        ld a,(hl)
        inc hl
        sub $89
        jr nc,.word
        add a,8
        jr nc,.zero
        ld (.byte_jump+1),a
        ld a,(hl)
        or $80
.byte_jump:
        jr $+2
        rept 7
        rrca
        endr
        ld l,a
        ld h,0
        ret
.zero:  ld hl,0
        ret
.word:  add a,a
        add a,a
        ld (.word_jump+1),a
        ld a,(hl)
        inc hl
        ld l,(hl)
        or $80
.word_jump:
        jr $+2
        rept 7
        srl a
        rr l
        endr
        ld h,a
        ret

; Writes a signed or an unsigned word in the floating form.
; In: DE, HL = where. Changes: only AF, C, DE, HL.
store_signed_element:
        bit 7,d
        jr z,store_unsigned_element
        xor a
        sub e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        push hl
        call store_unsigned_element
        pop hl
        inc hl
        set 7,(hl)
        ret
store_unsigned_element:
        ld a,d
        or a
        jr nz,.word
        ld c,a
        or e
        jr z,.store
        ld e,d
        ld c,$89
        cp 16
        jr nc,.byte
        add a,a
        add a,a
        add a,a
        add a,a
        ld c,$85
.byte:  dec c
        add a,a
        jp nc,.byte
        rrca                    ; the top bit has gone, and a plus sign takes its place
.store: ld (hl),c
        inc hl
        ld (hl),a
        inc hl
        ld (hl),e
        inc hl
        xor a
        ld (hl),a
        inc hl
        ld (hl),a
        ret
.word:  ld c,$91
.bit:   dec c
        sla e
        rla
        jp nc,.bit
        srl a
        rr e
        jr .store
 endif
