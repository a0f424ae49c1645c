; Runs code that has the byte 76h in it from a ZX80's REM, where that byte would end the line.
; Each is stored as 77h, and is put right only for as long as the code runs.
;
; Given:   STORED, where the code lies; ENTRY. A list of steps through the code follows this
;          routine: bits 0 to 5 are a distance, and bit 7 says that a byte to change lies there.
; Returns: the code's own HL.

DISTANCE        equ %00111111
END_OF_LIST     equ %01000000

        call toggle
        call ENTRY

toggle: push hl
        ld hl,STORED
        ld de,steps
        ld b,0
.step:  ld a,(de)
        cp END_OF_LIST
        jr z,.done
        and DISTANCE
        ld c,a
        add hl,bc
        ld a,(de)
        inc de
        rlca
        and 1
        xor (hl)
        ld (hl),a
        jr .step
.done:  pop hl
        ret

steps:
