; The four effects. Each plays its score, and leaves the screen and the UDGs alone.
; Changes: AF, AF', BC, DE, HL, IX

; A bolt: a falling zap, and its thud.
        region 63000, 60
shot_effect:
        ld ix,.score
        jp play
.score: sweep TONE,  3000, 500,  70, 15, 14
        sweep TONE,  2400, 250, 110, 15, 11
        sweep NOISE, 1200, 300,  90, 15,  4
        end_score
        endregion

; A move: two quick pips. The 1984 program plays it twenty times in a promotion, so it is short.
        region 63060, 30
move_effect:
        ld ix,.score
        jp play
.score: sweep TONE, 523, 523, 35, 14, 12
        sweep TONE, 784, 784, 45, 14,  7
        end_score
        endregion

; Into hyperspace: the engines wind up three times, each higher, and hiss away.
        region 63090, 110
warp_effect:
        ld ix,warp_score
        jp play
warp_score:
        sweep ORGAN,  110,  440, 200, 12, 15
        sweep ORGAN,  220,  880, 170, 14, 15
        sweep ORGAN,  440, 3000, 150, 15, 11
        sweep NOISE, 3500, 4000, 120, 11,  0
        end_score
        endregion

; Out of it: a rush of noise, a long dive and a chime.
        region 63200, 100
re_entry_effect:
        ld ix,re_entry_score
        jp play
re_entry_score:
        sweep NOISE, 4000,  600, 200,  4, 14
        sweep ORGAN, 1600,  200, 220, 13, 15
        sweep TONE,  1047, 1047,  60, 15, 12
        sweep TONE,  1568, 1568, 140, 15,  3
        end_score
        endregion
