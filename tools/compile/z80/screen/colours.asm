; The colours of a Spectrum or a TS2068.
;
; The ROM sends even a colour statement through the open channel, as a control code and a value.
; Each item and statement here takes its value in HL, and changes AF, BC, DE, HL and the alternates.

        if !ZX81

TRANSPARENT_BIT equ 3           ; of a value: it is 8

; Makes the permanent colours the temporary ones, for the upper screen.
; Changes AF, HL.
reset_colours:
        ld hl,(ATTR_P)
        ld (ATTR_T),hl
        ld a,(P_FLAG)
        and PERMANENT_BITS
        ld l,a
        rrca
        or l
        ld (P_FLAG),a
        ret

; Starts a colour item. If its value is not below C, or the channel is not the ROM's, this sends
; the item to the channel instead, and returns to the item's caller.
; In: B, the control code; HL, the value. Out: E, the value. Changes AF, D, HL.
begin_colour:
        ld e,l
        ld a,h
        or a
        jp nz,integer_out_of_range
        ld a,e
        cp c
        jr nc,.by_rom
        ld hl,(CURCHL)
        ld a,(hl)
        cp low ROM_PRINT_OUT
        jr nz,.by_rom
        inc hl
        ld a,(hl)
        cp high ROM_PRINT_OUT
        jr nz,.by_rom
        ld a,b
        ld (TVDATA),a
        ret
.by_rom:
        pop hl
        ld a,b
        or a
        rst ROM_PRINT_A
        ld a,e
        rst ROM_PRINT_A
        ret nc
        ld a,(.is_statement)    ; the ROM takes a channel's carry to mean that there was no item
        or a
        ret nz
        jp nonsense_in_basic
.is_statement:
        db 0

; Sets the bits B of the temporary colours to those of A, and makes them opaque.
; Changes AF, HL.
set_colour_bits:
        ld hl,ATTR_T
        xor (hl)
        and b
        xor (hl)
        ld (hl),a
        inc l                   ; MASK_T
        ld a,b
        cpl
        and (hl)
        ld (hl),a
        ret

; Makes the bits B of the temporary colours transparent.
; Changes AF, HL.
keep_colour_bits:
        ld hl,MASK_T
        ld a,(hl)
        or b
        ld (hl),a
        ret

; The item INK.
graphic_ink:
temporary_ink:
        ld bc,INK_CONTROL*256+9
        call begin_colour
        res INK_9_BIT,(iy+P_FLAG-ERR_NR)
        ld b,INK_BITS
        ld a,e
        bit TRANSPARENT_BIT,e
        jp z,set_colour_bits
        jp keep_colour_bits

; The item PAPER.
graphic_paper:
temporary_paper:
        ld bc,PAPER_CONTROL*256+9
        call begin_colour
        res PAPER_9_BIT,(iy+P_FLAG-ERR_NR)
        ld b,PAPER_BITS
        ld a,e
        add a,a
        add a,a
        add a,a
        bit TRANSPARENT_BIT,e
        jp z,set_colour_bits
        jp keep_colour_bits

; The item FLASH.
graphic_flash:
temporary_flash:
        ld bc,FLASH_CONTROL*256+2
        call begin_colour
        ld b,%10000000
        xor a
        sub e
        jp set_colour_bits

; The item BRIGHT.
graphic_bright:
temporary_bright:
        ld bc,BRIGHT_CONTROL*256+2
        call begin_colour
        ld b,%01000000
        xor a
        sub e
        jp set_colour_bits

; The item INVERSE.
graphic_inverse:
temporary_inverse:
        ld bc,INVERSE_CONTROL*256+2
        call begin_colour
        ld hl,P_FLAG
        set INVERSE_BIT,(hl)
        dec e
        ret z
        res INVERSE_BIT,(hl)
        ret

; The item OVER.
graphic_over:
temporary_over:
        ld bc,OVER_CONTROL*256+2
        call begin_colour
        ld hl,P_FLAG
        set OVER_BIT,(hl)
        dec e
        ret z
        res OVER_BIT,(hl)
        ret

; The statement INK.
permanent_ink:
        ld de,temporary_ink
        jp make_permanent

; The statement PAPER.
permanent_paper:
        ld de,temporary_paper
        jp make_permanent

; The statement FLASH.
permanent_flash:
        ld de,temporary_flash
        jp make_permanent

; The statement BRIGHT.
permanent_bright:
        ld de,temporary_bright
        jp make_permanent

; The statement INVERSE.
permanent_inverse:
        ld de,temporary_inverse
        jp make_permanent

; The statement OVER.
permanent_over:
        ld de,temporary_over
        jp make_permanent

; Does a colour statement, by way of the item whose routine is at DE.
make_permanent:
        push hl
        res LOWER_BIT,(iy+TV_FLAG-ERR_NR)
        call reset_colours
        ld a,1
        ld (begin_colour.is_statement),a
        ld hl,.keep
        ex (sp),hl
        push de
        ret
.keep:  xor a
        ld (begin_colour.is_statement),a
        ld hl,(ATTR_T)
        ld (ATTR_P),hl
        ld a,(P_FLAG)
        and TEMPORARY_BITS
        ld l,a
        add a,a
        or l
        ld (P_FLAG),a
        ret

; The statement BORDER.
set_border:
        call byte_operand
        cp 8
        jp c,ROM_BORDER
        jp invalid_colour

        endif
