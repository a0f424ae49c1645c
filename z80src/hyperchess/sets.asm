; The 1984 program prints its ships as UDGs. There are too many for the 21 that BASIC has, so they
; come in sets of up to five pictures.

; Copies a set of pictures to the UDGs, from A on. A number that is not a set changes nothing.
; In:      set_number, 1 to 11
; Changes: AF, BC, DE, HL
select_set:
        ld a,(set_number)
        dec a
        cp SETS
        ret nc

        ld hl,set_table-SET_SIZE
        ld de,SET_SIZE
        ld b,a
        inc b
.find:  add hl,de
        djnz .find

        ld de,udgs
        ld a,PICTURES_IN_SET
.copy:  ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld h,b
        ld l,c
        ld bc,PICTURE_SIZE
        ldir
        pop hl
        dec a
        jr nz,.copy
        ret
