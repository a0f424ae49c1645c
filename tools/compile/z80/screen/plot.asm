; Points and curves on a Spectrum or a TS2068.

        if !ZX81

SET_7_A         equ $FF         ; the second byte of SET 7,A. The bit's number is in bits 3-5

; Starts a PLOT, a DRAW or a CIRCLE: only the ink of the permanent colours is to be painted.
; Changes AF, HL.
graphics_begin:
        res LOWER_BIT,(iy+TV_FLAG-ERR_NR)
        ld hl,(ATTR_P)
        ld a,h
        or 255-INK_BITS
        ld h,a
        ld (ATTR_T),hl
        ld a,(P_FLAG)
        or a
        ret z
        and PERMANENT_BITS
        ld l,a
        rrca
        or l
        res PAPER_9_BIT,a
        ld (P_FLAG),a
        ret

; Finds a pixel. Report B if it is above the screen.
; In: E across, L up. Out: HL, its byte; C, its bit; D, the high byte of its attribute's address.
; Changes AF, B.
find_pixel:
        ld a,TOP_PIXEL
        sub l
        jp c,integer_out_of_range
.down:  ld b,a                  ; down from the top: the third, the row in it, the line in that
        rlca
        rlca
        ld c,a
        and %00000011
        or high SCREEN_ATTRS
        ld d,a
        xor (high SCREEN_ATTRS)^((high SCREEN_PIXELS)/8)
        add a,a
        add a,a
        add a,a
        xor b
        and %11111000
        xor b
        ld h,a
        ld a,e
        rrca
        rrca
        rrca
        xor c
        and %00011111
        xor c
        ld l,a
        ld a,e
        and %00000111
        add a,a
        add a,a
        add a,a
        xor SET_7_A
        ld (.bit+1),a
        xor a
.bit:   set 7,a
        ld c,a
        ret

; PLOT DE,HL, after graphics_begin and any colour items.
; Changes AF, BC, DE, HL.
plot:
        ld a,d
        or h
        call nz,drop_signs
        ld d,l
        ld (COORDS),de
        call find_pixel
        ld a,(P_FLAG)
        and TEMPORARY_BITS
        jr nz,.mixed
        ld a,(hl)
        or c
        ld (hl),a
        ld h,d
.paint: ld de,(ATTR_T)          ; and MASK_T
        ld a,(hl)
        xor e
        and d
        xor e
        ld (hl),a
        jp reset_colours
.mixed: ld b,a
        ld a,(hl)
        bit OVER_BIT,b
        jr nz,.inked
        or c
        xor c
.inked: bit INVERSE_BIT,b
        jr nz,.store
        xor c
.store: ld (hl),a
        ld h,d
        ld a,b
        and CONTRAST_BITS
        jr z,.paint
        call ROM_PAINT
        jp reset_colours

; The whole of PLOT DE,HL, with no colour items.
; Changes AF, BC, DE, HL.
plot_plainly:
        ld a,(P_FLAG)
        or d
        or h
        jr nz,.by_steps
        ld a,TOP_PIXEL
        sub l
        jr c,.by_steps
        call paint_pixel
        or (hl)
        ld (hl),a
        ret
.by_steps:
        push hl
        call graphics_begin
        pop hl
        jp plot

; The whole of PLOT OVER 1;DE,HL.
; Changes AF, BC, DE, HL and the alternates.
plot_over:
        ld bc,(CURCHL)
        ld a,(bc)
        cp low ROM_PRINT_OUT
        jr nz,.by_steps
        inc bc
        ld a,(bc)
        cp high ROM_PRINT_OUT
        jr nz,.by_steps
        ld a,(P_FLAG)
        or d
        or h
        jr nz,.by_steps
        ld a,OVER_CONTROL
        ld (TVDATA),a
        ld a,TOP_PIXEL
        sub l
        jr c,.by_steps
        call paint_pixel
        xor (hl)
        ld (hl),a
        ret
.by_steps:
        push de
        push hl
        call graphics_begin
        ld hl,1
        call graphic_over
        pop hl
        pop de
        jp plot

; Does all of a PLOT in the permanent ink, but for the pixel itself.
; In: E across, L up, A down. Out: HL, the pixel's byte; A, its bit. Changes F, BC, DE.
paint_pixel:
        res LOWER_BIT,(iy+TV_FLAG-ERR_NR)
        ld d,l
        ld (COORDS),de
        call find_pixel.down
        ld b,h
        ld h,d
        ld de,(ATTR_P)          ; and MASK_P
        ld (ATTR_T),de
        ld a,(hl)
        xor e
        and INK_BITS
        or d
        xor d
        xor (hl)
        ld (hl),a
        ld h,b
        ld a,c
        ret

; CIRCLE, after graphics_begin and any colour items.
; In: the centre and the radius, on the calculator's stack.
; Changes AF, BC, DE, HL and the alternates.
draw_circle:
        jp ROM_CIRCLE

; DRAW with three operands, after graphics_begin and any colour items.
; In: the distances and the angle, on the calculator's stack.
; Changes AF, BC, DE, HL and the alternates.
draw_arc:
        jp ROM_ARC

        endif
