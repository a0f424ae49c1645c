# CLEAR moves the stack, and forgets GO SUBs. 128 BASIC keeps two bytes of the last by mistake
10 GO SUB 30
20 STOP
30 LET a=1: CLEAR 50000: LET b=2: GO SUB 50: RETURN
50 POKE 50001,b: PRINT PEEK 50001;PEEK 23730: RETURN
