# Welcome! This program is running on the machine now.
#
# - Change the greeting below, and it runs again.
# - Change a colour in ribbon.asm, and it is patched in.
# - Turn on "Compile BASIC" to draw the flower faster.
# - Click a line's number to stop there.

#machine zx48
#autostart @start

@petals = 7

@start:
    BORDER 0: PAPER 0: INK 7: BRIGHT 1
    CLEAR @(@ribbon-1): LOAD "ribbon" CODE : CLS
    PRINT AT 2,10;"HELLO, WORLD"
    PRINT AT 21,3; INK 5;"Press keys to play a tune."
    INK 6

@flower:
    PLOT 184,76
    FOR a=0 TO PI+.01 STEP PI/112
        GO SUB @tick
        LET r=56*COS (@petals*a)
        LET x=INT (128.5+r*COS a): LET y=INT (76.5+r*SIN a)
        DRAW x-PEEK 23677,y-PEEK 23678
    NEXT a

@idle:
    PAUSE 4: GO SUB @tick
    GO TO @idle

# Moves the ribbons on, and plays a note for any key.
@tick:
    RANDOMIZE USR @ribbon
    LET k=CODE INKEY$
    IF k THEN BEEP .08,k-24*INT (k/24)
    RETURN
