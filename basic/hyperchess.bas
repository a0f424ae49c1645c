# Hyperchess, for the TS2068 and the 48K Spectrum. Chris Stone designed the game in 1984.
#
# The rules are all here. Drawing and sound are in z80src/hyperchess.asm, and the keys, the cursor
# and the computer's play in z80src/chessmind.asm. This uses the names of both.
#
# A square is a number, counted as a page is read: 1 is A8, 8 is H8 and 64 is H1.
#
#   b$       the board: a chess letter for each ship, white's in capitals, and "." for no ship
#   s$, a$   for each square, a digit: its ship's shields in hundreds, and its bolts
#   w$       hyperspace: the letter, shields and bolts of each ship there
#   white    1 on white's turn, 0 on yellow's
#   skill    the level at which the computer plays this turn, or 0 if a person does
#   reports  status reports given in this turn
#
#   q        the square in hand, with its file x, its rank y and its letter p$
#   from     the square of the ship that acts, with fx, fy and its letter m$
#   k$       the key that was pressed
#   e$       why a command is refused, or "" if it is not
#
# Subroutines only ever RETURN, and commands only ever GO TO, so no refusal can leak stack.

#machine ts2068
#autostart @load

#include "hyperchess-screen.bas"

# Shields and bolts at the start, square by square, like @opening$.
@strength$ = "42....24"+"32....23"+"42....24"+"72....27"+"72....27"+"42....24"+"32....23"+"42....24"

# Each side's starbase on rank 5. The other is eight squares on.
@yellow_base = 25
@white_base = 32

# The message window's rows, and the column of the panel.
@top = 19
@middle = 20
@bottom = 21
@panel = 21

10+10 REM HYPERCHESS, designed by Chris Stone, 1984
    DEF FN d(b$)=USR @draw_board
    DEF FN p(p$)=USR @set_position
    DEF FN x(q)=q-8*INT ((q-1)/8)
    DEF FN n$(q)=CHR$ (64+FN x(q))+CHR$ (56-INT ((q-1)/8))
    DEF FN c$(w)=("WHITE" AND w)+("YELLOW" AND NOT w)
    # From 1 to n. Each RND follows too plainly from the last, so one is thrown away.
    DEF FN r(n)=INT (1*RND)+1+INT (n*RND)
    GO TO @start


# ---- Input. It comes first because BASIC finds a line by counting from the top. ----

# Waits for a key that was not down before, or for the cursor to stand in for one.
@get_key:
    IF USR @is_ready THEN POKE @typed,CODE INKEY$
    LET z=USR @play_on+USR @read_key: IF NOT z THEN GO TO @get_key
    IF z=@STEERING THEN LET z=FN p(b$+s$+a$+CHR$ white): LET z=USR @steer: IF NOT z THEN GO TO @get_key
    LET k$=CHR$ z: RETURN

# Leaves z at 0 unless a key is still down.
@forget:
    POKE @key_in_sound,0: POKE @typed,CODE INKEY$: LET z=USR @forget_keys: RETURN

# Each asks t$, and reads a square into q, x, y and p$. SPACE cancels. The computer answers here too,
# so its commands meet the same rules as a person's.
@get_first_square:
    IF skill THEN LET x=PEEK @order_from: LET y=PEEK @(@order_from+1): GO TO @take_square
    POKE @wanted,@A_SHIP: LET z=USR @clear_window: PRINT AT @top,1;: GO TO @get_square
@get_second_square:
    IF skill THEN LET x=PEEK @order_to: LET y=PEEK @(@order_to+1): GO TO @take_square
    PRINT AT @bottom,1;
@get_square:
    PRINT t$;"_";CHR$ 8;: LET e$="CANCELLED"
@get_file:
    GO SUB @get_key: IF k$=" " THEN RETURN
    IF k$<"A" OR k$>"H" THEN GO TO @get_file
    LET x=CODE k$-64: PRINT k$;"_";CHR$ 8;: POKE @wanted,@A_RANK: LET z=USR @click
@get_rank:
    GO SUB @get_key: IF k$=" " THEN RETURN
    IF k$<"1" OR k$>"8" THEN GO TO @get_rank
    LET y=CODE k$-48: PRINT k$: LET z=USR @click
@take_square:
    LET q=64-8*y+x: LET p$=b$(q): LET e$="": RETURN

@get_ship:
    GO SUB @get_first_square
@check_ship:
    IF LEN e$ THEN RETURN
    IF p$="." THEN LET e$="THERE IS NO SHIP ON "+FN n$(q)
    RETURN

# Also makes it the ship that acts.
@get_own_ship:
    GO SUB @get_ship: IF LEN e$ THEN RETURN
    IF (p$<"a")<>white THEN LET e$=FN n$(q)+" IS NOT YOUR SHIP"
    LET from=q: LET fx=x: LET fy=y: LET m$=p$: RETURN

@get_yes_or_no:
    POKE @wanted,@YES_OR_NO: GO SUB @get_key: IF k$<>"Y" AND k$<>"N" AND k$<>" " THEN GO TO @get_yes_or_no
    RETURN


# ---- A turn ----

@turn:
    LET reports=0
    PRINT AT 16,@panel; PAPER @black; INK @yellow+white; INVERSE 1;\
        " WHITE   " AND white;" YELLOW  " AND NOT white;AT 17,@panel;" TO MOVE "

@whose_turn:
    LET skill=PEEK (@levels+white): IF skill THEN GO TO @computers_turn

@prompt:
    POKE @wanted,@A_COMMAND: GO SUB @get_key
@obey:
    IF k$="M" THEN GO TO @move
    IF k$="W" THEN GO TO @warp
    IF k$="F" THEN GO TO @fire
    IF k$="B" THEN GO TO @base
    IF k$="S" THEN GO TO @status
    IF k$="C" THEN GO TO @computer
    IF k$="R" THEN GO TO @reset
    IF k$="Q" THEN GO TO @quit
    GO TO @prompt

@computers_turn:
    LET z=USR @finish_sound+FN p(b$+s$+a$+CHR$ white)
    # The ROM sees no keys during a sound, so the sound's player notes them.
    IF PEEK @key_in_sound AND PEEK @levels AND PEEK @(@levels+1) THEN GO TO @stop_computer
    LET z=USR @think: IF z THEN LET k$=CHR$ z: GO TO @obey
@stop_computer:
    GO SUB @forget: LET e$="THE COMPUTER HAS STOPPED": LET k$=" "

# If the computer is refused, someone has changed it for the worse, and people take over.
@refuse:
    IF skill THEN LET skill=USR @dismiss_computer
    LET z=USR @clear_window: PRINT AT @middle,16-INT (LEN e$/2);e$
    IF k$<>" " THEN LET z=USR @buzz
    GO TO @prompt


# ---- M: a chess move ----

@move:
    LET t$="MOVE WHICH SHIP? ": GO SUB @get_own_ship: IF LEN e$ THEN GO TO @refuse
    LET t$="TO WHICH SQUARE? ": POKE @wanted,@A_DESTINATION
    GO SUB @get_second_square: IF LEN e$ THEN GO TO @refuse
    IF p$<>"." AND (p$<"a")=white THEN LET e$="YOUR OWN SHIP IS ON "+FN n$(q): GO TO @refuse

    LET dx=x-fx: LET dy=y-fy: LET t$=CHR$ (CODE m$-32*NOT white)
    IF t$="P" THEN GO TO @scoutship_move
    IF t$="N" AND ABS (dx*dy)=2 THEN GO TO @make_move
    IF t$="K" AND ABS dx<2 AND ABS dy<2 THEN GO TO @make_move
    IF (t$="R" OR t$="Q") AND dx*dy=0 THEN GO TO @check_path
    IF (t$="B" OR t$="Q") AND ABS dx=ABS dy THEN GO TO @check_path
@illegal:
    LET e$="ILLEGAL MOVE": GO TO @refuse

# White flies left from file G, and yellow right from file B.
@scoutship_move:
    LET ahead=dx-2*dx*white
    IF ahead=1 AND ABS dy=(p$<>".") THEN GO TO @make_move
    IF ahead<>2 OR dy OR p$<>"." OR fx<>2+5*white THEN GO TO @illegal

@check_path:
    LET stride=SGN dx-8*SGN dy
    FOR i=from+stride TO q-stride STEP stride
        IF b$(i)<>"." THEN LET e$="THE WAY IS BLOCKED AT "+FN n$(i): GO TO @refuse
    NEXT i

@make_move:
    LET b$(q)=m$: LET s$(q)=s$(from): LET a$(q)=a$(from): LET b$(from)="."
    # The news of a person's turn stays up over the computer's quick reply.
    IF NOT skill OR PEEK (@(@levels+1)-white) THEN LET z=USR @clear_window
    LET z=FN d(b$)+USR @move_sound: IF t$="P" THEN GO SUB @promote

# p$ is the ship that the turn has destroyed, if it has.
@end_turn:
    IF p$="K" OR p$="k" THEN GO TO @victory
    IF LEN w$ THEN IF FN r(4)=1 THEN GO SUB @re_entry
    LET white=NOT white: GO TO @turn

# Makes the ship on q a stardestroyer, if it is a scoutship on its far file.
@promote:
    IF b$(q)<>("P" AND x=1)+("p" AND x=8) THEN RETURN
    LET b$(q)=CHR$ (CODE b$(q)+1): LET s$(q)="7": LET a$(q)="7"
    POKE @square,q: POKE @ship,CODE b$(q): LET z=USR @draw_square+USR @chime_sound
    PRINT AT @bottom,0;"   PROMOTED TO STARDESTROYER!  ": RETURN


# ---- W: into hyperspace, and out of it ----

@warp:
    LET t$="WARP WHICH SHIP? ": GO SUB @get_own_ship: IF LEN e$ THEN GO TO @refuse
    IF p$="K" OR p$="k" THEN LET e$="A BATTLESHIP CANNOT WARP": GO TO @refuse

    LET w$=w$+p$+s$(q)+a$(q): LET b$(q)="."
    LET z=USR @clear_window: PRINT AT @middle,6;"HYPERDRIVE ENGAGED!"
    POKE @square,q: POKE @ship,CODE p$: LET z=USR @warp_out
    GO TO @end_turn

@re_entry:
    LET i=3*FN r(INT (LEN w$/3)): LET t$=w$(i-2 TO i): LET w$=w$( TO i-3)+w$(i+1 TO )
@pick_square:
    LET q=FN r(64): IF b$(q)="K" OR b$(q)="k" THEN GO TO @pick_square
    LET b$(q)=t$(1): LET s$(q)=t$(2): LET a$(q)=t$(3): LET x=FN x(q)
    POKE @square,q: POKE @ship,CODE t$: LET z=USR @finish_sound+USR @warp_in
    GO SUB @identify
    LET z=USR @clear_window: PRINT AT @top,1;n$;AT @middle,1;"RE-ENTERS ON ";FN n$(q)
    GO TO @promote


# ---- F: a plasma bolt ----

@fire:
    LET t$="FIRE FROM WHICH SHIP? ": GO SUB @get_own_ship: IF LEN e$ THEN GO TO @refuse
    IF a$(q)="0" THEN LET e$=FN n$(q)+" HAS NO BOLTS LEFT": GO TO @refuse
    LET t$="AT WHICH TARGET? ": POKE @wanted,@A_TARGET
    GO SUB @get_second_square: GO SUB @check_ship: IF LEN e$ THEN GO TO @refuse
    IF ABS (x-fx)>1 OR ABS (y-fy)>1 THEN LET e$=FN n$(q)+" IS OUT OF RANGE": GO TO @refuse

    LET a$(from)=CHR$ (CODE a$(from)-1): LET s$(q)=CHR$ (CODE s$(q)-1)
    IF s$(q)="0" THEN GO TO @destroy
    LET z=USR @hit_sound: GO SUB @show_status: PRINT AT @middle,1;"DIRECT HIT!"
    LET p$=".": GO TO @end_turn

@destroy:
    LET z=USR @shot_effect: GO SUB @identify: LET b$(q)="."
    LET z=USR @clear_window: PRINT AT @top,1;n$;AT @middle,1;"DESTROYED!"
    POKE @square,q: LET z=USR @explode
    GO TO @end_turn


# ---- B: to a starbase ----

@base:
    LET dock=@yellow_base+@(@white_base-@yellow_base)*white
    IF b$(dock)<>"." AND b$(dock+8)<>"." THEN LET e$="YOU HAVE NO FREE STARBASE": GO TO @refuse
    LET t$="REFIT WHICH SHIP? ": GO SUB @get_own_ship: IF LEN e$ THEN GO TO @refuse
    IF p$="K" OR p$="k" THEN LET e$="A BATTLESHIP CANNOT JUMP": GO TO @refuse

    LET q=dock+8*(b$(dock)<>".")
    IF b$(dock)="." AND b$(dock+8)="." THEN LET q=dock+8*(FN r(2)=2)
    LET b$(from)=".": LET b$(q)=p$: GO SUB @identify: LET s$(q)=f$: LET a$(q)=f$
    LET z=FN d(b$)+USR @move_sound+USR @chime_sound
    GO SUB @show_status: PRINT AT @middle,1;"REFITTED"
    GO TO @end_turn


# ---- S: a status report ----

@status:
    IF reports=3 THEN LET e$="ONLY THREE REPORTS A TURN": GO TO @refuse
    LET t$="REPORT ON WHICH SHIP? ": GO SUB @get_ship: IF LEN e$ THEN GO TO @refuse
    LET reports=reports+1: GO SUB @show_status: GO TO @prompt

@show_status:
    GO SUB @identify
    LET z=USR @clear_window: PRINT AT @top,1;n$;AT @top,26;"ON ";FN n$(q);AT @bottom,1;
    LET t$=" SHIELDS "+s$(q)+"00 ": LET level=CODE s$(q)-48: GO SUB @show_level: PRINT AT @bottom,22;
    LET t$=" BOLTS "+a$(q)+" ": LET level=CODE a$(q)-48
# Prints t$ on green from level 3, on yellow at 2, and on red below.
@show_level:
    PRINT PAPER @green*(level>2)+@yellow*(level=2)+@red*(level<2); INK 9;t$;: RETURN

# Gives the side and name of the ship on q in n$, and its full strength in f$.
@identify:
    RESTORE @ships
@next_ship:
    READ t$,n$,f$: IF t$(1)<>b$(q) AND t$(2)<>b$(q) THEN GO TO @next_ship
    LET n$=FN c$(b$(q)<"a")+" "+n$: RETURN
@ships:
    DATA "Pp","SCOUTSHIP","2","Nn","SHUTTLE","3","Bb","STARSHIP","4"
    DATA "Rr","STRATOCRUISER","4","Qq","STARDESTROYER","7","Kk","BATTLESHIP","7"


# ---- C: the computer takes a side ----

@computer:
    LET z=USR @clear_window: POKE @wanted,@A_LEVEL
    PRINT AT @top,1;"COMPUTER PLAYS ";FN c$(white);". LEVEL?";\
        AT @middle,1;"1 EASY   2 FAIR   3 HARD";AT @bottom,1;"0 TWO PLAYERS"
@get_level:
    GO SUB @get_key: IF k$=" " THEN LET e$="CANCELLED": GO TO @refuse
    IF k$<"0" OR k$>"3" THEN GO TO @get_level
    LET z=USR @clear_window+USR @click: POKE @levels+white,CODE k$-48
    IF k$="0" THEN LET z=USR @dismiss_computer: PRINT AT @middle,10;"TWO PLAYERS"
    GO SUB @let_go: GO TO @whose_turn

# If the computer is to play itself until a key is pressed, the one that started it must not count.
@let_go:
    GO SUB @forget: IF z AND PEEK @levels AND PEEK @(@levels+1) THEN GO TO @let_go
    RETURN


# ---- R and Q, and the end of a game ----

@reset:
    LET z=USR @clear_window: PRINT AT @middle,5;"START A NEW GAME? Y/N"
    GO SUB @get_yes_or_no: IF k$="Y" THEN GO TO @again
    LET z=USR @clear_window: GO TO @prompt

@quit:
    LET z=USR @clear_window: PRINT AT @middle,8;"REALLY QUIT? Y/N"
    GO SUB @get_yes_or_no: IF k$="Y" THEN GO TO @leave
    LET z=USR @clear_window: GO TO @prompt

@victory:
    LET white=p$="k"
    PRINT AT 16,@panel; PAPER @black; INK @yellow+white; INVERSE 1;\
        " WHITE   " AND white;" YELLOW  " AND NOT white;AT 17,@panel;" WINS!   "
    LET z=USR @clear_window
    PRINT AT @top,1;FN c$(NOT white);" LOSES ITS BATTLESHIP";AT @middle,1;FN c$(white);" WINS!"
    LET z=USR @finish_sound+USR @fanfare: PRINT AT @bottom,1;"ANOTHER GAME? Y/N"
@ask_again:
    GO SUB @get_yes_or_no: IF k$=" " THEN GO TO @ask_again
    IF k$="Y" THEN GO TO @again

@leave:
    POKE @CHARS,0: POKE @(@CHARS+1),@rom_font_page: POKE @FLAGS2,0
    BORDER @white: PAPER @white: INK @black: CLS
    PRINT "RUN starts another game.": STOP

@again:
    GO SUB @new_game: GO SUB @let_go: GO TO @turn


# ---- Setting up ----

# RAMTOP goes down first: a 48K Spectrum keeps its stack where the code is about to land.
@load:
    BORDER @black: PAPER @black: INK @white: CLEAR @(@workspace-1)
    PRINT AT 8,6;"HYPERCHESS is loading"'': LOAD "hyperchssC" CODE: LOAD "chessmind" CODE

@start:
    POKE @CHARS,@font_low: POKE @(@CHARS+1),@font_high
    POKE @FLAGS2,@caps_lock     // so that keys give capitals, with SHIFT or without
    BORDER @black: LET z=USR @show_title
    # The compiler keeps to integers only for what is sure to be set before it is read.
    PAPER @black: INK @cyan: CLS: LET q=1: LET x=1: LET y=1: LET from=1: LET fx=1: LET fy=1
    PRINT AT 0,2;"A B C D E F G H"
    FOR i=1 TO 8: PRINT AT 19-2*i,0;CHR$ (48+i): NEXT i
    PRINT AT 0,@panel; INK @white;"HYPERCHESS"
    RESTORE @commands
    FOR i=1 TO 8: READ y,t$: PRINT AT y,@panel; INK @white;t$(1); INK @green;" ";t$: NEXT i
    PLOT 14,161: DRAW 131,0: DRAW 0,-131: DRAW -131,0: DRAW 0,131
    PAPER @blue: INK @white: GO SUB @new_game
    PRINT AT @top,1;"DESIGNED BY CHRIS STONE, 1984";AT @bottom,1;"C GIVES A SIDE TO THE COMPUTER"
    LET z=USR @dismiss_computer+USR @tune: RANDOMIZE: GO SUB @forget: GO TO @turn
@commands:
    DATA 2,"MOVE",4,"WARP",6,"FIRE",8,"STATUS",10,"BASE",12,"RESET",13,"COMPUTER",14,"QUIT"

@new_game:
    LET b$=@opening$: LET s$=@strength$: LET a$=s$: LET w$="": LET white=1
    LET z=USR @clear_announcements+USR @clear_window+FN d(b$): RETURN
