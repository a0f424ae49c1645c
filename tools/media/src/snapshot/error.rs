//! What can go wrong with a snapshot, in the user's words.

use super::Format;
use zxforge_model::{AddOns, Computer};

/// Why a file cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ReadError {
    #[error("at offset {0}, {1}")]
    Damaged(usize, Damage),
    #[error("it is of {0}, which zxforge does not emulate")]
    OtherMachine(&'static str),
    #[error("it was taken while {0} was paged in, which zxforge does not emulate")]
    OtherMemory(&'static str),
}

/// What is wrong at some place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Damage {
    #[error("the snapshot is cut short")]
    CutShort,
    #[error("the snapshot should have ended")]
    TooLong,
    #[error("{0} is not valid")]
    Invalid(&'static str),
    #[error("the stack is in the ROM, so the program counter is lost")]
    StackInRom,
    #[error("the memory does not unpack to {0} bytes")]
    WrongSize(usize),
    #[error("page {0} comes a second time, with other contents")]
    PageTwice(u8),
    #[error("the snapshot ends without page {0}")]
    NoPage(u8),
    #[error("the snapshot ends without its registers")]
    NoRegisters,
}

impl Damage {
    pub(super) fn at(self, offset: usize) -> ReadError {
        ReadError::Damaged(offset, self)
    }
}

/// Why a format cannot hold a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum WriteError {
    #[error("the {0} format cannot hold a {1}")]
    NoSuchMachine(Format, Computer),
    #[error("the {0} format cannot hold a cartridge")]
    Cartridge(Format),
    #[error("no snapshot can hold a cartridge that replaces the HOME bank")]
    OwnRom,
    #[error("the SNA format keeps the program counter on the stack, which at ${0:04X} has no room")]
    NoStack(u16),
}

impl WriteError {
    /// What to do about it.
    pub fn hint(self) -> Option<&'static str> {
        match self {
            Self::NoSuchMachine(_, Computer::Ts2068) | Self::NoStack(_) => {
                Some("write a .szx or a .z80 file")
            }
            Self::NoSuchMachine(..) => Some("snapshots are of Spectrums and of the TS2068"),
            Self::Cartridge(_) => Some("write a .szx file"),
            Self::OwnRom => None,
        }
    }
}

/// Something that a format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Loss {
    #[error("the sound that the AY was making is left out")]
    Sound,
    #[error("the add-ons are left out: {0}")]
    AddOns(AddOns),
    #[error("the program counter takes the place of the two bytes at ${0:04X}, under the stack")]
    UnderStack(u16),
    #[error("interrupts come on again, though a non-maskable one is being handled")]
    InterruptState,
}
