#autostart 5
5 CLEAR 59999: LOAD "" CODE
10 LET score=0: LET n$="ANN": DIM b(2,3)
20 FOR i=1 TO 3
@turn:
30 GO SUB 100: LET score=score+i
40 NEXT i
50 STOP
100 LET b(2,i)=USR @bump
110 LET n$=n$+"!": RETURN
