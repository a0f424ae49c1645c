; The tune, and the game's smaller sounds.
; Each changes: AF, AF', BC, DE, HL, IX

; Pitches, in Hz.
G3      equ 196
C4      equ 262
E4      equ 330
F4      equ 349
G4      equ 392
A4      equ 440
B_FLAT4 equ 466
C5      equ 523
D5      equ 587
E5      equ 659
G5      equ 784
C6      equ 1047

; The opening tune. Any key stops it. The cartridge leaves it out, to be ready at once.
tune:
        ifdef NO_TUNE
        ret
        endif
        ld a,ALL_KEYS
        ld (stopping_keys),a
        ld ix,.score
        call play
        xor a
        ld (stopping_keys),a
        ret
.score: note G3, 150
        note C4, 150
        note G4, 450
        note F4, 150
        note E4, 150
        note F4, 150
        note B_FLAT4, 450
        note A4, 150
        note F4, 150
        note D5, 300
        note C5, 150
        note B_FLAT4, 150
        note D5, 150
        note C5, 750
        end_score

; A battle is won.
fanfare:
        ld ix,.score
        jp play
.score: note C5, 120
        note G4, 120
        note C5, 120
        note E5, 120
        note D5, 120
        note G5, 480
        end_score

; A ship is promoted or refitted.
chime:  ld ix,.score
        jp play
.score: note E5, 30
        note G5, 30
        note C6, 50
        end_score

; A key is taken.
click:  ld ix,.score
        jp play
.score: sweep TONE, 1760, 1760, 10, 11, 9
        end_score

; A command is refused.
buzz:   ld ix,.score
        jp play
.score: sweep ORGAN, 140, 110, 160, 15, 12
        end_score

; A segment for each frame of the explosion, as it dies away.
explosion_score:
        rept 3*EXPLOSION_CYCLES, frame
        sweep NOISE, 900-25*frame, 230, 40, 15-frame/3, 13-frame/3
        endr
        end_score
