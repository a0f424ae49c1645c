; The pictures in each set, for select_set.

PICTURES_IN_SET equ 5
SET_SIZE        equ 2*PICTURES_IN_SET

; The two stages of a ship's jump.
        macro warp_set ship
        dw ship+PICTURE_SIZE, ship+2*PICTURE_SIZE, empty_space, empty_space, empty_space
        endm

set_table:
        dw yellow_scoutship, yellow_starship, yellow_stardestroyer, yellow_battleship, empty_space
        dw white_scoutship, white_starship, white_stardestroyer, white_battleship, empty_space
        dw stratocruiser, shuttle, explosion, explosion+PICTURE_SIZE, explosion+2*PICTURE_SIZE
        warp_set yellow_scoutship       ; 4
        warp_set yellow_starship
        warp_set yellow_stardestroyer
        warp_set white_scoutship        ; 7
        warp_set white_starship
        warp_set white_stardestroyer
        warp_set stratocruiser          ; 10
        warp_set shuttle
SETS            equ ($-set_table)/SET_SIZE
