; LET, for strings.

; Adds a text to the end of a simple string that exists.
; In: HL = its descriptor
append_text:
        ld (.addition+1),de
        ld (.length+1),bc
        push hl
        call load_text
        push de
        push bc
        ex de,hl
        add hl,bc
        ld a,(hl)
        cp FILLER
.length:
        ld bc,0
        jr nz,.join
        push hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        sbc hl,bc                       ; what the filler will have after its header
        pop de
        jr c,.join
        ld a,b
        or c
        jr z,.join
        push hl
        ld hl,(.addition+1)
        ldir
        ex de,hl
        pop de
        call write_filler.sized
        pop hl
        ld bc,(.length+1)
        add hl,bc
        ex de,hl
        pop hl
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        pop hl
        inc hl
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        ret
.join:
.addition:
        ld de,0
        call join_texts
        pop hl
        jp assign_text

; Sets a string that may be an array of one dimension.
; In: HL = its descriptor
assign_any_text:
        push de
        push bc
        push hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld hl,-RECORD_HEADER
        add hl,de
        ld a,d
        or a
        jr z,.simple
        ld a,(hl)                       ; an array has its number of dimensions here
        dec a
        jr nz,.simple
        pop hl
        call load_text
        ld (.length+1),bc
        ex de,hl
        pop bc
        pop de
        push hl
.length:
        ld hl,0
        push hl
        call fill_text
        ret
.simple:
        pop hl
        pop bc
        pop de
        jp assign_text

; Sets a simple string, and makes it if need be.
; In: HL = its descriptor
assign_text:
        ld (new_text),de
.again: push hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,d
        or a
        jr z,.make
        ld a,(hl)
        inc hl
        cp c
        jr nz,.resize
        ld a,(hl)
        cp b
        jr nz,.resize
        pop hl
        or c
        ret z
        ld hl,(new_text)
        ldir
        ret
.resize:
        push hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        and a
        sbc hl,bc                       ; what would be left for the filler
        jr c,.grow
        ld a,l
        sub RECORD_HEADER
        ld a,h
        sbc a,0
        jr c,.grow
        ex (sp),hl
        ld (hl),b
        dec hl
        ld (hl),c
        ld h,d
        ld l,e
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        ld a,b
        or c
        jr z,.copied
        ld hl,(new_text)
        ldir
.copied:
        ex de,hl
        pop de
        pop bc
        jp write_filler
.grow:  pop hl
        pop hl
        push hl
        push bc
        call grow_text
        jr .moved
.make:  pop hl
        push hl
        push bc
        dec hl
        dec hl
        ld a,(hl)
        push af
        ld hl,(E_LINE)
        dec hl
        ld bc,RECORD_HEADER
        call open_variables
        pop af
        ld (hl),a
        inc hl
        ld (hl),0
        inc hl
        ld (hl),0
.moved: call find_variables
        pop bc
        pop hl
        jr .again
new_text:
        dw 0
; Gives a simple string a larger filler: enough for its new length, and a quarter as much again.
; In: HL = its descriptor; BC = that length
grow_text:
        push bc
        call load_text
        ex de,hl
        add hl,bc                       ; where its filler is, or will be
        ex (sp),hl
        ld d,h
        ld e,l
        srl d
        rr e
        srl d
        rr e
        add hl,de
        and a
        sbc hl,bc
        jr nc,.longer
        ld hl,0
.longer:
        ld bc,SPARE_ROOM
        add hl,bc                       ; the filler's size
        ex (sp),hl
        ld de,0
        ld a,(hl)
        cp FILLER
        jr nz,.had_none
        call ROM_NEXT_RECORD
        ld d,b
        ld e,c
.had_none:
        ex (sp),hl
        push hl
        and a
        sbc hl,de
        ld b,h
        ld c,l
        pop de
        pop hl
        push de
        call open_variables
        pop de
        jp write_filler
; Opens a gap in the variables, and keeps `new_text` pointing to the same characters.
; In: HL = where, which is kept; BC = how much
open_variables:
        push hl
        push bc
        call ROM_MAKE_ROOM
        pop bc
        pop de
        ld hl,(new_text)
        and a
        sbc hl,de
        ex de,hl
        ret c
        ex de,hl
        add hl,de
        add hl,bc
        ld (new_text),hl
        ex de,hl
        ret

SPARE_ROOM      equ 8

; Sets a slice or a row: the text is cut to fit, or filled out with spaces.
; In: the text in DE and BC. The slice's address and then its length have been pushed.
fill_text:
        pop hl
        ld (.back+1),hl
        pop hl
        and a
        sbc hl,bc
        jr nc,.fits
        add hl,bc
        ld b,h
        ld c,l
        ld hl,0
.fits:  ex (sp),hl                      ; the number of spaces waits on the stack
        ex de,hl
        ld a,b
        or c
        jr z,.spaces
        sbc hl,de
        add hl,de
        jr c,.backwards                 ; they may overlap
        ldir
        jr .spaces
.backwards:
        add hl,bc
        ex de,hl
        add hl,bc
        push hl
        ex de,hl
        dec hl
        dec de
        lddr
        pop de
.spaces:
        pop bc
        ex de,hl
.space: ld a,b
        or c
.back:  jp z,0
        ld (hl),BLANK
        inc hl
        dec bc
        jr .space
