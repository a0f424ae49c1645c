; Follows code in a REM, and starts it at the address that it was assembled for.
;
; Given:   STORED, where the code lies; ORIGIN, where it belongs; LENGTH; ENTRY.
; Changes: BC, DE, HL, flags, and then whatever the code does.

        if STORED != ORIGIN
        ld hl,STORED
        ld de,ORIGIN
        ld bc,LENGTH
        ldir
        endif
        jp ENTRY
