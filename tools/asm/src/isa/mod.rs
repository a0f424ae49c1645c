//! The Z80's instruction set.
//!
//! [`decode`] is its only description. The assembler's table is that function turned inside out,
//! so whatever can be assembled is an instruction that the CPU has.

mod decode;
mod names;
mod table;
mod timing;

pub use decode::decode;
pub use names::{Mnemonic, Register};
pub use table::{Shape, find};
pub use timing::Timing;

/// What stands in an operand's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A register or a condition.
    Is(Register),
    /// `(hl)`
    At(Register),
    /// `(ix+d)`
    Indexed(Register),
    /// A number that is part of the opcode, as in `bit 3,a`.
    Literal(u8),
    Byte,
    Word,
    /// The target of `jr` or `djnz`.
    Relative,
    /// `(nn)`
    Address,
    /// `(n)`
    Port,
}

impl Slot {
    /// The bytes that it adds to the instruction.
    pub fn length(self) -> usize {
        match self {
            Self::Is(_) | Self::At(_) | Self::Literal(_) => 0,
            Self::Indexed(_) | Self::Byte | Self::Relative | Self::Port => 1,
            Self::Word | Self::Address => 2,
        }
    }
}

/// A mnemonic with the kinds of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub mnemonic: Mnemonic,
    slots: [Option<Slot>; 3],
}

impl Form {
    fn new(mnemonic: Mnemonic, slots: &[Slot]) -> Self {
        Self { mnemonic, slots: std::array::from_fn(|index| slots.get(index).copied()) }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.slots.into_iter().flatten()
    }
}

/// A set of 256 opcodes, chosen by prefix bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Bits,
    Extended,
    Index(Register),
    /// The opcode comes last here, after the offset.
    IndexBits(Register),
}

impl Page {
    /// Where two opcodes mean the same, the assembler picks the one on the earlier page.
    pub const ALL: [Self; 7] = [
        Self::Main,
        Self::Bits,
        Self::Extended,
        Self::Index(Register::Ix),
        Self::Index(Register::Iy),
        Self::IndexBits(Register::Ix),
        Self::IndexBits(Register::Iy),
    ];

    pub fn prefix(self) -> &'static [u8] {
        match self {
            Self::Main => &[],
            Self::Bits => &[0xCB],
            Self::Extended => &[0xED],
            Self::Index(Register::Ix) => &[0xDD],
            Self::Index(_) => &[0xFD],
            Self::IndexBits(Register::Ix) => &[0xDD, 0xCB],
            Self::IndexBits(_) => &[0xFD, 0xCB],
        }
    }
}

/// One instruction of the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    pub page: Page,
    pub byte: u8,
    pub form: Form,
}

impl Opcode {
    pub fn length(&self) -> usize {
        self.page.prefix().len() + 1 + self.form.slots().map(Slot::length).sum::<usize>()
    }

    /// Where its own byte is, and where the bytes of its operands start.
    pub fn offsets(&self) -> (usize, usize) {
        let prefix = self.page.prefix().len();
        match self.page {
            Page::IndexBits(_) => (prefix + 1, prefix),
            _ => (prefix, prefix + 1),
        }
    }
}
