# Isolation, for a ZX81 or TS1000 with 1K or more. The game is from SYNC magazine, vol. 2 no. 2.
#
# The screen is the board. z80src/isolation.asm puts the men on it, and scores it.
#
#   F   free cells
#   Y   how many of them the player's entry has used up

#machine zx81
#autostart @start

@numbers$ = "  1234567"

1 REM \{CODE isolation}

# The tape starts in FAST mode, which draws the board sooner.
@start:
10+10 LET F=@CELLS
    PRINT @numbers$
    FOR Y=CODE "A" TO CODE "G"
        PRINT CHR$ Y;" +++++++"
    NEXT Y
    PRINT @numbers$;AT 10,0;"HIT A KEY"
    SLOW
    RAND USR @wait_to_start

@computer:
    POKE @choice,INT (RND*F)
    LET F=F-USR @place_grey

@player:
    IF F<1 THEN GOTO @score
    PRINT AT 10,0;"MOVE?     ";
    LET Y=USR @take_move
    LET F=F-Y
    RAND USR @stir
    IF Y AND F>0 AND RND*3<2 THEN GOTO @computer
    GOTO @player

@score:
    PRINT AT 10,0;"POINTS = ";USR @count_points
