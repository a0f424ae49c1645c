; What the Hyperchess instructions load: their font, and the game's own pictures and board.

        include <ts2068>

        org 60000
font:   include "hyperchess/book-font.asm"
        include "hyperchess/pictures.asm"
        include "hyperchess/board.asm"
