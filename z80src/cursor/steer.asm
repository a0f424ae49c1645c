; What a push does. On the board it moves the cursor. Fire there names a square, or at the start of a
; turn opens the list of commands for it.

cursor:         db A8+4*SOUTH+6*EAST    ; G4
is_shown:       db 0                    ; 1 from the first push until a key is typed
is_choosing:    db 0                    ; 1 while the pushes are going to a list, and not the board
choice:         db 0                    ; the place in that list

; The lists: how many keys, and the keys.
command_keys:   dp "MWFSBRCQ"
level_keys:     dp "0123"
answer_keys:    dp "YN"

MOVE_PLACE      equ 0
STATUS_PLACE    equ 3
COMPUTER_PLACE  equ 6
NO_PLACE        equ 1

; Acts on the last push.
; In:      the position, last_push, wanted
; Out:     BC = the key that it amounts to, or 0
; Changes: AF, DE, HL
steer:  ld a,(wanted)
        cp A_RANK                       ; half a square has been typed, and the rest must be
        ld a,0
        jp z,result
        call obey_push
        or a
        jp nz,give_key
        call paint
        xor a
        jp result

; Out:     A = the key that it amounts to, or 0
; Changes: F, BC, DE, HL
obey_push:
        ld a,(last_push)
        ld c,a
        ld hl,is_shown
        bit 0,(hl)
        ld (hl),1
        jr nz,.shown
        ld c,NO_PUSH                    ; the first push only brings the cursor out
.shown: ld a,(is_choosing)
        or a
        jr nz,push_in_list
        ld a,(wanted)
        sub A_LEVEL                     ; the levels open at 0, since that key is also fire
        jr z,open_list
        cp YES_OR_NO-A_LEVEL
        jr nz,push_on_board
        ld a,NO_PLACE
        ; and on into open_list

; In:      A = the place to start at
; Out:     A = 0
; Changes: F
open_list:
        ld (choice),a
        ld a,1
        ld (is_choosing),a
        xor a
        ret

; In:      C = the push
; Out:     A = the key that it amounts to, or 0
; Changes: F, BC, DE, HL
push_on_board:
        ld a,c
        or a                            ; NO_PUSH
        ret z
        cp PUSH_FIRE
        jr z,.fire
        ld b,0
        ld hl,.ways-PUSH_LEFT
        add hl,bc
        ld a,(cursor)
        add a,(hl)
        ld h,high ships
        ld l,a
        ld a,(hl)
        sub EDGE
        ret z
        ld a,l
        ld (cursor),a
        xor a
        ret
.ways:  db WEST, EAST, SOUTH, NORTH

.fire:  ld a,(cursor)
        ld l,a
        ld a,(wanted)
        or a                            ; A_COMMAND
        jr z,.commands
        cp A_SHIP
        jr z,choose_square
        ld a,(acting)                   ; fire on the ship itself cancels
        cp l
        jr nz,choose_square
        ld a," "
        ret

.commands:                              ; the list opens at the likeliest
        ld h,high ships
        ld a,(hl)
        or a
        ld a,COMPUTER_PLACE
        jr z,open_list
        ld a,(side)
        and (hl)
        ld a,STATUS_PLACE
        jr z,open_list
        ld a,MOVE_PLACE
        jr open_list

; Has the cursor's square typed.
; Out:     A = 0
; Changes: F
choose_square:
        ld a,(cursor)
        ld (chosen),a
        xor a
        ret

; The commands run down the screen, and left goes back to the board. The other lists run across.
; In:      C = the push
; Out:     A = the key that it amounts to, or 0
; Changes: F, BC, DE, HL
push_in_list:
        call find_list
        ld a,(choice)
        ld e,a
        ld a,c
        cp PUSH_FIRE
        jr z,.fire
        ld a,(wanted)
        or a                            ; A_COMMAND
        ld a,c
        jr z,.commands
        cp PUSH_LEFT
        jr z,.back
        cp PUSH_RIGHT
        jr z,.on
.commands:
        cp PUSH_UP
        jr z,.back
        cp PUSH_DOWN
        jr z,.on
        sub PUSH_LEFT
        jr nz,.done
        ld (is_choosing),a
        ret

.back:  dec e
        jp p,.moved
        ld e,(hl)
        dec e
        jr .moved
.on:    inc e
        ld a,e
        sub (hl)
        jr nz,.moved
        ld e,a
.moved: ld a,e
        ld (choice),a
.done:  xor a
        ret

.fire:  call choose_square              ; in case the command asks for a ship
        ld d,a
        inc hl
        add hl,de
        ld a,(hl)
        ret

; Out:     HL = the list of keys for what is wanted
; Changes: AF
find_list:
        ld a,(wanted)
        ld hl,level_keys
        cp A_LEVEL
        ret z
        ld hl,command_keys
        ret c
        ld hl,answer_keys
        ret
