; Reports. Each routine stops the program, as the ROM would, and never returns.

; Report 1.
next_without_for:
        rst ROM_ERROR
        db 0

; Report 2.
variable_not_found:
        rst ROM_ERROR
        db 1

; Report 3.
subscript_wrong:
        rst ROM_ERROR
        db 2

; Report 4.
out_of_memory:
        rst ROM_ERROR
        db 3

; Report 5.
out_of_screen:
        rst ROM_ERROR
        db 4

; Report 6.
number_too_big:
        rst ROM_ERROR
        db 5

; Report 7.
return_without_gosub:
        rst ROM_ERROR
        db 6

; Report 9.
stop_statement:
        rst ROM_ERROR
        db 8

; Report A.
invalid_argument:
        rst ROM_ERROR
        db 9

; Report B.
integer_out_of_range:
        rst ROM_ERROR
        db 10

; Report C.
nonsense_in_basic:
        rst ROM_ERROR
        db 11

; Report E.
out_of_data:
        rst ROM_ERROR
        db 13

; Report K.
invalid_colour:
        rst ROM_ERROR
        db 19
