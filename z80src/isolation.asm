; Isolation on the ZX81: what BASIC is too slow or too large for. It lives in the REM of line 1.
;
; In SLOW mode the ROM needs IX, IY, AF' and HL' for the picture, so nothing here touches them.

        include <zx81>

        charset zx81

; Makes a seed for RAND from when the last key was pressed, which is the only luck there is: FRAMES
; comes off the tape with the program. Its bytes are swapped, since near seeds give near numbers.
; Out:     BC = the seed
; Changes: AF, HL
stir:   ld hl,(FRAMES)
        ld b,l
        ld c,h
        ld hl,(SEED)
        add hl,bc
        ld b,h
        ld c,l
        ret

; Waits for a key to go down, and if it is SPACE to come up again, or it would be BREAK.
; Out:     BC = a seed
; Changes: AF, DE, HL
wait_to_start:
        call get_key
.held:  call ROM_BREAK_KEY
        jr nc,.held
        jr stir

; Waits for every key to be up, and then for one to go down.
; Out:     A = its character
; Changes: F, BC, DE, HL
get_key:
        call .scan
        jr nz,get_key
.wait:  call .scan
        jr z,.wait
        ld b,h
        ld c,l
        call ROM_KEY_DECODE
        jr nc,get_key                   ; two keys at once
        ld a,(hl)
        ret

.scan:  ld hl,FRAMES                    ; once a frame, which is too slow to see a key bounce
        ld a,(hl)
.frame: cp (hl)
        jr z,.frame
        call ROM_KEY_SCAN
        ld a,l
        inc a                           ; Z if no key is down
        ret

; Takes a move in the spaces before the print position, as take_entry does.
take_move:
        ld hl,(DF_CC)
        ; and on into take_entry

        include "isolation/board.asm"
