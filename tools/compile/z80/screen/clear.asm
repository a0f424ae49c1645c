; CLS on a Spectrum or a TS2068.

        if !ZX81

UPPER_STREAM    equ -2          ; the ROM's own, which no OPEN can move
LOWER_ROWS      equ 2           ; the usual DF_SZ
SPARED_ROWS     equ 8           ; of pixels: the rest are pushed, and an interrupt needs some stack

; Clears the screen. Like the ROM's CLS, it leaves channel K open.
; Changes AF, BC, DE, HL.
clear_screen:
        ld a,(DF_SZ)
        cp LOWER_ROWS
        jp nz,ROM_CLS
        ld hl,0
        ld (COORDS),hl
        res USED_SCREEN_BIT,(iy+FLAGS2-ERR_NR)
        res CLEAR_LOWER_BIT,(iy+TV_FLAG-ERR_NR)
        ld (.stack+1),sp
        ld sp,SCREEN_ATTRS
        ld b,SCREEN_ROWS*8-SPARED_ROWS
.push:  rept SCREEN_COLUMNS/2
        push hl
        endr
        djnz .push
.stack: ld sp,0
        ld h,high SCREEN_PIXELS
        xor a
        ld b,SPARED_ROWS
        call .fill
        ld h,high SCREEN_ATTRS
        ld a,(ATTR_P)
        ld b,SCREEN_ROWS-LOWER_ROWS
        call .fill
        ld a,(BORDCR)
        ld b,LOWER_ROWS
        call .fill
        ld a,UPPER_STREAM
        call ROM_CHAN_OPEN
        call ROM_RESET_UPPER
        jp ROM_RESET_LOWER
.fill:  rept SCREEN_COLUMNS-1   ; B rows from HL, with A
        ld (hl),a
        inc l
        endr
        ld (hl),a
        inc hl
        djnz .fill
        ret

        endif
