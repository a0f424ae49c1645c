//! What a simpler format leaves out.

use std::fmt;

/// Something on a tape that is not in the file written from it. Blocks count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// A block's signal, with its [`kind`](crate::Block::kind).
    Signal(usize, &'static str),
    /// A block's own speed: its bytes are kept, but play at the ROM's.
    Speed(usize),
    /// A further program, where the format holds one.
    Program(usize),
    /// Loops, jumps, calls and menus: each block is kept once, where it is first played.
    Flow,
    /// Where the tape stops by itself.
    Stops,
    /// Pauses of other than the usual length.
    Pauses,
    /// A ZX81 program's name.
    Name,
    /// Descriptions and other notes.
    Notes,
    /// The sound in a block that is beside the bytes which were found there, with its kind.
    Part(usize, &'static str),
    /// The further times that a loop or a call plays a block's bytes.
    Repeats(usize),
}

impl Loss {
    /// Whether something that loaded before may not load now.
    pub fn affects_loading(self) -> bool {
        matches!(
            self,
            Self::Signal(..)
                | Self::Part(..)
                | Self::Speed(_)
                | Self::Program(_)
                | Self::Repeats(_)
        )
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Signal(index, kind) => write!(f, "block {} ({kind}) is left out", index + 1),
            Self::Part(index, kind) => {
                write!(f, "the sound in block {} ({kind}) that is no data is left out", index + 1)
            }
            Self::Speed(index) => {
                write!(f, "block {} keeps its bytes but loses its own speed", index + 1)
            }
            Self::Program(index) => {
                write!(f, "block {} is left out, as the file holds only one program", index + 1)
            }
            Self::Repeats(index) => {
                write!(f, "block {} is there once, though the tape plays it again", index + 1)
            }
            Self::Flow => {
                f.write_str("loops, jumps and menus are left out, so each block plays once")
            }
            Self::Stops => f.write_str("the places where the tape stops are left out"),
            Self::Pauses => f.write_str("the lengths of the pauses are left out"),
            Self::Name => f.write_str("the program's name is left out"),
            Self::Notes => f.write_str("descriptions are left out"),
        }
    }
}
