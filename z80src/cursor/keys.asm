; Sorts the keys and the joysticks for BASIC. The cursor works by typing: whatever is chosen with it
; reaches BASIC as the keys that would have done the same.

; What BASIC is asking for. It POKEs `wanted` with one of these.
A_COMMAND       equ 0
A_LEVEL         equ 1
YES_OR_NO       equ 2
A_RANK          equ 3                   ; the second half of any square
A_SHIP          equ 4
A_DESTINATION   equ 5
A_TARGET        equ 6

; Pushes. The first four are the codes of the cursor keys, with CAPS SHIFT.
PUSH_LEFT       equ 8
PUSH_RIGHT      equ 9
PUSH_DOWN       equ 10
PUSH_UP         equ 11
PUSH_FIRE       equ 12                  ; and this is that of 0
ENTER           equ 13
NO_PUSH         equ 0

STEERING        equ 1                   ; from read_key: BASIC is to hand over the position, and call steer

NEW_KEY         equ 5                   ; the bit of FLAGS that the ROM sets when a key goes down
REPEAT_DELAY    equ 22                  ; frames until a held direction repeats
REPEAT_PERIOD   equ 8
AY_JOYSTICKS    equ 14
BOTH_STICKS     equ %11                 ; in the port's high byte

wanted:         db A_COMMAND
typed:          db 0                    ; BASIC POKEs CODE INKEY$ here, since each ROM has its own scan
held:           db 0                    ; the key or push that was down when last seen
repeat_at:      db 0                    ; the low byte of FRAMES
last_push:      db NO_PUSH
chosen:         db 0                    ; a square that the cursor has yet to type, or 0
acting:         db A8                   ; the square that was named last, by either means

; Out:     BC = 0 if the cursor has a square to type or must be painted, before any key is read
; Changes: AF, HL
is_ready:
        ld bc,0
        ld a,(chosen)
        or a
        ret nz
        call needs_paint
        ret nz
        inc c
        ret

; Out:     NZ if the cursor should be on the screen, and is not
; Changes: A, HL
needs_paint:
        ld hl,is_painted
        ld a,(is_shown)
        cp (hl)
        ret

; In:      typed, wanted
; Out:     BC = the code of a key that was not down before, or STEERING, or else 0
; Changes: AF, DE, HL
read_key:
        call type_chosen
        jr nz,give_key
        call needs_paint
        ld a,NO_PUSH
        jr nz,.steer
        call new_key
        jr z,result
        call push_of_key
        jr c,.steer
        ld hl,is_shown                  ; whoever types has no need of the cursor
        ld (hl),0
        jr give_key

.steer: ld (last_push),a
        ld a,STEERING
        jr result

; Takes the cursor off the screen, where BASIC is about to draw, and gives it a key.
; In:      A = the key
; Out:     BC = the same
; Changes: AF, DE, HL
give_key:
        push af
        call follow_typing
        xor a
        ld (is_choosing),a
        ld a,(is_painted)
        or a
        call nz,unpaint
        pop af
result: ld c,a
        ld b,0
        ret

; Keeps `acting` at the ship that BASIC is being told of.
; In:      A = the key
; Changes: AF, BC, HL
follow_typing:
        ld c,a
        ld hl,acting
        ld a,(wanted)
        cp A_SHIP
        ld a,c
        jr z,.file
        bit 3,(hl)                      ; set from the ship's file until its rank
        ret z
        sub "1"
        cp 8
        ret nc
        .4 add a,a
        ld c,a
        ld a,(hl)
        and FILE_BITS
        add a,A8+7*SOUTH
        sub c
        ld (hl),a
        ld (cursor),a
        ret
.file:  sub "A"
        cp 8
        ret nc
        or %00001000
        ld (hl),a
        ret

; Types the next half of a chosen square. If BASIC has not asked for a square, it is forgotten.
; Out:     NZ and A = the key, or Z
; Changes: F, BC, HL
type_chosen:
        ld hl,chosen
        ld a,(hl)
        or a
        ret z
        call name_square
        ld a,(wanted)
        cp A_RANK
        ld a,b
        jr z,.rank
        ret nc
        ld c,0
.rank:  ld (hl),0
        ld a,c
        or a
        ret

; Out:     NZ and A = a key or push that has just gone down, or a direction that repeats; or Z
; Changes: F, BC, DE, HL
new_key:
        call key_down
        ld hl,held
        cp (hl)
        ld (hl),a
        ld b,REPEAT_DELAY
        jr nz,.new
        ld c,a
        ld a,(is_shown)                 ; or a rank from 5 to 8 would repeat as an arrow
        or a
        ret z
        ld a,c
        call push_of_key
        jr nc,.none
        cp PUSH_FIRE
        jr z,.none
        ld a,(FRAMES)
        ld hl,repeat_at
        sub (hl)
        jp m,.none
        ld a,c
        ld b,REPEAT_PERIOD
.new:   ld c,a
        ld a,(FRAMES)
        add a,b
        ld (repeat_at),a
        ld a,c
        or a
        ret
.none:  xor a
        ret

; Sees to it that no key so far counts, either as a command or to stop the computer.
; In:      typed
; Out:     BC = whatever is still down, or 0
; Changes: AF, HL
forget_keys:
        ld hl,FLAGS
        res NEW_KEY,(hl)
        call key_down
        ld (held),a
        jp result

; Out:     A = the stick's push, or else the key, or 0
; Changes: F, B, HL
key_down:
        call read_stick
        ret nz
        ld a,(typed)
        ret

; Reads both of the TS2068's joysticks.
; Out:     NZ and A = the push, or Z and 0
; Changes: F, B, HL
read_stick:
        call has_ay
        jr nz,.none
        ld a,AY_JOYSTICKS
        out (PORT_AY_SELECT),a
        ld a,BOTH_STICKS
        in a,(PORT_AY_DATA)
        rlca                            ; fire, and then up, down, left and right; clear if pushed
        ld hl,.pushes
        ld b,5
.next:  rrca
        jr nc,.pushed
        inc hl
        djnz .next
.none:  xor a
        ret
.pushed:
        ld a,(hl)
        or a
        ret
.pushes: db PUSH_FIRE, PUSH_UP, PUSH_DOWN, PUSH_LEFT, PUSH_RIGHT

; Tells a push from typing. The keys 5 to 8 have arrows on them, and need no CAPS SHIFT unless a rank
; is wanted. 0 and ENTER are fire once the cursor is there.
; In:      A = a key
; Out:     carry and A = the push, or no carry and A as it was
; Changes: F, B, DE, HL
push_of_key:
        ld b,a
        cp PUSH_LEFT
        jr c,.typed
        cp PUSH_FIRE+1
        ret c
        ld a,(wanted)
        cp A_RANK
        jr z,.typed
        ld a,b
        sub "5"
        cp 4
        jr c,.arrow
        ld a,(is_shown)
        or a
        jr z,.typed
        ld a,b
        cp "0"
        jr z,.fire
        cp ENTER
        jr nz,.typed
.fire:  ld a,PUSH_FIRE
        scf
        ret

.arrow: ld e,a
        ld d,0
        ld hl,.arrows
        add hl,de
        ld a,(hl)
        scf
        ret
.typed: ld a,b
        or a
        ret
.arrows: db PUSH_LEFT, PUSH_DOWN, PUSH_UP, PUSH_RIGHT
