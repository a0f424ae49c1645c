; Plays scores, on the AY chip if there is one and else on the beeper.

TICK_T_STATES   equ 2*HALF_CLOCK/1000*TICK_MS
ALL_KEYS        equ %00011111           ; in the keyboard port
SPEAKER         equ %00010000           ; in the same port, written

; Registers of the AY.
AY_TONE_A       equ 0
AY_TONE_B       equ 2
AY_NOISE        equ 6
AY_MIXER        equ 7
AY_VOLUME_A     equ 8
AY_VOLUME_B     equ 9
AY_ALL_OFF      equ %111111

stopping_keys:  db 0                    ; ALL_KEYS while a key may cut a score short
key_in_sound:   db 0                    ; set by a key that the ROM may have missed; BASIC clears it
speaker_phase:  dw 0                    ; T-states until the speaker next moves
speaker_state:  db 0
noise_source:   dw 0                    ; the ROM's bytes serve as random bits

; Plays a score, or the rest of one, and falls silent.
; In:      IX = the first segment
; Changes: AF, AF', BC, DE, HL, IX
play:   call play_segment
        jr nz,play
        ; and on into fall_silent

; Changes: AF, C, E, HL
fall_silent:
        call has_ay
        jr nz,.beeper
        ld c,0
        ld e,AY_ALL_OFF
        jp set_ay_levels
.beeper:
        call border
        out (PORT_ULA),a
        ret

; Plays one segment. Interrupts are off meanwhile, because they would roughen the beeper.
; In:      IX = the segment
; Out:     IX = the next; Z if the score is over; key_in_sound
; Changes: AF, AF', BC, DE, HL
play_segment:
        ld a,(ix+SEGMENT.ticks)
        or a
        ret z
        ld b,a
        ld c,(ix+SEGMENT.volume)
        ld e,(ix+SEGMENT.period)
        ld d,(ix+SEGMENT.period+1)
        di
.tick:  push bc
        push de
        call play_tick
        pop de
        pop bc
        ld l,(ix+SEGMENT.slide)
        ld h,(ix+SEGMENT.slide+1)
        add hl,de
        ex de,hl
        ld a,c
        add a,(ix+SEGMENT.fade)
        ld c,a

        xor a                           ; every half-row at once
        in a,(PORT_ULA)
        cpl
        and ALL_KEYS
        jr z,.no_key
        ld (key_in_sound),a
        ld hl,stopping_keys
        and (hl)
        jr nz,.stopped
.no_key:
        djnz .tick

        ld de,SEGMENT
        add ix,de
        inc a
        ei
        ret
.stopped:
        xor a
        ei
        ret

; Sounds for one tick.
; In:      IX = the segment, DE = T-states in half a cycle, C = volume in sixteenths
; Changes: AF, AF', BC, DE, HL
play_tick:
        call has_ay
        jr nz,beeper_tick

        ld a,AY_NOISE
        ld l,d
        call write_ay
        ex de,hl
        call halve                      ; the AY counts in 16 T-states
        call halve
        call halve
        inc hl                          ; a shade flat, so that the octave shimmers
        ld a,AY_TONE_B
        call write_ay_pair
        call halve
        ld a,AY_TONE_A
        call write_ay_pair
        ld e,(ix+SEGMENT.voice)
        call set_ay_levels

.OVERHEAD equ 1150                      ; T-states of a tick that are spent outside this wait
        ld bc,(TICK_T_STATES-.OVERHEAD)/26
.wait:  dec bc
        ld a,b
        or c
        jr nz,.wait
        ret

halve:  srl h
        rr l
        ret

; Sets the AY's mixer and volumes. Channel B is heard only if the mixer gives it a tone.
; In:      E = the mixer, C = volume in sixteenths
; Changes: AF, HL
set_ay_levels:
        ld a,AY_MIXER
        ld l,e
        call write_ay
        ld a,c
        rrca
        rrca
        rrca
        rrca
        and 15
        ld l,a
        ld a,AY_VOLUME_A
        call write_ay
        bit 1,e
        jr z,.with_b
        ld l,0
.with_b:
        ld a,AY_VOLUME_B
        jr write_ay

; Writes L to register A of the AY, and H to the next.
; Changes: AF
write_ay_pair:
        push af
        inc a
        out (PORT_AY_SELECT),a
        ld a,h
        out (PORT_AY_DATA),a
        pop af
        ; and on into write_ay

; Writes L to register A of the AY.
; Changes: A
write_ay:
        out (PORT_AY_SELECT),a
        ld a,l
        out (PORT_AY_DATA),a
        ret

; Sounds the beeper for one tick. The phase carries over from the last, less the time between
; them, so that the pitch is true.
; In:      IX = the segment, DE = T-states in half a cycle, C = volume in sixteenths
; Changes: AF, AF', BC, DE, HL
beeper_tick:
.SAMPLE equ 69                          ; T-states once round the loop, by either path
.GAP    equ 585                         ; T-states from the end of that loop to its next start
        ld a,c
        or a
        jr nz,.audible
        ld de,$FFFF                     ; too slow to hear
.audible:
        ld a,(ix+SEGMENT.voice)
        cp NOISE
        jr z,beeper_noise

        call border
        ld hl,speaker_state
        or (hl)
        ex af,af'
        ld hl,(speaker_phase)
        ld bc,-.GAP
        add hl,bc
        jr c,.in_time
        ld hl,0
.in_time:
        ld bc,-.SAMPLE
        ld a,(TICK_T_STATES-.GAP)/.SAMPLE
.sample:
        add hl,bc
        jr c,.hold
        add hl,de
        ex af,af'
        xor SPEAKER
        out (PORT_ULA),a
        ex af,af'
.count: dec a
        jp nz,.sample

        ld (speaker_phase),hl
        ex af,af'
        and SPEAKER
        ld (speaker_state),a
        ret

.hold:  push af                         ; as long as moving the speaker takes
        pop af
        jp .count

; Hisses for one tick.
; In:      D = how many samples each random bit lasts
; Changes: AF, BC, E, HL
beeper_noise:
        call border
        ld c,a
        ld hl,(noise_source)
        ld e,TICK_T_STATES/80
.bit:   ld a,(hl)
        inc hl
        res 5,h                         ; stay in the first 8K
        and SPEAKER
        or c
        out (PORT_ULA),a
        ld b,d
.hold:  push af
        pop af
        push af
        pop af
        dec e
        jr z,.done
        djnz .hold
        jr .bit
.done:  ld (noise_source),hl
        ret

; The border's colour, which shares its port with the speaker.
; Out:     A = the colour
; Changes: F
border: ld a,(BORDCR)
        rrca
        rrca
        rrca
        and 7
        ret
