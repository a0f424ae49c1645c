//! How long each instruction takes in memory that is not contended.
#![allow(clippy::enum_glob_use, reason = "the tables read like a data sheet")]

use super::Mnemonic::*;
use super::Register::*;
use super::Slot::*;
use super::{Opcode, Page};
use std::fmt;
use std::ops::Add as Plus;

/// A time in T-states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// When no conditional branch is taken and no block instruction repeats.
    pub straight: u32,
    /// When every one is, or does.
    pub taken: u32,
}

#[rustfmt::skip]
const FIRST_QUARTER: [u8; 64] = [
    4, 10,  7, 6,  4,  4,  7, 4,   4, 11,  7, 6, 4, 4, 7, 4,
    8, 10,  7, 6,  4,  4,  7, 4,  12, 11,  7, 6, 4, 4, 7, 4,
    7, 10, 16, 6,  4,  4,  7, 4,   7, 11, 16, 6, 4, 4, 7, 4,
    7, 10, 13, 6, 11, 11, 10, 4,   7, 11, 13, 6, 4, 4, 7, 4,
];

#[rustfmt::skip]
const LAST_QUARTER: [u8; 64] = [
    5, 10, 10, 10, 10, 11, 7, 11,  5, 10, 10,  0, 10, 17, 7, 11,
    5, 10, 10, 11, 10, 11, 7, 11,  5,  4, 10, 11, 10,  0, 7, 11,
    5, 10, 10, 19, 10, 11, 7, 11,  5,  4, 10,  4, 10,  0, 7, 11,
    5, 10, 10,  4, 10, 11, 7, 11,  5,  6, 10,  4, 10,  0, 7, 11,
];

impl Timing {
    pub(crate) fn of(opcode: &Opcode) -> Self {
        let conditional = matches!(opcode.form.slots().next(), Some(Is(_)));
        let extra = match opcode.form.mnemonic {
            Djnz | Ldir | Lddr | Cpir | Cpdr | Inir | Indr | Otir | Otdr => 5,
            Jr if conditional => 5,
            Ret if conditional => 6,
            Call if conditional => 7,
            _ => 0,
        };
        let straight = u32::from(straight(opcode));
        Self { straight, taken: straight + extra }
    }
}

fn straight(Opcode { page, byte, form }: &Opcode) -> u8 {
    let uses_memory = form.slots().any(|slot| matches!(slot, At(Hl) | Indexed(_)));
    let main = match byte {
        0..0x40 => FIRST_QUARTER[usize::from(*byte)],
        0xC0.. => LAST_QUARTER[usize::from(byte - 0xC0)],
        _ if uses_memory => 7,
        _ => 4,
    };
    let write_back = if form.mnemonic == Bit { 0 } else { 3 };
    match page {
        Page::Main => main,
        Page::Bits if uses_memory => 12 + write_back,
        Page::Bits => 8,
        Page::IndexBits(_) => 20 + write_back,
        // `ld (ix+d),n` adds the offset while it fetches the number.
        Page::Index(_) if *byte == 0x36 => 19,
        Page::Index(_) if uses_memory => main + 12,
        Page::Index(_) => main + 4,
        Page::Extended if *byte >= 0x80 => 16,
        Page::Extended if matches!(form.mnemonic, Rld | Rrd) => 18,
        Page::Extended => [12, 12, 15, 20, 8, 14, 8, 9][usize::from(byte & 7)],
    }
}

impl Plus for Timing {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { straight: self.straight + other.straight, taken: self.taken + other.taken }
    }
}

/// `7`, or `12/7` for a branch.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { straight, taken } = self;
        f.pad(&if straight == taken { taken.to_string() } else { format!("{taken}/{straight}") })
    }
}
