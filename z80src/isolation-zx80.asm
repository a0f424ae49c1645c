; Isolation on the ZX80: its keys and its scoring. It lives in the REM of line 1.

        include <zx80>

        charset zx80

ROM_WAIT_KEY    equ ROM_DISPLAY+3       ; the same from the top of a frame, with the key in BC
ROM_KEY_TABLE   equ $006C               ; 39 characters, and then the same keys with SHIFT
KEYS            equ 39
BOARD_END       equ 1+10*(SIDE+2)       ; in the display file
ROWS_BELOW      equ 24-(SIDE+2)

; A ZX80's USR takes its result from HL.
        macro for_basic routine
        call routine
        ld h,b
        ld l,c
        ret
        endm

usr_place_grey:
        for_basic place_grey

usr_count_points:
        for_basic count_points

; Takes a move, as take_entry does. The ROM can show only a whole screen, so the rows under the board
; are made up in the free memory after it, where the next PRINT will overwrite them.
usr_take_move:
        ld hl,(D_FILE)
        ld a,(hl)                       ; NEWLINE
        ld de,BOARD_END
        add hl,de
        ld (hl),a
        inc hl
        ex de,hl
        ld hl,.prompt
        ld bc,sizeof .prompt
        ldir
        ld h,d
        ld l,e
        ld b,ROWS_BELOW
.row:   ld (de),a
        inc de
        djnz .row
        for_basic take_entry
.prompt: db "MOVE? "
        ds ENTRY_WIDTH

; Shows the picture until a key goes down.
; Out:     A = its character
; Changes: F, BC, DE, HL
get_key:
        ld hl,(CH_ADD)                  ; the ROM keeps the last key there, when no program is running
        push hl
        call ROM_WAIT_KEY
        pop hl
        ld (CH_ADD),hl

        ld hl,ROM_KEY_TABLE
        sra b                           ; bit 0 is clear for SHIFT, and the rest give the column
        jr c,.row
        ld l,low ROM_KEY_TABLE+KEYS
.row:   ld a,c
        ld de,5
        call .count
        ld a,b
        ld e,1
        call z,.count
        jr nz,get_key                   ; two keys at once
        dec hl                          ; the first key is SHIFT, which has no character
        ld a,(hl)
        ret

.skip:  add hl,de                       ; adds DE for each set bit below the clear one; Z if no other is
.count: scf
        rra
        jr c,.skip
        inc a
        ret

        include "isolation/board.asm"
