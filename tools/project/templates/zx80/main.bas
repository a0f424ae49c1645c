# Lines need no numbers. A name after @ is a label, a constant, or a symbol of routines.asm.

#machine MACHINE

REM \{CODE routines}

    LET FLIPS=0
    PRINT "HELLO, WORLD"
    PRINT
    PRINT "PRESS NEWLINE."

@flip:
    INPUT A$
    RANDOMISE USR(@invert)
    LET FLIPS=FLIPS+1
    GO TO @flip
