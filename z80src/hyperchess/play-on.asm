; The sounds that end a turn. With PLAY_ON they are left to play while BASIC waits for the next key,
; which compiled BASIC is doing within a few frames. Interpreted, they would come late.
; Each changes: AF, AF', BC, DE, HL, IX

unplayed:       dw 0                    ; the next segment, or 0

move_sound:
        ld ix,move_effect.score
        jr leave_playing

hit_sound:
        ld ix,shot_effect.score
        jr leave_playing

; It takes the place of a move's sound, if that has yet to be heard.
chime_sound:
        ld ix,chime.score
        ; and on into leave_playing

; In:      IX = a score
leave_playing:
        ifdef PLAY_ON
        ld (unplayed),ix
        ret
        else
        jp play
        endif

; Plays what is left, before another sound or a long thought.
finish_sound:
        call play_on
        ld a,(unplayed+1)
        or a
        jr nz,finish_sound
        ret

; Plays a segment of what is left. A new key cuts the sound short, so that it is not missed.
; Out:     BC = 0
play_on:
        ld a,(unplayed+1)
        or a
        jr z,.done
        ld ix,(unplayed)
        xor a                           ; every half-row at once
        in a,(PORT_ULA)
        cpl
        and ALL_KEYS
        jr nz,.play                     ; the last key is still down
        ld a,ALL_KEYS
        ld (stopping_keys),a
.play:  call play_segment
        ld (unplayed),ix
        ld hl,stopping_keys
        ld (hl),0
        jr z,.over
        ld a,(ix+SEGMENT.ticks)
        or a
        jr nz,.done
.over:  ld (unplayed+1),a
        call fall_silent
.done:  ld bc,0
        ret
