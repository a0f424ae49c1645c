; Calls code that runs in a TS2068's cartridge, and gives it BASIC to return to. The ROM itself only
; jumps there, with its copyright on the screen and nothing on the stack.
;
; Given:  ENTRY

        include <ts2068>

ROM_REPORT      equ $0E8D               ; says how a command ended, and goes on to the editor
BANK_ENABLE     equ $6499               ; pages bank B in where the bits of C are clear
ALL_HOME        equ $FF00
NO_ERROR        equ $FF
UPPER_SCREEN    equ 2

        ld hl,ROM_REPORT                ; this is where ERR_SP points, so RST 8 works too
        push hl
        ld (iy+0),NO_ERROR
        call ROM_CLS
        ld a,UPPER_SCREEN
        call ROM_CHAN_OPEN
        call ENTRY
        ld iy,ERR_NR
        ei
        ld bc,ALL_HOME
        jp BANK_ENABLE
