; Unpacks ZX0, in its version 2. It runs from ROM too, and in a ZX81's SLOW mode.
;
; The data is bytes, with bits gathered into bytes of their own among them. It starts with
; literals, and after each part one bit says which of two kinds comes next:
;
;       literals      a length, and that many bytes       then 0 for a repeat, 1 for a match
;       repeat        a length, at the last distance      then 0 for literals, 1 for a match
;       match         a distance, and a length less one   likewise
;
; No label here is local, since each dialect has its own way to say that.
;
; In:      HL = the packed data, DE = where it goes.
; Out:     HL, DE = just past the end of each.
; Changes: AF, BC, DE'.

unzx0:  exx
        ld de,$FFFF                     ; the last distance, as a step back
        exx
        ld a,%10000000                  ; the bits in hand, above a 1 that marks their end

unzx0_literals:
        call unzx0_number
        ldir
        call unzx0_bit
        jr c,unzx0_match
        call unzx0_number

unzx0_copy:
        push hl
        exx
        push de
        exx
        pop hl
        add hl,de
        ldir
        pop hl
        call unzx0_bit
        jr nc,unzx0_literals

        ; The distance is 128 times a number, less the top seven bits of a byte. That byte's last
        ; bit is the first of the length. The number's digits are stored inverted, so with its top
        ; one inverted too, it is one short of its negative.
unzx0_match:
        ld c,%11111110
        call unzx0_more
        inc c
        ret z                           ; 256 ends the data
        ld b,c
        ld c,(hl)
        inc hl
        push bc
        exx
        pop de
        rr d                            ; the carry that ended the number is its sign
        rr e
        exx
        ld bc,1
        call nc,unzx0_digit
        inc bc
        jr unzx0_copy

; Reads a number. Its top digit, 1, is left out. A 0 comes before each other, and a 1 ends it.
; In and out: A, HL = the data.  Out: BC, and carry set.
unzx0_number:
        ld bc,1
unzx0_more:
        call unzx0_bit
        ret c
unzx0_digit:
        call unzx0_bit
        rl c
        rl b
        jr unzx0_more

; In and out: A, HL = the data.  Out: carry = the bit.
unzx0_bit:
        add a,a
        ret nz
        ld a,(hl)
        inc hl
        rla
        ret
