//! The CB page: shifts, BIT, RES and SET.

use crate::core::Core;
use crate::flag::{C, H, XY, logical};
use crate::operands::{MEMORY, high};
use crate::{Bus, Pointer};

impl Core<'_> {
    #[inline(always)]
    pub(crate) fn bits(&mut self, bus: &mut impl Bus) {
        self.latches.q = 0;
        dispatch!(self.fetch(bus), OPCODE => self.execute_bits(bus, OPCODE));
    }

    #[inline(always)]
    fn execute_bits(&mut self, bus: &mut impl Bus, opcode: u8) {
        let number = opcode & 7;
        if number == MEMORY {
            self.bits_in_memory(bus, opcode, self.hl);
        } else {
            let value = self.register(number, Pointer::Hl);
            if let Some(result) = self.change_bits(opcode, value, value) {
                self.set_register(number, Pointer::Hl, result);
            }
        }
    }

    /// DD CB and FD CB. The result also goes to the register that the opcode names.
    #[inline(always)]
    pub(crate) fn indexed_bits(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        let (address, opcode) = (self.indexed_address(bus, pointer), self.next_byte(bus));
        self.linger(bus, 2);
        if let Some(result) = self.bits_in_memory(bus, opcode, address)
            && opcode & 7 != MEMORY
        {
            self.set_register(opcode & 7, Pointer::Hl, result);
        }
    }

    #[inline(always)]
    fn bits_in_memory(&mut self, bus: &mut impl Bus, opcode: u8, address: u16) -> Option<u8> {
        let value = bus.read(address);
        bus.idle(address, 1);
        let result = self.change_bits(opcode, value, high(self.memptr))?;
        bus.write(address, result);
        Some(result)
    }

    /// The new value, or none for BIT, which takes X and Y from `shown`.
    #[inline(always)]
    fn change_bits(&mut self, opcode: u8, value: u8, shown: u8) -> Option<u8> {
        let y = opcode >> 3 & 7;
        match opcode >> 6 {
            // RLC, RRC, RL, RR, SLA, SRA, SLL or SRL
            0 => {
                let (result, carry) = self.shifted(y, value);
                self.set_flags(logical(result) | carry);
                Some(result)
            }
            // BIT
            1 => {
                self.set_flags(logical(value & 1 << y) & !XY | shown & XY | H | self.f & C);
                None
            }
            // RES
            2 => Some(value & !(1 << y)),
            // SET
            _ => Some(value | 1 << y),
        }
    }
}
