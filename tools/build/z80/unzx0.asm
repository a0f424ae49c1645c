; Unpacks ZX0, in its classic form.
;
; The data is bytes, with bits gathered into bytes of their own among them. It starts with
; literals, and after each part one bit says which of two kinds comes next:
;
;       literals      a length, and that many bytes       then 0 for a repeat, 1 for a match
;       repeat        a length, at the last distance      then 0 for literals, 1 for a match
;       match         a distance, and a length less one   likewise
;
; In:      HL = the packed data, DE = where it goes.
; Changes: AF, BC, DE, HL, IX.

unzx0:  ld ix,-1                        ; the last distance, as a step back
        ld a,%10000000                  ; the bits in hand, above a 1 that marks their end

.literals:
        call number
        ldir
        call next_bit
        jr c,.match
        call number

.copy:  push hl
        push ix
        pop hl
        add hl,de
        ldir
        pop hl
        call next_bit
        jr nc,.literals

        ; The distance is 128 times a number, less the top seven bits of a byte. That byte's last
        ; bit is the first of the length.
.match: call number
        dec b
        ret z                           ; 256 ends the data
        ld b,a
        xor a
        sub c
        rra
        ld ixh,a
        ld a,(hl)
        inc hl
        rra
        ld ixl,a
        ld a,b
        ld bc,1
        call nc,number.digit
        inc bc
        jr .copy

; Reads a number. Its top digit, 1, is left out. A 0 comes before each other, and a 1 ends it.
; In and out: A, HL = the data.  Out: BC.
number: ld bc,1
.more:  call next_bit
        ret c
.digit: call next_bit
        rl c
        rl b
        jr .more

; In and out: A, HL = the data.  Out: carry = the bit.
next_bit:
        add a,a
        ret nz
        ld a,(hl)
        inc hl
        rla
        ret
