; What the functions share: the ROM's constants, read where they lie, and its Chebyshev series.

; PER_TURN is 1 / (2 * PI). A series is its coefficients, one after another.
 if ZX48
ROM_LOG2_E      equ $36C7
ROM_EXP_SERIES  equ $36D6
ROM_FOUR_FIFTHS equ $372D
ROM_LN_2        equ $373F
ROM_LN_SERIES   equ $3752
ROM_PER_TURN    equ $3786
ROM_SIN_SERIES  equ $37BF
ROM_ATN_SERIES  equ $3803
ROM_HALF_PI     equ $32CE
 endif
 if TS2068
ROM_LOG2_E      equ $3AE2
ROM_EXP_SERIES  equ $3AF1
ROM_FOUR_FIFTHS equ $3B48
ROM_LN_2        equ $3B5A
ROM_LN_SERIES   equ $3B6D
ROM_PER_TURN    equ $3BA1
ROM_SIN_SERIES  equ $3BDA
ROM_ATN_SERIES  equ $3C1E
ROM_HALF_PI     equ $368D
 endif
 if ZX81
ROM_LOG2_E      equ $1C5D
ROM_EXP_SERIES  equ $1C6C
ROM_FOUR_FIFTHS equ $1CC2
ROM_LN_2        equ $1CD4
ROM_LN_SERIES   equ $1CE7
ROM_PER_TURN    equ $1D1A
ROM_SIN_SERIES  equ $1D53
ROM_ATN_SERIES  equ $1D94
ROM_HALF_PI     equ $191C
 endif

number_one:
        db 0,0,1,0,0

; Reads one of the ROM's packed constants, or the one after the last that was read. The top two bits
; of the first byte are one less than the bytes of mantissa that follow, and the rest are the
; exponent - $50. None of ours has the longer form of exponent.
; In: HL = its address. Out: HL = that of a number, which lasts until the next is read.
; Changes: only F, BC', DE', HL'.
packed_constant:
        ld (next_packed_constant.from+1),hl
next_packed_constant:
        push af
        exx
        ld hl,0
        ld (.number+2),hl
        ld (.number+3),hl
        ld b,h
.from:  ld hl,0
        ld de,.number
        ld a,(hl)
        and $3F
        add a,$50
        ld (de),a
        ld a,(hl)
        rlca
        rlca
        and 3
        ld c,a
        inc c
        inc hl
        inc de
        ldir
        ld (.from+1),hl
        exx
        pop af
        ld hl,.number
        ret
.number:
        ds 5

; Doubles the accumulator, and makes it floating. Report 6 if it is too big.
; In and out: the accumulator. Changes: only F, HL.
number_double:
        call number_float
        inc c
        dec c
        ret z
        inc c
        ret nz
        jp number_too_big

; Multiplies x by the sum of a series in 2*x*x - 1.
; In: the accumulator = x, HL = the series. Out: the accumulator.
odd_series:
        push hl
        ld hl,series_factor
        call store_number
        ld hl,series_factor
        call number_multiply
        call number_double
        ld hl,number_one
        call number_subtract
        pop hl
; Multiplies series_factor by the sum of a series in the accumulator.
factored_series:
        call sum_series
        ld hl,series_factor
        jp number_multiply
series_factor:
        ds 5

; Sums a series in z. The first term is the first coefficient. Each other is the last * 2z - the one
; before that + a coefficient, and the sum is the last term - the last but two.
; In: the accumulator = z, HL = the series in the ROM, which is after its length + $80.
; Out: the accumulator.
sum_series:
        push hl
        call number_double
        ld (.twice_z),bc
        ld (.twice_z+2),de
        ld (.twice_z+4),a
        call number_zero
        ld hl,.terms
        ld (.older),hl
        call store_number
        inc hl
        ld (.newer),hl
        pop hl
        dec hl
        ld a,(hl)
        inc hl
        sub $81
        ld (.left),a
        call packed_constant
        call load_number
.term:  ld hl,(.newer)
        push hl
        call store_number
        ld hl,.twice_z
        call number_multiply
        ld hl,(.older)
        ld (.newer),hl
        call number_subtract
        pop hl
        ld (.older),hl
        call next_packed_constant
        call number_add
        ld hl,.left
        dec (hl)
        jr nz,.term
        ld hl,(.newer)
        jp number_subtract
.left:  db 0
.newer: dw 0
.older: dw 0
.twice_z:
        ds 5
.terms: ds 10
