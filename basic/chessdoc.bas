# The instructions that open the Hyperchess tape: nine pages, in a font of their own.
#
# z80src/chessdoc.asm holds the font, and the game's own pictures and board.

#machine ts2068
#autostart @load

#include "hyperchess-screen.bas"

@pages = 9

10+10 REM HYPERCHESS instructions
    DEF FN d(b$)=USR @draw_board

@start:
    POKE @CHARS,@font_low: POKE @(@CHARS+1),@font_high: POKE @FLAGS2,@caps_lock
    BORDER @black: PAPER @black: INK @white: LET page=0: LET h$=INKEY$

    LET t$="HYPERCHESS": GO SUB @heading
    LET z=FN d(@opening$)
    PRINT INK @cyan;AT 1,2;"A B C D E F G H"
    FOR i=1 TO 8: PRINT AT 19-2*i,0; INK @cyan;CHR$ (48+i): NEXT i
    PRINT AT 2,19;"Chess in"
    PRINT AT 3,19;"space, for"
    PRINT AT 4,19;"one or two."
    PRINT AT 6,19;"White starts"
    PRINT AT 7,19;"on the right"
    PRINT AT 8,19;"and moves"
    PRINT AT 9,19;"first. Yellow"
    PRINT AT 10,19;"has the left."
    PRINT AT 12,19;"Destroy the"
    PRINT AT 13,19;"enemy's"
    PRINT AT 14,19;"battleship"
    PRINT AT 15,19;"and you win."
    PRINT AT 19,0; INK @green;"Designed by Chris Stone in 1984."
    GO SUB @turn_page

    LET t$="THE SMALLER SHIPS": GO SUB @heading
    LET row=1: LET p$="P": LET n$="SCOUTSHIP": LET t$="pawn": LET strength=2: GO SUB @show_ship
    LET row=3: LET p$="N": LET n$="SHUTTLE": LET t$="knight": LET strength=3: GO SUB @show_ship
    LET row=5: LET p$="B": LET n$="STARSHIP": LET t$="bishop": LET strength=4: GO SUB @show_ship
    PRINT AT 15,0;
    PRINT "A ship is lost when its shields"'\
          "are gone, or when another lands"'\
          "on its square. Bolts are what it"'\
          "fires."
    GO SUB @turn_page

    LET t$="THE GREAT SHIPS": GO SUB @heading
    LET row=1: LET p$="R": LET n$="STRATOCRUISER": LET t$="rook": LET strength=4: GO SUB @show_ship
    LET row=3: LET p$="Q": LET n$="STARDESTROYER": LET t$="queen": LET strength=7: GO SUB @show_ship
    LET row=5: LET p$="K": LET n$="BATTLESHIP": LET t$="king": LET strength=7: GO SUB @show_ship
    PRINT AT 15,0;
    PRINT "Guard your battleship. It cannot"'\
          "warp or jump to a starbase, and"'\
          "nobody will warn you of check."
    GO SUB @turn_page

    LET t$="M (MOVE)": GO SUB @heading
    PRINT "Press M, then the ship's square"'\
          "and the one it is to fly to. A"'\
          "square is a letter and a digit,"'\
          "such as G4. You need no ENTER,"'\
          "and SPACE cancels any command."''
    PRINT "Ships move and capture as in"'\
          "chess, but across the screen."'\
          "There is no castling and no en"'\
          "passant."''
    PRINT "A scoutship may fly two squares"'\
          "from its starting file. On the"'\
          "far file it becomes a"'\
          "stardestroyer, at full strength."
    GO SUB @turn_page

    LET t$="W (WARP)": GO SUB @heading
    PRINT "Press W, then a square. Your"'\
          "ship leaves for hyperspace,"'\
          "where nothing can touch it. A"'\
          "battleship cannot go."''
    PRINT "After each turn there is one"'\
          "chance in four that a ship comes"'\
          "back. Which ship, and where, is"'\
          "pure luck."''
    PRINT "It destroys whatever it lands"'\
          "on, friend or foe, but it never"'\
          "lands on a battleship."
    GO SUB @turn_page

    LET t$="F (FIRE)": GO SUB @heading
    PRINT "Press F, then your ship's square"'\
          "and the target's. The target"'\
          "must be no more than one square"'\
          "away, in any direction."''
    PRINT "Each hit leaves the target 100"'\
          "weaker in shields, and you a"'\
          "bolt poorer. With no shields"'\
          "left, it explodes."''
    PRINT "Aim with care. A bolt will hit"'\
          "your own ships just as hard,"'\
          "even the one that fired it."
    GO SUB @turn_page

    LET t$="B (BASE)": GO SUB @heading
    PRINT "Press B, then a square. Your"'\
          "ship jumps to a free starbase,"'\
          "and gets all its shields and"'\
          "bolts back. A battleship cannot"'\
          "jump."''
    POKE @ship,CODE "."
    FOR i=25 TO 33 STEP 8: POKE @square,i: LET z=USR @draw_square: NEXT i
    PRINT INK @cyan;AT 8,6;"A5";AT 10,6;"A4";AT 13,0;
    PRINT "These are yellow's two bases, as"'\
          "they look when they are free."'\
          "White's are on H4 and H5. If"'\
          "both are free, luck chooses."
    GO SUB @turn_page

    LET t$="S (STATUS), R AND Q": GO SUB @heading
    PRINT "Press S, then any ship's square,"'\
          "to see its shields and bolts."'\
          "You may ask three times in a"'\
          "turn, and still make your move."''
    PRINT PAPER @green; INK 9;" 300 shields or 3 bolts, and up "
    PRINT PAPER @yellow; INK 9;" 200 shields or 2 bolts         "
    PRINT PAPER @red; INK 9;" less than that                 "''
    PRINT "R (RESET) starts a new game, and"'\
          "Q (QUIT) ends the program. Each"'\
          "asks first: press Y or N."''
    PRINT "M, W, F and B end your turn. A"'\
          "refused command costs nothing."'\
          "A lost battleship ends the game,"'\
          "whoever destroyed it."
    GO SUB @turn_page

    LET t$="C (COMPUTER) AND THE CURSOR": GO SUB @heading
    PRINT "Press C and a level, and the"'\
          "computer takes over the side"'\
          "that is to move. 1 is easy, 2 is"'\
          "fair, and 3 thinks for up to"'\
          "half a minute. Give it both"'\
          "sides and it plays itself until"'\
          "you press a key. C 0 ends it."''
    PRINT "Push a joystick, or keys 5 to 8,"'\
          "for a cursor. Fire (or 0) picks"'\
          "a ship, then a command, then a"'\
          "target. Blue squares are legal."'\
          "Left leaves the commands, and"'\
          "fire on the ship itself cancels."
    PRINT AT 19,0; INK @green;"A  read the pages again"''"L  load the game"
@choose:
    GO SUB @get_key: IF k$="A" THEN GO TO @start
    IF k$<>"L" THEN GO TO @choose
    POKE @CHARS,0: POKE @(@CHARS+1),@rom_font_page
    CLS: PRINT AT 8,9;"Start the tape."'': LOAD "chesslodr"

# Starts a page whose title is t$.
@heading:
    LET page=page+1: CLS
    PRINT INK @yellow;t$;TAB 29; INK @cyan;page;"/";@pages'': RETURN

# Pictures both sides' ship p$ on a row of the board, with its name n$, its chess piece t$ and its
# strength.
@show_ship:
    POKE @square,8*row-7: POKE @ship,CODE p$+32: LET z=USR @draw_square
    POKE @square,8*row-6: POKE @ship,CODE p$: LET z=USR @draw_square
    PRINT AT 2*row,8; INK @green;n$;AT 2*row+1,8; INK @white;"moves as a ";t$
    PRINT AT 2*row+2,8; INK @cyan;100*strength;" shields, ";strength;" bolts": RETURN

@turn_page:
    PRINT AT 21,0; INK @green;"Press a key for the next page."
# Waits for a key that was not down before.
@get_key:
    LET k$=INKEY$: IF k$=h$ THEN GO TO @get_key
    LET h$=k$: IF k$="" THEN GO TO @get_key
    RETURN

@load:
    BORDER @black: PAPER @black: INK @white: CLEAR @(@font-1)
    LOAD "chessfont" CODE
    GO TO @start
