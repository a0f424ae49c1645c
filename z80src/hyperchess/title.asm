; The title picture, for a version that has no tape to show it while loading. It is compressed, so
; that the cartridge fits a 32K EPROM.

; Shows it for TITLE_FRAMES, and then for as long as a key is held.
; Changes: AF, BC, DE, HL, DE'
show_title:
        ifndef TITLE_FRAMES
        ret
        else
        ld hl,.picture
        ld de,SCREEN_PIXELS
        call unzx0
        ld b,TITLE_FRAMES
.frame: halt
        djnz .frame
.held:  xor a                           ; every half-row at once
        in a,(PORT_ULA)
        or %11100000
        inc a
        jr nz,.held
        ret
.picture:
        incpng "../../art/hyperchess-title.png",screen,colour,zx0
        include <zx0>
        endif
