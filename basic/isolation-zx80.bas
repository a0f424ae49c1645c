# Isolation, for a ZX80 with 1K or more. The game is from SYNC magazine, vol. 2 no. 2.
#
# The screen is the board. z80src/isolation-zx80.asm puts the men on it, and scores it.
#
#   F   free cells
#   Y   how many of them the player's entry has used up

#machine zx80

@numbers$ = "  1234567"
@a = 38     // the code of A

1 REM \{CODE isolation-zx80}

10+10 REM ISOLATION, SYNC 2/2
    RANDOMISE
    LET F=@CELLS
    PRINT @numbers$
    FOR Y=@a TO @(@a+6)
        PRINT CHR$(Y);" +++++++"
    NEXT Y
    PRINT @numbers$

@computer:
    POKE @choice,RND(F)-1
    LET F=F-USR(@usr_place_grey)

@player:
    IF F<1 THEN GO TO @score
    LET Y=USR(@usr_take_move)
    LET F=F-Y
    IF Y>0 AND F>0 AND RND(3)<3 THEN GO TO @computer
    GO TO @player

@score:
    LET F=USR(@usr_count_points)
    PRINT
    PRINT "POINTS = ";F
