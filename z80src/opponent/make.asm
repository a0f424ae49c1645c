; Carries out a command on the computer's own board, and takes it back.

; In:      IX = the PLY, with its command
; Out:     what was on the two squares, in the PLY
; Changes: AF, BC, DE, HL
make:   ld h,high ships
        ld d,h
        ld l,(ix+PLY.from)
        ld e,(ix+PLY.to)
        ld a,(de)
        ld (ix+PLY.target),a
        ld c,(hl)
        ld (ix+PLY.mover),c
        inc h
        inc d
        ld a,(de)
        ld (ix+PLY.target_strength),a
        ld b,(hl)
        ld (ix+PLY.mover_strength),b

        ld a,(ix+PLY.action)
        or a
        jr nz,.special
.land:  ld a,b                          ; the ship C, of strength B
        ld (de),a
        dec d
        ld a,c
        ld (de),a
.leave: dec h
        ld (hl),0
        ret

.special:
        cp FIRE
        jr z,.fire
        cp WARP
        jr z,.leave
        cp REFIT
        ld a,c
        jr z,.renew
        add a,STARDESTROYER-SCOUTSHIP
        ld c,a
.renew: call full_strength
        ld b,a
        jr .land

.fire:  dec (hl)
        ex de,hl
        ld a,(hl)
        sub ONE_SHIELD
        ld (hl),a
        and SHIELD_BITS
        jr z,.leave
        cp ONE_SHIELD
        ret nz
        ld hl,frailty
        inc (hl)
        ret

; In:      IX = the PLY, as `make` left it
; Changes: AF, HL
unmake: ld h,high ships
        ld l,(ix+PLY.to)
        ld a,(ix+PLY.target)
        ld (hl),a
        inc h
        ld a,(ix+PLY.target_strength)
        ld (hl),a
        ld l,(ix+PLY.from)
        ld a,(ix+PLY.mover_strength)
        ld (hl),a
        dec h
        ld a,(ix+PLY.mover)
        ld (hl),a
        ld a,(ix+PLY.action)
        cp FIRE
        ret nz
        ld a,(ix+PLY.target_strength)
        and SHIELD_BITS
        cp 2*ONE_SHIELD
        ret nz
        ld hl,frailty
        dec (hl)
        ret
