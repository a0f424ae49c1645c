; Jumps, subroutines, loops and BREAK.

SPACE_ROW       equ $7F
KEYBOARD        equ $FE

; Stops the program if BREAK is down. Changes A.
test_break:
        ld a,SPACE_ROW
        in a,(KEYBOARD)
        rra
        ret c
        if !ZX81
        call ROM_BREAK_KEY
        ret c
        endif
broken: rst ROM_ERROR
        if ZX81
        db 12                           ; report D
        else
        db 20                           ; report L
        endif

; The same, for a loop that has seen SPACE down and not marked its place. It calls a stub, which
; calls this and is followed by the place, as for `mark_place`.
test_break_at:
        pop hl
        if !ZX81
        call ROM_BREAK_KEY
        ret c
        endif
        call store_place
        jp broken

; GO SUB.
; In: HL = the subroutine's code
go_sub: ex de,hl
        if TS2068
        ld hl,(MSTBOT)
        ld bc,-GO_SUB_ROOM
        else
        ld hl,(STKEND)
        ld bc,WORKING_ROOM
        endif
        add hl,bc
        and a
        sbc hl,sp
        jp nc,out_of_memory
        pop hl
        ex (sp),hl
        push hl
        ld (ERR_SP),sp
        ex de,hl
        jp (hl)

GO_SUB_ROOM     equ 240                 ; half of the TS2068's stack
WORKING_ROOM    equ 80

; RETURN.
go_back:
        pop hl
        ex (sp),hl
        ld a,h
        or a
        jr z,.none
        ld (ERR_SP),sp
        jp (hl)
.none:  ex (sp),hl
        push hl
        jp return_without_gosub

; Finds the first line at or after a number, for a GO TO or a GO SUB.
; In:  as `search_lines`
; Out: HL = its code
find_line:
        ld a,h
        if ZX81
        cp $F0
        else
        cp $80                          ; the ROM takes more for the command that was typed
        endif
        jp nc,integer_out_of_range
; In:  HL = a line number
;      DE = a table of `dw line, value`, in order
;      BC = how many it has. The last is for any later line too.
; Out: HL = the value for the first line that is no less
search_lines:
        ex de,hl
.halve: dec bc
        ld a,b
        or c
        jr z,.found
        inc bc
        push bc
        push hl
        srl b
        rr c
        add hl,bc
        add hl,bc
        add hl,bc
        add hl,bc                       ; the start of the upper half
        push hl
        dec hl
        dec hl
        dec hl
        dec hl
        ld a,(hl)
        sub e
        inc hl
        ld a,(hl)
        sbc a,d
        pop hl
        jr c,.upper
        pop hl
        pop af
        jr .halve
.upper: pop af
        ex (sp),hl
        and a
        sbc hl,bc
        ld b,h
        ld c,l
        pop hl
        jr .halve
.found: inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; NEXT, for numbers of any kind.
; In:  DE = the variable; HL = its loop's step, which the limit follows
; Out: carry if the loop is over
step_loop:
        ld a,(de)
        or (hl)
        inc hl
        or (hl)
        jr nz,.slowly
        ld b,d
        ld c,e
        inc bc
        ld a,(bc)
        or a
        jr nz,.slowly
        ; Neither the step nor the variable is negative or a fraction.
        push hl
        push de
        inc hl
        inc bc
        ld a,(bc)
        add a,(hl)
        ld e,a
        inc hl
        inc bc
        ld a,(bc)
        adc a,(hl)
        jr c,.too_big
        ld (bc),a
        ld d,a
        dec bc
        ld a,e
        ld (bc),a
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        or (hl)
        jr nz,.odd_limit
        pop af
        pop af
        inc hl
        ld a,(hl)
        sub e
        inc hl
        ld a,(hl)
        sbc a,d
        ret
.odd_limit:
        pop de
        pop hl
        dec hl
        jr test_loop
.too_big:
        pop de
        pop hl
.slowly:
        dec hl
        push hl
        push de
        push hl
        ex de,hl
        call load_number
        pop hl
        call number_add
        pop hl
        push hl
        call store_number
        pop de
        pop hl
; The same without the step, for FOR.
test_loop:
        push de
        push hl
        call load_number
        call number_sign
        pop hl
        inc hl
        inc hl
        inc hl
        inc hl
        inc hl
        jr nc,.upwards
        ex (sp),hl
.upwards:
        call load_number
        pop hl
        call number_compare_from
        ret z
        ccf
        ret

; Report 1 unless a FOR has been run for the variable.
; In: HL = the start of its loop, or 0
need_loop:
        ld a,h
        or l
        ret nz
        jp next_without_for

        if !ZX81
; Report I.
for_without_next:
        rst ROM_ERROR
        db 17
        endif
