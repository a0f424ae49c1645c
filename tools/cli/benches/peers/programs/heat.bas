# Heat spreading over a plate: an array of fractions, and a division for each cell.
10 DIM T(10,10)
20 FOR I=1 TO 10
30 LET T(1,I)=100
40 NEXT I
50 FOR P=1 TO 12
60 FOR Y=2 TO 9
70 FOR X=2 TO 9
80 LET T(Y,X)=(T(Y-1,X)+T(Y+1,X)+T(Y,X-1)+T(Y,X+1))/4
90 NEXT X
100 NEXT Y
110 NEXT P
120 FOR Y=2 TO 9
130 FOR X=2 TO 9
140 PRINT TAB 4*X-8;INT (T(Y,X)+.5);
150 NEXT X
160 NEXT Y
