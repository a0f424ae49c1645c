; How sounds are written. A score is a list of segments, each sliding from one pitch and volume to
; another. The same score plays on the TS2068's AY chip, and on the beeper where there is none.
;
;       sweep VOICE, from_hz, to_hz, milliseconds, from_volume, to_volume
;       note hz, milliseconds
;       end_score
;
; Pitches go from 60 to 4000 Hz, or from 230 for NOISE. Volumes go from 0 to 15; the beeper is
; either on or off.

TICK_MS         equ 5                   ; pitch and volume change this often
HALF_CLOCK      equ 1764000             ; divided by a pitch, this gives T-states in half a cycle

; The voices, as settings of the AY's mixer, where a clear bit lets a source through.
TONE            equ %111110             ; channel A
ORGAN           equ %111100             ; with B an octave below
NOISE           equ %110111             ; noise on A

        struct SEGMENT
ticks   db 0                            ; 0 ends the score
voice   db 0
period  dw 0                            ; T-states in half a cycle
slide   dw 0                            ; added to it every tick
volume  db 0                            ; in sixteenths
fade    db 0                            ; added to it every tick
        ends

        macro sweep kind, from_hz, to_hz, ms, from_volume, to_volume
        assert ms >= 2*TICK_MS, "a segment lasts at least 10 ms"
        db ms/TICK_MS, kind
        dw HALF_CLOCK/(from_hz), (HALF_CLOCK/(to_hz)-HALF_CLOCK/(from_hz))/(ms/TICK_MS)
        db (from_volume)*16, ((to_volume)-(from_volume))*16/(ms/TICK_MS)
        endm

        macro note hz, ms
        sweep ORGAN, hz, hz, ms, 15, 9
        endm

        macro end_score
        db 0
        endm
