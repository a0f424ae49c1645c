; How the computer plays: its levels, and what it thinks a ship is worth. A new scoutship is about 100.

        struct LEVEL
tenths  dw 0                            ; of a second: it plays the best that it has found by then
turns   db 0                            ; how far it looks ahead, before following captures to the end
whim    db 0                            ; the most that chance adds to a square: 0, 1, 3, 7 and so on
slips   db 0                            ; how many times in 256 it forgets that the enemy can reply
        ends

; With 0 turns it sees its own command and one capture in reply.
;                     tenths turns whim slips
level_table:
        LEVEL              3,    0,  63,   56
        LEVEL             70,    2,   7,    0
        LEVEL            285,    8,   3,    0

MOST_TURNS      equ 8
MOST_CAPTURES   equ 10                  ; in a row, after those turns
OPENING_SHIPS   equ 4                   ; until so many have left their two home files, or one is lost,
OPENING_WHIM    equ 31                  ; every level has at least this whim
ENDGAME_SHIPS   equ 14                  ; with no more than these on the board, battleships come out
PROMOTION_HASTE equ 24                  ; what a promotion loses for each turn that it is put off

        struct WEIGHTS
hull    dw 0                            ; for being there at all
shield  db 0                            ; for each 100 of shields
bolt    db 0                            ; for each bolt
file    ds 8                            ; from its own home file to the enemy's
rank    ds 8                            ; from 8 to 1
range   ds 8                            ; from 0 to 7 squares from the enemy's battleship
        ends

; A ship is worth the sum of all six. Its file, rank and range together count for at most 255.
; A ship in hyperspace is worth half, since it may come back anywhere.
weights:
.scoutship:
        dw 60
        db 20, 4
        db   0,  0,  5, 14, 26, 50, 90,  0      ; file
        db   0,  1,  4, 10, 10,  4,  1,  0      ; rank
        db   0,  6,  3,  0,  0,  0,  0,  0      ; range
.shuttle:
        dw 220
        db 24, 4
        db   0, 12, 22, 26, 28, 26, 18,  6
        db   0, 10, 18, 22, 22, 18, 10,  0
        db   0, 14, 14, 10,  6,  3,  0,  0
.starship:
        dw 220
        db 22, 4
        db   0, 14, 18, 20, 20, 18, 14,  8
        db   0,  8, 10, 12, 12, 10,  8,  0
        db   0,  8,  8,  6,  4,  2,  0,  0
.stratocruiser:
        dw 390
        db 28, 4
        db   4,  2,  2,  4,  6,  8, 18, 12
        db   0,  1,  5,  8,  8,  5,  1,  0
        db   0, 16, 16, 12,  8,  4,  2,  0
.stardestroyer:
        dw 720
        db 28, 4
        db   6,  8,  8,  8,  8,  8,  8,  6
        db   0,  3,  5,  6,  6,  5,  3,  0
        db   0, 22, 22, 15,  9,  4,  2,  0
.battleship:                            ; its hull is beyond price, and the search knows that
        dw 0
        db 60, 4
        db  70, 45, 20,  5,  0,  0,  0,  0
        db   8, 12,  8,  4,  4,  8, 12,  8
        db   0,  0,  0,  0,  0,  0,  0,  0
.battleship_in_endgame:
        dw 0
        db 60, 4
        db   0, 14, 24, 30, 30, 24, 14,  0
        db   0, 14, 24, 30, 30, 24, 14,  0
        db   0, 30, 30, 22, 15,  9,  4,  0

        assert $-weights == 7*WEIGHTS, "each ship has a hull, a shield, a bolt and three rows of eight"
