//! The loop that fetches and runs instructions.
//!
//! It is all inlined into its caller, so that the compiler can keep the bus's clock in a register.

use crate::core::Core;
use crate::{Bus, Cpu, Pointer, State};

const HALT: u8 = 0x76;
const EI: u8 = 0xFB;
const BITS: u8 = 0xCB;
const EXTENDED: u8 = 0xED;
const WITH_IX: u8 = 0xDD;
const WITH_IY: u8 = 0xFD;

/// What is left of a step once an opcode has been dealt with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    /// Nothing, and it has touched neither the state nor any latch but Q.
    Plain,
    /// Nothing.
    Done,
    Indexed(Pointer),
    Extended,
}

impl Cpu {
    /// Runs one instruction, or one cycle of a halt.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        self.run(bus, |_, _, _| true);
    }

    /// Takes steps until `is_over` says so. After each, it is given the bus, PC and IFF1.
    #[inline(always)]
    pub fn run<B: Bus>(&mut self, bus: &mut B, is_over: impl FnMut(&mut B, u16, bool) -> bool) {
        self.work(
            #[inline(always)]
            |core| core.run(bus, is_over),
        );
    }
}

impl Core<'_> {
    #[inline(always)]
    fn run<B: Bus>(&mut self, bus: &mut B, mut is_over: impl FnMut(&mut B, u16, bool) -> bool) {
        loop {
            (self.latches.enabled_interrupts, self.latches.read_iff2) = (false, false);
            let mut rest = match self.state {
                State::Running => self.run_plain(bus, &mut is_over),
                State::Halted => self.stay_halted(bus),
                State::Prefixed(pointer) => Rest::Indexed(pointer),
            };
            if let Rest::Indexed(pointer) = rest {
                rest = self.indexed(bus, pointer);
            }
            if rest == Rest::Extended {
                self.extended(bus);
            }
            // A run of plain instructions ends on one only when it is over.
            if rest == Rest::Plain || is_over(bus, self.pc, self.iff1) {
                return;
            }
        }
    }

    /// Runs until it is over, or to an instruction that is not plain.
    #[inline(always)]
    fn run_plain<B: Bus>(
        &mut self,
        bus: &mut B,
        is_over: &mut impl FnMut(&mut B, u16, bool) -> bool,
    ) -> Rest {
        loop {
            let rest = dispatch!(self.fetch(bus), OPCODE => if const { OPCODE == BITS } {
                self.bits(bus);
                Rest::Plain
            } else {
                self.unprefixed(bus, OPCODE)
            });
            if rest != Rest::Plain || is_over(bus, self.pc, self.iff1) {
                return rest;
            }
        }
    }

    #[inline(always)]
    fn unprefixed(&mut self, bus: &mut impl Bus, opcode: u8) -> Rest {
        match opcode {
            WITH_IX => return Rest::Indexed(Pointer::Ix),
            WITH_IY => return Rest::Indexed(Pointer::Iy),
            EXTENDED => return Rest::Extended,
            _ => {}
        }
        let q = std::mem::take(&mut self.latches.q);
        self.execute(bus, opcode, Pointer::Hl, q);
        if matches!(opcode, HALT | EI) { Rest::Done } else { Rest::Plain }
    }

    /// What follows a DD or FD prefix. These are rare enough to be decoded as they run.
    #[inline(always)]
    fn indexed(&mut self, bus: &mut impl Bus, pointer: Pointer) -> Rest {
        let q = std::mem::take(&mut self.latches.q);
        self.state = State::Running;
        match self.fetch(bus) {
            BITS => self.indexed_bits(bus, pointer),
            EXTENDED => return Rest::Extended,
            WITH_IX => self.state = State::Prefixed(Pointer::Ix),
            WITH_IY => self.state = State::Prefixed(Pointer::Iy),
            opcode => self.execute(bus, opcode, pointer, q),
        }
        Rest::Done
    }

    #[inline(always)]
    fn stay_halted(&mut self, bus: &mut impl Bus) -> Rest {
        self.latches.q = 0;
        bus.halted_fetch(self.pc, self.refresh());
        self.count_refreshes(bus.skip_halted_fetches(self.pc) as u8);
        Rest::Done
    }
}
