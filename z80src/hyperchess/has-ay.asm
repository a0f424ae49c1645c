; Finds out whether there is an AY. Its register 1 has only four bits, and a Spectrum answers from
; its keyboard port instead, with the upper bits set.
; Out:     Z if there is
; Changes: A
has_ay: ld a,1
        out (PORT_AY_SELECT),a
        ld a,$FF
        in a,(PORT_AY_DATA)
        and $F0
        ret
