#machine zx48
#numbers zx48
10 REM \{INK 2}odd\{INK 0} \a█ £
20 LOAD "" SCREEN$: LOAD "" CODE
30 PRINT AT 5,5;"SUM ";USR 40000+a+.5
