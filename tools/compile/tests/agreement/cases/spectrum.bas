# Reports count statements
10 LET a=1: IF a THEN PRINT "x":: PRINT b

# The end after a false IF
10 LET a=0: IF a THEN PRINT "x": PRINT "y"

# The end after a GO SUB, and after a trailing colon
10 GO TO 30
20 RETURN
30 PRINT 1: GO SUB 20: PRINT 2:

# A loop that does not run finds a NEXT after THEN
10 FOR i=2 TO 1: PRINT "no": IF 0 THEN NEXT i: PRINT "yes"

# DATA of every kind
10 LET k=3: DIM a(4): DIM s$(2,3)
20 READ a,b,c,d$,a(2),e,s$(2),f$
30 PRINT a;b;c;d$;a(2);e;s$(2);f$
40 RESTORE 60+k: READ g: RESTORE : READ h: PRINT g;h
50 DATA 1,300,-2.5,"text",k*2
60 DATA -7,"longer",d$+CHR$ 65
70 DATA 99
80 RESTORE 70: READ g,h

# DATA of the wrong kind
10 READ a: DATA "x"

# READ into a name with two shapes
10 DIM a(2): READ a(1): DIM a(2,2): LET k=4: RESTORE 30: READ a(2,2),b: PRINT a(2,2);b
20 DATA 5
30 DATA k,k+1

# Functions
10 DEF FN a(x,y)=x*10+y+z: DEF FN s$(a$,n)=a$(n TO )+CHR$ (64+n): DEF FN r()=INT (RND*9)
20 LET z=0: LET x=100: LET a$="global"
30 FOR i=1 TO 3: PRINT FN a(i,FN a(i,.5));" ";FN s$(FN s$(STR$ (i*111),1),2);FN r(): NEXT i
40 PRINT x;a$;VAL "FN a(1,2)";VAL (a$( TO 0)+"FN a(x,1)")
50 PRINT FN q(1)

# A function that calls itself through VAL
10 DEF FN f(n)=VAL (("n*\{FN}f(n-1)" AND n>1)+("1" AND n<=1))
20 LET k=5: PRINT FN f(k)
30 PRINT FN f("a")

# A function's arguments are where machine code looks for them
10 DEF FN u(a)=USR 50000
20 FOR i=0 TO 10: READ b: POKE 50000+i,b: NEXT i
30 DATA 42,11,92,1,4,0,9,78,35,70,201
40 PRINT FN u(1234)

# A REM is kept for what only the ROM reaches it by
1 REM \{1}\{42}\{0}\{201}
10 DEF FN f(a$)=USR (5+PEEK 23635+256*PEEK 23636)
20 LET a$="\{PEEK}(6+\{PEEK}23635+256*\{PEEK}23636)": PRINT FN f("x");VAL a$

# Machine code changes a variable that the statement has already read
10 LET a=1: LET b$="x"
20 FOR i=0 TO 10: READ b: POKE 50000+i,b: NEXT i
30 DATA 42,75,92,35,35,35,52,1,0,0,201
40 PRINT a+USR 50000;" ";a: IF a+USR 50000+a=5 THEN PRINT a;b$

# Machine code that looks at the first variable
10 LET a=513
20 FOR i=0 TO 9: READ b: POKE 50000+i,b: NEXT i
30 DATA 42,75,92,35,35,35,52,78,6,0
40 POKE 50010,201: PRINT USR 50000;" ";a

# Machine code in a REM, found by PROG and by NXTLIN
10 REM \{1}\{7}\{0}\{201}
20 PRINT USR (PEEK 23635+256*PEEK 23636+5)
30 LET a=PEEK 23637+256*PEEK 23638+5
40 REM \{1}\{9}\{0}\{201}
50 POKE a+1,11: PRINT USR a

# STR$ and SCREEN$ leave strays on a 48K's stack
10 LET x=.5: LET n=12
20 PRINT "A"+STR$ x;" ";"B"+STR$ n;" ";STR$ x+"C";" ";2+LEN STR$ x
30 PRINT "D"+SCREEN$ (0,0);SCREEN$ (0,0)="A"
40 PRINT AT 5,10-LEN STR$ x;"here"
50 FOR i=1 TO LEN STR$ (x*9): PRINT i;: NEXT i

# STR$ drops a PRINT's colours
10 LET n=5: PRINT INK 2;"a";STR$ n;"b"; PAPER 3;n

# Graphics
10 BORDER 1: PAPER 6: INK 2: CLS
20 FOR i=0 TO 20 STEP 5: PLOT INK i/5;i,i*2: DRAW OVER 1;50,i-3: NEXT i
30 CIRCLE 100,100,i: DRAW 20,20,PI/2
40 POKE USR "a"+1,255: PRINT "\a";POINT (0,0);ATTR (21,0);#1;"low"
50 PLOT 10,200

# VAL$, BEEP, OUT and IN
10 LET a$="x": LET b$="a$+a$": PRINT VAL$ b$: BEEP .01,LEN b$: OUT 254,2: PRINT IN 65278>0
20 BEEP 1,200

# CLEAR restores only on a TS2068
10 READ a: CLEAR : READ b: PRINT b: DATA 1,2

# PEEK finds the line and the statement
10 PRINT PEEK 23621: PRINT PEEK 23623
20 FOR i=23621 TO 23623: PRINT PEEK i;: NEXT i

# INPUT with prompts, and LINE
# keys: 3|ab|5|
10 LET n=2: INPUT "Give ";(n);":";a; LINE b$: PRINT a;b$
20 FOR i=1 TO 2: IF i=1 THEN INPUT i
30 NEXT i: PRINT i

# SAVE of data
# keys: x
10 DIM a(3): LET a(2)=5: LET n$="na"+"me": SAVE n$ DATA a(): PRINT a(2)

# A call in an argument overwrites the arguments before it
10 DEF FN a(x,y)=x*10+y: DEF FN b(s$,n)=LEN s$+n: LET f$="\{FN}a(7,8)"
20 PRINT FN a(1,FN a(2,3));" ";FN b("a",FN b("four",0));" ";FN a(1,VAL f$)

# A long chain of functions
10 DEF FN a(x)=x+1: DEF FN b(x)=FN a(x)*2: DEF FN c(x)=FN b(x)+3: DEF FN d(x)=FN c(x)*4
20 DEF FN e(x)=FN d(x)+5: DEF FN f(x)=FN e(x)*6: PRINT FN f(1);" ";FN b(1)
