# What Hyperchess and its instructions both need to know of the screen.

@black = 0
@blue = 1
@red = 2
@green = 4
@cyan = 5
@yellow = 6
@white = 7

# CHARS points 256 bytes below a font, where code 0 would be.
@font_high = INT (@font/256)-1
@font_low = @font-256*INT (@font/256)
@rom_font_page = 60

# In FLAGS2.
@caps_lock = 8

# The board at the start, from A8 to H1.
@opening$ = "rp....PR"+"np....PN"+"bp....PB"+"qp....PQ"+"kp....PK"+"bp....PB"+"np....PN"+"rp....PR"
