; What moves on the screen, in step with its sound: a picture lasts one segment of the score.

EXPLOSION_CYCLES equ 8
WINDOW_ROW      equ 19
WINDOW_ROWS     equ 3

; Dissolves a ship, and leaves its square empty.
; In:      square, ship
; Changes: AF, AF', BC, DE, HL, IX, ship
warp_out:
        call find_picture
        ld de,PICTURE_SIZE
        ld ix,warp_score
        call next_frame
        call next_frame
        jr vanish

; Gathers a ship out of hyperspace.
; In:      square, ship
; Changes: AF, AF', BC, DE, HL, IX
warp_in:
        call find_picture
        ld de,3*PICTURE_SIZE
        add hl,de
        ld de,-PICTURE_SIZE
        ld ix,re_entry_score
        call next_frame
        call next_frame
        jr settle

; Blows up a ship, and leaves its square empty.
; In:      square
; Changes: AF, AF', BC, DE, HL, IX, ship
explode:
        ld b,EXPLOSION_CYCLES
        ld de,PICTURE_SIZE
        ld ix,explosion_score
.cycle: ld hl,explosion-PICTURE_SIZE
        ld c,WHITE
        call next_frame
        ld c,YELLOW
        call next_frame
        ld c,CYAN
        call next_frame
        djnz .cycle

vanish: xor a
        ld (ship),a
settle: call draw_square
        jp play

; Shows the next picture, and plays the next segment.
; In:      square; HL+DE = the picture, C = its ink; IX = the segment
; Out:     HL = the picture, IX = the segment after it
; Changes: AF, AF'
next_frame:
        add hl,de
        push bc
        push de
        push hl
        call draw_picture
        call play_segment
        pop hl
        pop de
        pop bc
        ret

; Empties the message window, which PRINT would take a tenth of a second over.
; Changes: AF, BC, DE, HL
clear_window:
        ld hl,SCREEN_PIXELS+WINDOW_ROW/8*2048+WINDOW_ROW%8*32
        ld b,8
.line:  push bc
        push hl
        xor a
        call .fill
        pop hl
        pop bc
        inc h
        djnz .line
        ld hl,SCREEN_ATTRS+WINDOW_ROW*32
        ld a,BLUE*AS_PAPER+WHITE
.fill:  ld b,WINDOW_ROWS*32
.cell:  ld (hl),a
        inc hl
        djnz .cell
        ret
