//! Where BASIC is in its program, and how it got there.

use crate::Machine;
use crate::profile::{GoSubs, RAM_START};
use std::fmt;

/// The editor stops at 9999, but a program from elsewhere can go this far.
pub(crate) const LAST_LINE: u16 = 0x3FFF;
/// The high byte of the word that ends the GO SUB stack is at least this.
const END_OF_GOSUBS: u16 = 0x3E00;
/// A bit of FLAGS, which is clear while a line's syntax is checked.
const RUNNING: u8 = 0x80;

/// A statement of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Statement {
    /// The number of its line.
    pub line: u16,
    /// Its place in the line, from 1, as a report counts them. Always 1 on a ZX80 or ZX81.
    pub number: u8,
}

impl Statement {
    /// The statement `number` of a line.
    pub fn new(line: u16, number: u8) -> Self {
        Self { line, number }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.number {
            1 => write!(f, "line {}", self.line),
            number => write!(f, "line {}:{number}", self.line),
        }
    }
}

impl Machine {
    /// The statement that is running, if a program is.
    pub fn statement(&self) -> Option<Statement> {
        if let Some(program) = self.compiled() {
            return self.compiled_statement(program);
        }
        let basic = self.profile().basic;
        let line = self.peek_word(basic.ppc);
        let number = basic.subppc.map_or(1, |subppc| self.peek(subppc).max(1));
        (self.is_running && line <= LAST_LINE).then_some(Statement { line, number })
    }

    /// Whether the ROM or compiled code is about to start [`Machine::statement`].
    #[inline]
    pub fn is_at_statement(&self) -> bool {
        if let Some(program) = self.compiled() {
            return self.compiled_starts(program).next().is_some();
        }
        let profile = self.profile();
        let pc = self.cpu.pc;
        let rom = profile.roms.iter().position(|rom| rom.statement == Some(pc));
        rom.is_some_and(|rom| self.board.rom_at(pc) == Some(rom))
            && self.has_stock_rom()
            && profile.basic.flags.is_none_or(|flags| self.peek(flags) & RUNNING != 0)
            && self.statement().is_some()
    }

    /// The statements that are about to start. In compiled code, those that need none start together
    /// with the next.
    pub fn starting_statements(&self) -> Vec<Statement> {
        match self.compiled() {
            Some(program) => self.compiled_starts(program).collect(),
            None => Vec::from_iter(self.statement().filter(|_| self.is_at_statement())),
        }
    }

    /// The GO SUBs that have yet to be returned to, innermost first. They mean nothing once machine
    /// code has taken the stack for itself.
    pub fn gosubs(&self) -> Vec<Statement> {
        if !self.has_stock_rom() {
            return Vec::new();
        } else if let Some(program) = self.compiled() {
            return self.compiled_gosubs(program);
        }
        let basic = self.profile().basic;
        let (first, size) = (self.innermost_gosub(), if basic.subppc.is_some() { 3 } else { 2 });
        let entries =
            (first..=u16::MAX).step_by(size).take_while(|&at| self.peek_word(at) < END_OF_GOSUBS);
        // Each says where to go on, which is one past the GO SUB.
        let caller = |at: u16| match basic.subppc {
            Some(_) => {
                Statement::new(self.peek_word(at), self.peek(at.wrapping_add(2)).wrapping_sub(1))
            }
            None => Statement::new(self.peek_word(at).wrapping_sub(1), 1),
        };
        entries.map(caller).collect()
    }

    pub(crate) fn innermost_gosub(&self) -> u16 {
        let below = match self.profile().basic.gosubs {
            GoSubs::AboveVariable(err_sp) => self.peek_word(err_sp),
            GoSubs::AboveReturn(address) => {
                let top = RAM_START.wrapping_add(u16::from(self.setup().ram) << 10);
                let mut words = (self.cpu.sp..top).rev().skip(1).step_by(2);
                let found = words.find(|&at| self.peek_word(at) == address);
                found.unwrap_or(self.cpu.sp.wrapping_sub(2))
            }
        };
        below.wrapping_add(2)
    }
}
