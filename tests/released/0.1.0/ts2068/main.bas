# Lines need no numbers. A name after @ is a label, a constant, or a symbol of routines.asm.

#machine ts2068
#autostart @start

@start:
    CLEAR @(@routines-1): LOAD "routines" CODE
    LET flips=0: CLS
    PRINT "HELLO, WORLD"''"Press a key."

@flip:
    PAUSE 0
    RANDOMIZE USR @invert
    LET flips=flips+1
    GO TO @flip
