; The machine code that main.bas calls. It lives in the REM, so it needs no `org`.

        include <zx81>               ; names for the ports, system variables and ROM routines

INVERSE equ $80

; Swaps black and white in the top line of the screen.
; Changes: AF, HL
invert: ld hl,(D_FILE)
.next:  inc hl
        ld a,(hl)
        cp NEWLINE
        ret z
        xor INVERSE
        ld (hl),a
        jr .next
