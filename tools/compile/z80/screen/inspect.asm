; The functions that read the screen of a Spectrum or a TS2068.

        if !ZX81

FONT_GLYPHS     equ 96
TELLING_ROW     equ 3           ; of a glyph. The top one is nearly always blank

; POINT (DE,HL).
; Out: HL. Changes AF, BC, DE.
point_at:
        ld a,d
        or h
        call nz,drop_signs
        call find_pixel
        ld a,(hl)
        and c
        ld hl,0
        ret z
        inc l
        ret

; ATTR (DE,HL). Like the ROM's, it wraps a place that is off the screen.
; Out: HL. Changes AF, DE.
attribute_at:
        ld a,d
        or h
        call nz,drop_signs
        ld a,e
        rrca
        rrca
        rrca
        ld h,a
        and %11100000
        xor l
        ld l,a
        ld a,h
        and %00000011
        or high SCREEN_ATTRS
        ld h,a
        ld l,(hl)
        ld h,d
        ret

; SCREEN$ (DE,HL): the first character of the font that the cell shows, plain or inverse.
; Out: the text DE,BC, which is empty if there is none. Changes AF, HL and the alternates.
character_at:
        ld a,d
        or h
        call nz,drop_signs
        ld a,e
        rrca
        rrca
        rrca
        and %11100000
        xor l
        ld l,a
        ld a,e
        and %00011000
        or (high SCREEN_PIXELS)+TELLING_ROW
        ld h,a
        ld (.cell+1),hl
        ld c,(hl)
        ld hl,(CHARS)
        ld de,' '*8+TELLING_ROW
        add hl,de
        ld de,8
        ld b,FONT_GLYPHS
.glyph: ld a,(hl)
        xor c
        jr z,.likely
        inc a
        jr z,.likely
.next:  add hl,de
        djnz .glyph
        ld c,b
        ret
.likely:
        ld a,(hl)
        xor c
        push hl
        exx
        ld c,a                  ; all ones if it would be inverse
        pop hl
        ld de,-TELLING_ROW
        add hl,de
.cell:  ld de,0
        ld a,d
        sub TELLING_ROW
        ld d,a
        ld b,8
.row:   ld a,(de)
        xor c
        cp (hl)
        jr nz,.differs
        inc hl
        inc d
        djnz .row
        exx
        ld a,' '+FONT_GLYPHS
        sub b
        ld de,.code
        ld (de),a
        ld bc,1
        ret
.differs:
        exx
        jr .next
.code:  db 0

        endif
