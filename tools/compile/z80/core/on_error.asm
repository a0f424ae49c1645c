; The TS2068's ON ERR. The ROM's own variables hold its state, so that PEEK finds it.

        if TS2068
ARMED           equ 7                   ; bits of ERRLN's high byte
HANDLING        equ 6

; Goes to the program's handler, if it has one. Otherwise it returns.
catch_error:
        ld a,(ERR_NR)
        inc a
        ret z
        bit ARMED,(iy+ERRLN+1-ERR_NR)
        ret z
        bit 7,(iy+FLAGS-ERR_NR)
        ret z                           ; the ROM cannot go on from nonsense in VAL either
        set HANDLING,(iy+ERRLN+1-ERR_NR)
        ld (ERRT),a
        ld (iy+0),$FF
        ld hl,(PPC)
        ld (ERRC),hl
        ld a,(SUBPPC)
        ld (ERRS),a
        ld hl,stopped
        ex (sp),hl
        if DESCRIPTORS
        call find_variables
        endif
        ld hl,(ERRLN)
        res ARMED,h
        res HANDLING,h
        jp go_to_handler

; ON ERR GO TO.
; In: HL = the line
arm_handler:
        set ARMED,h
        res HANDLING,h
        ld (ERRLN),hl
        ret

; ON ERR RESET.
disarm_handler:
        res ARMED,(iy+ERRLN+1-ERR_NR)
        res HANDLING,(iy+ERRLN+1-ERR_NR)
        ret

; ON ERR CONTINUE. It returns only if there is no handler.
; `retries` is `dw line`, `db statement`, `dw code` for each statement that can fail, and then $FF.
retry:  bit ARMED,(iy+ERRLN+1-ERR_NR)
        ret z
        res HANDLING,(iy+ERRLN+1-ERR_NR)
        pop hl
        ld hl,retries
.look:  ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        bit 7,d
        jp nz,cannot_start
        ld a,(ERRS)
        cp (hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        jr nz,.look
        push hl
        ld hl,(ERRC)
        sbc hl,de
        pop hl
        jr nz,.look
        push bc
        ret
        endif
