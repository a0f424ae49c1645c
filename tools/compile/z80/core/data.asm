; READ. Each item of DATA is a byte for its kind, and then what that kind needs.

DATA_END        equ 0
DATA_BYTE       equ 1                   ; db value
DATA_WORD       equ 2                   ; dw value
DATA_NUMBER     equ 3                   ; its five bytes
DATA_FORMULA    equ 4                   ; dw code that works out a number
DATA_TEXT       equ 5                   ; db length, characters
DATA_TEXT_FORMULA equ 6                 ; dw code that works out a text

        if !ZX81
; RESTORE, where it is the ROM that reads.
; In: HL = a line number
restore_rom:
        call ROM_LINE_ADDR
        dec hl
        ld (DATADD),hl
        ret
        endif

; Gives the next item in the accumulator, or report C if it is a text.
read_number:
        call read_item
        ret c
        jp wrong_item

; Gives the next item as a text, or report C if it is a number.
read_text:
        call read_item
        ret nc
        jp wrong_item

; The item stays unread, which matters to ON ERR.
wrong_item:
        ld hl,(last_item)
        ld (next_item),hl
        jp nonsense_in_basic

; Out: a number with carry, or a text without
read_item:
        ld hl,(next_item)
        ld (last_item),hl
        ld a,(hl)
        inc hl
        ld e,(hl)
        ld d,0
        dec a
        jp m,out_of_data
        jr z,.small
        inc hl
        ld d,(hl)
        dec a
        jr z,.small
        dec a
        jr z,.number
        dec a
        jr z,.formula
        dec a
        jr nz,.text_formula
        ld c,e
        ld b,a
        ld d,h
        ld e,l
        add hl,bc
        ld (next_item),hl
        ret
.small: ld b,a
        ld c,a
        inc hl
.read:  ld (next_item),hl
        scf
        ret
.number:
        dec hl
        push hl
        call load_number
        pop hl
        inc hl
        inc hl
        inc hl
        inc hl
        inc hl
        jr .read
.formula:
        call .work_out
        scf
        ret
.text_formula:
        call .work_out
        and a
        ret
.work_out:
        inc hl
        push hl
        call .code
        pop hl
        ld (next_item),hl
        ret
.code:  push de
        ret
next_item:
        dw 0
last_item:
        dw 0
