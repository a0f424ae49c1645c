; Starting and stopping.
;
; While the program runs, the machine's stack holds, from the top down: the address at which the
; ROM gives its reports; a zero; the return address of each GO SUB; and `stopped`. ERR_SP points to
; that last, so every report passes through it.

; Takes over from the interpreter, which has called the code from one of the program's few lines.
; Out: HL = the number of that line
enter:
        if INTERPRETS
        if !ZX81
        ld hl,(ERR_SP)
        dec hl
        ld d,(hl)
        dec hl
        ld e,(hl)
        ld (next_statement),de
        endif
        endif
        pop hl
        ld (.back+1),hl
        call open_frame
        if NUMBERS
        call forget_numbers
        endif
        if DESCRIPTORS
        call find_variables
        endif
        ld hl,(PPC)
.back:  jp 0

; Starts an empty GO SUB stack on the interpreter's. Changes DE and HL.
open_frame:
        pop de
        ld sp,(ERR_SP)
        ld (rom_frame),sp
        ld hl,0
        push hl
        ld hl,stopped
        push hl
        ld (ERR_SP),sp
        ex de,hl
        jp (hl)
rom_frame:
        dw 0

; The program has run to its end, at the place that follows the call, as for `mark_place`.
finish_at:
        pop hl
        call store_place
; The same, where PPC and SUBPPC are right already.
finish:
        if ZX81
        ld hl,(D_FILE)
        ld (NXTLIN),hl
        endif
        ld sp,(ERR_SP)
        ret

; Every report comes here first. It leaves the variables as the interpreter would have.
stopped:
        if ZX128
        if INTERPRETS
        ld a,(BANKM)                    ; 128 BASIC's own reports come with its own ROM in view
        cpl
        and (iy+FLAGS-ERR_NR)
        and PAGING_ROM
        call nz,SWAP_ROMS
        endif
        endif
        if LENDS
        call take_back_variables
        endif
        if ON_ERR
        call catch_error
        endif
        call hand_back
        ret

; Gives the stack and the variables back to the interpreter.
hand_back:
        pop hl
        ld sp,(rom_frame)
        ld (ERR_SP),sp
        if NUMBERS
        push hl
        call publish_numbers
        pop hl
        endif
        if DESCRIPTORS
        push hl
        jp trim_texts
        else
        jp (hl)
        endif

; The interpreter has been sent to a line at which the compiled code cannot be started.
cannot_start:
        if TS2068
        res 7,(iy+ERRLN+1-ERR_NR)       ; or ON ERR would send it back
        endif
        rst ROM_ERROR
        db LOST

        if ZX81
LOST            equ 11                  ; report C
        else
LOST            equ 22                  ; report N
        endif

; Notes the place that follows the call: `dw line`, and but for a ZX81 `db statement`. A report
; gives it, and a statement that cannot fail does not bother. Changes A, DE and HL.
mark_place:
        pop hl
        call store_place
        jp (hl)

; The same for the place at HL, which moves past it.
store_place:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld (PPC),de
        if !ZX81
        ld a,(hl)
        inc hl
        ld (SUBPPC),a
        endif
        ret

; The same for the first statement of a line. Only `dw line` follows.
mark_line:
        pop hl
        call store_place
        dec hl
        ld (iy+SUBPPC-ERR_NR),1
        jp (hl)

; CLEAR, and so RUN.
; In: HL = the new RAMTOP, or 0. A ZX81 has none.
clear_variables:
        if ZX81
        call ROM_CLEAR
        if NUMBERS
        call forget_numbers
        endif
        if DESCRIPTORS
        jp find_variables
        else
        ret
        endif
        else
        ex (sp),hl
        ld (.back+1),hl
        ld hl,(rom_frame)
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld (.rom+1),de
        if NUMBERS
        call forget_numbers
        endif
        pop bc
        call ROM_CLEAR                  ; starts a new stack, with only `stopped` on it
.rom:   ld hl,0
        ex (sp),hl
        call open_frame
        if DESCRIPTORS
        call find_variables
        endif
.back:  jp 0
        endif
