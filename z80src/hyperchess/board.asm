; Draws the board. Squares are numbered as a page is read: 1 is A8, 8 is H8 and 64 is H1.
; Ships are chess letters, white's in capitals. Any other character is an empty square.

SQUARES         equ 64
BOARD_ROW       equ 2                   ; the top left cell of A8
BOARD_COLUMN    equ 2

BLUE            equ 1
RED             equ 2
CYAN            equ 5
YELLOW          equ 6
WHITE           equ 7
AS_PAPER        equ 8

; BASIC POKEs these to say where a routine is to work, and with what.
square:         db 1
ship:           db "."

        macro ship_entry letter, ink, drawing
        db letter, ink
        dw drawing
        endm

ship_table:
        ship_entry "P", WHITE, white_scoutship
        ship_entry "N", WHITE, shuttle
        ship_entry "B", WHITE, white_starship
        ship_entry "R", WHITE, stratocruiser
        ship_entry "Q", WHITE, white_stardestroyer
        ship_entry "K", WHITE, white_battleship
        ship_entry "p", YELLOW, yellow_scoutship
        ship_entry "n", YELLOW, shuttle
        ship_entry "b", YELLOW, yellow_starship
        ship_entry "r", YELLOW, stratocruiser
        ship_entry "q", YELLOW, yellow_stardestroyer
        ship_entry "k", YELLOW, yellow_battleship
        db 0

; Draws every square. BASIC calls it through  DEF FN d(b$)=USR @draw_board,  which is how a routine
; can be handed a string: DEFADD points at the parameter, whose address is four bytes on.
; In:      the parameter, a character for each square
; Changes: AF, BC, DE, HL, square, ship
draw_board:
        ld hl,(DEFADD)
        ld de,4
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl

        ld b,1
.next:  ld a,b
        ld (square),a
        ld a,(hl)
        ld (ship),a
        push bc
        push hl
        call draw_square
        pop hl
        pop bc
        inc hl
        inc b
        ld a,SQUARES
        cp b
        jr nc,.next
        ret

; Draws one square.
; In:      square, ship
; Changes: AF, BC, DE, HL
draw_square:
        call find_picture
        ; and on into draw_picture

; Draws a picture on a square, over that square's own colour.
; In:      square; HL = the picture, C = its ink
; Changes: AF, BC, DE, HL
draw_picture:
        ld a,(square)
        dec a
        ld b,a
        and 7
        add a,a
        add a,BOARD_COLUMN
        ld e,a
        ld a,b
        rrca
        rrca
        and 7*2
        add a,BOARD_ROW
        ld d,a

        xor e                           ; bit 1 is clear on a red square
        and 2
        jr nz,.black
        ld a,RED*AS_PAPER
        or c
        ld c,a
.black: call .half
        inc d
        dec e
.half:  call draw_cell
        inc e
        ; and on into draw_cell

; Draws one character cell.
; In:      D = row, E = column, HL = eight bytes of pixels, C = attribute
; Out:     HL = the byte after them
; Changes: AF, B
draw_cell:
        push de
        ld a,d
        rrca
        rrca
        rrca
        push af                         ; the row's third in bits 0 and 1, the rest in 5 to 7
        and %11100000
        or e
        ld e,a
        ld a,d
        and %00011000
        or SCREEN_PIXELS/256
        ld d,a
        ld b,8
.line:  ld a,(hl)
        ld (de),a
        inc hl
        inc d
        djnz .line

        pop af
        and %00000011
        or SCREEN_ATTRS/256
        ld d,a
        ld a,c
        ld (de),a
        pop de
        ret

; Finds what a square looks like.
; In:      square, ship
; Out:     HL = the picture, C = its ink
; Changes: AF, B, DE
find_picture:
        ld a,(ship)
        ld b,a
        ld hl,ship_table
.next:  ld a,(hl)
        or a
        jr z,.empty
        inc hl
        ld c,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        cp b
        jr nz,.next
        ex de,hl
        ret

.empty: ld a,(square)
        ld hl,.bases
        ld bc,4
        cpir
        ld c,CYAN
        ld hl,starbase
        ret z
        ld hl,empty_space
        ret

.bases: db 25, 32, 33, 40               ; A5, H5, A4, H4
