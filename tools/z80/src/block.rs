//! LDI, CPI, INI and OUTI, with their descending and repeating forms.

use crate::Bus;
use crate::alu::subtract;
use crate::core::Core;
use crate::flag::{C, H, N, PV, S, X, XY, Y, Z, parity, sign_zero, when};
use crate::operands::high;

/// What one round did.
struct Round {
    /// Whether a repeating form goes again.
    unfinished: bool,
    /// The address that stays on the bus if it does.
    last_address: u16,
}

impl Core<'_> {
    #[inline(always)]
    pub(crate) fn block(&mut self, bus: &mut impl Bus, form: u8, kind: u8) {
        let step = if form.is_multiple_of(2) { 1 } else { -1 };
        let round = match kind {
            0 => self.block_load(bus, step),    // LDI or LDD
            1 => self.block_compare(bus, step), // CPI or CPD
            2 => self.block_input(bus, step),   // INI or IND
            _ => self.block_output(bus, step),  // OUTI or OUTD
        };
        self.hl = self.hl.wrapping_add_signed(step);
        if form >= 6 && round.unfinished {
            bus.idle(round.last_address, 5);
            self.pc = self.pc.wrapping_sub(2);
            self.memptr = self.pc.wrapping_add(1);
            let flags = if kind >= 2 { self.repeating_port_flags() } else { self.f };
            self.set_flags(flags & !XY | high(self.pc) & XY);
        }
    }

    #[inline(always)]
    fn block_load(&mut self, bus: &mut impl Bus, step: i16) -> Round {
        let (value, target) = (bus.read(self.hl), self.de);
        bus.write(target, value);
        bus.idle(target, 2);
        self.de = target.wrapping_add_signed(step);
        self.count_down(self.f & (S | Z | C), value.wrapping_add(self.a));
        Round { unfinished: self.bc != 0, last_address: target }
    }

    #[inline(always)]
    fn block_compare(&mut self, bus: &mut impl Bus, step: i16) -> Round {
        let (difference, flags) = subtract(self.a, bus.read(self.hl), 0);
        bus.idle(self.hl, 5);
        self.memptr = self.memptr.wrapping_add_signed(step);
        let leaked = difference.wrapping_sub(u8::from(flags & H != 0));
        self.count_down(flags & (S | Z | H | N) | self.f & C, leaked);
        Round { unfinished: self.bc != 0 && difference != 0, last_address: self.hl }
    }

    /// Takes one from BC. X and Y show bits 3 and 1 of `leaked`.
    #[inline(always)]
    fn count_down(&mut self, flags: u8, leaked: u8) {
        self.bc = self.bc.wrapping_sub(1);
        self.set_flags(flags | when(self.bc != 0, PV) | leaked & X | leaked << 4 & Y);
    }

    #[inline(always)]
    fn block_input(&mut self, bus: &mut impl Bus, step: i16) -> Round {
        self.extend_fetch(bus, 1);
        let value = bus.input(self.bc);
        bus.write(self.hl, value);
        self.memptr = self.bc.wrapping_add_signed(step);
        self.bc = self.bc.wrapping_sub(0x100);
        self.set_port_flags(value, self.memptr as u8);
        Round { unfinished: high(self.bc) != 0, last_address: self.hl }
    }

    #[inline(always)]
    fn block_output(&mut self, bus: &mut impl Bus, step: i16) -> Round {
        self.extend_fetch(bus, 1);
        let value = bus.read(self.hl);
        self.bc = self.bc.wrapping_sub(0x100);
        bus.output(self.bc, value);
        self.memptr = self.bc.wrapping_add_signed(step);
        self.set_port_flags(value, self.hl.wrapping_add_signed(step) as u8);
        Round { unfinished: high(self.bc) != 0, last_address: self.bc }
    }

    #[inline(always)]
    fn set_port_flags(&mut self, value: u8, addend: u8) {
        let (b, (sum, carry)) = (high(self.bc), value.overflowing_add(addend));
        let negative = when(value & 0x80 != 0, N);
        self.set_flags(sign_zero(b) | negative | when(carry, H | C) | parity(sum & 7 ^ b));
    }

    /// While INIR or OTIR winds PC back, B passes through the ALU again and disturbs H and P/V.
    #[inline(always)]
    fn repeating_port_flags(&self) -> u8 {
        let b = high(self.bc);
        let nudged = match (self.f & C, self.f & N) {
            (0, _) => b,
            (_, 0) => b.wrapping_add(1),
            _ => b.wrapping_sub(1),
        };
        (self.f & !H | (b ^ nudged) & H) ^ parity(nudged & 7) ^ PV
    }
}
