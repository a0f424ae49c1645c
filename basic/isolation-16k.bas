# Isolation, for a ZX81 or TS1000 with 16K. The game is from SYNC magazine, vol. 2 no. 2.
#
# Its recipe compiles it, which is what lets plain BASIC score the whole board after every move.
#
#   B$    the board, nine cells square. The border counts as black men, so every cell has eight neighbours
#   P     a place in B$, with its row Y and column X from 1
#   F     free cells
#   K$    the key that was pressed
#   E$    the entry so far

#machine zx81
#autostart @start

@width = 9
@first_cell = @width+2
@last_cell = 8*@width-1
@panel = 23
@entry_width = 3

@free$ = "+"
@grey$ = "G"
@black$ = "B"

@newline = 118
@rubout = 119
@first_keyword = 64

10+10 REM ISOLATION, SYNC 2/2

@start:
    CLS
    PRINT AT 0,@panel;"isolation"
    PRINT AT 16,0;"WALL IN THE GREY MEN. EACH WITH"
    PRINT "ONLY BLACK MEN ROUND HIM IS ONE"
    PRINT "POINT. TO PLACE A MAN, TYPE ROW,"
    PRINT "COLUMN AND NEWLINE, AS IN C4."
    PRINT "TWO TIMES IN THREE A GREY MAN"
    PRINT "FOLLOWS. 0 ENDS THE GAME."
    DIM B$(@(@width*@width))
    FOR P=1 TO LEN B$
        LET B$(P)=@black$
    NEXT P
    FOR Y=1 TO 7
        PRINT AT 0,3*Y-1;Y;AT 2*Y-1,0;CHR$ (CODE "A"+Y-1)
        FOR X=1 TO 7
            LET B$(@width*Y+X+1)=@free$
            PRINT AT 2*Y-1,3*X-1;@free$
        NEXT X
    NEXT Y
    LET F=49
    PRINT AT 10,@panel;"NEWLINE";AT 11,@panel;"TO START"
    GOSUB @get_key
    PRINT AT 11,@panel;"        "

@computer:
    LET Y=1+INT (RND*7)
    LET X=1+INT (RND*7)
    LET P=@width*Y+X+1
    IF B$(P)<>@free$ THEN GOTO @computer
    LET B$(P)=@grey$
    LET F=F-1
    PRINT AT 2*Y-1,3*X-1;"\!:\!:";AT 2*Y,3*X-1;"\!'\!'"

@player:
    GOSUB @score
    IF F=0 THEN GOTO @over
@ask:
    LET E$=""
@type:
    PRINT AT 10,@panel;"MOVE?    ";AT 10,@(@panel+6);E$
    GOSUB @get_key
    IF CODE K$=@rubout THEN GOTO @ask
    IF CODE K$<@first_keyword AND LEN E$<@entry_width THEN LET E$=E$+K$
    IF CODE K$<>@newline THEN GOTO @type

    IF E$="0" THEN GOTO @over
    IF LEN E$<>2 THEN GOTO @ask
    LET Y=CODE E$-CODE "A"+1
    LET X=CODE E$(2)-CODE "0"
    IF Y<1 OR Y>7 OR X<1 OR X>7 THEN GOTO @ask
    LET P=@width*Y+X+1
    IF B$(P)<>@free$ THEN GOTO @ask
    LET B$(P)=@black$
    LET F=F-1
    PRINT AT 2*Y-1,3*X-1;"\::\::";AT 2*Y,3*X-1;"\''\''"
    IF F>0 AND RND*3<2 THEN GOTO @computer
    GOTO @player

@over:
    PRINT AT 10,@panel;"GAME OVER";AT 12,@panel;"NEWLINE";AT 13,@panel;"FOR MORE"
@wait:
    GOSUB @get_key
    IF CODE K$<>@newline THEN GOTO @wait
    GOTO @start

@score:
    LET POINTS=0
    FOR P=@first_cell TO @last_cell
        IF B$(P)=@grey$ THEN GOSUB @score_man
    NEXT P
    PRINT AT 3,@panel;"POINTS ";POINTS;AT 5,@panel;"FREE ";F;" "
    RETURN

@score_man:
    IF B$(P-@width-1 TO P-@width+1)<>"BBB" THEN RETURN
    IF B$(P-1 TO P+1)<>"BGB" THEN RETURN
    IF B$(P+@width-1 TO P+@width+1)="BBB" THEN LET POINTS=POINTS+1
    RETURN

# Waits for a new key. The dice roll meanwhile, so they depend on how long the player takes.
@get_key:
    IF INKEY$<>"" THEN GOTO @get_key
@roll:
    LET R=RND
    LET K$=INKEY$
    IF K$="" THEN GOTO @roll
    RETURN
