; A game's frame, for the benchmark: it waits for the interrupt, reads the keys and moves eight
; sprites, which takes about a third of its time.

        include <zx48>

SPRITES equ 8
HEIGHT  equ 16
COUNTER equ 50000                       ; of frames

        org $8000
        ei
frame:  halt
        ld a,$7F
        in a,(PORT_ULA)
        ld ix,sprites
        ld b,SPRITES
.next:  push bc
        call toggle
        inc (ix+0)
        call toggle
        inc ix
        inc ix
        pop bc
        djnz .next
        ld hl,(COUNTER)
        inc hl
        ld (COUNTER),hl
        jr frame

; Draws or rubs out the sprite whose column and row are at IX.
; Changes: AF, BC, DE, HL
toggle: ld c,(ix+0)
        ld b,(ix+1)
        call ROM_PIXEL_ADDR
        ld de,shape
        ld b,HEIGHT
.row:   ld a,(de)
        xor (hl)
        ld (hl),a
        inc de
        inc h
        ld a,h
        and 7
        jr nz,.same
        ld a,l                          ; down to the next cell, and perhaps the next third
        add a,32
        ld l,a
        jr c,.same
        ld a,h
        sub 8
        ld h,a
.same:  djnz .row
        ret

sprites:
        db 0,170, 30,150, 60,130, 90,110, 120,90, 150,70, 180,50, 210,30
shape:  ds HEIGHT,%01111110
