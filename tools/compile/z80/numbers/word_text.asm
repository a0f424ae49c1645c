; Words as text. A text lasts until the next is made.

 if ZX81
NUMERAL_0       equ $1C
NUMERAL_POINT   equ $1B
NUMERAL_PLUS    equ $15
NUMERAL_MINUS   equ $16
NUMERAL_E       equ $2A
 else
NUMERAL_0       equ '0'
NUMERAL_POINT   equ '.'
NUMERAL_PLUS    equ '+'
NUMERAL_MINUS   equ '-'
NUMERAL_E       equ 'E'
 endif

; Writes a signed word in decimal.
; In: HL. Out: DE = the text's address, BC = its length. Changes: only AF, HL.
signed_text:
        bit 7,h
        jp z,unsigned_text
; The same for HL - 65536.
negative_text:
        call negate_word
        call unsigned_text
; Puts a minus sign before the text in the buffer.
; In and out: DE, BC.
minus_text:
        dec de
        inc c
        ret

; Writes an unsigned word in decimal.
; In: HL. Out: DE = the text's address, BC = its length. Changes: only AF, HL.
unsigned_text:
        ld de,numeral_buffer
        call word_digits
; In: DE = the end of what is in the buffer. Out: DE = its address, BC = its length.
buffered_text:
        ld a,e
        ld de,numeral_buffer
        sub e
        ld c,a
        ld b,0
        ret
        db NUMERAL_MINUS
numeral_buffer:
        ds 13

; Writes a word's digits, with no zeros before them.
; In: HL, DE = where. Out: DE = after them. Changes: only AF, BC, HL.
word_digits:
        ld a,h
        or a
        jr nz,.word
        ld a,l
        cp 10
        jr c,.units
        cp 100
        jr c,.two
        jr .three
.word:  ld a,l
        sub 1000 & 255
        ld a,h
        sbc a,1000 >> 8
        jr c,.three
        ld a,l
        sub 10000 & 255
        ld a,h
        sbc a,10000 >> 8
        ld bc,-10000
        call nc,.digit
.four:  ld bc,-1000
        call .digit
.three: ld bc,-100
        call .digit
        ld a,l
.two:   ex de,hl
        ld c,NUMERAL_0-1
.ten:   inc c
        sub 10
        jr nc,.ten
        ld (hl),c
        inc hl
        ex de,hl
        add a,10
.units: add a,NUMERAL_0
        ld (de),a
        inc de
        ret
.digit: ld a,NUMERAL_0-1
.count: inc a
        add hl,bc
        jr c,.count
        sbc hl,bc
        ld (de),a
        inc de
        ret
