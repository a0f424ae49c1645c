; The board, for both machines. Each supplies get_key, and its own character set.
;
; To fit in 1K, the only board is the one on the screen. It starts in the top left corner, with a
; line of column numbers above and below, so every cell has eight neighbours in the display file.
;
; A ZX80's REM would end at a byte that is NEWLINE, so that is only ever written as NEWLINE+1.

SIDE            equ 7
CELLS           equ SIDE*SIDE
FREE_CELL       equ "+"
GREY_MAN        equ "▒"
BLACK_MAN       equ "█"
FIRST_KEYWORD   equ $40
ENTRY_WIDTH     equ 4

; Takes the player's entry, and plays it if it names a free cell. INPUT would not do: in 1K a long
; entry runs out of memory. The entry is shown as it is typed.
; In:      HL = the end of ENTRY_WIDTH spaces on the screen
; Out:     BC = the free cells that it uses up: 1, none for a bad entry, or all of them for 0
; Changes: AF, DE, HL
take_entry:
        ld de,-ENTRY_WIDTH
        add hl,de
.key:   push hl
        push de
        call get_key
        pop de
        pop hl
        ld bc,0
        inc a
        cp NEWLINE+1
        jr z,.entered
        dec a
        cp FIRST_KEYWORD                ; RUBOUT is among them, and starts the entry again
        ret nc
        inc e
        dec e
        jr z,.key
        ld (hl),a
        inc hl
        inc e
        jr .key

.entered:
        dec hl
        ld a,(hl)
        sub "0"
        ld d,a                          ; the column
        ld a,e
        add a,ENTRY_WIDTH-1
        or d
        jr z,.give_up
        ld a,e
        cp 2-ENTRY_WIDTH
        ret nz
        ld a,d
        cp SIDE+1                       ; column 0 is the space after a row's letter, and not free
        ret nc
        dec hl
        ld a,(hl)
        sub "A"
        cp SIDE
        ret nc

        ld a,(hl)
        ld hl,(D_FILE)
.row:   cp (hl)                         ; a row starts with its letter
        inc hl
        jr nz,.row
        ld e,d
        ld d,b
        add hl,de
        ld a,(hl)
        cp FREE_CELL
        ret nz
        ld (hl),BLACK_MAN
        inc c
        ret

.give_up:
        ld c,CELLS
        ret

; Puts a grey man on a free cell.
; In:      choice = how many free cells to pass over
; Out:     BC = 1, the cells that it took
; Changes: AF, HL
place_grey:
        ld b,0
choice  equ $-1
        inc b
        ld hl,(D_FILE)
        ld a,FREE_CELL
.seek:  inc hl
        cp (hl)
        jr nz,.seek
        djnz .seek
        ld (hl),GREY_MAN
        ld c,1
        ret

; Counts the grey men that have no grey man and no free cell beside them.
; Out:     BC = the points
; Changes: AF, DE, HL
count_points:
        ld hl,(D_FILE)
        push hl
        ld de,0
.measure:                               ; a line is 10 bytes long, or 33 after CLS in 16K
        inc hl
        inc e
        ld a,(hl)
        inc a
        cp NEWLINE+1
        jr nz,.measure
        pop hl

        ld bc,(1+SIDE)*256              ; B counts the lines, numbers first
.cell:  inc hl
        ld a,(hl)
        cp GREY_MAN
        call z,score_man
        ld a,(hl)
        inc a
        cp NEWLINE+1
        jr nz,.cell
        djnz .cell
        ret

; Adds a point if one grey man is isolated.
; In:      HL = the man, DE = the length of a line, C = the points so far
; Out:     C = the points
; Changes: AF
score_man:
        push hl
        push bc
        scf
        sbc hl,de                       ; up and to the left
        ld c,0
        call .three
        call .three
        call .three
        dec c                           ; the man himself was counted
        pop bc
        pop hl
        ret nz
        inc c
        ret

.three: push hl                         ; counts the cells in a row that are not black, in C
        ld b,3
.look:  ld a,(hl)
        inc hl
        cp GREY_MAN
        jr z,.open
        cp FREE_CELL
        jr nz,.shut
.open:  inc c
.shut:  djnz .look
        pop hl
        add hl,de
        ret
