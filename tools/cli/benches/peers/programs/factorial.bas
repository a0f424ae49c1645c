# Every digit of a factorial, four to an element: products beyond 16 bits, and their carries.
10 DIM D(45)
20 LET D(1)=1
30 LET L=1
40 FOR N=2 TO 80
50 LET C=0
60 FOR I=1 TO L
70 LET P=D(I)*N+C
80 LET C=INT (P/10000)
90 LET D(I)=P-C*10000
100 NEXT I
110 IF C>0 THEN LET L=L+1
120 IF C>0 THEN LET D(L)=C
130 NEXT N
140 PRINT D(L);
150 FOR I=L-1 TO 1 STEP -1
160 PRINT (STR$ (10000+D(I)))(2 TO );
170 NEXT I
