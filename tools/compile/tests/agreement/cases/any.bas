# The smallest program
10 PRINT "HI"

# Loops up, down, by fractions, and not at all
10 FOR I=1 TO 3
20 FOR J=3 TO 1 STEP -1
30 PRINT I*J;" ";
40 NEXT J
50 NEXT I
60 FOR X=0 TO 1 STEP .25
70 PRINT X
80 NEXT X
90 FOR K=5 TO 1
100 PRINT "NEVER"
110 NEXT K
120 PRINT I;J;X;K

# A limit that uses the counter's old value, and a counter that is changed
10 LET I=3
20 FOR I=1 TO I+4
30 LET I=I+1
40 PRINT I
50 NEXT I

# One NEXT for two FORs
10 LET N=0
20 FOR I=1 TO 2
30 PRINT "A";I
40 GOTO 100
50 FOR I=10 TO 4 STEP -3
60 PRINT "B";I
100 NEXT I
110 LET N=N+1
120 IF N=1 THEN GOTO 50

# A counter that outgrows the small form
10 FOR I=65530 TO 65540 STEP 3
20 PRINT I
30 NEXT I
40 FOR I=-65530 TO -65533 STEP -2
50 PRINT I
60 NEXT I

# NEXT without FOR
10 LET I=1
20 NEXT I

# NEXT without a variable
10 NEXT I

# A loop that does not run, and has no NEXT
10 FOR I=2 TO 1
20 PRINT I

# A loop that does not run, at the end of the program
10 FOR I=2 TO 1
20 NEXT I

# Subroutines, computed and recursive
10 LET D=0
20 FOR I=1 TO 3
30 GOSUB 100*I
40 NEXT I
50 GOSUB 400
60 RETURN
100 PRINT "ONE"
110 RETURN
190 PRINT "NOT THIS"
210 PRINT "TWO"
300 PRINT "THREE"
310 RETURN
400 LET D=D+1
410 IF D<30 THEN GOSUB 400
420 RETURN

# GO TO beyond the end
10 LET A=20
20 GOTO A*100
30 PRINT "NO"

# GO SUB as the last line
10 GOTO 30
20 RETURN
30 GOSUB 20

# GO TO a negative line
10 LET A=-1
20 GOTO A

# Arrays of one, two and three dimensions
10 DIM A(5)
20 DIM B(3,4)
30 DIM C(2,3,2)
40 FOR I=1 TO 3
50 FOR J=1 TO 4
60 LET B(I,J)=I*10-J*J
70 LET A(J)=A(J)+B(I,J)/2
80 LET C(1+(J>2),I,2)=J
90 NEXT J
100 NEXT I
110 PRINT A(1);" ";B(3,4);" ";C(2,3,2)
120 PRINT B(4,1)

# A subscript that goes negative in a loop
10 DIM A(5)
20 FOR I=3 TO -3 STEP -2
30 LET A(I)=I
40 NEXT I

# A subscript that reaches zero in a loop
10 DIM A(5,5)
20 FOR I=3 TO 0 STEP -1
30 LET A(2,I)=I
40 NEXT I

# Computed DIM, and DIM again
10 FOR N=2 TO 4
20 DIM A(N,N+1)
30 DIM B$(N,N*2)
40 LET A(N,N+1)=N
50 LET B$(N)="ABCDEFG"
60 PRINT A(N,N+1);B$(N);B$(1);"."
70 NEXT N

# An array that does not exist
10 PRINT "A"
20 LET A(1)=2
30 DIM A(1)

# One name with two shapes
10 DIM A(3)
20 LET A(2)=5
30 LET X=A(2)+1
40 DIM A(2,2)
50 LET A(2,1)=X
60 LET A$="ONE"
70 PRINT A$;A(2,1)
80 DIM A$(2,3)
90 LET A$(2)="TWO"
100 PRINT A$(2,2 TO )

# Strings that grow and shrink around an array
10 LET A$=""
20 LET B$="XY"
30 DIM A(20)
40 FOR I=1 TO 20
50 LET A$=A$+CHR$ (CODE "A"+I)
60 LET B$=B$(2 TO )+A$( TO 2-(I=1))
70 LET C$=A$(I TO )+B$(1)+STR$ I
80 LET A(I)=LEN B$
90 IF I=10 THEN LET A$=A$+A$
100 NEXT I
110 PRINT A$;" ";B$;" ";C$;A(20)
120 LET A$=A$(5 TO 6)
130 LET B$=""

# Slices, and assigning to them
10 LET A$="ABCDEFGH"
20 PRINT A$(3);A$(2 TO 4);A$( TO 2);A$(7 TO );A$(5 TO 4);A$(9 TO );A$()
30 LET A$(2 TO 6)=A$(1 TO 5)
40 PRINT A$
50 LET A$(1 TO 5)=A$(3 TO )
60 LET A$(7 TO )="Z"
70 LET A$(2)="QRS"
80 LET A$(3)=""
90 PRINT A$;"."
100 PRINT "WXYZ"(2 TO 3)(2);(A$+"12")(9)
110 PRINT A$(2 TO 9)

# A string that is also an array of one dimension
10 LET A$="LONG STRING"
20 PRINT LEN A$
30 DIM A$(4)
40 LET A$="AB"
50 PRINT A$;LEN A$
60 LET A$=A$+"MORE"
70 PRINT A$;"."

# Comparing strings
10 LET A$="AB"
20 LET B$="ABC"
30 LET C$=""
40 PRINT A$<B$;A$>B$;A$=B$;A$<=A$;B$>=A$;A$<>B$;C$<A$;C$="";A$="A";A$(1)<"B";A$(1)>B$(2)
50 PRINT CHR$ 40=CHR$ 41;CHR$ 40+CHR$ 41;STR$ 1+STR$ 2;(A$ AND 0)+(B$ AND 2)

# AND, OR and NOT give numbers
10 LET A=5
20 LET B=2.5
30 PRINT A AND 1;A AND 0;A OR 0;A OR 3;B AND A;B OR 0;NOT B;NOT 0;0 OR B
40 IF A>1 AND B>9 OR NOT A THEN PRINT "NO"
50 IF A=5 OR Q THEN PRINT "THE ROM LOOKS AT BOTH"

# Integer idioms
10 FOR A=-7 TO 7 STEP 2
20 PRINT INT (A/2);" ";A-3*INT (A/3);" ";INT (A/-2);" ";A-INT (A/4)*4;" ";ABS A;SGN A
30 NEXT A
40 LET S=1
50 FOR I=1 TO 9
60 LET S=S*75+74
70 LET S=S-65537*INT (S/65537)
80 NEXT I
90 PRINT S
100 PRINT INT (I/(I-10))

# Tests for a multiple
10 FOR I=-2 TO 12 STEP 2
20 LET X=I*1.5
30 LET Y=I*9000/1
40 PRINT I/3=INT (I/3);INT (X/2)<>X/2;Y/7=INT (Y/7);INT (9/(X-1.5))=9/(X-1.5);" ";INT (X/4)
50 NEXT I
60 IF X/0=INT (X/0) THEN STOP

# Numbers that are usually small, but not always
10 LET S=1
20 LET T=0
30 FOR I=1 TO 30
40 LET S=S*2-I*(I=9)*60
50 IF S+T>300 THEN LET T=T+S*S/4
60 IF I=20 THEN LET S=3
70 IF I=20 THEN LET T=2
80 NEXT I

# Joining straight into a string
10 LET A$="ABCDEFGHIJKLMNOPQRSTUVWX"
20 LET B$="1"
30 FOR I=1 TO 6
40 LET A$=A$( TO 3)+A$(5 TO )
50 LET A$=B$+A$(2 TO )
60 LET B$=B$+B$(I TO )
70 LET A$=A$(2 TO )+B$(1)
80 LET A$=A$( TO 0)+A$
90 PRINT A$;" ";B$
100 NEXT I

# RND, however it is spelt
10 RAND 77
20 LET N=6
30 FOR I=1 TO 8
40 PRINT INT (RND*6)+1;INT (N*RND+1);INT (RND*3-1);INT (RND*2.5);RND>.5
50 NEXT I
60 PRINT RND

# Constants spelt to save memory, and VAL of anything
10 LET A=VAL "12"+NOT PI+SGN PI+INT PI+PI/PI+CODE "A"+LEN "AB"
20 LET F$="A*2+B(2)+LEN F$"
30 DIM B(2)
40 LET B(2)=.5
50 LET B(1)=VAL F$+VAL "3E4"+VAL "1.5E1"+VAL ".1"
60 LET N$="0123"
70 PRINT B(1);" ";VAL N$;" ";VAL N$(3);" ";VAL (N$+"45");VAL "A+1"
80 LET F$="Z"
90 PRINT VAL F$

# Nonsense in VAL
10 LET A$="1+*"
20 PRINT VAL A$

# Overflow
10 LET A=1
20 LET A=A*1000
30 GOTO 20

# The edge of the small form
10 LET A=-65535
20 PRINT A-1
30 PRINT 65535+1;" ";256*256;" ";-255*257;" ";INT -65535.5;" ";A<65535

# Comparisons subtract in the ROM's order, which can round to nothing
10 LET A=.5
20 LET B=1/2
30 PRINT A=B;B=A;A<B;B<A;A>B;B>A;A<=B;B<=A;A>=B;B>=A;A+0<B;B<A+0
40 FOR I=-65534 TO -65535 STEP -2
50 PRINT I
60 IF I>-9 THEN STOP
70 NEXT I

# A loop that steps down to -65536
10 FOR I=-65533 TO -65535 STEP -1
20 PRINT I*2
30 IF I>-9 AND I<-2 THEN STOP
40 NEXT I

# CLEAR and RUN
10 IF PEEK 32000=7 THEN GOTO 70
20 LET A=1
30 LET A$="X"
40 POKE 32000,7
50 CLEAR
60 RUN
70 PRINT "AGAIN"
80 PRINT A

# POKE checks its value first
10 LET A=70000
20 DIM B(1)
30 POKE 32000,-1
40 PRINT PEEK 32000
50 POKE A,B(2)

# Long names
10 LET TOTAL=1
20 LET TOT AL=TOTAL+1
30 LET T2=TOTAL*2.5
40 PRINT VAL "TOTAL";T2
50 STOP

# INPUT can use the variables
# keys: 7|B*2+C(2)|HELLO|
10 LET B=4
20 DIM C(2)
30 LET A$="OLD"
40 LET A$=A$+"ER"
50 INPUT C(2)
60 GOSUB 100
70 INPUT A$
80 PRINT A;A$;B
90 STOP
100 INPUT A
110 RETURN

# INKEY$ and PAUSE
# keys: QR
10 IF INKEY$="" THEN GOTO 10
20 PRINT "ONE"
30 IF INKEY$<>"" THEN GOTO 30
40 LET K$=INKEY$
50 IF K$<>"R" THEN GOTO 40
60 PAUSE 3

# Starting in the middle
#autostart 30
10 LET A=1
20 STOP
30 PRINT "HERE"
40 PRINT A

# Functions of the ROM's
10 FOR I=1 TO 3
20 PRINT SIN I+COS I;" ";SQR I*EXP I;" ";LN I-ATN I
30 NEXT I
40 PRINT SQR -I

# A remainder whose operands are small, but do not divide as words
10 FOR A=-40000 TO 100 STEP 13001
20 PRINT A-3*INT (A/3);A-3*INT (A/3)=2
30 NEXT A

# Variables that were saved with the program
10 DIM A(3)
20 LET A(2)=1.5
30 LET N=7
40 LET A$="SAVED"
# Its variables are saved with:
10 LET A$=A$+STR$ N
20 PRINT A$;A(2)
30 PRINT A(4)

# A FOR that does not run has still been the last
10 FOR I=1 TO 3
20 PRINT I
30 IF I>2 THEN STOP
40 FOR I=5 TO 4
50 PRINT "IN"
60 STOP
70 NEXT I
80 LET I=0
90 NEXT I

# The same element is an operand on both sides of a remainder
10 DIM A(3)
20 FOR I=3 TO -1 STEP -1
30 LET A(2)=I+7
40 PRINT A(I)-INT (A(I)/(I+1))*(I+1)
50 NEXT I

# -65536 has two forms
10 LET A=-65535
20 LET B=A-1
30 LET C=INT B
40 LET D=ABS B
50 LET E=-B
60 PRINT B<0;B=0;SGN B;NOT B;C;D;E;INT (B/2);B-7*INT (B/7)

# A statement that is left to the ROM fails
10 LET X=2.5
20 DIM A(0)
