; Shows the cursor, the legal squares and the lists, by changing the colour of the paper.

INK_BITS        equ %00000111
BLACK_PAPER     equ 0*8
RED_PAPER       equ 2*8
BRIGHT          equ %01000000
CURSOR_PAPER    equ 4*8                 ; green
MARK_PAPER      equ 1*8                 ; blue, and bright on a red square
COMMAND_PAPER   equ 1*8|BRIGHT
OPTION_COLOURS  equ 1*8|WHITE_INK
CHOICE_COLOURS  equ CURSOR_PAPER

FIRST_CELL      equ 2                   ; the row and the column of A8
PANEL_COLUMN    equ 21
PANEL_WIDTH     equ 10
OPTIONS_ROW     equ 21
OPTIONS_END     equ 31

command_rows:   db 2, 4, 6, 8, 10, 12, 13, 14

is_painted:     db 0

; In:      the position, and the state of the cursor
; Changes: AF, BC, DE, HL
paint:  ld a,1
        ld (is_painted),a
        ld a,(wanted)
        cp A_LEVEL
        jr z,paint_options
        cp YES_OR_NO
        jr z,paint_options

        call mark_legal_squares
        ld a,(cursor)
        ld c,a
        call paint_board
        ld a,(is_choosing)
        dec a
        jr nz,paint_commands            ; no place is 255
        ld a,(choice)
        jr paint_commands

; Puts the board and the commands back as BASIC drew them.
; Changes: AF, BC, DE, HL
unpaint:
        xor a
        ld (is_painted),a
        ld c,a
        ld hl,flags
        call fill_page
        call paint_board
        ld a,255
        ; and on into paint_commands

; In:      A = the place of the command to light up
; Changes: AF, BC, DE, HL
paint_commands:
        ld hl,command_rows
        ld b,sizeof command_rows
.next:  push af
        push bc
        push hl
        ld c,BLACK_PAPER
        or a
        jr nz,.row
        ld c,COMMAND_PAPER
.row:   ld d,(hl)
        ld e,PANEL_COLUMN
        ld b,PANEL_WIDTH
        call paint_cells
        pop hl
        pop bc
        pop af
        inc hl
        dec a
        djnz .next
        ret

; Prints the keys to choose from, at the bottom right of the message window.
; Changes: AF, BC, DE, HL
paint_options:
        call find_list
        ld b,(hl)
        ld a,OPTIONS_END
        .3 sub b
        ld e,a
        ld d,OPTIONS_ROW
        ld a,(choice)
        ld c,a
        inc c
.next:  ld a,OPTION_COLOURS
        dec c
        jr nz,.print
        ld a,CHOICE_COLOURS
.print: ld (pen),a
        ld a," "
        call print_character
        inc hl
        ld a,(hl)
        call print_character
        ld a," "
        call print_character
        djnz .next
        ret

; In:      flags = the squares to mark, C = the cursor's square or 0
; Changes: AF, B, DE, HL
paint_board:
        ld e,A8
.next:  push bc
        push de
        call .paper
        ld c,a
        ld a,e
        sub A8
        .3 rrca
        and 7*2
        add a,FIRST_CELL
        ld d,a
        ld a,e
        and FILE_BITS
        add a,a
        add a,FIRST_CELL
        ld e,a
        ld b,2
        call paint_cells
        inc d
        ld b,2
        call paint_cells
        pop de
        pop bc
        call next_square
        jr c,.next
        ret

.paper: ld a,e
        cp c
        ld a,CURSOR_PAPER
        ret z
        ld hl,RED_PAPER*256+(MARK_PAPER|BRIGHT)
        ld a,e
        .4 rrca
        xor e
        rrca
        jr nc,.marked
        ld hl,BLACK_PAPER*256+MARK_PAPER
.marked:
        ld d,high flags
        ld a,(de)
        or a
        ld a,h
        ret z
        ld a,l
        ret

; In:      D = row, E = column, B = how many cells, C = their paper
; Changes: AF, B, HL
paint_cells:
        call find_attribute
.cell:  ld a,(hl)
        and INK_BITS
        or c
        ld (hl),a
        inc l
        djnz .cell
        ret

; Flags where the acting ship can move or fire, if that is what is wanted. The computer's own list of
; commands says where.
; Changes: AF, BC, DE, HL
mark_legal_squares:
        ld hl,flags
        xor a
        call fill_page
        ld a,(wanted)
        cp A_DESTINATION
        ret c
        ld a,EVERYTHING
        ld de,lists
        call generate

        ld hl,lists
.next:  ld a,(hl)
        cp END_OF_LIST
        ret z
        inc l
        ld c,(hl)
        inc l
        ld b,(hl)
        inc l
        ld e,(hl)
        inc hl
        ld a,(acting)
        cp b
        jr nz,.next
        cp e
        jr z,.next
        ld a,c
        cp FIRE
        ld a,A_DESTINATION
        jr c,.suits
        jr nz,.next
        ld a,A_TARGET
.suits: ld c,a
        ld a,(wanted)
        cp c
        jr nz,.next
        ld d,high flags
        ld (de),a
        jr .next
