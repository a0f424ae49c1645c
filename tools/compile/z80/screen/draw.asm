; Straight lines on a Spectrum or a TS2068.

        if !ZX81

STEP_SIZE       equ 7           ; the bytes in each of draw's four steps

; DRAW DE,HL, after graphics_begin and any colour items.
; Changes AF, BC, DE, HL and the alternates.
;
; A line that has both ends on the screen needs no more checks, and any other is left to the ROM,
; as are INK 9 and PAPER 9. It is drawn backwards, from the end to just before the start. The
; ROM's running remainder ends as it began, so undoing its sums meets the same pixels.
;
; Each pixel takes one step along the longer side, and some take one along the shorter too. Those
; two steps are copied into the loop. A cell is painted once, after its first pixel.
;
; In the loop HL is the byte, C the bit, B the count, D the remainder and E the shorter side.
; H' is the high byte of the attribute's address, D' the bits of it to keep and E' those to set.
draw:
        push hl
        push de
        call drop_signs
        ld c,e                  ; the sides, across and up
        ld b,l
        pop de                  ; any bit in A will mean that an end is off the screen
        ld hl,(COORDS)
        ld a,TOP_PIXEL
        cp h
        sbc a,a
        ld h,0
        add hl,de
        or h
        ld e,l                  ; the end, across
        ld hl,(COORDS+1)
        ld h,0
        ex de,hl
        ex (sp),hl
        ex de,hl                ; DE is the rise. On the stack: the run's sign, the end across
        add hl,de
        or h
        ld h,a
        ld a,TOP_PIXEL
        cp l
        ld a,d
        pop de
        push af                 ; the sign of the rise. D is that of the run
        jp c,.by_rom
        ld a,(P_FLAG)
        and CONTRAST_BITS
        or h
        jp nz,.by_rom
        ld a,d
        ld d,l
        ld (COORDS),de
        exx
        ld de,.left
        or a
        jr z,.across
        ld de,.right
.across:
        ld hl,.down
        pop af
        or a
        jr z,.sides
        ld hl,.up
.sides: exx
        ld a,c
        cp b
        jr c,.steep
        ld c,b
        ld b,a
        exx
        ex de,hl
        exx
        or a
        jp z,reset_colours
.steep: push bc                 ; B is the longer side, and HL' its step
        ld a,b
        ld (.longer+1),a
        call find_pixel
        ld a,d
        exx
        push de
        ld de,.long_step
        ld bc,STEP_SIZE
        ldir
        pop hl
        ld de,.short_step
        ld c,STEP_SIZE
        ldir
        ld b,a
        ld a,(P_FLAG)
        ld hl,(.inks)
        rrca
        jr nc,.not_over
        ld hl,(.inks+2)
.not_over:
        and 1<<(INVERSE_BIT-1)
        jr z,.chosen
        ld a,(.inks+2)          ; an XOR follows, which takes the ink off again
        ld h,a
.chosen:
        ld (.ink),hl
        ld h,b
        ld de,(ATTR_T)          ; and MASK_T
        ld a,d
        cpl
        and e
        ld e,a
        exx
        pop de
        ld b,d
        srl d
        call .new_cell
        jr .pixel

.paint: ld a,.next-.drawn
        ld (.drawn-1),a
        ld a,l
        exx
        ld l,a
        ld a,(hl)
        and d
        or e
        ld (hl),a
        exx
.next:  ld a,d
        sub e
        ld d,a
        jr nc,.long_step
.longer:
        add a,0
        ld d,a
.short_step:
        ds STEP_SIZE
.long_step:
        ds STEP_SIZE
.pixel: ld a,(hl)
.ink:   or c
        nop
        ld (hl),a
        djnz .next              ; or .paint, in a new cell
.drawn: ld a,l
        exx
        ld l,a
        ld a,(hl)
        and d
        or e
        ld (hl),a
        jp reset_colours

.inks:  or c                    ; the usual
        nop
        xor c                   ; OVER
        nop

.left:  rlc c
        jr nc,$+5
        call .cell_left
.right: rrc c
        jr nc,$+5
        call .cell_right
.up:    ld a,h
        dec h
        and 7
        call z,.cell_up
.down:  inc h
        ld a,h
        and 7
        call z,.cell_down

.cell_left:
        dec l
        ld a,%00000001
        jr .level
.cell_right:
        inc l
        ld a,%10000000
.level: inc e
        dec e
        jr nz,.new_cell
        ld c,a                  ; a level line takes eight pixels at a time while it can
        ld a,b
        sub 8
        jr c,.new_cell
        inc a
        ld b,a
        ld c,%11111111
.new_cell:
        ld a,.paint-.drawn
        ld (.drawn-1),a
        ret
.cell_up:
        ld a,l
        sub SCREEN_COLUMNS
        ld l,a
        jr c,.third_up
        ld a,h
        add a,8
        ld h,a
        jr .new_cell
.third_up:
        exx
        dec h
        exx
        jr .new_cell
.cell_down:
        ld a,l
        add a,SCREEN_COLUMNS
        ld l,a
        jr c,.third_down
        ld a,h
        sub 8
        ld h,a
        jr .new_cell
.third_down:
        exx
        inc h
        exx
        jr .new_cell

.by_rom:
        ld a,d
        or 1
        ld e,a
        pop af
        or 1
        ld d,a
        call ROM_LINE
        jp reset_colours

        endif
