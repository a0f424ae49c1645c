; Strings. A text is DE = its address and BC = its length.
;
; What an expression makes goes in the ROM's workspace, which each statement that uses it empties.

LONGEST_TEXT    equ 30000               ; the interpreter needs two copies, so it never has more

; Empties the workspace. Changes HL.
empty_workspace:
        ld hl,(WORKSPACE)
        ld (STKBOT),hl
        ld (STKEND),hl
        ret

; In:  BC = a size, which is kept
; Out: DE = that much more workspace
reserve_workspace:
        ld hl,(STKBOT)
        ld d,h
        ld e,l
        add hl,bc
        jp c,out_of_memory
        ld a,h
        inc a
        jr z,.near_the_top
        if TS2068
        inc a
        jr z,.near_the_top
        cp (iy+RAMTOP+1-ERR_NR)
        else
        cp (iy+ERR_SP+1-ERR_NR)
        jr nc,.near_the_top
        inc a
        cp (iy+ERR_SP+1-ERR_NR)
        endif
        jr c,.granted
.near_the_top:
        push hl
        push de
        call ROM_TEST_ROOM
        pop de
        pop hl
.granted:
        ld (STKBOT),hl
        ld (STKEND),hl
        ret

; In:  HL = a string's descriptor
; Out: its text, or report 2
load_text:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld a,d
        or a
        ret nz
        jp variable_not_found

; The text that follows the call, after a byte for its length.
inline_text:
        pop hl
        ld c,(hl)
        ld b,0
        inc hl
        ld d,h
        ld e,l
        add hl,bc
        jp (hl)

; In:  A = a code
; Out: a text of it, which lasts until the next call
character_text:
        ld de,.buffer
        ld (de),a
        ld bc,1
        ret
.buffer:
        db 0

; Copies a text to the end of the workspace, and gives the copy.
keep_text:
        ld a,b
        or c
        push de
        ld de,(STKBOT)
        jr z,.empty
        call reserve_workspace
        pop hl
        push de
        push bc
        ldir
        pop bc
        pop de
        ret
.empty: pop hl
        ret

; Joins two texts.
; In: the second in DE and BC. The first's address and then its length have been pushed.
join_texts:
        ld (.second+1),de
        pop hl
        ld (.back+1),hl
        pop hl
        pop de
        push bc
        ld b,h
        ld c,l
        add hl,de
        ld a,(STKBOT)
        cp l
        jr nz,.copy
        ld a,(STKBOT+1)
        cp h
.copy:  call nz,keep_text               ; unless it is at the end already
        ld h,b
        ld l,c
        pop bc
        add hl,bc
        ld a,h
        cp LONGEST_TEXT/256
        jp nc,out_of_memory
        push de
        push hl
        ld a,b
        or c
        jr z,.joined
        call reserve_workspace
.second:
        ld hl,0
        ldir
.joined:
        pop bc
        pop de
.back:  jp 0

; One character of a text.
; In:  HL = its subscript
; Out: HL = its address. DE and BC are kept.
character_address:
        dec hl
        ld a,l
        sub c
        ld a,h
        sbc a,b
        jp nc,subscript_wrong
        add hl,de
        ret

; Slices a text up to the subscript in HL.
slice_up_to:
        ld (slice_end),hl
        ld hl,1
        jr slice_text
; Slices a text from the subscript in HL on.
slice_from:
        ld (slice_end),bc
; Slices a text from the subscript in HL to that in `slice_end`.
slice_text:
        push de
        ex de,hl
        ld hl,(slice_end)
        and a
        sbc hl,de
        jr c,.empty
        inc hl
        push hl
        ld a,d
        or e
        jp z,subscript_wrong
        dec de
        add hl,de
        scf
        sbc hl,bc
        jp nc,subscript_wrong
        pop bc
        pop hl
        add hl,de
        ex de,hl
        ret
.empty: pop de
        ld bc,0
        ret
slice_end:
        dw 0

; CODE of a text, in A.
first_code:
        ld a,b
        or c
        ret z
        ld a,(de)
        ret

; Gives Z if a text is just the character in A.
is_character:
        ex de,hl
        xor (hl)
        dec bc
        or b
        or c
        ret

; Compares two texts.
; In:  as `join_texts`
; Out: Z if they are the same; carry if the first comes before the second
compare_texts:
        pop hl
        ld (.back+1),hl
        pop hl
        and a
        sbc hl,bc
        jr nc,.shorter_found
        add hl,bc
        ld b,h
        ld c,l
.shorter_found:
        pop hl
        push af                         ; the lengths decide, if the characters do not
        ex de,hl
        ld a,b
        or c
        jr z,.same
.character:
        ld a,(de)
        cp (hl)
        jr nz,.different
        inc de
        cpi
        jp pe,.character
.same:  pop af
.back:  jp 0
.different:
        pop hl
        jr .back
