//! The ED page. Its unused opcodes do nothing.

use crate::alu::{add, subtract};
use crate::core::Core;
use crate::flag::{C, PV, logical, sign_zero, when};
use crate::operands::MEMORY;
use crate::{Bus, Pointer};

impl Core<'_> {
    #[inline(always)]
    pub(crate) fn extended(&mut self, bus: &mut impl Bus) {
        self.latches.q = 0;
        dispatch!(self.fetch(bus), OPCODE => self.execute_extended(bus, OPCODE));
    }

    #[inline(always)]
    fn execute_extended(&mut self, bus: &mut impl Bus, opcode: u8) {
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        let pair = y / 2;
        match (opcode >> 6, y, z) {
            // IN r,(C), or IN F,(C)
            (1, _, 0) => {
                self.memptr = self.bc.wrapping_add(1);
                let value = bus.input(self.bc);
                self.set_flags(logical(value) | self.f & C);
                if y != MEMORY {
                    self.set_register(y, Pointer::Hl, value);
                }
            }
            // OUT (C),r, or OUT (C),0
            (1, _, 1) => {
                self.memptr = self.bc.wrapping_add(1);
                let value = if y == MEMORY { 0 } else { self.register(y, Pointer::Hl) };
                bus.output(self.bc, value);
            }
            // SBC HL,rr or ADC HL,rr
            (1, _, 2) => {
                self.extend_fetch(bus, 7);
                let value = *self.pair(pair, Pointer::Hl);
                self.carry_words(value, if y % 2 == 0 { subtract } else { add });
            }
            // LD (nn),rr
            (1, 0 | 2 | 4 | 6, 3) => self.store_pair(bus, pair, Pointer::Hl),
            // LD rr,(nn)
            (1, _, 3) => self.load_pair(bus, pair, Pointer::Hl),
            // NEG
            (1, _, 4) => {
                let (negated, flags) = subtract(0, self.a, 0);
                self.a = negated;
                self.set_flags(flags);
            }
            // RETN or RETI
            (1, _, 5) => {
                self.iff1 = self.iff2;
                self.ret(bus);
            }
            // IM 0, 1 or 2
            (1, _, 6) => self.interrupt_mode = (y % 4).saturating_sub(1),
            (1, 0..=3, 7) => {
                self.extend_fetch(bus, 1);
                match y {
                    0 => self.i = self.a,                 // LD I,A
                    1 => self.set_r(self.a),              // LD R,A
                    2 => self.load_a_with_iff2(self.i),   // LD A,I
                    _ => self.load_a_with_iff2(self.r()), // LD A,R
                }
            }
            // RRD
            (1, 4, 7) => self.rotate_digits(bus, |a, byte| (byte & 0x0F, a << 4 | byte >> 4)),
            // RLD
            (1, 5, 7) => self.rotate_digits(bus, |a, byte| (byte >> 4, byte << 4 | a & 0x0F)),
            // LDI, CPI, INI or OUTI, and their D, IR and DR forms
            (2, 4..=7, 0..=3) => self.block(bus, y, z),
            _ => {}
        }
    }

    #[inline(always)]
    fn load_a_with_iff2(&mut self, value: u8) {
        self.a = value;
        self.set_flags(sign_zero(value) | when(self.iff2, PV) | self.f & C);
        self.latches.read_iff2 = true;
    }

    /// RRD and RLD. `rotate` gives A's new low digit and the new byte at HL.
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, rotate: fn(u8, u8) -> (u8, u8)) {
        let (digit, byte) = rotate(self.a, bus.read(self.hl));
        bus.idle(self.hl, 4);
        bus.write(self.hl, byte);
        self.a = self.a & 0xF0 | digit;
        self.memptr = self.hl.wrapping_add(1);
        self.set_flags(logical(self.a) | self.f & C);
    }
}
