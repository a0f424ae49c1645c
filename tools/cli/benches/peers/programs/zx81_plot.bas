# A ZX81 has no DRAW, OVER or POINT, so this plots a fan and a grid in place of the others' program.
10 FOR X=0 TO 63 STEP 3
20 FOR Y=0 TO 43
30 PLOT X+INT (Y*(63-X-X)/43),Y
40 NEXT Y
50 NEXT X
60 FOR Y=0 TO 43 STEP 2
70 FOR X=0 TO 63
80 UNPLOT X,Y
90 NEXT X
100 NEXT Y
