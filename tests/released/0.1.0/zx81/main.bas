# Lines need no numbers. A name after @ is a label, a constant, or a symbol of routines.asm.

#machine zx81
#autostart @start

REM \{CODE routines}

@start:
    LET FLIPS=0
    PRINT "HELLO, WORLD"
    PRINT
    PRINT "PRESS NEWLINE."

@flip:
    INPUT A$
    RAND USR @invert
    LET FLIPS=FLIPS+1
    GOTO @flip
