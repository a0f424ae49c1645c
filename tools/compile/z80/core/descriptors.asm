; Strings and arrays stay among the ROM's variables, as the ROM keeps them.
;
; Each has a descriptor in the table `descriptors`, after two bytes: the first of its record, and
; the size of the descriptor. A zero ends the table.
;
;   an array of numbers:    dw its data less five, each dimension
;   a string or its array:  dw its data, its length or last dimension, its room, other dimensions
;
; The first word is 0 while it does not exist. A simple string may be followed by a filler, a record
; that no name matches, so that it can grow without moving the rest. Its room includes the filler.

RECORD_HEADER   equ 3
FILLER          equ $40
TEXT_DESCRIPTOR equ 6

; In: HL = where to write a filler; DE = its whole size
write_filler:
        dec de
        dec de
        dec de
.sized: ld (hl),FILLER
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        ret

; Removes every filler. The descriptors are then out of date.
trim_texts:
        ld hl,(VARS)
.record:
        ld a,(hl)
        cp END_OF_VARIABLES
        ret z
        call ROM_NEXT_RECORD
        ld a,(hl)
        cp FILLER
        jr z,.remove
        ex de,hl
        jr .record
.remove:
        push hl
        call ROM_RECLAIM_BC
        pop hl
        jr .record

; Fills in every descriptor afresh.
find_variables:
        ld hl,descriptors
        ld b,0
.forget:
        ld a,(hl)
        or a
        jr z,.search
        inc hl
        ld c,(hl)
        inc hl
        ld (hl),b
        inc hl
        ld (hl),b
        dec hl
        add hl,bc
        jr .forget
.search:
        ld hl,(VARS)
        if ZX81
        ld (known_variables),hl
        endif
.record:
        ld a,(hl)
        cp END_OF_VARIABLES
        ret z
        push hl
        and $20                         ; set for every simple number
        call z,describe
        pop hl
        call ROM_NEXT_RECORD
        ex de,hl
        jr .record
        if ZX81
known_variables:
        dw 0
        endif
; Fills in one, if the program has it.
; In: HL = the record of a string or an array
describe:
        ex de,hl
        ld hl,descriptors
        ld b,0
.entry: ld a,(hl)
        or a
        ret z
        ld a,(de)
        xor (hl)
        inc hl
        ld c,(hl)
        inc hl
        add a,a                         ; a string and an array of characters share their names
        jr z,.found
        add hl,bc
        jr .entry
.found: ex de,hl
        ld a,(hl)
        inc hl
        add a,a
        jr c,.array
        ld a,c
        cp TEXT_DESCRIPTOR
        jp nz,subscript_wrong
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        push bc
        add hl,bc
        ld a,(hl)
        cp FILLER
        ld a,0
        jr nz,.no_room
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        add hl,bc
        ld bc,RECORD_HEADER
        add hl,bc
        jr .text
.no_room:
        ld h,a
        ld l,a
.text:  pop bc
        ex (sp),hl
        call .word
        ld h,b
        ld l,c
        call .word
        pop hl
.word:  ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ex de,hl
        ret
.array: inc hl
        inc hl
        rla                             ; carry for characters
        ld a,(hl)
        inc hl
        push af
        adc a,1
        add a,a
        cp c
        jp nz,subscript_wrong           ; one that was loaded has another number of dimensions
        pop af
        ld c,a
        jr c,.characters
        push hl
        add hl,bc
        add hl,bc
        dec hl
        dec hl
        dec hl
        dec hl
        dec hl
        call .word
        pop hl
        sla c
        ldir
        ret
.characters:
        push hl
        add hl,bc
        add hl,bc
        call .word
        dec hl
        dec hl
        ld c,2
        ldir
        ld h,b
        ld l,c
        call .word
        pop hl
        dec a
        ret z
        add a,a
        ld c,a
        ldir
        ret

        if ZX81
; The variables lie after the display file, and move when that grows or shrinks. This moves the
; descriptors with them.
follow_variables:
        ld hl,(VARS)
        ld de,(known_variables)
        ld (known_variables),hl
        and a
        sbc hl,de
        ret z
        ex de,hl
        ld hl,descriptors
        ld b,0
.entry: ld a,(hl)
        or a
        ret z
        inc hl
        ld c,(hl)
        inc hl
        inc hl
        ld a,(hl)
        dec hl
        or a
        jr z,.next
        ld a,(hl)
        add a,e
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,d
        ld (hl),a
        dec hl
.next:  add hl,bc
        jr .entry
        endif

; Report 2 unless a string or an array exists.
; In: HL = its descriptor. Changes A.
need_variable:
        inc hl
        ld a,(hl)
        dec hl
        or a
        ret nz
        jp variable_not_found
