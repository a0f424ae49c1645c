; The keyboard, and the TS2068's joysticks and sound chip.
;
; The ROM does the scanning, which is also how an emulator can tell that keys are wanted.

; INKEY$.
; Out: the text DE,BC. Changes AF, HL.
read_key:
        call ROM_KEY_SCAN
        if ZX81
        ld b,h
        ld c,l
        inc l
        jr z,.none
        call ROM_KEY_DECODE
        jr nc,.none             ; more than one key
        ex de,hl
        else
        jr nz,.none             ; more than one key
        call ROM_KEY_TEST
        jr nc,.none
        ld e,a
        dec d                   ; no keyword: as if the cursor were L
        ld c,0
        call ROM_KEY_DECODE
        ld de,.code
        ld (de),a
        endif
        ld bc,1
        ret
.none:  ld bc,0
        ret
        if !ZX81
.code:  db 0
        endif

        if TS2068

; STICK (DE,HL).
; Out: HL. Changes AF, BC, DE and the alternates.
read_stick:
        call drop_signs
        ld c,e
        ld b,l
        call ROM_STICK
        call ROM_FP_TO_BC
        ld h,b
        ld l,c
        ret

; One pair of SOUND: DE, the register, and HL, its value. The ROM heeds neither's sign or high byte.
; Changes AF, DE, HL.
sound_register:
        call word_abs
        ex de,hl
        call word_abs
        ld a,l
        cp 17
        jp nc,nonsense_in_basic
        out (PORT_AY_SELECT),a
        ld a,e
        out (PORT_AY_DATA),a
        ret

        endif
