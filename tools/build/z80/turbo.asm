; The turbo loader, for the Spectrums and the TS2068 alike. It calls no ROM routine but RST 8.
;
; It arrives in a REM and moves itself to HOME, above 32767, where the display cannot slow it.
; For each entry of the table at `blocks` it receives a block, checks it and unpacks it. Then it
; makes the BASIC program that it has loaded the machine's own, and goes to its first line.
;
; Given:  HOME, HOME_SIZE           the room that it has
;         BLOCKS                    how many entries the table has
;         PILOT, ZERO, ONE          the length of a pulse of each kind, in T-states
;         LOWEST_PROG, HIGHEST_PROG where the machine may keep its program
;         NEW_RAMTOP
;         LINES, LINES_AND_VARS     the sizes of the program
;         FIRST_LINE
;         STASH                     where the bytes that belong at HOME wait, or 0 if none do

ULA             equ $FE
EAR             equ %01000000           ; in
MIC             equ %00001000           ; out, and kept high as the ROM keeps it
BORDER          equ %00000111
RED             equ 2
SPACE_ROW       equ $7F

ERR_NR          equ 23610
ERR_SP          equ 23613
NEWPPC          equ 23618
NSPPC           equ 23620
BORDCR          equ 23624
VARS            equ 23627
PROG            equ 23635
DATADD          equ 23639
E_LINE          equ 23641
WORKSP          equ 23649
STKBOT          equ 23651
STKEND          equ 23653
MEMBOT          equ 23698
RAMTOP          equ 23730

ONERR_128       equ $5B1D               ; 128 BASIC's error handler
STMT_RET        equ $1B76               ; in the 48K's ROM: go on to the next statement

OUT_OF_MEMORY   equ 3                   ; report 4
BREAK           equ 12                  ; report D
LOADING_ERROR   equ 26                  ; report R

END_MARKER      equ $80
ENTER           equ $0D
NO_GO_SUB       equ $3E

; An entry of the table.
LOAD_AT         equ 0
LENGTH          equ 2
SUMS            equ 4                   ; two words, which the block's own sums bring to zero
UNPACK_TO       equ 8                   ; or 0 if it is not packed, or 1 for PROG
ENTRY_SIZE      equ 10

; Pulses are timed by counting looks at the tape. The display delays a look to the next multiple
; of 8 T-states, so at 40 it delays only the first.
LOOK            equ 40
BETWEEN_PULSES  equ 110
BETWEEN_BITS    equ 73
SHORTEST_PILOT  equ (PILOT * 2 / 3 - BETWEEN_PULSES) / LOOK
LONGEST_PILOT   equ (PILOT * 4 / 3 - BETWEEN_PULSES) / LOOK
LONGEST_ZERO    equ (ZERO + ONE - BETWEEN_BITS) / LOOK
PATIENCE        equ 3500                ; times 256 looks is ten seconds

; Moves the loader to HOME. This part runs wherever the REM happens to be.
; In: BC = its own address, as USR leaves it.
start:  ld hl,(PROG)
        ld de,-LOWEST_PROG
        add hl,de
        ld de,LOWEST_PROG - HIGHEST_PROG - 1
        add hl,de
        jr nc,.suits
        rst 8
        db OUT_OF_MEMORY

        ; USR never returns. Of the stack, only the ways to the next statement and to the error
        ; handler are kept, in DE' and HL'.
.suits: di
        ld sp,(ERR_SP)
        dec sp
        dec sp
        exx
        pop de
        pop hl
        ld a,h
        xor ONERR_128 / 256
        jr nz,.kept
        ld de,STMT_RET                  ; 128 BASIC's way is in the other ROM, and this leads to it
.kept:  exx

        ld hl,(RAMTOP)
        sbc hl,sp
        ld a,h                          ; zero if the stack is under RAMTOP: not on a TS2068

        ld hl,stored - start
        add hl,bc
        ld de,HOME
        ld bc,SIZE
        ldir
        jp load

stored:
        phase HOME

; Does what CLEAR would, loads every block, and starts the program.
; In: A = 0 if the stack moves with RAMTOP, DE' and HL' = what belongs on it.
load:   ld hl,NEW_RAMTOP
        ld (RAMTOP),hl
        or a
        jr nz,.stack
        ld (hl),NO_GO_SUB
        ld sp,hl
        dec sp
.stack: exx
        push hl
        ld (ERR_SP),sp
        push de

        ld iy,blocks
        ld b,BLOCKS
.block: push bc
        call receive
        call check
        ld e,(iy + UNPACK_TO)
        ld d,(iy + UNPACK_TO + 1)
        ld a,d
        or a
        jr nz,.packed
        dec e
        jr nz,.next
        ld de,(PROG)
.packed:
        call unzx0
.next:  ld de,ENTRY_SIZE
        add iy,de
        pop bc
        djnz .block

        ld hl,FIRST_LINE
        ld (NEWPPC),hl
        xor a
        ld (NSPPC),a
        ld de,LINES
        ld bc,LINES_AND_VARS - LINES
        call adopt

        if STASH
        ; The last move covers this very code, so it is made from the calculator's memory.
        ld hl,$B0ED                     ; ldir
        ld (MEMBOT),hl
        ld hl,$C9FB                     ; ei, ret
        ld (MEMBOT + 2),hl
        ld hl,STASH
        ld de,HOME
        ld bc,HOME_SIZE
        jp MEMBOT
        else
        ei
        ret
        endif

; Checks a block, by the sum of its bytes and the sum of those sums.
; In: IY = its entry.  Out: HL = where it is. Does not return if it is bad.
; Changes: AF, BC, DE', HL'.
check:  ld e,(iy + SUMS)
        ld d,(iy + SUMS + 1)
        ld l,(iy + SUMS + 2)
        ld h,(iy + SUMS + 3)
        ld b,0
        exx
        call extent
.byte:  ld a,(hl)
        exx
        ld c,a
        ex de,hl
        add hl,bc
        ex de,hl
        add hl,de
        exx
        cpi
        jp pe,.byte
        call extent
        exx
        ld a,h
        or l
        or d
        or e
        exx
        ret z

failed: ld a,LOADING_ERROR

; Stops with a report. What was loaded may be anything, so BASIC is left with no program.
; In: A = the report's code.
stop:   ld (.code),a
        ld de,0
        ld b,d
        ld c,e
        call adopt
        ei
        rst 8
.code:  db 0

; Hands the machine back to BASIC, with the program that lies at PROG.
; In: DE = the length of its lines, BC = of its variables.  Changes: AF, HL, IY.
adopt:  ld hl,(PROG)
        dec hl
        ld (DATADD),hl
        inc hl
        add hl,de
        ld (VARS),hl
        add hl,bc
        ld (hl),END_MARKER
        inc hl
        ld (E_LINE),hl
        ld (hl),ENTER
        inc hl
        ld (hl),END_MARKER
        inc hl
        ld (WORKSP),hl
        ld (STKBOT),hl
        ld (STKEND),hl
        ld a,(BORDCR)
        rrca
        rrca
        rrca
        and BORDER
        out (ULA),a
        ld iy,ERR_NR
        ret

; In: IY = a block's entry.  Out: HL = where it loads, BC = its length.
extent: ld l,(iy + LOAD_AT)
        ld h,(iy + LOAD_AT + 1)
        ld c,(iy + LENGTH)
        ld b,(iy + LENGTH + 1)
        ret

; Reads a block: 256 or more pilot pulses, two short ones, then two equal pulses for each bit.
; It gives up if the signal stops, which `check` then notices.
; In: IY = its entry.  Changes: AF, BC, DE, HL, IX.
receive:
        call extent
        push hl
        push bc
        pop ix
        ld hl,PATIENCE
        ld c,MIC | RED                  ; bit 6 follows the tape's level
        ld d,EAR
.silence:
        dec hl
        ld a,h
        or l
        jr z,failed
.search:
        ld a,SPACE_ROW
        in a,(ULA)
        rra
        ld a,BREAK
        jr nc,stop
        ld e,0
.pilot: call pulse
        jr z,.silence
        ld a,b
        sub SHORTEST_PILOT
        cp LONGEST_PILOT - SHORTEST_PILOT
        jr nc,.search
        dec e
        jr nz,.pilot

        pop hl
        inc e                           ; the 1 that says when eight bits have come
.sync:  call pulse
        ret z
        ld a,b
        cp SHORTEST_PILOT
        jr nc,.sync
        call pulse
        ld b,0

.first: inc b
        ret z
        in a,(ULA)
        xor c
        and d
        jr z,.first
        xor c
        ld c,a
.second:
        inc b
        ret z
        in a,(ULA)
        xor c
        and d
        jr z,.second
        xor c
        ld c,a

        ld a,e
        and BORDER
        or MIC
        out (ULA),a
        ld a,LONGEST_ZERO
        cp b
        rl e
        ld b,0
        jr nc,.first

        ld (hl),e
        inc hl
        inc b                           ; storing a byte takes as long as a look
        ld e,b
        dec ix
        ld a,ixh
        or ixl
        jr nz,.first
        ret

; Waits for the end of a pulse, and changes the border's colour.
; In: C = the level and the colour, D = EAR.  Out: B = the looks that it took, or Z after 256.
; Changes: AF, C.
pulse:  ld b,0
.look:  inc b
        ret z
        in a,(ULA)
        xor c
        and d
        jr z,.look
        ld a,c
        xor EAR | BORDER
        ld c,a
        and MIC | BORDER
        out (ULA),a
        ret

        include <zx0>

blocks: ds BLOCKS * ENTRY_SIZE

SIZE    equ $ - HOME
        assert SIZE <= HOME_SIZE
        dephase
