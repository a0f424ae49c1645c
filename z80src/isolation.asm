; Isolation on the ZX81: what BASIC is too slow or too large for. It lives in the REM of line 1.
;
; To fit in 1K, the only board is the one on the screen. It starts in the top left corner, with a
; line of column numbers above and below, so every cell has eight neighbours in the display file.
;
; In SLOW mode the ROM needs IX, IY, AF' and HL' for the picture, so nothing here touches them.

        include <zx81>

        charset zx81

SIDE            equ 7
CELLS           equ SIDE*SIDE
FREE_CELL       equ "+"
GREY_MAN        equ "▒"
BLACK_MAN       equ "█"
FIRST_KEYWORD   equ $40
ENTRY_WIDTH     equ 4

; Makes a seed for RAND. FRAMES comes off the tape with the program, so it is the same at every
; start. R has counted every instruction of the load, which takes another time on each occasion.
; Out:     BC = the seed
; Changes: AF, HL
stir:   ld a,r
        ld b,a
        ld c,a
        ld hl,(SEED)
        add hl,bc
        ld bc,(FRAMES)
        add hl,bc
        ld b,h
        ld c,l
        ret

; Takes the player's entry, and plays it if it names a free cell. INPUT would not do: in 1K a long
; entry runs out of memory. The entry is shown in the spaces before the print position.
; Out:     BC = the free cells that it uses up: 1, none for a bad entry, or all of them for 0
; Changes: AF, DE, HL
take_move:
        ld hl,(DF_CC)
        ld de,-ENTRY_WIDTH
        add hl,de
.key:   push hl
        push de
        call get_key
        pop de
        pop hl
        ld bc,0
        cp NEWLINE
        jr z,.entered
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

; Waits for every key to be up, and then for one to go down.
; Out:     A = its character
; Changes: F, BC, DE, HL
get_key:
        call .scan
        jr nz,get_key
.wait:  call .scan
        jr z,.wait
        ld b,h
        ld c,l
        call ROM_KEY_DECODE
        jr nc,get_key                   ; two keys at once
        ld a,(hl)
        ret

.scan:  ld hl,FRAMES                    ; once a frame, which is too slow to see a key bounce
        ld a,(hl)
.frame: cp (hl)
        jr z,.frame
        call ROM_KEY_SCAN
        ld a,l
        inc a                           ; Z if no key is down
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
        cp NEWLINE
        jr nz,.measure
        pop hl

        ld bc,(1+SIDE)*256              ; B counts the lines, numbers first
.cell:  inc hl
        ld a,(hl)
        cp GREY_MAN
        call z,score_man
        ld a,(hl)
        cp NEWLINE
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
