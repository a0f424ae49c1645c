; LET, for strings.

; Sets a simple string to two texts joined. If it has the room, they go straight there.
; In: HL = its descriptor; the texts as for `join_texts`
assign_joined:
        ld (.descriptor+1),hl
        ld (.second+1),de
        ld (.length+1),bc
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld (.room+1),hl
        pop hl
        ld (.back+1),hl
        pop hl
        push hl
        ld a,d
        or a
        jr z,.by_workspace
        add hl,bc
        jr c,.by_workspace
        ld (.total+1),hl
        ld bc,RECORD_HEADER
        add hl,bc
        ld b,h
        ld c,l
.room:  ld hl,0
        sbc hl,bc
        jr c,.by_workspace
        ld (.filler+1),hl
        pop bc
        pop hl
        push hl
        push bc
        sbc hl,de
        jr z,.starts_in_place
        ld a,(.room+1)                  ; the first must not be in the way of the second
        scf
        sbc a,l
        ld a,(.room+2)
        sbc a,h
        jr nc,.by_workspace
        push de
        call .place_second
        pop de
        pop bc
        pop hl
        ld a,b
        or c
        jr z,.placed
        ldir
        jr .placed
.starts_in_place:
        call .place_second
        pop bc
        pop hl
.placed:
.descriptor:
        ld hl,0
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
.total: ld bc,0
        ld (hl),c
        inc hl
        ld (hl),b
        ex de,hl
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        inc hl
        inc hl
        add hl,bc
.filler:
        ld de,0
        call write_filler.sized
.back:  jp 0
.by_workspace:
        ld de,(.second+1)
        ld bc,(.length+1)
        call join_texts
        ld hl,(.descriptor+1)
        call assign_text
        jr .back
.place_second:                          ; DE = the string; BC = the first's length
        ex de,hl
        add hl,bc
        ex de,hl
.second:
        ld hl,0
.length:
        ld bc,0
        jp move_bytes

; Puts a text before a simple string that exists, and of which it is no part.
; In: HL = the string's descriptor
prepend_text:
        ld a,b
        or c
        ret z
        call lengthen_text
        ex de,hl
        and a
        sbc hl,bc
        jp z,copy_new_text
        push bc
        push hl
        ld h,d
        ld l,e
        sbc hl,bc
        pop bc
        lddr
        pop bc
        jp copy_new_text

; Puts a text after a simple string that exists.
; In: HL = the string's descriptor
append_text:
        ld a,b
        or c
        ret z
        call lengthen_text
        ex de,hl
; Copies the BC characters at `new_text`, so that they end at DE.
copy_new_text:
        ld hl,(new_text)
        add hl,bc
        dec hl
        lddr
        ret

; Makes a simple string longer by the length of a text.
; In:  HL = its descriptor; the text, whose address goes in `new_text`
; Out: HL = the string's last character; DE = its length. BC is kept.
lengthen_text:
        ld (new_text),de
.again: push hl
        inc hl
        inc hl
        ld a,(hl)
        add a,c
        ld e,a
        inc hl
        ld a,(hl)
        adc a,b
        ld d,a
        jp c,out_of_memory
        cp LONGEST_TEXT/256
        jp nc,out_of_memory
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        push de
        inc de
        inc de
        sbc hl,de                       ; with the carry, the length and a header
        pop de
        jr c,.grow
        ex (sp),hl                      ; the filler's size waits on the stack
        ld a,(hl)
        inc hl
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        dec hl
        dec hl
        ld h,(hl)
        ld l,a
        dec hl
        dec hl
        ld (hl),e
        inc hl
        ld (hl),d
        add hl,de
        ex de,hl
        ex (sp),hl
        ex de,hl
        inc hl
        ld (hl),FILLER
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        dec hl
        dec hl
        dec hl
        pop de
        ret
.grow:  pop hl
        push hl
        push bc
        ld b,d
        ld c,e
        call grow_text
        call find_variables
        pop bc
        pop hl
        jr .again

; Copies BC bytes from HL to DE, which may overlap.
move_bytes:
        ld a,b
        or c
        ret z
        sbc hl,de
        add hl,de
        jr c,.backwards
        ldir
        ret
.backwards:
        dec bc
        add hl,bc
        ex de,hl
        add hl,bc
        ex de,hl
        inc bc
        lddr
        ret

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
        push hl
        add hl,bc
        ex (sp),hl
        ex de,hl
        call move_bytes
        pop hl
        pop bc
.space: ld a,b
        or c
.back:  jp z,0
        ld (hl),BLANK
        inc hl
        dec bc
        jr .space
