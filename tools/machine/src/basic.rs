//! BASIC's areas of memory.

use crate::Machine;
use crate::profile::Start;
use std::ops::Range;

/// What is left between BASIC's areas and the stack, for both to grow into.
const SPARE_BYTES: i32 = 80;

/// The variables cannot grow as much as was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no room for it in the machine's memory")]
pub struct NoRoom;

impl Machine {
    /// Where BASIC's lines are.
    pub fn program_area(&self) -> Range<u16> {
        let basic = self.profile().basic;
        let start = match basic.program {
            Start::At(address) => address,
            Start::Variable(variable) => self.peek_word(variable),
        };
        start..self.peek_word(basic.program_end)
    }

    /// Where BASIC's variables are, with their end mark.
    pub fn variables_area(&self) -> Range<u16> {
        let basic = self.profile().basic;
        self.peek_word(basic.vars)..self.peek_word(basic.e_line)
    }

    /// Sets the state of BASIC's random numbers, as `RANDOMIZE n` does.
    pub fn set_seed(&mut self, seed: u16) {
        self.poke(self.profile().basic.seed, &seed.to_le_bytes());
    }

    /// Replaces part of a variable with bytes of any length, and moves up all that follows, as the
    /// ROM does. BASIC must be at the start of a line or waiting for a key.
    pub fn splice_variables(&mut self, old: Range<u16>, new: &[u8]) -> Result<(), NoRoom> {
        let basic = self.profile().basic;
        let (end, growth) =
            (self.peek_word(*basic.pointers.end()), new.len() as i32 - old.len() as i32);
        let limit = basic.ramtop.map_or(self.cpu.sp, |ramtop| self.peek_word(ramtop));
        if growth > 0 && i32::from(end) + growth + SPARE_BYTES > limit.into() {
            return Err(NoRoom);
        }
        let is_this_string = |variables: &[u16; 2]| {
            variables.map(|it| self.peek_word(it)) == [old.start, old.len() as u16]
        };
        let assignment = basic.assignment.filter(is_this_string);
        let rest = self.peek_bytes(old.end, (old.end..end).len());
        self.poke(old.start, &[new, &rest].concat());
        for variable in basic.pointers.clone().step_by(2).chain(basic.cursor) {
            let pointer = self.peek_word(variable);
            if pointer >= old.end {
                self.poke(variable, &pointer.wrapping_add(growth as u16).to_le_bytes());
            }
        }
        if let Some([dest, strlen]) = assignment {
            self.poke(dest, &old.start.to_le_bytes());
            self.poke(strlen, &(new.len() as u16).to_le_bytes());
        }
        Ok(())
    }
}
