; Characters on the screen of a Spectrum or a TS2068.
;
; The font, the blocks and the user's graphics are drawn here. Keywords, control codes, scrolling
; and every other channel are left to the ROM, a code at a time.

        if !ZX81

; Prints the text DE,BC.
; Changes AF, BC, DE, HL and the alternates.
print_text:
        ld a,b
        or a
        jr nz,.long
.rest:  or c
        ld b,a
        jp nz,print_codes
        ret
.long:  push bc
        ld b,0
        call print_codes
        pop bc
        djnz .long
        xor a
        jr .rest

; Prints the text DE,BC, which has from 1 to 32 codes, all of them characters of the font.
; Changes AF, BC, DE, HL and the alternates.
print_plain:
        ld b,c
        call claim_cells
        jp c,print_codes
.next:  ld a,(de)
        inc de
        exx
        add a,a
        ld l,a
        ld h,(high ROM_CHARS)/4
        add hl,hl
        add hl,hl
        rept 7
        ld a,(hl)
        ld (de),a
        inc l
        inc d
        endr
        ld a,(hl)
        ld (de),a
        ld d,b
        inc e
        exx
        ld (hl),c
        inc l
        djnz .next
        dec de
        ld a,(de)
        cp ' '
        ld hl,FLAGS
        res NO_SPACE_BIT,(hl)
        ret nz
        set NO_SPACE_BIT,(hl)
        ret

; Moves the print position over B cells, if they are in one row and are to have simple colours and
; the ROM's own font.
; Out: carry if not. Otherwise HL is the first attribute and C its colours, DE' is the first cell,
; and B' = D'. Changes A and the alternates.
claim_cells:
        ld a,b
        exx
        ld c,a
        ld hl,(MASK_T)          ; and P_FLAG
        ld a,h
        and TEMPORARY_BITS
        or l
        ld hl,(CHARS)
        or l
        jr nz,.refuse
        ld a,h
        cp high ROM_CHARS
        jr nz,.refuse
        call find_cell
        jr c,.refuse
        ld a,d
        and 7
        jr nz,.refuse           ; a POKE has put it astride two cells
        ld a,c
        cp l
        jr nc,.refuse
        add a,e
        jr c,.refuse
        ld (DF_CC),a
        ld a,l
        sub c
        ld l,a
        ld (S_POSN),hl
        ld a,d
        ld (DF_CC+1),a
        ld b,a
        rrca
        rrca
        rrca
        and %00000011
        or high SCREEN_ATTRS
        push de
        exx
        pop hl
        ld h,a
        ld a,(ATTR_T)
        ld c,a
        ret
.refuse:
        exx
        scf
        ret

; Prints the text that follows the call: a length, and then the codes.
; Changes AF, BC, DE, HL and the alternates.
print_inline:
        pop de
        ld a,(de)
        inc de
        ld l,a
        ld h,0
        add hl,de
        push hl
        or a
        ret z
        ld b,a
; Prints B codes from DE, or 256 if B is 0.
; Out: DE is past them. Changes AF, BC, HL and the alternates.
;
; Along a row, C is the cells that are left, HL the attribute, DE' the cell and BC' the font.
print_codes:
        exx
        call find_cell
        jp c,.not_ours
        ld a,h
        ld (.row+1),a
        ld bc,(CHARS)
        ld a,l
        push de
        exx
        dec a
        ld c,a
        ld hl,(MASK_T)          ; and P_FLAG
        ld a,h
        and TEMPORARY_BITS
        or l
        ld a,2*' '
        jr z,.chosen
        ld a,255                ; the colours are not simple, so every code is unusual
.chosen:
        ld (.least+1),a
        ld a,(ATTR_T)
        ld (.colour+1),a
        pop hl
        ld a,h
        add a,7                 ; a POKE can put a character astride two cells
        rrca
        rrca
        rrca
        and %00000011
        or high SCREEN_ATTRS
        ld h,a
.next:  ld a,(de)
        add a,a
        jr c,.unusual
        if TS2068
        cp 2*PLAIN_END
        jr nc,.keyword
        endif
.least: cp 2*' '
        jr c,.unusual
        jr z,.space
        res NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
.plain: exx
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,bc
.copy:  rept 7
        ld a,(hl)
        ld (de),a
        inc hl
        inc d
        endr
        ld a,(hl)
        ld (de),a
        ld a,d
        sub 7
        ld d,a
        inc de
        exx
.colour:
        ld (hl),0
.drawn: inc hl
        inc de
        dec c
        jr z,.row_full
        djnz .next
.store: ld l,c
        inc l
.row:   ld h,0
        ld (S_POSN),hl
        exx
        ld (DF_CC),de
        exx
        ret
.space: set NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
        jr .plain
.unusual:
        ld a,(de)
        cp ' '
        jr c,.keyword
        cp FIRST_KEYWORD
        jr nc,.keyword
        exx
        call find_glyph
        ld a,(.least+1)
        inc a
        jr nz,.copy
        call mix_glyph
        inc de
        exx
        push de
        call ROM_PAINT
        pop de
        jr .drawn
.keyword:                       ; or a control code
        ld a,c
        cp SCREEN_COLUMNS
        call nz,.store          ; the ROM moves to a new row only to print on it
        exx
.not_ours:
        exx
        ld a,(de)
        inc de
        rst ROM_PRINT_A
        jr .count
.row_full:
        call .store
.count: dec b
        jp nz,print_codes
        ret

; Finds the eight bytes of a character, and notes in FLAGS whether it is a space.
; In: A, from the space to the last graphic; BC, from CHARS. Out: HL. Changes AF.
find_glyph:
        cp FIRST_BLOCK
        jr nc,.graphic
        ld hl,FLAGS
        res NO_SPACE_BIT,(hl)
        cp ' '
        jr nz,.in_font
        set NO_SPACE_BIT,(hl)
.in_font:
        add a,a
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,bc
        ret
.graphic:
        sub FIRST_UDG
        jr c,.block
        res NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
        add a,a
        add a,a
        add a,a
        ld hl,(UDG)
        add a,l
        ld l,a
        ret nc
        inc h
        ret
.block: push bc                 ; the ROM too makes it in MEMBOT, and leaves FLAGS alone
        ld c,a
        call .half
        ld (MEMBOT),hl
        ld (MEMBOT+2),hl
        call .half
        ld (MEMBOT+4),hl
        ld (MEMBOT+6),hl
        pop bc
        ld hl,MEMBOT
        ret
.half:  xor a                   ; two rows of pixels in HL, from the low two bits of C
        rrc c
        jr nc,.left
        ld a,%00001111
.left:  rrc c
        jr nc,.both
        or %11110000
.both:  ld l,a
        ld h,a
        ret

; Draws a character, heeding OVER and INVERSE.
; In: HL, the glyph; DE, the cell. Changes AF, HL.
mix_glyph:
        push bc
        push de
        ld a,(P_FLAG)
        rrca
        ld c,a
        sbc a,a
        ld b,a                  ; all ones for OVER
        ld a,c
        rrca
        rrca
        sbc a,a
        ld c,a                  ; all ones for INVERSE
        call .half
        call .half
        pop de
        pop bc
        ret
.half:  rept 4
        ld a,(de)
        and b
        xor (hl)
        xor c
        ld (de),a
        inc hl
        inc d
        endr
        ret

; Prints the code A, sooner than a text of one character would be.
; Changes AF, BC, DE, HL and the alternates.
print_char:
        ld c,a
        ld hl,(MASK_T)          ; and P_FLAG
        ld a,h
        and TEMPORARY_BITS
        or l
        jp nz,.as_text
        ld a,c
        sub ' '
        cp PLAIN_END-' '
        jr nc,.graphic
        call find_cell
        jp c,.as_text
        dec l
        ld (S_POSN),hl
        ld a,c
        cp ' '
        jr z,.space
        res NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
.in_font:
        add a,a
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        ld bc,(CHARS)
        add hl,bc
.copy:  inc de
        ld (DF_CC),de
        dec de
        rept 7
        ld a,(hl)
        ld (de),a
        inc hl
        inc d
        endr
        ld a,(hl)
.last:  ld (de),a
        ld a,d
        rrca
        rrca
        rrca
        and %00000011
        or high SCREEN_ATTRS
        ld d,a
        ld a,(ATTR_T)
        ld (de),a
        ret
.space: set NO_SPACE_BIT,(iy+FLAGS-ERR_NR)
        ld hl,(CHARS)
        ld a,h
        xor high ROM_CHARS
        or l
        ld a,c
        jr nz,.in_font
        inc de
        ld (DF_CC),de
        dec de
        xor a
        rept 7
        ld (de),a
        inc d
        endr
        jr .last
.graphic:
        sub FIRST_BLOCK-' '
        cp FIRST_KEYWORD-FIRST_BLOCK
        jr nc,.as_text
        call find_cell
        jr c,.as_text
        dec l
        ld (S_POSN),hl
        ld a,c
        call find_glyph.graphic
        jp .copy
.as_text:
        ld de,.code
        ld a,c
        ld (de),a
        ld b,1
        jp print_codes
.code:  db 0

        endif
