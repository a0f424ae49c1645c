; PEEK, POKE and USR at addresses that are not known until the program runs.
;
; From `guarded` up, where the interpreter would have had the program's lines and then its
; variables, are other things. A program that reaches there stops with report A.

; In: HL = an address, which is kept. Changes A and DE.
guard_address:
        ld a,l
        sub guarded & $FF
        ld a,h
        sbc a,guarded >> 8
        ret c
        ld de,(STKEND)
        ld a,l
        sub e
        ld a,h
        sbc a,d
        ret nc
        if ZX81
        ld de,(VARS)                    ; the display file is in between
        ld a,l
        sub e
        ld a,h
        sbc a,d
        jp nc,invalid_argument
        ld de,(D_FILE)
        ld a,l
        sub e
        ld a,h
        sbc a,d
        ret nc
        endif
        jp invalid_argument

; POKE.
; In: HL = the address; A = the value
poke_anywhere:
        ld c,a
        ld a,h
        cp ERR_NR >> 8
        jr z,.system
.other: call guard_address
        ld (hl),c
        ret
.system:
        ld de,steering_variables        ; the low byte of each, and how many bytes
        ld b,(steering_variables_end-steering_variables)/2
.pointer:
        ld a,(de)
        inc de
        sub l
        neg
        ex de,hl
        cp (hl)
        ex de,hl
        inc de
        jp c,invalid_argument
        djnz .pointer
        if ZX81
        call .other
        bit 7,(iy+0)
        ret nz
        jp finish                       ; a POKE to ERR_NR gives that report
        else
        jr .other
        endif

; USR. It goes through the calculator, so that the routine finds all as usual.
; In:  HL = the address
; Out: HL = the result
call_machine_code:
        if ZX81
        res 1,(iy+FLAGS-ERR_NR)         ; the interpreter lets go of the printer after each line
        endif
        ld b,h
        ld c,l
        call ROM_STACK_BC
        rst ROM_CALCULATE
        db CALCULATE_USR,CALCULATE_END
        call ROM_FP_TO_BC
        ld h,b
        ld l,c
        ret

        if TS2068
; FREE, in HL.
free_memory:
        ld hl,(RAMTOP)
        ld de,(STKEND)
        and a
        sbc hl,de
        ret
        endif
