//! Registers by their number in an opcode, and the bus cycles that instructions share.

use crate::core::Core;
use crate::{Bus, flag};
use serde::{Deserialize, Serialize};

/// What stands for HL in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pointer {
    /// No prefix.
    Hl,
    /// After DD.
    Ix,
    /// After FD.
    Iy,
}

/// The register number that means `(HL)`. The others are B, C, D, E, H, L and then A.
pub(crate) const MEMORY: u8 = 6;
pub(crate) const B: u8 = 0;

#[inline(always)]
pub(crate) fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub(crate) fn displace(address: u16, offset: u8) -> u16 {
    address.wrapping_add_signed(offset.cast_signed().into())
}

impl Core<'_> {
    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(crate) fn pair(&mut self, number: u8, pointer: Pointer) -> &mut u16 {
        match number {
            0 => &mut self.bc,
            1 => &mut self.de,
            2 => self.pointer(pointer),
            _ => &mut self.sp,
        }
    }

    #[inline(always)]
    pub(crate) fn pointer(&mut self, pointer: Pointer) -> &mut u16 {
        match pointer {
            Pointer::Hl => &mut self.hl,
            Pointer::Ix => &mut self.ix,
            Pointer::Iy => &mut self.iy,
        }
    }

    #[inline(always)]
    pub(crate) fn register(&mut self, number: u8, pointer: Pointer) -> u8 {
        match number {
            0 | 2 | 4 => high(*self.pair(number / 2, pointer)),
            1 | 3 | 5 => *self.pair(number / 2, pointer) as u8,
            _ => self.a,
        }
    }

    #[inline(always)]
    pub(crate) fn set_register(&mut self, number: u8, pointer: Pointer, value: u8) {
        if number > MEMORY {
            self.a = value;
            return;
        }
        let pair = self.pair(number / 2, pointer);
        let value = u16::from(value);
        *pair = if number.is_multiple_of(2) {
            *pair & 0x00FF | value << 8
        } else {
            *pair & 0xFF00 | value
        };
    }

    /// A register, `(HL)` or `(IX+d)`.
    #[inline(always)]
    pub(crate) fn operand(&mut self, bus: &mut impl Bus, number: u8, pointer: Pointer) -> u8 {
        if number == MEMORY {
            let address = self.operand_address(bus, pointer);
            bus.read(address)
        } else {
            self.register(number, pointer)
        }
    }

    #[inline(always)]
    pub(crate) fn operand_address(&mut self, bus: &mut impl Bus, pointer: Pointer) -> u16 {
        if pointer == Pointer::Hl {
            return self.hl;
        }
        let address = self.indexed_address(bus, pointer);
        self.linger(bus, 5);
        address
    }

    #[inline(always)]
    pub(crate) fn indexed_address(&mut self, bus: &mut impl Bus, pointer: Pointer) -> u16 {
        self.memptr = displace(*self.pointer(pointer), self.next_byte(bus));
        self.memptr
    }

    /// Replaces an operand with what `change` makes of it.
    #[inline(always)]
    pub(crate) fn modify(
        &mut self,
        bus: &mut impl Bus,
        number: u8,
        pointer: Pointer,
        change: impl FnOnce(&mut Self, u8) -> u8,
    ) {
        if number == MEMORY {
            let address = self.operand_address(bus, pointer);
            let value = bus.read(address);
            bus.idle(address, 1);
            bus.write(address, change(self, value));
        } else {
            let value = self.register(number, pointer);
            let result = change(self, value);
            self.set_register(number, pointer, result);
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(crate) fn condition(&self, number: u8) -> bool {
        let tested = [flag::Z, flag::C, flag::PV, flag::S][usize::from(number / 2)];
        (self.f & tested != 0) == (number % 2 == 1)
    }

    /// The address to refresh in this M1 cycle.
    #[inline(always)]
    pub(crate) fn refresh(&mut self) -> u16 {
        let address = u16::from_be_bytes([self.i, self.r()]);
        self.count_refreshes(1);
        address
    }

    #[inline(always)]
    pub(crate) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        bus.fetch(self.advance(), self.refresh())
    }

    /// Stretches an M1 cycle, which leaves I and R on the bus.
    #[inline(always)]
    pub(crate) fn extend_fetch(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle(u16::from_be_bytes([self.i, self.r()]), t_states);
    }

    /// Stretches the read of the instruction's latest byte.
    #[inline(always)]
    pub(crate) fn linger(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle(self.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    fn advance(&mut self) -> u16 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        address
    }

    #[inline(always)]
    pub(crate) fn next_byte(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read(self.advance())
    }

    #[inline(always)]
    pub(crate) fn next_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.next_byte(bus), self.next_byte(bus)])
    }

    #[inline(always)]
    pub(crate) fn read_word(bus: &mut impl Bus, address: u16) -> u16 {
        u16::from_le_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
    }

    /// `LD rr,(nn)`.
    #[inline(always)]
    pub(crate) fn load_pair(&mut self, bus: &mut impl Bus, number: u8, pointer: Pointer) {
        let address = self.next_word(bus);
        self.memptr = address.wrapping_add(1);
        *self.pair(number, pointer) = Self::read_word(bus, address);
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub(crate) fn store_pair(&mut self, bus: &mut impl Bus, number: u8, pointer: Pointer) {
        let address = self.next_word(bus);
        let [low, high] = self.pair(number, pointer).to_le_bytes();
        self.memptr = address.wrapping_add(1);
        bus.write(address, low);
        bus.write(self.memptr, high);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, bus: &mut impl Bus, value: u16) {
        let sp = self.sp;
        self.sp = sp.wrapping_sub(2);
        bus.write(sp.wrapping_sub(1), high(value));
        bus.write(sp.wrapping_sub(2), value as u8);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let sp = self.sp;
        self.sp = sp.wrapping_add(2);
        Self::read_word(bus, sp)
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, address: u16) {
        self.pc = address;
        self.memptr = address;
    }

    #[inline(always)]
    pub(crate) fn ret(&mut self, bus: &mut impl Bus) {
        let address = self.pop(bus);
        self.jump(address);
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, bus: &mut impl Bus, address: u16) {
        self.extend_fetch(bus, 1);
        self.push(bus, self.pc);
        self.jump(address);
    }
}
