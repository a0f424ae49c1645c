//! Finds the opcode for a mnemonic and its operands.

use super::{Mnemonic, Opcode, Page, Register, Slot, Timing, decode};
use foldhash::{HashMap, HashMapExt};
use std::sync::LazyLock;

/// An operand as it is written, which does not show how wide its number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Is(Register),
    At(Register),
    Indexed(Register),
    Literal(u8),
    Number,
    /// A number in brackets.
    Memory,
}

impl From<Slot> for Shape {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Is(register) => Self::Is(register),
            Slot::At(register) => Self::At(register),
            Slot::Indexed(register) => Self::Indexed(register),
            Slot::Literal(number) => Self::Literal(number),
            Slot::Byte | Slot::Word | Slot::Relative => Self::Number,
            Slot::Address | Slot::Port => Self::Memory,
        }
    }
}

static TABLE: LazyLock<HashMap<u64, (Opcode, Timing)>> = LazyLock::new(|| {
    let mut table = HashMap::with_capacity(Page::ALL.len() * 256);
    for page in Page::ALL {
        for opcode in (0..=u8::MAX).filter_map(|byte| decode(page, byte)) {
            let key = key(opcode.form.mnemonic, opcode.form.slots().map(Shape::from));
            // Of the eight opcodes for `bit n,(ix+d)`, the documented one ends in 6.
            if !table.contains_key(&key)
                || matches!(page, Page::IndexBits(_)) && opcode.byte & 7 == 6
            {
                table.insert(key, (opcode, Timing::of(&opcode)));
            }
        }
    }
    table
});

/// The instruction with these operands, if the CPU has one.
pub fn find(
    mnemonic: Mnemonic,
    shapes: impl Iterator<Item = Shape>,
) -> Option<&'static (Opcode, Timing)> {
    TABLE.get(&key(mnemonic, shapes))
}

/// Packs the instruction into one number. No instruction has a fourth operand, so one is enough
/// to spoil the key.
fn key(mnemonic: Mnemonic, shapes: impl Iterator<Item = Shape>) -> u64 {
    let code = |shape| match shape {
        Shape::Is(register) => 0x100 | register as u64,
        Shape::At(register) => 0x200 | register as u64,
        Shape::Indexed(register) => 0x300 | register as u64,
        Shape::Literal(number) => 0x400 | u64::from(number),
        Shape::Number => 0x500,
        Shape::Memory => 0x600,
    };
    shapes.take(4).fold(0, |key, shape| key << 12 | code(shape)) << 8 | mnemonic as u64
}
