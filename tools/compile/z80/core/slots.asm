; Simple numeric variables.
;
; Each has a slot between `slots` and `slots_end`: its five bytes, the length of its name, and the
; name as the ROM stores it. A slot that starts 0, 1 is empty, and the ROM's own variable counts.

SLOT_VALUE      equ 5
END_OF_VARIABLES equ $80

; Fills a slot from the ROM's variable if it is empty, or gives report 2.
; In: HL = the slot. Changes nothing.
need_number:
        push af
        inc hl
        ld a,(hl)
        dec hl
        dec a
        or (hl)
        jr z,.fetch
        pop af
        ret
.fetch: push bc
        push de
        push hl
        call find_number
        jp c,variable_not_found
        call load_number
        if ZX81
        call number_from_rom
        endif
        pop hl
        push hl
        call store_number
        pop hl
        pop de
        pop bc
        pop af
        ret

; Stores a word as a number.
; In: HL = the word; DE = the slot or the element. Changes A, DE and HL.
store_signed:
        ld a,h
        rla
        sbc a,a
        jr store_word
store_unsigned:
        xor a
store_word:
        ex de,hl
        ld (hl),0
        inc hl
        ld (hl),a
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),0
        ret

; Finds the ROM's variable for a slot.
; In:  HL = the slot
; Out: HL = its value, or with carry the end of the variables
find_number:
        call name_of_slot
        ld (.name+1),hl
        ld hl,(VARS)
.record:
        ld a,(hl)
        and $7F
        scf
        ret z
        push bc
        push hl
.name:  ld de,0
        ld a,(de)
        xor (hl)
        and $7F                         ; the top bit marks a FOR loop's
.letter:
        jr nz,.other
        inc hl
        inc de
        dec c
        jr z,.found
        ld a,(de)
        cp (hl)
        jr .letter
.other: pop hl
        call ROM_NEXT_RECORD
        ex de,hl
        pop bc
        jr .record
.found: pop bc
        pop bc
        ret

; In:  HL = a slot
; Out: HL = its name, and BC = the length of that
name_of_slot:
        ld bc,SLOT_VALUE
        add hl,bc
        ld c,(hl)
        inc hl
        ret

; Calls a routine for each slot, with the slot in HL.
; In: HL = the routine
for_each_slot:
        ld (.call+1),hl
        ld hl,slots
.next:  ld de,slots_end
        and a
        sbc hl,de
        ret z
        add hl,de
        push hl
.call:  call 0
        pop hl
        call name_of_slot
        add hl,bc
        jr .next

; Empties every slot, and forgets every FOR.
forget_numbers:
        if LOOPS
        ld hl,loop_starts
        ld b,loop_starts_end-loop_starts
.loop:  ld (hl),0
        inc hl
        djnz .loop
        endif
        ld hl,forget_number
        jp for_each_slot

; In: HL = a slot to empty
forget_number:
        ex de,hl
        ld hl,0
        ld a,1
        jp store_word

; In:  HL = a slot
; Out: Z if it is empty
is_slot_empty:
        inc hl
        ld a,(hl)
        dec hl
        dec a
        or (hl)
        ret

; Brings all the ROM's variables up to date.
publish_numbers:
        ld hl,publish_number
        jp for_each_slot

; Brings one up to date, and makes it if need be. No string or array moves.
; In: HL = its slot
publish_number:
        call is_slot_empty
        ret z
        push hl
        call find_number
        jr c,.make
        ex de,hl
        pop hl
        jr copy_value
.make:  ex (sp),hl
        push hl
        call name_of_slot
        ld hl,SLOT_VALUE
        add hl,bc
        ld b,h
        ld c,l
        pop de
        pop hl
        push de
        push hl
        call ROM_MAKE_ROOM
        pop de
        pop hl
; Writes a variable as the ROM keeps it.
; In: HL = its slot; DE = where, which moves past it
copy_record:
        push hl
        call name_of_slot
        ldir
        pop hl
copy_value:
        if ZX81
        push de
        call load_number
        call number_to_rom
        pop hl
        push hl
        call store_number
        pop hl
        ld de,SLOT_VALUE
        add hl,de
        ex de,hl
        else
        ld bc,SLOT_VALUE
        ldir
        endif
        ret

; Lets the ROM see the slots in the middle of a statement, when nothing may move. They are copied
; to the workspace, and VARS is pointed at them. Their last record leads round to the real ones.
lend_variables:
        ld bc,slots_end-slots+RECORD_HEADER
        call reserve_workspace
        push de
        ld (.next+1),de
        ld hl,.copy
        call for_each_slot
        ld de,(.next+1)
        pop hl
        and a
        sbc hl,de
        ret z                           ; all are empty, so the ROM has them already
        add hl,de
        push hl
        ld hl,(VARS)
        ld (real_variables),hl
        and a
        sbc hl,de
        ex de,hl
        call write_filler
        pop hl
        ld (VARS),hl
        ret
.copy:  call is_slot_empty
        ret z
.next:  ld de,0
        call copy_record
        ld (.next+1),de
        ret
real_variables:
        dw 0

; Undoes that, if it was done. Changes A and HL.
take_back_variables:
        ld hl,(real_variables)
        ld a,h
        or l
        ret z
        ld (VARS),hl
        ld hl,0
        ld (real_variables),hl
        ret
