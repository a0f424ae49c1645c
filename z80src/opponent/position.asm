; The position, as the computer holds it.
;
; A square is a byte: $40 is A8, $47 is H8 and $B7 is H1. Every other byte of the page `ships` holds
; EDGE, which looks like a friend to both sides, so no move needs a test for leaving the board.

A8              equ $40
PAST_H1         equ $C0
EAST            equ 1
WEST            equ -1
NORTH           equ -16
SOUTH           equ 16
FILE_BITS       equ %00000111
WHITE_BASE      equ A8+3*SOUTH+7*EAST   ; on rank 5. The other is to its south
YELLOW_BASE     equ A8+3*SOUTH

; A ship is its side and its kind. An empty square is 0.
SCOUTSHIP       equ 1
SHUTTLE         equ 2
STARSHIP        equ 3
STRATOCRUISER   equ 4
STARDESTROYER   equ 5
BATTLESHIP      equ 6
KIND_BITS       equ %00000111
YELLOW_SIDE     equ %00001000
WHITE_SIDE      equ %00010000
SIDE_BITS       equ YELLOW_SIDE|WHITE_SIDE
EDGE            equ SIDE_BITS|KIND_BITS

; A strength is 8 for each 100 of shields, and 1 for each bolt.
ONE_SHIELD      equ 8
SHIELD_BITS     equ %00111000
BOLT_BITS       equ %00000111

full_strengths: db 2*9, 3*9, 4*9, 4*9, 7*9, 7*9

side:           db WHITE_SIDE           ; whose turn it is
ship_count:     db 0
ships_out:      db 0                    ; those on files C to F
frailty:        db 0                    ; not 0 if one bolt may be enough to destroy some ship
white_flagship: db 0                    ; the squares of the battleships
yellow_flagship: db 0

; Takes the position from BASIC, through  DEF FN p(p$)=USR @set_position.
; In:      the parameter, as for read_position
; Changes: AF, BC, DE, HL, IX
set_position:
        ld ix,(DEFADD)
        ld l,(ix+4)
        ld h,(ix+5)
        ; and on into read_position

; Takes the position from a text.
; In:      HL = 64 chess letters, 64 digits of shields, 64 of bolts, and 1 on white's turn or else 0
; Changes: AF, BC, DE, HL, IX
read_position:
.LETTER equ -64
.SHIELDS equ 0
.BOLTS  equ 64
        ld de,-.LETTER
        add hl,de
        push hl
        pop ix
        ld hl,ships
        ld a,EDGE
        call fill_page
        xor a
        ld (ship_count),a
        ld (ships_out),a
        ld (frailty),a

        ld de,ships+A8
.next:  ld a,(ix+.LETTER)
        call ship_of_letter
        ld (de),a
        or a
        call nz,.occupied
        inc ix
        call next_square
        jr c,.next

        ld a,(ix+.BOLTS)
        add a,a
        add a,a
        add a,a
        add a,YELLOW_SIDE
        ld (side),a
        ret

.occupied:
        ld hl,ship_count
        inc (hl)
        ld c,a
        ld a,e
        add a,2
        and %100
        jr z,.counted
        ld hl,ships_out
        inc (hl)
.counted:
        ld a,c
        ld hl,white_flagship
        cp WHITE_SIDE|BATTLESHIP
        jr z,.flagship
        inc hl
        cp YELLOW_SIDE|BATTLESHIP
        jr nz,.strength
.flagship:
        ld (hl),e
.strength:
        ld a,(ix+.SHIELDS)
        sub "0"
        cp 1
        jr nz,.sound
        ld (frailty),a
.sound: add a,a
        add a,a
        add a,a
        add a,(ix+.BOLTS)
        sub "0"
        ld h,high strengths
        ld l,e
        ld (hl),a
        ret

; In:      A = a chess letter, white's in capitals, or "."
; Out:     A = the ship, or 0
; Changes: F, BC, HL
ship_of_letter:
        sub "."
        ret z
        add a,"."
        ld hl,.letters
        ld bc,12
        cpir
        ld a,c
        add a,YELLOW_SIDE|SCOUTSHIP
        cp (YELLOW_SIDE|BATTLESHIP)+1
        ret c
        add a,WHITE_SIDE-YELLOW_SIDE-6
        ret
.letters: db "KQRBNPkqrbnp"

; Goes on to the next square, as a page is read.
; In:      E = a square
; Out:     E = the next; carry unless that is past the last
; Changes: A
next_square:
        ld a,e
        or %00001000
        inc a
        and %11110111
        ld e,a
        cp PAST_H1
        ret

; In:      HL = the start of a page, A = what to fill it with
; Changes: F
fill_page:
        ld (hl),a
        inc l
        jr nz,fill_page
        ret

; Gives the turn to the other side.
; Changes: AF
change_sides:
        ld a,(side)
        xor SIDE_BITS
        ld (side),a
        ret

; In:      A = a ship
; Out:     A = the strength that it has when new
; Changes: F
full_strength:
        push hl
        and KIND_BITS
        add a,low (full_strengths-1)
        ld l,a
        adc a,high (full_strengths-1)
        sub l
        ld h,a
        ld a,(hl)
        pop hl
        ret

; In:      A = a square
; Out:     B = its file's letter, C = its rank's digit
; Changes: AF
name_square:
        ld c,a
        and FILE_BITS
        add a,"A"
        ld b,a
        ld a,c
        .4 rrca
        and 15
        neg
        add a,"8"+A8/SOUTH
        ld c,a
        ret
