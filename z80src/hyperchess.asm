; The Hyperchess code block: font, pictures, drawing and sound. It runs on a TS2068 and a 48K.
;
; The fixed addresses are the ones that the 1984 program uses, so that it too plays on this block.
; The build fails if anything outgrows its region. NO_SETS leaves out what only that program calls.
;
; Every routine that BASIC calls keeps HL' and IY, and returns with interrupts on.

        include <ts2068>

        region 60000, 768
font:   include "hyperchess/font.asm"
        endregion

        region 61000, 121
        ifndef NO_SETS
        include "hyperchess/sets.asm"
        endif
        endregion

        region 61121, 1
set_number:
        db 1                            ; BASIC POKEs this before it calls select_set
        endregion

        region 61122, 1878
        include "hyperchess/pictures.asm"
        ifndef NO_SETS
        include "hyperchess/set-table.asm"
        endif
        include "hyperchess/board.asm"
        include "hyperchess/animations.asm"
        endregion

        include "hyperchess/score.asm"
        include "hyperchess/effects.asm"        ; 63000 to 63299

        region 63300, 2068
        include "hyperchess/player.asm"
        include "hyperchess/has-ay.asm"
        include "hyperchess/music.asm"
        include "hyperchess/play-on.asm"
        endregion

        region 65368, 167
udgs:                                   ; A to T, filled by select_set, and most of U
        endregion
