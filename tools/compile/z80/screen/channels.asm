; Where a Spectrum's or a TS2068's printing goes.
;
; Nothing is remembered from one call to the next, since a POKE or machine code may come between.

        if !ZX81

STREAM_2        equ STRMS+10
CHANNEL_S       equ 6           ; its entry in STRMS: one more than its place in CHANS

; Starts a PRINT: opens stream 2, and takes up the permanent colours.
; Changes AF, BC, DE, HL.
print_begin:
        if TS2068
        ld hl,ARSFLG
        res CHANNEL_IN_BIT,(hl)
        endif
        ld de,(STREAM_2)
        ld a,e
        xor CHANNEL_S
        or d
        jr nz,.moved
        if TS2068
        ld (CURCBN),a
        endif
        ld hl,(CHANS)
        dec e
        add hl,de
        ld (CURCHL),hl
        ld hl,FLAGS
        res PRINTER_BIT,(hl)
        if TS2068
        set BRACES_BIT,(hl)
        endif
        inc l                   ; TV_FLAG
        res LOWER_BIT,(hl)
        ld l,low FLAGS2
        res CHANNEL_K_BIT,(hl)
        ld hl,(ATTR_P)          ; as reset_colours does, without the jump
        ld (ATTR_T),hl
        ld a,(P_FLAG)
        or a
        ret z
        jp ROM_TEMPS
.moved: ld a,2
        jp begin_on_stream

; Starts an LPRINT.
; Changes AF, BC, DE, HL.
lprint_begin:
        ld a,3
        jp begin_on_stream

; Starts a PRINT or an LPRINT on whatever channel stream A has.
; Changes AF, BC, DE, HL.
begin_on_stream:
        call ROM_CHAN_OPEN
        if TS2068
        set BRACES_BIT,(iy+FLAGS-ERR_NR)
        endif
        jp ROM_TEMPS

; The item #HL.
; Changes AF, BC, DE, HL.
print_stream:
        call byte_operand
        if TS2068
        ld (STRMNM),a
        endif
        cp 16
        jp c,ROM_CHAN_OPEN
        rst ROM_ERROR
        db 23                   ; report O

; Finds whether the ROM would take the next code as a character for the upper screen. It would
; not if the channel is a program's own, or is waiting for the operand of a control code.
; Out: Z if so. Changes A, HL.
is_upper_screen:
        ld hl,(FLAGS)           ; and TV_FLAG
        ld a,l
        rra
        or h
        and 1
        ret nz
        ld hl,(CURCHL)
        ld a,(hl)
        cp low ROM_PRINT_OUT
        ret nz
        inc hl
        ld a,(hl)
        cp high ROM_PRINT_OUT
        ret

        endif
