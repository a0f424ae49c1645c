; The 128K Spectrum. Its second ROM is the 48K's, and is the one in view when USR calls a routine.

        include <zx48>

; Ports, whose whole address counts: use OUT (C),A
PORT_PAGING         equ $7FFD  ; out only: keep a copy in BANKM. Reading it switches pages at random
PORT_AY_SELECT      equ $FFFD  ; out: selects a register; in: reads it
PORT_AY_DATA        equ $BFFD  ; out: writes it

; The bits of PORT_PAGING
PAGING_PAGE         equ $07    ; the page of RAM at PAGED_RAM. BASIC's is 0, and the odd ones are contended
PAGING_SCREEN       equ $08    ; show the screen in page 7, and not the one in page 5
PAGING_ROM          equ $10    ; the 48K's ROM, and not the editor's
PAGING_LOCK         equ $20    ; no more changes until a reset

PAGED_RAM           equ $C000  ; below it are page 5 at $4000 and page 2 at $8000, which stay

; Routines that 128 BASIC keeps where the 48K has its printer buffer
RAM_SWAP            equ $5B00  ; change to the other ROM
RAM_YOUNGER         equ $5B14  ; change to the other ROM, and then go to RETADDR
RAM_ONERR           equ $5B1D  ; change to the editor's ROM, and go to SYNRET
RAM_PIN             equ $5B2F  ; serial input
RAM_POUT            equ $5B34  ; serial output, with keywords spelt out
RAM_POUT2           equ $5B4A  ; serial output of one character

; System variables, which follow them
TARGET              equ $5B58  ; the routine that is being called in the other ROM
RETADDR             equ $5B5A  ; where it returns to
BANKM               equ $5B5C  ; the last byte sent to PORT_PAGING. BASIC sends it again at any time
RAMRST              equ $5B5D  ; RST 8
RAMERR              equ $5B5E  ; the number of its report
BAUD                equ $5B5F  ; T-states in a serial bit, divided by 26
SERFL               equ $5B61  ; whether a second byte has come in, and that byte
COL                 equ $5B63  ; the printer's column
WIDTH               equ $5B64  ; the columns of its paper
TVPARS              equ $5B65  ; operands that a control code to it still wants
FLAGS3              equ $5B66  ; flags for the 128K's editor and RAM disk
N_STR1              equ $5B67  ; the name of a file on the RAM disk
HD_00               equ $5B71  ; the type of a file on the RAM disk
HD_0B               equ $5B72  ; the length of a file on the RAM disk
HD_0D               equ $5B74  ; the address of a file on the RAM disk
HD_0F               equ $5B76  ; a RAM disk file's length of program, or name of array
HD_11               equ $5B78  ; the line that a program on the RAM disk starts at
SC_00               equ $5B7A  ; the type of file that LOAD asked for
SC_0B               equ $5B7B  ; the length that LOAD asked for
SC_0D               equ $5B7D  ; the address that LOAD asked for
SC_0F               equ $5B7F  ; the program's length or the array's name that LOAD asked for
OLDSP               equ $5B81  ; SP, while TSTACK is in use
SFNEXT              equ $5B83  ; the first free entry in the RAM disk's catalogue
SFSPACE             equ $5B85  ; the bytes free there, in three bytes
ROW01               equ $5B88  ; rows 0 and 1 of the keypad
ROW23               equ $5B89  ; rows 2 and 3 of the keypad
ROW45               equ $5B8A  ; rows 4 and 5 of the keypad
SYNRET              equ $5B8B  ; where an error goes in the editor's ROM
LASTV               equ $5B8D  ; the calculator's last result
RNLINE              equ $5B92  ; the line that is being renumbered
RNFIRST             equ $5B94  ; the first number to give
RNSTEP              equ $5B96  ; the step between numbers
STRIP1              equ $5B98  ; a buffer of 32 bytes
TSTACK              equ $5BFF  ; the top of the stack that is used while page 0 is out
