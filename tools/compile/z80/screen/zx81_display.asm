; A ZX81's display file as a whole. All of these may move the variables.
;
; In SLOW the file can be shown between any two instructions, and the machine crashes if it runs
; out of NEWLINEs. So bytes are written here in an order that never leaves it with too few.

        if ZX81

ROOMY_RAMTOP    equ $4D00       ; with less memory, CLS leaves every row empty

; Opens BC bytes before the NEWLINE at HL, and fills them with A. Report 4 if there is no room.
; Changes AF, BC, DE, HL.
open_display:
        push af
        push bc
        call ROM_MAKE_ROOM
        pop bc
        pop af
        ex de,hl
.fill:  ld (hl),a               ; backwards, while the old NEWLINE still hides what is left there
        cpd
        jp pe,.fill
        ret

; CLS.
; Changes AF, BC, DE, HL and the alternates.
clear_screen:
        ld a,(RAMTOP+1)
        cp high ROOMY_RAMTOP
        jp c,ROM_CLS
        res PRINTER_BIT,(iy+FLAGS-ERR_NR)
        ld hl,(D_FILE)
        ld de,FULL_DISPLAY
        add hl,de
        ld de,(VARS)
        sbc hl,de
        jp c,ROM_CLS
        ld b,h
        ld c,l
        ex de,hl
        dec hl
        ld a,NEWLINE
        call nz,open_display
        ld hl,(D_FILE)
        inc hl
        ld (DF_CC),hl
        ld bc,SCREEN_ROWS*256+ROW_START
        ld (S_POSN),bc
        ld de,SCREEN_COLUMNS
        xor a
.row:   add hl,de
        ld (hl),NEWLINE         ; before the old ones in this row go
        sbc hl,de
        ld c,b
        ld b,2
.half:  rept SCREEN_COLUMNS/2
        ld (hl),a
        inc hl
        endr
        djnz .half
        inc hl
        ld b,c
        djnz .row
        ret

; SCROLL: drops the top row, and moves to a new, empty one at the foot of the upper screen.
; The variables move once at most, where the ROM moves them twice.
; Changes AF, BC, DE, HL.
scroll_screen:
        res PRINTER_BIT,(iy+FLAGS-ERR_NR)
        ld a,(DF_SZ)
        ld b,a
        dec a
        cp SCREEN_ROWS-2
        jp nc,ROM_SCROLL
        ld c,ROW_START
        call set_position
        inc (iy+S_POSN+1-ERR_NR)
        ex de,hl
        ld hl,(VARS)            ; a spare NEWLINE stands in until the new row has one
        ld a,(hl)
        ld (hl),NEWLINE
        push af
        push de                 ; the start of the lower screen
        ld hl,(D_FILE)
        inc hl
        ld d,h
        ld e,l
        ld a,NEWLINE
        ld b,a                  ; more than any row
        cpir
        ex (sp),hl
        pop bc
        push hl
        or a
        sbc hl,bc
        push bc
        ld b,h
        ld c,l
        pop hl                  ; BC bytes from HL, the second row, go to DE
.odd:   ld a,c
        and 7
        jr z,.eights
        ldi
        jp pe,.odd
        jr .moved
.eights:
        rept 8
        ldi
        endr
        jp pe,.eights
.moved: ld a,NEWLINE
        ld (de),a
        ld (DF_CC),de
        inc de
        pop bc
        pop af
        ld hl,(VARS)
        ld (hl),a
        ld h,b
        ld l,c
        ld a,l
        cp e
        ret z                   ; the top row was empty too
        jp ROM_RECLAIM

        endif
