; What is left to the ROM. Tokens follow each call, after a word that says where they end.

; In:  HL = that word
; Out: HL = where the code goes on. CH_ADD is at the tokens.
point_at_tokens:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld (CH_ADD),hl
        ex de,hl
        ret

; Works out the expression at CH_ADD, onto the calculator's stack.
evaluate_tokens:
        if NUMBERS
        call lend_variables
        endif
        jp ROM_EVALUATE

; Works out an expression, and gives its number.
rom_number:
        pop hl
        call point_at_tokens
        push hl
        call evaluate_tokens
number_from_calculator:
        if NUMBERS
        call take_back_variables
        endif
        call unstack_number
        if ZX81
        jp number_from_rom
        else
        ld hl,(STKBOT)                  ; STR$ and SCREEN$ can leave more behind
        ld (STKEND),hl
        ret
        endif

; Works out an expression, and gives its text.
rom_text:
        pop hl
        call point_at_tokens
        push hl
        call evaluate_tokens
text_from_calculator:
        if NUMBERS
        call take_back_variables
        endif
        call ROM_STACK_FETCH
        ld hl,(STKBOT)
        ld (STKEND),hl
        ret

; Puts a text on the calculator's stack, and lets the ROM see the variables.
offer_text:
        push de
        push bc
        if NUMBERS
        call lend_variables
        endif
        pop bc
        pop de
        xor a
        if ZX81
        jp ROM_STACK_TEXT
        else
        jp ROM_STACK_STORE
        endif

        if ZX81
ROM_STACK_TEXT  equ $12C3
        endif

MOST_QUICK_DIGITS equ 4

; VAL of a text. A few digits need no help.
value_of_text:
        ld a,c
        dec a
        and -MOST_QUICK_DIGITS
        or b
        jr nz,.anything
        push de
        push bc
        ld h,a
        ld l,a
        ld b,c
.digit: ld a,(de)
        inc de
        sub NUMERAL_0
        cp 10
        jr nc,.not_digits
        push de
        add hl,hl
        ld d,h
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        ld e,a
        ld d,0
        add hl,de
        pop de
        djnz .digit
        pop bc
        pop de
        jp widen_unsigned
.not_digits:
        pop bc
        pop de
.anything:
        call offer_text
        ld b,CALCULATE_VAL
        rst ROM_CALCULATE
        db CALCULATE_VAL,CALCULATE_END
        jp number_from_calculator

        if !ZX81
; VAL$ of a text.
text_in_text:
        call offer_text
        ld b,CALCULATE_VAL_TEXT
        rst ROM_CALCULATE
        db CALCULATE_VAL_TEXT,CALCULATE_END
        jp text_from_calculator

; The ROM's STR$ ends by opening the channel again, which drops a statement's own colours. This
; does the same, and keeps a text.
reopen_channel:
        push de
        push bc
        ld hl,(CURCHL)
        call ROM_CHAN_FLAG
        pop bc
        pop de
        ret

; USR of a text, in HL.
graphic_address:
        call ROM_STACK_STORE
        rst ROM_CALCULATE
        db CALCULATE_GRAPHIC,CALCULATE_END
        call ROM_FP_TO_BC
        ld h,b
        ld l,c
        ret

; Runs a statement. The variables that it may read have been published.
rom_statement:
        call empty_workspace
        if DESCRIPTORS
        call trim_texts
        endif
        pop hl
        call point_at_tokens
        push hl
        rst ROM_GET_CHAR
        ld b,0
        call ROM_STATEMENT
        if DESCRIPTORS
        call find_variables
        endif
        jp test_break

; Runs a statement that only the interpreter's own loop can: 128 BASIC's, or an add-on's. A colon
; comes before it, and after it a statement that calls `resume`.
interpret:
        if DESCRIPTORS
        call trim_texts
        endif
        pop hl
        call point_at_tokens
        ld (resume.back+1),hl
to_interpreter:
        dec (iy+SUBPPC-ERR_NR)
        ld (iy+NSPPC-ERR_NR),$FF
        ld hl,(next_statement)
        push hl
        if ZX48
        bit 4,(iy+FLAGS-ERR_NR)
        jp nz,SWAP_ROMS
        endif
        ret
resume: ld sp,(ERR_SP)
        if DESCRIPTORS
        call find_variables
        endif
.back:  jp 0
next_statement:
        dw 0

; The same for a statement that leaves no program to come back to, such as LOAD "".
interpret_last:
        pop hl
        call point_at_tokens
        call hand_back
        jp to_interpreter
        else
; Runs a statement. The variables that it may read have been published. INPUT and SAVE go on only
; by way of the interpreter's own loop, so each is followed by a line that calls `resume`.
interpret:
        if DESCRIPTORS
        call trim_texts
        endif
        pop hl
        call point_at_tokens
        ld (resume.back+1),hl
        ld (resume.stack+1),sp
        ld hl,(rom_frame)
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        ex (sp),hl                      ; in place of `stopped`
        ld hl,(PPC)
        ld a,h
        ld h,l
        ld l,a
        ld (.line),hl
        ld hl,.line
        ld (NXTLIN),hl
        call ROM_BREAK_KEY              ; forgets the last key, as it does between lines
        call empty_workspace
        res 1,(iy+FLAGS-ERR_NR)         ; and the printer
        jp ROM_RUN_LINE
.line:  dw 0,resume-$-4
        db $EC,$D4,NUMERAL_0,$7E        ; GOTO USR, and a number
        db $8F,(resume>>7)&$7F,(resume<<1)&$FF,0,0
        db END_OF_LINE
resume: ld sp,(ERR_SP)
.stack: ld hl,0
        and a
        sbc hl,sp
        jr nz,.loaded
        ld hl,(rom_frame)
        dec hl
        ld a,(hl)
        dec hl
        or (hl)
        jr nz,.loaded
        ld hl,stopped
        ex (sp),hl
        jr .running
.loaded:                                ; the stack is not on the tape
        call open_frame
.running:
        call empty_workspace
        if DESCRIPTORS
        call find_variables
        endif
.back:  jp 0
        endif
