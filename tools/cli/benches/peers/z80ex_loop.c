/* A bare loop on libz80ex, for the emulator benchmark: no contention, no picture, no tape.
 *
 * usage: z80ex_loop FRAMES < snapshot
 *
 * The snapshot is thirteen registers, as words, and then 64K of memory. The program prints the CPU
 * seconds that the frames took, and the word that the program counts in. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <z80ex/z80ex.h>

enum { FRAME_T_STATES = 69888, INTERRUPT_T_STATES = 32, RAM_LINES = 0xC000, COUNTER = 50000 };

static Z80EX_BYTE memory[0x10000];

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int m1, void *data) {
    return memory[address];
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *data) {
    if (address & RAM_LINES) {
        memory[address] = value;
    }
}

static Z80EX_BYTE read_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, void *data) { return 0xFF; }

static void write_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, Z80EX_BYTE value, void *data) {}

static Z80EX_BYTE read_vector(Z80EX_CONTEXT *cpu, void *data) { return 0xFF; }

int main(int argc, char **argv) {
    static const Z80_REG_T names[] = {regAF,  regBC, regDE, regHL, regAF_, regBC_, regDE_,
                                      regHL_, regIX, regIY, regSP, regPC,  regI};
    Z80EX_BYTE words[sizeof names / sizeof *names][2];
    if (argc != 2 || fread(words, sizeof words, 1, stdin) != 1 ||
        fread(memory, sizeof memory, 1, stdin) != 1) {
        return EXIT_FAILURE;
    }

    Z80EX_CONTEXT *cpu = z80ex_create(read_memory, NULL, write_memory, NULL, read_port, NULL,
                                      write_port, NULL, read_vector, NULL);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        z80ex_set_reg(cpu, names[i], (Z80EX_WORD)(words[i][0] | words[i][1] << 8));
    }
    z80ex_set_reg(cpu, regIM, 1);
    z80ex_set_reg(cpu, regIFF1, 1);
    z80ex_set_reg(cpu, regIFF2, 1);

    const clock_t start = clock();
    int t = 0;
    for (long frames = strtol(argv[1], NULL, 10); frames > 0; frames--) {
        while (t < INTERRUPT_T_STATES) {
            const int taken = z80ex_int(cpu);
            t += taken > 0 ? taken : z80ex_step(cpu);
        }
        while (t < FRAME_T_STATES) {
            t += z80ex_step(cpu);
        }
        t -= FRAME_T_STATES;
    }
    printf("%f %d\n", (double)(clock() - start) / CLOCKS_PER_SEC,
           memory[COUNTER] | memory[COUNTER + 1] << 8);
    z80ex_destroy(cpu);
    return EXIT_SUCCESS;
}
