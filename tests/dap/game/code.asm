        org 60000
        macro twice
        inc a
        inc a
        endm
bump:   ld a,(count)
        call add_two
        ld (count),a
        out (254),a
        ld c,a
        ld b,0
        ret
add_two:
        twice
        ld b,3
.again: djnz .again
        ret
count:  db 0
ship:   db %10000001, %01000010
name:   db "HELLO"
