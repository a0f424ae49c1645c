; Lists the commands that the side to move can give.
;
; Unless they say otherwise, the routines after `generate` all work with these registers:
;
;   B = the ship's square, C = its side, HL = a square in `ships`, DE = the end of the list
;
; They move DE on, and change AF and L.

        struct COMMAND
urgency db 0                            ; the search tries the most urgent first
action  db 0
from    db 0
to      db 0
        ends

; Actions.
MOVE            equ 0
PROMOTE         equ 1
FIRE            equ 2
REFIT           equ 3
WARP            equ 4

; Urgencies. To destroy a ship is 16 times its kind, and a little more the less that is put at risk.
TRIED           equ 0
QUIET           equ 1
HIT             equ 2
KILLER          equ 3                   ; it was the best command in a position like this one
BY_BOLT         equ 8
PROMOTION       equ 16*STARDESTROYER
FAVOURITE       equ 16*BATTLESHIP-1     ; the best so far, when the search starts again to go deeper
DECISIVE        equ 16*BATTLESHIP
END_OF_LIST     equ 255

; How much to list. Each takes in the ones before it.
USUAL           equ 0                   ; moves, shots at the enemy, and refits of damaged shields
ESCAPES         equ 1                   ; any refit that adds something; jumps of ships in danger
EVERYTHING      equ 2                   ; all other jumps, and shots at friends

; Each of these calls a macro once for each way that a ship can go.
        macro straight_ways each
        irp way, NORTH, SOUTH, EAST, WEST
        each way
        endm
        endm

        macro slanting_ways each
        irp way, NORTH+EAST, NORTH+WEST, SOUTH+EAST, SOUTH+WEST
        each way
        endm
        endm

        macro shuttle_ways each
        irp way, 2*NORTH+EAST, 2*NORTH+WEST, 2*SOUTH+EAST, 2*SOUTH+WEST
        each way
        endm
        irp way, 2*EAST+NORTH, 2*EAST+SOUTH, 2*WEST+NORTH, 2*WEST+SOUTH
        each way
        endm
        endm

; Reads the square that lies one way from another.
        macro look origin, way
        ld a,origin
        add a,way
        ld l,a
        ld a,(hl)
        endm

breadth:        db USUAL
free_base:      db 0                    ; a square, or 0

; In:      A = how much to list, DE = where
; Out:     DE = the end of the list, which holds END_OF_LIST
; Changes: AF, BC, HL
generate:
        ld (breadth),a
        ld a,(side)
        ld c,a
        call find_free_base
        ld l,A8-1
.seek:  inc l
        ld a,(hl)
        and c
        jp z,.seek
        ld a,(hl)
        cp EDGE
        jr z,.next_rank
        ld b,l
        call list_ship
        ld l,b
        ld a,d                          ; no ship has a page of commands
        cp high lists_end-1
        jp c,.seek
        jr .done

.next_rank:
        ld a,l
        add a,7
        ld l,a
        cp PAST_H1-1
        jp c,.seek
.done:  ld a,END_OF_LIST
        ld (de),a
        ret

; If both bases are free, luck will choose, and this takes the first.
; In:      C = the side
; Out:     free_base; H = the page of `ships`
; Changes: AF, L
find_free_base:
        ld hl,ships+WHITE_BASE
        ld a,c
        cp WHITE_SIDE
        jr z,.first
        ld l,YELLOW_BASE
.first: ld a,(hl)
        or a
        jr z,.found
        ld a,l
        add a,SOUTH
        ld l,a
        ld a,(hl)
        or a
        jr z,.found
        ld l,0
.found: ld a,l
        ld (free_base),a
        ret

; Lists all that one ship can do.
list_ship:
        call list_jumps
        call list_shots
        ld l,b
        ld a,(hl)
        and KIND_BITS
        dec a
        jp z,scoutship_moves
        dec a
        jp z,shuttle_moves
        dec a
        jp z,slanting_moves
        dec a
        jr z,straight_moves
        dec a
        jp nz,battleship_moves
        call slanting_moves
        ; and on into straight_moves

        macro slide way
        ld l,b
.on:    look l, way
        and c
        jr nz,.blocked
        call list_move
        jr z,.on
.blocked:
        endm

        macro step way
        look b, way
        and c
        call z,list_move
        endm

straight_moves:
        straight_ways slide
        ret

slanting_moves:
        slanting_ways slide
        ret

shuttle_moves:
        shuttle_ways step
        ret

battleship_moves:
        straight_ways step
        slanting_ways step
        ret

scoutship_moves:
        inc l
        ld a,c
        cp YELLOW_SIDE
        jr z,.ahead
        dec l
        dec l
.ahead: push hl
        ld a,l
        add a,NORTH
        call .capture
        ld a,l
        add a,2*SOUTH
        call .capture
        pop hl

        ld a,(hl)
        or a
        ret nz
        call list_scoutship_move
        ld a,l                          ; as far again, which is file D or E only from the start
        add a,a
        sub b
        ld l,a
        and FILE_BITS
        bit 3,c
        jr nz,.double
        xor FILE_BITS
.double:
        cp 3
        ret nz
        ld a,(hl)
        or a
        ret nz
        jr list_move

.capture:
        ld l,a
        ld a,(hl)
        or a
        ret z
        and c
        ret nz
        ; and on into list_scoutship_move

; Out:     L is kept
list_scoutship_move:
        ld a,l
        inc a
        and FILE_BITS-1                 ; 0 on files A and H
        jr nz,list_move
        call urgency_of_target
        cp PROMOTION
        jr nc,.promote
        ld a,PROMOTION
.promote:
        ld (de),a
        ld a,PROMOTE
        jr list_action

; Lists a move to a square that is empty or has an enemy.
; Out:     Z if it is empty; L is kept
list_move:
        ld a,(hl)
        or a
        jr nz,list_capture
        ld a,QUIET
        ld (de),a
        xor a                           ; MOVE
        ; and on into list_action

; Finishes an entry whose urgency is already at DE.
; In:      A = the action, L = the square that it is aimed at
; Out:     Z; L is kept
list_action:
        inc e
        ld (de),a
        inc e
        ld a,b
        ld (de),a
        inc e
        ld a,l
        ld (de),a
        inc de
        xor a
        ret

; Out:     NZ; L is kept
list_capture:
        call urgency_of_target
        add a,BY_BOLT
        push hl
        ld l,b
        sub (hl)                        ; less the mover's kind
        add a,c
        pop hl
        ld (de),a
        xor a                           ; MOVE
        call list_action
        inc a
        ret

; Out:     A = 16 times the kind of the ship at HL
urgency_of_target:
        ld a,(hl)
        and KIND_BITS
        .4 add a,a
        ret

        macro aim way
        look b, way
        and c
        call nz,list_shot_at_enemy
        endm

list_shots:
        ld l,b
        inc h
        ld a,(hl)
        dec h
        and BOLT_BITS
        ret z
        ld a,(breadth)
        cp EVERYTHING
        call z,list_shots_at_friends
        ld a,c
        xor SIDE_BITS
        ld c,a                          ; the enemy, for now
        straight_ways aim
        slanting_ways aim
        ld a,c
        xor SIDE_BITS
        ld c,a
        ret

list_shot_at_enemy:
        ld a,(hl)
        cp EDGE
        ret z
        call is_frail
        jr c,list_last_bolt
        ld a,HIT
        jr list_shot

list_last_bolt:
        call urgency_of_target
        add a,BY_BOLT
        ; and on into list_shot

; In:      A = the urgency, L = the target
list_shot:
        ld (de),a
        ld a,FIRE
        jp list_action

; Out:     carry if one bolt would destroy the ship at HL; L is kept
is_frail:
        inc h
        ld a,(hl)
        dec h
        cp 2*ONE_SHIELD
        ret

; Such a shot passes the turn, which can save a battleship that has nowhere safe to go.
list_shots_at_friends:
        irp way, NORTH, 0, SOUTH
        ld a,b
        add a,way+WEST
        ld l,a
        call .three
        endm
        ret

.three: call .one
        call .one
.one:   ld a,(hl)
        and SIDE_BITS
        cp c
        jr nz,.next
        ld a,(hl)
        and KIND_BITS
        cp BATTLESHIP
        jr nz,.shoot
        call is_frail
        jr c,.next
.shoot: ld a,QUIET
        call list_shot
.next:  inc l
        ret

; Lists a ship's warp and its refit, if they are worth a thought.
list_jumps:
        ld l,b
        ld a,(hl)
        and KIND_BITS
        cp BATTLESHIP
        ret z
        ld a,(breadth)
        cp ESCAPES
        jr c,.if_damaged
        jr nz,.both
        ld h,high flags
        ld a,(hl)
        ld h,high ships
        or a
        jr nz,.both
        call .lack
        jr nz,.refit
        ret

.if_damaged:
        ld a,(free_base)
        or a
        ret z
        call .lack
        and SHIELD_BITS
        ret z
        jr .refit

.both:  ld a,QUIET
        ld (de),a
        ld a,WARP
        call list_action
.refit: ld a,(free_base)
        or a
        ret z
        ld l,a
        ld a,QUIET
        ld (de),a
        ld a,REFIT
        jp list_action

.lack:  ld a,(hl)                       ; the bits in which its strength is not a new ship's
        call full_strength
        inc h
        xor (hl)
        ld h,high ships
        ret
