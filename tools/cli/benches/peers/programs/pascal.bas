# Pascal's triangle, with a dot for each multiple of three: a 2-D array of large sums, and printing.
10 DIM P(22,23)
20 LET P(1,2)=1
30 FOR R=2 TO 22
40 FOR C=2 TO R+1
50 LET P(R,C)=P(R-1,C-1)+P(R-1,C)
60 NEXT C
70 NEXT R
80 FOR R=1 TO 21
90 FOR C=2 TO R+1
100 PRINT ".12"(1+P(R,C)-3*INT (P(R,C)/3));
110 NEXT C
120 PRINT TAB 24;P(R,INT (R/2)+2)
130 NEXT R
