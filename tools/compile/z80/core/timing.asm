; Waiting.

; Takes the time that the interpreter would over a turn of an empty loop.
; In: HL = that time, in units of DAWDLE_TURN T-states
dawdle: dec hl
        ld a,h
        or l
        jr nz,dawdle
        ret
        if ZX81
DAWDLE_TURN     equ 26
        else
DAWDLE_TURN     equ 33-7*(dawdle>>15)   ; the picture slows the RAM below 32768
        endif

; Holds a line to a pace. Times are in sixteenths of a frame.
; In: BC = the time between one start of the line and the next
;     HL = the address of a word, for when the next is due
keep_pace:
        if ZX81
        ld a,(CDFLAG)
        rla
        ret nc                          ; no frames pass in FAST
        endif
        push hl
        ld e,(hl)
        inc hl
        ld d,(hl)
.wait:  ld hl,(FRAMES)
        if ZX81
        ld a,l                          ; it counts down
        cpl
        ld l,a
        ld a,h
        cpl
        ld h,a
        endif
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        and a
        sbc hl,de                       ; how late it is
        push hl
        add hl,bc
        pop hl
        jr c,.wait                      ; early, by no more than one turn
        ld a,l
        and $F0
        or h
        jr z,.on_time
        add hl,de                       ; lost time is not made up
        ex de,hl
.on_time:
        ex de,hl
        add hl,bc
        ex de,hl
        pop hl
        ld (hl),e
        inc hl
        ld (hl),d
        ret

; PAUSE.
; In: HL = frames
pause_for:
        if ZX81
        push hl
        call ROM_BREAK_KEY              ; forgets the last key, as it does between lines
        pop bc
        call ROM_STACK_BC
        jp ROM_PAUSE
        else
        if TS2068
        res 5,(iy+FLAGS-ERR_NR)
        endif
        ld b,h
        ld c,l
        jp ROM_PAUSE
        endif

; RANDOMIZE.
; In: HL = the seed, or 0 for the clock's
set_seed:
        ld a,h
        or l
        jr nz,.given
        ld hl,(FRAMES)
.given: ld (SEED),hl
        ret
