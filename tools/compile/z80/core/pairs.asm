; Calls that often come together, as one, for code in which size matters more than speed. Each
; takes what its first does, and gives and changes what its second does.

; The number in a slot that may be empty.
fetch_number:
        call need_number
        jp load_number

; The same as a word, or report B.
fetch_word:
        call need_number
        jp load_word

; The number at HL as a word, or report B.
load_word:
        call load_number
        jp number_to_word

; The number in an element.
load_element_after:
        call element_after
        jp load_number

; AT, and then the text that follows the call.
print_inline_at:
        call print_at
        jp print_inline
