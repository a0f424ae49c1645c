; Lists only the commands that destroy or promote a ship. Four positions in five need no more, so
; this is written for speed. The registers are those of generate.asm.

; Calls a routine with L at each ship of the side C. The routine must keep C and HL.
        macro each_ship routine
        ld hl,ships+A8
.rank:  rept 8
        ld a,(hl)
        and c
        call nz,routine
        inc l
        endr
        ld a,l
        add a,SOUTH-8*EAST
        ld l,a
        cp PAST_H1
        jp c,.rank
        endm

; In:      DE = where, with 1K of room
; Out:     DE = the end of the list, which holds END_OF_LIST
; Changes: AF, BC, HL
generate_captures:
        ld a,(side)
        ld c,a
        each_ship ship_captures
        ld a,(frailty)
        or a
        jr z,.done
        ld a,c
        xor SIDE_BITS
        ld c,a
        each_ship last_bolts
.done:  ld a,END_OF_LIST
        ld (de),a
        ret

; Less 1, an empty square looks like a friend, and so one test finds an enemy.
        macro strike_with lister, way
        look b, way
        dec a
        and c
        call z,lister
        endm

        macro strike way
        strike_with list_capture, way
        endm

        macro charge way
        ld l,b
.on:    look l, way
        or a
        jr z,.on
        and c
        call z,list_capture
        endm

        macro scoutship_captures ahead, last_file
        strike_with list_scoutship_move, ahead+NORTH
        strike_with list_scoutship_move, ahead+SOUTH
        ld l,b
        ld a,b
        and FILE_BITS
        cp last_file
        ret nz
        look b, ahead
        or a
        call z,list_scoutship_move
        ld l,b
        ret
        endm

; In:      L = the ship's square, which is kept
ship_captures:
        ld b,l
        ld a,(hl)
        cp WHITE_SIDE|SCOUTSHIP
        jr nz,.not_white
        scoutship_captures WEST, 1
.not_white:
        cp YELLOW_SIDE|SCOUTSHIP
        jr nz,.not_scoutship
        scoutship_captures EAST, 6
.not_scoutship:
        and KIND_BITS
        cp STARSHIP
        jp c,shuttle_captures
        jr z,slanting_captures
        cp STARDESTROYER
        jr c,straight_captures
        jp nz,battleship_captures
        call slanting_captures
        ; and on into straight_captures

straight_captures:
        straight_ways charge
        ld l,b
        ret

slanting_captures:
        slanting_ways charge
        ld l,b
        ret

shuttle_captures:
        shuttle_ways strike
        ld l,b
        ret

battleship_captures:
        straight_ways strike
        slanting_ways strike
        ld l,b
        ret

; Lists a shot that would destroy an enemy, if there is one. A second would be no better.
; In:      L = the enemy's square and C = its side, which are kept
last_bolts:
        call is_frail
        ret nc
        push hl
        ld a,l
        add a,NORTH+WEST
        ld l,a
.rank:  ld b,3
.square:
        ld a,(hl)
        dec a
        and c
        jr nz,.next
        inc h
        ld a,(hl)
        dec h
        and BOLT_BITS
        jr nz,.armed
.next:  inc l
        djnz .square
        ld a,l
        add a,SOUTH-3*EAST
        ex (sp),hl
        ld b,a
        sub l
        cp 2*SOUTH+WEST
        ex (sp),hl
        ld l,b
        jr nz,.rank
        pop hl
        ret

.armed: ld b,l
        pop hl
        jp list_last_bolt
