; Alpha-beta search. It looks some turns ahead at every command, and then follows captures until the
; position is quiet. It does not guess at ships coming back from hyperspace.
;
; A score is from the view of the side to move. It has no sign: EVEN is the position on the real
; board, and so negating a score gives the other side's view of it.

EVEN            equ $8000
WON             equ $F000               ; less the turns that it takes, so that sooner is better
LOST            equ $10000-WON
QUIET_GAIN      equ 70                  ; about the most that a command gains if it destroys nothing
PASS_SAVING     equ 2                   ; how many turns less deep a pass is searched

; One turn of the line that is being searched.
        struct PLY
number  db 0                            ; 0 is the real position
depth   db 0                            ; turns still to go, with the captures
score   dw 0                            ; as the position stands
alpha   dw 0                            ; the mover is already sure of this much
beta    dw 0                            ; and the enemy can hold it to this
list    dw 0
list_end dw 0
next    dw 0                            ; the next QUIET command, or 0 while there are others
urgency db 0                            ; the COMMAND in hand
action  db 0
from    db 0
to      db 0
mover   db 0                            ; what `unmake` puts back
mover_strength db 0
target  db 0
target_strength db 0
best    ds 3                            ; an action, from and to
        ends

PLIES_SIZE      equ (MOST_TURNS+MOST_CAPTURES+1)*PLY
        assert plies+PLIES_SIZE+200 <= search_stack, "the plies leave no room for the stack"

CAPTURES        equ 255                 ; as how much to list, it calls for generate_captures

capture_depth:  db 0                    ; a PLY that is no deeper than this lists only captures
positions:      dd 0                    ; how many the last search has looked at

        macro load high_part, low_part, field
        ld low_part,(ix+field)
        ld high_part,(ix+field+1)
        endm

        macro store field, high_part, low_part
        ld (ix+field),low_part
        ld (ix+field+1),high_part
        endm

; Finds what a position is worth.
; In:      IX = its PLY, filled in as far as `list`
; Out:     HL = the score. Beyond alpha or beta, it says only which way
; Changes: AF, BC, DE
search: load h, l, PLY.score
        ld a,(ix+PLY.depth)
        or a
        ret z
        ld a,(capture_depth)
        sub (ix+PLY.depth)
        jr nc,.only_captures
        inc a
        jr z,.last_turn
        call try_passing
        ret nc
        jr .all

.last_turn:                             ; far enough behind, only a capture can help
        ld de,QUIET_GAIN
        add hl,de
        call beats_alpha
        jr nc,.captures
.all:   ld a,USUAL
        call list_commands
        ld c,KILLER
        call favour_best
        jr try_commands

.only_captures:                         ; nobody has to capture, so the score stands if it is better
        call reaches_beta
        ret nc
        call beats_alpha
        jr nc,.captures
        store PLY.alpha, h, l
.captures:
        ld a,CAPTURES
        call list_commands
        ; and on into try_commands

; Tries each command in a PLY's list, until one is so good that the enemy would not allow it.
; In:      IX = the PLY
; Out:     HL = the score; the PLY's `best`
; Changes: AF, BC, DE
try_commands:
        call next_command
        jr z,.all_tried
        cp DECISIVE
        jr nc,.won
        call find_gain
        load d, e, PLY.score
        add hl,de

        ld a,(capture_depth)            ; if the enemy may then stand still, this is the most it gives
        inc a
        cp (ix+PLY.depth)
        jr c,.look
        call beats_alpha
        jr nc,try_commands

.look:  push hl
        call make
        pop hl
        ld b,(ix+PLY.depth)
        dec b
        load d, e, PLY.alpha
        call search_reply
        ex de,hl
        call unmake
        ex de,hl

        call beats_alpha
        jr nc,try_commands
        store PLY.alpha, h, l
        call keep_as_best
        call reaches_beta
        jr c,try_commands
        ret

.all_tried:
        load h, l, PLY.alpha
        ret

.won:   call keep_as_best
        ld hl,WON
        ld e,(ix+PLY.number)
        ld d,0
        or a
        sbc hl,de
        ret

; Sees whether the mover is so far ahead that it could let the enemy move twice. If so, there is no
; need to try its commands.
; In:      IX = the PLY, HL = its score, A = 1 less the turns to go before the captures
; Out:     no carry if it could, and then HL = the score
; Changes: AF, BC, DE, HL
try_passing:
        ld c,a
        call reaches_beta
        ret c
        ld a,c
        neg
        sub PASS_SAVING
        jr nc,.depth
        xor a
.depth: ld b,a
        ld a,(capture_depth)
        add a,b
        ld b,a
        load d, e, PLY.list             ; it has no list yet, so the reply's can start there
        store PLY.list_end, d, e
        load d, e, PLY.beta
        dec de
        call search_reply
        ; and on into reaches_beta

; In:      IX = the PLY, HL = a score
; Out:     no carry if it is beta or more
; Changes: AF
reaches_beta:
        ld a,l
        sub (ix+PLY.beta)
        ld a,h
        sbc a,(ix+PLY.beta+1)
        ret

; In:      IX = the PLY, HL = a score
; Out:     carry if it is more than alpha
; Changes: AF
beats_alpha:
        ld a,(ix+PLY.alpha)
        sub l
        ld a,(ix+PLY.alpha+1)
        sbc a,h
        ret

; Searches the position on the board from the enemy's side, in the next PLY.
; In:      IX = the PLY, HL = the score as it stands, DE = alpha, B = the depth
; Out:     HL = the score, from the view of this PLY
; Changes: AF, BC, DE
search_reply:
        ld (ix+PLY+PLY.depth),b
        call negate
        store PLY+PLY.score, h, l
        ex de,hl
        call negate
        store PLY+PLY.beta, h, l
        load h, l, PLY.beta
        call negate
        store PLY+PLY.alpha, h, l
        load h, l, PLY.list_end
        ld de,COMMAND
        add hl,de
        store PLY+PLY.list, h, l
        ld a,(ix+PLY.number)
        inc a
        ld e,PLY
        add ix,de
        ld (ix+PLY.number),a

        ld hl,positions
.count: inc (hl)
        inc hl
        jr z,.count

        call change_sides
        call search
        call change_sides
        ld de,-PLY
        add ix,de
        jp negate

; Makes a PLY's list. It does not return if the time is up.
; In:      IX = the PLY, A = how much to list
; Changes: AF, BC, DE, HL
list_commands:
        push af
        call watch_clock
        load d, e, PLY.list
        ld a,d
        cp high lists_end-4
        jp nc,stop_thinking             ; there is no room to look further
        pop af
        cp CAPTURES
        push af
        call nz,generate
        pop af
        call z,generate_captures
        store PLY.list_end, d, e
        ld (ix+PLY.next+1),0
        ret

; Takes the most urgent command that has not been tried.
; In:      IX = the PLY
; Out:     Z if there is none, or else the command in the PLY, and A = its urgency
; Changes: F, BC, DE, HL
next_command:
        ld bc,COMMAND
        ld h,(ix+PLY.next+1)
        ld l,(ix+PLY.next)
        inc h
        dec h
        jr nz,.quiet

        load h, l, PLY.list
        ld d,b                          ; DE = the most urgent so far, and A its urgency
        ld a,QUIET
.seek:  cp (hl)
        jr c,.more_urgent
.on:    add hl,bc
        jp .seek
.more_urgent:
        bit 7,(hl)                      ; END_OF_LIST
        jr nz,.sought
        ld a,(hl)
        ld d,h
        ld e,l
        jp .on
.sought:
        ex de,hl
        cp QUIET
        jr nz,.take

        load h, l, PLY.list
.quiet: ld a,(hl)
        cp END_OF_LIST
        ret z
        add hl,bc
        or a                            ; TRIED
        jr z,.quiet
        store PLY.next, h, l
        sbc hl,bc

.take:  ld (hl),TRIED
        ld (ix+PLY.urgency),a
        irp field, PLY.action, PLY.from, PLY.to
        inc l
        ld c,(hl)
        ld (ix+field),c
        endm
        or a
        ret

; Remembers the command in hand. Captures come early anyway, so only the real position keeps those.
; In:      IX = the PLY
; Changes: AF
keep_as_best:
        ld a,(ix+PLY.number)
        or a
        jr z,.keep
        ld a,(ix+PLY.urgency)
        cp KILLER+1
        ret nc
.keep:  rept 3, index
        ld a,(ix+PLY.action+index)
        ld (ix+PLY.best+index),a
        endr
        ret

; Makes a PLY's last `best` more urgent, if it is in the new list.
; In:      IX = the PLY, C = the urgency
; Changes: AF, B, DE, HL
favour_best:
        load h, l, PLY.list
        ld b,(ix+PLY.best+2)
        jr .look
.next:  inc hl
.look:  ld a,(hl)
        inc a                           ; END_OF_LIST
        ret z
        inc l
        ld d,(hl)
        inc l
        ld e,(hl)
        inc l
        ld a,(hl)
        cp b
        jp nz,.next
        ld a,e
        cp (ix+PLY.best+1)
        jr nz,.next
        ld a,d
        cp (ix+PLY.best)
        jr nz,.next
        .3 dec l
        ld a,(hl)
        cp c
        ret nc
        ld (hl),c
        ret
