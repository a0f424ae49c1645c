; The turbo loader for the ZX81 and the TS1000. It arrives in a REM at the ROM's speed, where a byte
; takes a fortieth of a second, so it does no more than receive one block and check it. The block is
; the packed program, and then unpack81.asm.
;
; It runs in FAST, and nothing that it needs is overwritten until the block is known to be good.
;
; Given:  PILOT, ZERO, ONE          the length of a pulse of each kind, in this machine's T-states
;         BLOCK, LENGTH             where the block goes, and its size
;         FIRST_SUM, SECOND_SUM     what the block's own sums bring to zero
;         UNPACKER                  where to go with it
;         LOWEST_SP                 the stack must start here or above

        include <zx81>

SPACE_ROW       equ $7F

OUT_OF_MEMORY   equ 3                   ; report 4
BREAK           equ 12                  ; report D
LOADING_ERROR   equ 26                  ; report R, as on a Spectrum

; Pulses are timed by counting looks at the tape.
LOOK            equ 34
BETWEEN_PULSES  equ 92
BETWEEN_BITS    equ 145
SHORTEST_PILOT  equ (PILOT * 2 / 3 - BETWEEN_PULSES) / LOOK
LONGEST_PILOT   equ (PILOT * 4 / 3 - BETWEEN_PULSES) / LOOK
LONGEST_ZERO    equ (ZERO + ONE - BETWEEN_BITS) / LOOK
PATIENCE        equ 3700                ; times 256 looks is ten seconds

BLOCK_END       equ BLOCK + LENGTH

; USR never returns, so the stack is cut back to where LOAD leaves it.
start:  ld sp,(ERR_SP)
        ld hl,-LOWEST_SP
        add hl,sp
        jr c,receive
        rst ROM_ERROR
        db OUT_OF_MEMORY

; Reads the block: 256 or more pilot pulses, two short ones, then two equal pulses for each bit.
receive:
        ld hl,PATIENCE
.silence:
        dec hl
        ld a,h
        or l
        jr z,failed
.search:
        ld a,SPACE_ROW                  ; the ROM's own test is not in one place in every edition
        in a,(PORT_KEYBOARD)
        rra
        jr c,.listen
        rst ROM_ERROR
        db BREAK
.listen:
        ld e,0
.pilot: call pulse
        jr z,.silence
        ld a,b
        sub SHORTEST_PILOT
        cp LONGEST_PILOT - SHORTEST_PILOT
        jr nc,.search
        dec e
        jr nz,.pilot

        ld hl,BLOCK
.sync:  call pulse                      ; silence counts as 0, and so fails at the first bit
        ld a,b
        cp SHORTEST_PILOT
        jr nc,.sync
        call pulse

.byte:  ld b,1                          ; storing a byte takes as long as a look
        ld e,b                          ; the 1 that says when eight bits have come
.bit:   call edge
        call edge
        jr z,failed
        ld a,LONGEST_ZERO
        cp b
        rl e
        ld b,0
        jr nc,.bit
        ld (hl),e
        inc hl
        ld a,l
        cp low BLOCK_END
        jr nz,.byte
        ld a,h
        cp high BLOCK_END
        jr nz,.byte

; Checks the block, by the sum of its bytes and the sum of those sums.
check:  ld hl,BLOCK
        ld bc,LENGTH
        ld de,FIRST_SUM
        ld ix,SECOND_SUM
.byte:  ld a,(hl)
        add a,e
        ld e,a
        jr nc,.added
        inc d
.added: add ix,de
        cpi
        jp pe,.byte
        ld a,ixh
        or ixl
        or d
        or e
        jp z,UNPACKER

; Says what has happened, since the machine's reports have no words, and stops.
failed: ld de,.words
        ld bc,.end - .words
        call ROM_PRINT_STRING
        rst ROM_ERROR
        db LOADING_ERROR

        charset zx81
.words: db "TAPE LOADING ERROR"
.end:

; Times a pulse: as `edge`, but counting from 0.
pulse:  ld b,0

; Waits for the tape's level to change, and draws a stripe on the television.
; In: bit 7 of C = the level, B = looks so far.  Out: both brought up to date, or Z at 256 looks.
; Changes: AF.
edge:   inc b
        ret z
        in a,(PORT_KEYBOARD)
        xor c
        jp p,edge
        ld a,c
        cpl
        ld c,a
        out (PORT_SYNC),a
        ret
