; Places in the ROMs that only compiled programs need.

        if ZX81
ROM_NEXT_RECORD equ $09F2               ; HL = a variable; gives DE = the next, and BC = its size
ROM_TEST_ROOM   equ $0EC5               ; report 4 unless BC bytes are free
ROM_RUN_LINE    equ $0CC1
ROM_CLEAR       equ $149A
WORKSPACE       equ E_LINE              ; points to where the workspace starts
END_OF_LINE     equ NEWLINE
BLANK           equ 0
CALCULATE_VAL   equ $1A
CALCULATE_USR   equ $29
CALCULATE_END   equ $34
        else
        if TS2068
ROM_NEXT_RECORD equ $1720               ; HL = a variable; gives DE = the next, and BC = its size
ROM_TEST_ROOM   equ $1FBB               ; report 4 unless BC bytes are free
ROM_STATEMENT   equ $1A5E               ; runs the statement at CH_ADD, given A = its token, B = 0
ROM_CHAN_FLAG   equ $1248               ; makes the channel at HL the current one
ROM_CLEAR       equ $1F39               ; BC = RAMTOP, or 0
        else
ROM_NEXT_RECORD equ $19B8               ; HL = a variable; gives DE = the next, and BC = its size
ROM_TEST_ROOM   equ $1F05               ; report 4 unless BC bytes are free
ROM_STATEMENT   equ $1B41               ; runs the statement at CH_ADD, given A = its token, B = 0
ROM_CHAN_FLAG   equ $1615               ; makes the channel at HL the current one
ROM_CLEAR       equ $1EAF               ; BC = RAMTOP, or 0
SWAP_ROMS       equ $5B00               ; in 128 BASIC: returns with the other ROM in view
        endif
WORKSPACE       equ WORKSP              ; points to where the workspace starts
END_OF_LINE     equ 13
BLANK           equ ' '
CALCULATE_VAL_TEXT equ $18
CALCULATE_GRAPHIC equ $19
CALCULATE_VAL   equ $1D
CALCULATE_USR   equ $2D
CALCULATE_END   equ $38
        endif
