; Ends the block that turbo81.asm receives. It unpacks the program over the loader, system variables
; and all, and leaves by the way that LOAD does. It lies above the program's end.
;
; Given:  BLOCK                     where the packed program is
;         NEW_RAMTOP                or 0 to leave RAMTOP as it is

        include <zx81>

NO_GO_SUB       equ $3E
DIRECT_COMMAND  equ -2                  ; in place of a line's number

        if NEW_RAMTOP
        pop de                          ; where the ROM goes after a statement
        ld hl,NEW_RAMTOP
        ld (RAMTOP),hl
        dec hl
        ld (hl),NO_GO_SUB
        dec hl
        ld sp,hl
        push de
        ld (ERR_SP),sp
        endif

        ld hl,BLOCK
        ld de,VERSN
        call unzx0
        ld hl,DIRECT_COMMAND
        ld (PPC),hl
        jp ROM_SLOW_FAST

        include <zx0>
