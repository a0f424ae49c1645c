# Isolation, for a ZX80 with 1K or more. The game is from SYNC magazine, vol. 2 no. 2.
#
# The screen is the board. Its lines are ten bytes long, with column numbers above and below, so the
# cell in row Y and column X is 10*Y+X+2 bytes into the display file and has eight neighbours there.
#
#   F     free cells
#   A$    the entry
#   X, Y  its column and row, from 1
#   P     the address of that cell

#machine zx80

@D_FILE = 16396
@line = 10
@numbers$ = "  1234567"

# Character codes. CODE("") is that of the closing quote.
@nothing = 1
@grey_man = 9
@free_cell = 19
@zero = 28
@a = 38
@black_man = 128

10+10 REM ISOLATION, SYNC 2/2
    RANDOMISE
    LET F=49
    LET P=0     // a new variable moves the display file, so this one is made before it is needed
    PRINT @numbers$
    FOR Y=@a TO @(@a+6)
        PRINT CHR$(Y);" +++++++"
    NEXT Y
    PRINT @numbers$

@computer:
    LET X=RND(7)
    LET Y=RND(7)
    GO SUB @locate
    IF NOT PEEK(P)=@free_cell THEN GO TO @computer
    POKE P,@grey_man
    LET F=F-1

@player:
    IF F=0 THEN GO TO @score
    INPUT A$
    IF A$="0" THEN GO TO @score
    LET Y=CODE(A$)-@(@a-1)
    LET X=CODE(TL$(A$))-@zero
    IF X<1 OR X>7 OR Y<1 OR Y>7 THEN GO TO @player
    IF NOT CODE(TL$(TL$(A$)))=@nothing THEN GO TO @player
    GO SUB @locate
    IF NOT PEEK(P)=@free_cell THEN GO TO @player
    POKE P,@black_man
    LET F=F-1
    IF F>0 AND RND(3)<3 THEN GO TO @computer
    GO TO @player

# Sets P from X and Y.
@locate:
    LET P=PEEK(@D_FILE)+256*PEEK(@(@D_FILE+1))+@line*Y+X+2
    RETURN

# So that the display file stays put, scoring reuses the variables: F is the points, Y the address of
# a cell, and X the distance to two of its neighbours, one before it and one after.
#
# Only a grey man and a free cell are @gap away from the code that lies midway between theirs.
@midway = (@grey_man+@free_cell)/2
@gap = @free_cell-@midway

@score_man:
    LET X=1
@neighbours:
    IF ABS(PEEK(Y-X)-@midway)=@gap OR ABS(PEEK(Y+X)-@midway)=@gap THEN RETURN
    LET X=X+1
    IF X=2 THEN LET X=@(@line-1)
    IF X<@(@line+2) THEN GO TO @neighbours
    LET F=F+1
    RETURN

@score:
    LET F=0
    LET X=1
    LET Y=1
    GO SUB @locate
    FOR Y=P TO P+@(6*@line+6)
        IF PEEK(Y)=@grey_man THEN GO SUB @score_man
    NEXT Y
    PRINT
    PRINT "POINTS = ";F
