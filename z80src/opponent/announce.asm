; What the computer says. Each side has a row under the message window, which BASIC never prints on.

WHITE_ROW       equ 22
YELLOW_ROW      equ 23
THOUGHT_COLUMN  equ 20

thought:        db 0                    ; which of the turning signs is on show

; Changes: AF, BC, DE, HL
announce_thinking:
        call start_announcement
        ld hl,.text
        jp print_text
.text:  dz "IS THINKING"

; Turns a sign, about four times a second.
; In:      A = the low byte of FRAMES
; Changes: AF, BC, DE, HL
show_thought:
        .4 rrca
        and 3
        ld hl,thought
        cp (hl)
        ret z
        ld (hl),a
        ld c,a
        ld b,0
        call find_row
        ld e,THOUGHT_COLUMN
        ld hl,.signs
        add hl,bc
        ld a,(hl)
        jp print_character
.signs: db "-\\|/"

; Says what the computer has chosen.
; In:      IX = the first PLY
; Out:     BC = the key that a person would press for it
; Changes: AF, DE, HL
announce_command:
        call start_announcement
        ld a,(ix+PLY.best)
        ld hl,.fire
        cp FIRE
        jr z,.say
        ld hl,.move
        jr c,.say
        ld hl,.refit
        cp REFIT
        jr z,.say
        ld hl,.warp
.say:   ld a,(hl)
        push af
        inc hl
        call print_text
        ld a,(ix+PLY.best+1)
        call .square
        ld a,(hl)
        or a
        jr z,.said
        call print_text
        ld a,(ix+PLY.best+2)
        call .square
.said:  pop bc
        ld c,b
        ld b,0
        ret

.square:
        call name_square
        ld a,b
        call print_character
        ld a,c
        jp print_character

.move:  db "M", "MOVES ", 0, " TO ", 0
.fire:  db "F", "FIRES FROM ", 0, " AT ", 0
.refit: db "B", "REFITS ", 0, 0
.warp:  db "W", "WARPS ", 0, 0

; Empties the thinker's row, and starts it with the side's name.
; Out:     D = the row, E = the next column
; Changes: AF, BC, HL
start_announcement:
        call find_row
        call clear_row
        ld e,1
        jp print_text

; Out:     D = the thinker's row, HL = its name; pen = its colour
; Changes: AF
find_row:
        ld a,(thinker)
        cp WHITE_SIDE
        ld a,WHITE_INK
        ld d,WHITE_ROW
        ld hl,.white
        jr z,.found
        ld a,YELLOW_INK
        ld d,YELLOW_ROW
        ld hl,.yellow
.found: ld (pen),a
        ret
.white: dz "WHITE "
.yellow: dz "YELLOW "

; Changes: AF, B, D
clear_announcements:
        ld d,WHITE_ROW
        call clear_row
        inc d
        jp clear_row
