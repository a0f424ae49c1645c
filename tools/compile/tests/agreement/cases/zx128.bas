# PLAY, in a subroutine
10 LET a$="T240N1c": GO SUB 30: PRINT "after": PRINT b
30 FOR i=1 TO 2: PLAY a$+STR$ i+"d": NEXT i: RETURN

# An error in PLAY
10 LET a=2: PRINT a: PLAY "O9c"

# The RAM disk
10 DIM a(2): LET a(1)=7: SAVE !"a" DATA a(): LET a(1)=0: LOAD !"a" DATA a(): PRINT a(1)

# A subroutine loads an array of another size
10 DIM a(2): SAVE !"a" DATA a(): DIM a(9): GO SUB 30: PRINT a(5): STOP
30 LOAD !"a" DATA a(): PRINT a(1): RETURN
