; What a command gains. The search adds up gains, and never has to count the whole board.
;
; Before each search the weights are worked into a page of `worths` for each kind of ship:
;
;   $00 to $3F   the low byte of its worth at each strength
;   $40 to $BF   what each square adds: white's at the square itself, and yellow's 8 bytes on
;   $C0 to $FF   the high byte of its worth at each strength

HIGH_BYTES      equ $C0
KINDS           equ 6

whim:           db 0
chance:         dw 0

; Fills `worths`.
; In:      the position, whim
; Changes: AF, BC, DE, HL, IX
prepare_worths:
        ld hl,weights
        ld de,weights_in_use
        ld bc,(KINDS-1)*WEIGHTS
        ldir
        ld c,WEIGHTS
        ld a,(ship_count)
        cp ENDGAME_SHIPS+1
        jr nc,.battleship
        add hl,bc
.battleship:
        ldir

        ld ix,weights_in_use
        ld h,high worths
.kind:  call weigh_strengths
        ld de,WEIGHTS
        add ix,de
        inc h
        ld a,h
        cp high worths+KINDS
        jr nz,.kind

        ld e,A8
.square:
        call weigh_square
        inc e
        ld a,e
        cp PAST_H1
        jr nz,.square
        ret

; Works out one kind's worth at every strength.
; In:      IX = its WEIGHTS, H = its page
; Changes: AF, BC, DE, L
weigh_strengths:
        ld e,(ix+WEIGHTS.hull)
        ld d,(ix+WEIGHTS.hull+1)
        ld l,0
.shields:
        push de
        ld b,ONE_SHIELD
.bolts: ld c,l
        ld (hl),e
        ld a,l
        or HIGH_BYTES
        ld l,a
        ld (hl),d
        ld l,c
        inc l
        ld a,(ix+WEIGHTS.bolt)
        call .add
        djnz .bolts
        pop de
        ld a,(ix+WEIGHTS.shield)
        call .add
        bit 6,l
        jr z,.shields
        ret

.add:   add a,e
        ld e,a
        ret nc
        inc d
        ret

; Works out what one square adds to each kind of one side's ships.
; In:      E = the square, plus YELLOW_SIDE for yellow
; Changes: AF, BC, D, HL
weigh_square:
        ld d,high worths
        ld hl,(chance)
.whim:  ld b,h                          ; times 5, plus 1
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        inc hl
        ld a,(whim)
        and h
        ld (de),a
        inc d
        ld a,d
        cp high worths+KINDS
        jr nz,.whim
        ld (chance),hl

        ld a,(white_flagship)
        ld c,a
        ld a,e
        bit 3,e
        jr nz,.file
        ld a,(yellow_flagship)
        ld c,a
        ld a,e
        cpl                             ; white's home is file H
.file:  and FILE_BITS
        add a,WEIGHTS.file
        call .add

        ld a,e
        sub A8
        .4 rrca
        and 7
        add a,WEIGHTS.rank
        call .add

        call range_between
        add a,WEIGHTS.range
.add:   ld h,high weights_in_use        ; adds the weight at A in each kind's WEIGHTS
        ld l,a
        ld d,high worths
        ld b,KINDS
.kind:  ld a,(de)
        add a,(hl)
        jr nc,.fits
        ld a,255
.fits:  ld (de),a
        inc d
        ld a,l
        add a,WEIGHTS
        ld l,a
        djnz .kind
        ret

; In:      C, E = two squares
; Out:     A = how many moves a battleship needs from one to the other
; Changes: F, B, HL
range_between:
        ld l,FILE_BITS
        call .apart
        ld h,a
        ld l,%11110000
        call .apart
        .4 rrca
        cp h
        ret nc
        ld a,h
        ret

.apart: ld a,c
        and l
        ld b,a
        ld a,e
        and l
        sub b
        ret nc
        neg
        ret

; Finds what the side to move gains by a command.
; In:      IX = the PLY, with its command
; Out:     HL = the gain, which may be negative
; Changes: AF, BC, DE
find_gain:
        ld d,(ix+PLY.from)
        ld e,(ix+PLY.to)
        ld a,(ix+PLY.action)
        or a
        jr nz,.by_trying

        ld h,high ships                 ; a plain MOVE, which is nearly always what it is
        ld l,d
        ld a,(hl)
        ld b,a
        and KIND_BITS
        add a,high worths-1
        ld h,a
        ld a,b
        and YELLOW_SIDE
        ld b,a
        or d
        ld l,a
        ld c,(hl)
        ld a,b
        or e
        ld l,a
        ld a,(hl)
        sub c
        ld c,a
        sbc a,a
        ld b,a
        ld l,e
        call worth_on
        add hl,bc
        ret

.by_trying:
        call .both_squares
        push hl
        call make
        call .both_squares
        push hl
        call unmake
        pop hl
        pop de
        or a
        sbc hl,de
        ld a,(ix+PLY.action)
        cp PROMOTE
        jr z,.promotion
        cp WARP
        ret nz
        sra h                           ; its square was counted twice, and only half is lost
        rr l
        sra h
        rr l
        ret

.promotion:                             ; or one that nothing can stop would be put off for ever
        ld b,(ix+PLY.number)
        inc b
        ld de,-PROMOTION_HASTE
.later: dec b
        ret z
        add hl,de
        jr .later

.both_squares:
        ld l,(ix+PLY.from)
        call worth_to_mover
        ex de,hl
        ld l,(ix+PLY.to)
        call worth_to_mover
        add hl,de
        ret

; In:      L = a square
; Out:     HL = the worth of its ship, negative if that is the enemy's
; Changes: AF
worth_to_mover:
        ld h,high ships
        ld a,(side)
        and (hl)
        jr nz,worth_on
        call worth_on
        ; and on into negate

; Out:     HL = -HL
; Changes: AF
negate: xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        ret

; In:      L = a square
; Out:     HL = the worth of its ship, or 0 if it has none
; Changes: AF
worth_on:
        ld h,high ships
        ld a,(hl)
        or a
        jr z,.empty
        push bc
        ld c,a
        inc h
        ld b,(hl)
        and KIND_BITS
        add a,high worths-1
        ld h,a
        ld a,c
        and YELLOW_SIDE
        or l
        ld l,a
        ld a,(hl)
        ld l,b
        add a,(hl)
        set 7,l                         ; to HIGH_BYTES, keeping the carry
        set 6,l
        ld h,(hl)
        ld l,a
        pop bc
        ret nc
        inc h
        ret
.empty: ld h,a
        ld l,a
        ret
