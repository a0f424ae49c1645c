; Hyperchess's second block: the computer's play, and the cursor. The 1984 program does without it.
;
; Every routine that BASIC calls keeps HL' and IY, and leaves interrupts on.

        include <ts2068>

; Working memory lies under the code, and is not on the tape. BASIC's CLEAR goes under it.
; Each table starts a page of 256 bytes, so that one register picks the table and another the entry.
        ifdef TITLE_FRAMES
workspace       equ $B600
        else
workspace       equ $BD00
        endif
ships           equ workspace           ; for each square, its ship
strengths       equ ships+256           ; and that ship's shields and bolts
flags           equ strengths+256       ; and whether it is in danger, or marked by the cursor
weights_in_use  equ flags+256
worths          equ weights_in_use+256  ; a page for each kind of ship
plies           equ worths+6*256        ; a PLY for each turn that the search is looking ahead
search_stack    equ plies+3*256         ; it grows down towards them
lists           equ search_stack        ; the commands of each of those turns
lists_end       equ lists+12*256

        org lists_end
        include "opponent/position.asm"
        include "opponent/weights.asm"
        include "opponent/evaluate.asm"
        include "opponent/generate.asm"
        include "opponent/captures.asm"
        include "opponent/make.asm"
        include "opponent/search.asm"
        include "opponent/think.asm"
        include "opponent/announce.asm"
        include "cursor/keys.asm"
        include "cursor/steer.asm"
        include "cursor/paint.asm"
        include "hyperchess/lettering.asm"
        include "hyperchess/has-ay.asm"
        include "hyperchess/title.asm"

        assert $ <= 60000, "this block has run into the other: lower `workspace`"
