# Savings at several rates, month by month and in whole pence: products, division and a table.
10 DIM B(20,3)
20 FOR R=1 TO 3
30 LET P=100000
40 FOR Y=1 TO 20
50 FOR M=1 TO 12
60 LET P=P+2500+INT (P*(2*R+1)/1200)
70 NEXT M
80 LET B(Y,R)=P
90 NEXT Y
100 NEXT R
110 FOR Y=1 TO 20
120 PRINT Y;
130 FOR R=1 TO 3
140 PRINT TAB 9*R-5;B(Y,R)/100;
150 NEXT R
160 PRINT
170 NEXT Y
