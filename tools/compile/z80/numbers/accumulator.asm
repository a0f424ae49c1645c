; The accumulator: moving numbers in and out of it, and their signs.
;
; A number is the ROM's five bytes. The accumulator holds them in C, B, E, D and A, in that order.
;
;            C          B                        E, D            A
; small      0          0, or $FF if negative    low word        0
; floating   exponent   sign, top of mantissa    its middle      its end
;
; A Spectrum's results have the form and the bytes that its ROM gives. That ROM can make a small
; -65536, but takes it for 0 whenever it wants the magnitude. The ZX81's ROM has only the floating
; form: there a result has the ROM's value in either form, and -65536 is a number like any other.
;
; Unless a routine says otherwise it changes AF, BC, DE, HL, BC', DE' and HL'. None changes a number
; in memory that it is given as an operand.

; Loads the accumulator.
; In: HL = a number's address. Out: the accumulator. Changes: HL, to that of the last byte.
load_number:
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
        ret

; Stores the accumulator.
; In: HL = where. Changes: only HL, to the address of the last byte.
store_number:
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),a
        ret

; Makes a small number of a signed word.
; In: HL. Out: the accumulator. Changes: F, HL.
widen_signed:
        ex de,hl
        ld a,d
        rla
        sbc a,a
        ld b,a
        xor a
        ld c,a
        ret

; Makes a small number of an unsigned word.
; In: HL. Out: the accumulator. Changes: F, HL.
widen_unsigned:
        ex de,hl
        xor a
        ld b,a
        ld c,a
        ret

; Makes an operand of a signed or an unsigned word. It lasts until the next is made.
; In: HL. Out: HL = the number's address. Changes: only F.
operand_signed:
        bit 7,h
        jr z,operand_unsigned
        ld (.number+2),hl
        ld hl,.number
        ret
.number:
        db 0,$FF,0,0,0
operand_unsigned:
        ld (.number+2),hl
        ld hl,.number
        ret
.number:
        db 0,0,0,0,0

; Out: the accumulator = 0. Changes: F.
number_zero:
        xor a
        ld b,a
        ld c,a
        ld d,a
        ld e,a
        ret

; Tests for 0, as IF, NOT, AND and OR do.
; In: the accumulator. Out: Z if it is 0. Changes: only F, H.
number_test:
        inc c
        dec c
        ret nz
        ld h,a
        ld a,b
        or d
        or e
        ld a,h
        ret

; Tests the sign, as FOR and NEXT do with a step.
; In: the accumulator. Out: carry if it is negative. Changes: only F, H.
number_sign:
        ld h,b
        rl h
        ret

; ABS, and negation.
; In and out: the accumulator. Changes: only F.
number_abs:
        bit 7,b
        ret z
number_negate:
        inc c
        dec c
        jr z,.small
        rl b
        ccf
        rr b
        ret
.small: sub e
        ld e,a
        ld a,c
        sbc a,d
        ld d,a
        ld a,c
        sbc a,b                 ; 1 if it was -65536
 if ZX81
        ld b,a
        dec a
        ld a,c
        ret nz
        ld bc,$0091             ; 65536
 else
        sra a
        ld b,a
        xor a
 endif
        ret

; SGN.
; In and out: the accumulator. Changes: only F.
number_sgn:
        ld a,c
        or b
        or d
        or e
        ret z
        ld a,b
        rla
        sbc a,a
        ld b,a
        ld d,a
        or 1
        ld e,a
        xor a
        ld c,a
        ret

; Puts the accumulator on the calculator's stack.
; Changes: F, HL, and on a ZX81 the accumulator's form.
stack_number:
 if ZX81
        call number_to_rom
 endif
        ld hl,(STKEND)
        call store_number
        inc hl
        ld (STKEND),hl
        ret

; Takes the top number off the calculator's stack.
; Out: the accumulator. Changes: F, HL.
unstack_number:
        ld hl,(STKEND)
        ld de,-5
        add hl,de
        ld (STKEND),hl
        jp load_number
