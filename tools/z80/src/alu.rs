//! Arithmetic, and the flags that it leaves.

use crate::core::Core;
use crate::flag::{C, H, N, PV, S, XY, Z, logical, of_carries, plain, sign_zero, when};
use crate::operands::high;

impl Core<'_> {
    #[inline(always)]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.latches.q = flags;
    }

    /// The eight operations on A.
    #[inline(always)]
    pub(crate) fn accumulate(&mut self, operation: u8, value: u8) {
        let logic = |result: u8, half: u8| (result, logical(result) | half);
        let (result, flags) = match operation {
            0 => add(self.a, value, 0),                                     // ADD
            1 => add(self.a, value, self.f & C),                            // ADC
            2 => subtract(self.a, value, 0),                                // SUB
            3 => subtract(self.a, value, self.f & C),                       // SBC
            4 => logic(self.a & value, H),                                  // AND
            5 => logic(self.a ^ value, 0),                                  // XOR
            6 => logic(self.a | value, 0),                                  // OR
            _ => (self.a, subtract(self.a, value, 0).1 & !XY | value & XY), // CP
        };
        self.a = result;
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(crate) fn increment(&mut self, value: u8) -> u8 {
        const FLAGS: &[u8; 256] = &table!(byte => plain(byte) | when(byte == 0x80, PV) | when(byte.is_multiple_of(16), H));
        let result = value.wrapping_add(1);
        self.set_flags(FLAGS[usize::from(result)] | self.f & C);
        result
    }

    #[inline(always)]
    pub(crate) fn decrement(&mut self, value: u8) -> u8 {
        const FLAGS: &[u8; 256] =
            &table!(byte => plain(byte) | when(byte == 0x7F, PV) | when(byte % 16 == 15, H) | N);
        let result = value.wrapping_sub(1);
        self.set_flags(FLAGS[usize::from(result)] | self.f & C);
        result
    }

    /// `ADD HL,rr`, which keeps S, Z and P/V.
    #[inline(always)]
    pub(crate) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carry) = left.overflowing_add(right);
        let half = high(left ^ right ^ sum) & H;
        self.memptr = left.wrapping_add(1);
        self.set_flags(self.f & (S | Z | PV) | high(sum) & XY | half | when(carry, C));
        sum
    }

    /// `ADC HL,rr` or `SBC HL,rr`: the byte operation twice, as the chip does it.
    #[inline(always)]
    pub(crate) fn carry_words(&mut self, value: u16, operation: fn(u8, u8, u8) -> (u8, u8)) {
        let (low, flags) = operation(self.hl as u8, value as u8, self.f & C);
        let (top, flags) = operation(high(self.hl), high(value), flags & C);
        self.memptr = self.hl.wrapping_add(1);
        self.hl = u16::from_le_bytes([low, top]);
        self.set_flags(flags & !when(low != 0, Z));
    }

    /// A rotation or a shift: the result, and the bit that fell out.
    #[inline(always)]
    pub(crate) fn shifted(&self, operation: u8, value: u8) -> (u8, u8) {
        let result = match operation {
            0 => value.rotate_left(1),      // RLC
            1 => value.rotate_right(1),     // RRC
            2 => value << 1 | self.f & C,   // RL
            3 => value >> 1 | self.f << 7,  // RR
            4 => value << 1,                // SLA
            5 => value >> 1 | value & 0x80, // SRA
            6 => value << 1 | 1,            // SLL
            _ => value >> 1,                // SRL
        };
        (result, if operation.is_multiple_of(2) { value >> 7 } else { value & 1 })
    }

    /// Sets A, and the flags of an instruction that keeps S, Z and P/V.
    #[inline(always)]
    pub(crate) fn set_a_quietly(&mut self, result: u8, flags: u8) {
        self.a = result;
        self.set_flags(self.f & (S | Z | PV) | result & XY | flags);
    }

    /// SCF and CCF. X and Y keep their old value too, unless the last instruction set the flags.
    #[inline(always)]
    pub(crate) fn set_carry(&mut self, flags: u8, q: u8) {
        self.set_a_quietly(self.a, flags | (self.f ^ q) & XY);
    }

    #[inline(always)]
    pub(crate) fn decimal_adjust(&mut self) {
        let carry = self.f & C != 0 || self.a > 0x99;
        let fix = when(carry, 0x60) | when(self.f & H != 0 || self.a & 0x0F > 9, 0x06);
        let subtracted = self.f & N;
        let (result, flags) =
            if subtracted == 0 { add(self.a, fix, 0) } else { subtract(self.a, fix, 0) };
        self.a = result;
        self.set_flags(logical(result) | flags & H | subtracted | when(carry, C));
    }
}

#[inline(always)]
pub(crate) fn add(left: u8, right: u8, carry: u8) -> (u8, u8) {
    let wide = u16::from(left) + u16::from(right) + u16::from(carry);
    (wide as u8, arithmetic_flags(left, right, wide))
}

#[inline(always)]
pub(crate) fn subtract(left: u8, right: u8, carry: u8) -> (u8, u8) {
    let wide = u16::from(left).wrapping_sub(u16::from(right) + u16::from(carry));
    (wide as u8, arithmetic_flags(left, right, wide) | N)
}

#[inline(always)]
fn arithmetic_flags(left: u8, right: u8, wide: u16) -> u8 {
    // Bit n is the carry into bit n.
    let carries = u16::from(left ^ right) ^ wide;
    sign_zero(wide as u8) | of_carries(carries)
}
