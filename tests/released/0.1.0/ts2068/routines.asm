; The machine code that main.bas calls.

        include <ts2068>               ; names for the ports, system variables and ROM routines

        org 50000
routines:

; Swaps ink and paper all over the screen.
; Changes: AF, HL
invert: ld hl,SCREEN_PIXELS
.byte:  ld a,(hl)
        cpl
        ld (hl),a
        inc hl
        ld a,h
        cp SCREEN_ATTRS/256
        jr nz,.byte
        ret
