; The computer's turn: it searches deeper and deeper until its level or its time runs out.

; Who plays each side: a level from 1, or 0 for a person. BASIC POKEs these.
levels:
.yellow: db 0
.white: db 0

; The command that was chosen, for BASIC to check and carry out as it would a person's.
order_from:     db 0, 0                 ; a file and a rank, each from 1
order_to:       db 0, 0

started:        dw 0                    ; FRAMES
allowance:      dw 0                    ; in frames
last_frame:     db 0
turn_limit:     db 0
turns_seen:     db 0                    ; how far ahead the search in hand looks
root_breadth:   db 0
glance_captures: db 0                   ; 1, or 0 in a slip
thinker:        db 0                    ; the side whose turn it really is
basic_stack:    dw 0

; Chooses a command for the side to move, and says what it is.
; In:      the position, which it spoils; levels
; Out:     BC = the command's key, and its squares in order_from and order_to; or 0 if a key has
;          stopped the computer from playing itself
; Changes: AF, DE, HL, IX
think:  ld (basic_stack),sp
        ld sp,search_stack              ; the TS2068's own is small, and the picture slows it
        call start_clock
        call announce_thinking
        call prepare_worths
        call flag_ships_in_danger
        ld hl,plies
        ld de,plies+1
        ld bc,PLIES_SIZE-1
        ld (hl),0
        ldir
        ld ix,plies
        ld a,ESCAPES
        ld (root_breadth),a
        xor a
        ld (turns_seen),a

.search:
        call search_root
        ld a,h
        cp high WON-1
        jr nc,stop_thinking
        cp high LOST+1
        jr nc,.deeper
        ld hl,root_breadth              ; all is lost, unless something odd will save it
        ld a,EVERYTHING
        cp (hl)
        ld (hl),a
        jr nz,.search
        jr stop_thinking

.deeper:
        ld hl,turns_seen
        ld a,(turn_limit)
        cp (hl)
        jr z,stop_thinking
        inc (hl)
        call time_taken                 ; past half time, a deeper search would get nowhere
        add hl,hl
        ld de,(allowance)
        sbc hl,de
        jr c,.search
        ; and on into stop_thinking

; Leaves the search, from however deep, and returns from `think` with the best command so far.
stop_thinking:
        ld sp,(basic_stack)
        ld ix,plies
        ld hl,order_from
        ld a,(ix+PLY.best+1)
        call .square
        ld a,(ix+PLY.best+2)
        call .square
        jp announce_command

.square:
        call name_square
        ld a,b
        sub "A"-1
        ld (hl),a
        inc hl
        ld a,c
        sub "0"
        ld (hl),a
        inc hl
        ret

; Searches the real position once. The first search is only a glance, at each command and one capture
; in reply: it is quick in any position, and enough to keep the battleship safe.
; In:      IX = the first PLY; turns_seen, root_breadth
; Out:     HL = the score; the PLY's `best`
; Changes: AF, BC, DE
search_root:
        ld a,(turns_seen)
        ld b,MOST_CAPTURES
        or a
        jr nz,.depth
        ld a,(glance_captures)
        ld b,a
        ld a,1
.depth: add a,b
        ld (ix+PLY.depth),a
        ld a,b
        ld (capture_depth),a
        store PLY.score, high EVEN, low EVEN
        store PLY.alpha, 0, 1
        store PLY.beta, $FF, $FF
        store PLY.list, high lists, low lists
        ld a,(root_breadth)
        call list_commands
        ld c,FAVOURITE
        call favour_best
        jp try_commands

; Flags each ship that the enemy could take or hit, since only those have cause to flee.
; Changes: AF, BC, DE, HL
flag_ships_in_danger:
        ld hl,flags
        xor a
        call fill_page
        call change_sides
        ld a,USUAL
        ld de,lists
        call generate
        call change_sides
        ld hl,lists
        ld d,high flags
.next:  ld a,(hl)
        cp END_OF_LIST
        ret z
        .3 inc l
        ld e,(hl)
        inc hl
        ld (de),a
        jr .next

; Starts the clock, and takes the settings of the mover's level.
; Changes: AF, BC, DE, HL, IX
start_clock:
        ld hl,0
        ld (positions),hl
        ld (positions+2),hl
        ld hl,(FRAMES)
        ld (started),hl
        ld a,r                          ; when a person pressed a key is the only luck there is
        add a,h
        ld h,a
        ld de,(chance)
        add hl,de
        ld (chance),hl

        ld a,(side)
        ld (thinker),a
        cp WHITE_SIDE
        ld a,(levels.white)
        jr z,.level
        ld a,(levels.yellow)
.level: ld b,a
        ld ix,level_table-LEVEL
        ld de,LEVEL
.find:  add ix,de
        djnz .find
        ld b,(ix+LEVEL.whim)
        ld a,(ship_count)
        cp 32
        ld a,b
        jr nz,.whim
        ld a,(ships_out)
        cp OPENING_SHIPS
        ld a,b
        jr nc,.whim
        or OPENING_WHIM
.whim:  ld (whim),a
        ld a,(ix+LEVEL.turns)
        cp MOST_TURNS
        jr c,.turns
        ld a,MOST_TURNS
.turns: ld b,a
        ld a,(chance+1)
        cp (ix+LEVEL.slips)
        ld a,1
        jr nc,.awake
        xor a
        ld b,a
.awake: ld (glance_captures),a
        ld a,b
        ld (turn_limit),a

        load d, e, LEVEL.tenths
        ld h,d
        ld l,e
        add hl,hl
        add hl,hl
        add hl,de                       ; a Spectrum has five frames in a tenth of a second
        call has_ay
        jr nz,.frames
        add hl,de                       ; and a TS2068 has six
.frames:
        ld (allowance),hl
        ret

; Out:     HL = the frames since the clock was started
; Changes: F, DE
time_taken:
        ld hl,(FRAMES)
        ld de,(started)
        or a
        sbc hl,de
        ret

; Once a frame, shows that the computer is thinking, and ends that if the time is up or if a key has
; stopped it from playing itself.
; Changes: AF, BC, DE, HL
watch_clock:
        ld a,(FRAMES)
        ld hl,last_frame
        cp (hl)
        ret z
        ld (hl),a
        call show_thought

        ld hl,(levels)
        ld a,h
        or a
        jr z,.time
        ld a,l
        or a
        jr z,.time
        ld hl,FLAGS
        bit NEW_KEY,(hl)
        jr nz,.interrupted
        call read_stick
        jr nz,.interrupted

.time:  ld a,(plies+PLY.best+1)         ; however late it is, there must be a command to play
        or a
        ret z
        call time_taken
        ld de,(allowance)
        or a
        sbc hl,de
        ret c
        jp stop_thinking

.interrupted:
        ld sp,(basic_stack)
        ; and on into dismiss_computer

; Gives both sides back to people.
; Out:     BC = 0
; Changes: AF, DE, HL
dismiss_computer:
        ld hl,0
        ld (levels),hl
        call clear_announcements
        ld bc,0
        ret
