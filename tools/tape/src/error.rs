//! What can go wrong with an image file.

use crate::{Family, Format, Tape};

/// An image that could be read only in part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
pub struct Damaged {
    /// What stopped the reader.
    pub error: ReadError,
    /// Every block before that, then whatever is left of the broken one.
    pub salvaged: Tape,
    /// How many of those blocks are whole.
    pub whole_blocks: usize,
}

/// A fault in an image, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at offset {offset}, {fault}")]
pub struct ReadError {
    /// Where the broken block starts, in bytes from the start of the file.
    pub offset: usize,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with part of an image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file ends too soon.
    #[error("a block needs {needed} bytes but the file has only {left} left")]
    Truncated {
        /// The bytes that the block should have, at least.
        needed: usize,
        /// The bytes that it has.
        left: usize,
    },
    /// It has more than [`Tape::MOST_BLOCKS`].
    #[error("there are over {} blocks, which is more than any tape has", Tape::MOST_BLOCKS)]
    TooManyBlocks,
    /// It is not a TZX file.
    #[error("the signature `ZXTape!` is missing")]
    NoSignature,
    /// It is a TZX file from the future.
    #[error("the TZX version is {0}, and only version 1 is known")]
    Version(u8),
    /// A block's fields contradict each other.
    #[error("a block of {0} is malformed")]
    Malformed(&'static str),
    /// Compressed recordings grow past the limit.
    #[error("recordings inflate to over {} MiB", crate::csw::INFLATION_LIMIT >> 20)]
    InflatesTooFar,
    /// A P81 file does not start with a name.
    #[error("the program's name has no end")]
    EndlessName,
    /// The system variable that tells the ROM how much to load points before the program.
    #[error("the program's end, E_LINE, is at the impossible address {0}")]
    ImpossibleEnd(u16),
    /// It is not a file of the format that is named.
    #[error("the signature of a {0} file is missing")]
    NotSigned(&'static str),
    /// It is a file of the format that is named, from the future.
    #[error("version {1} of {0} is not known")]
    UnknownVersion(&'static str, u8),
    /// What is named has a value that it cannot have.
    #[error("the {0} is not valid")]
    BadField(&'static str),
    /// A CSW file ends too soon.
    #[error("the pulses are cut short")]
    PulsesCutShort,
}

/// Why a tape cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format is for another machine.
    #[error("the {format} format is for the {wanted}, and this tape is for the {found}")]
    WrongMachine {
        /// The format.
        format: Format,
        /// What it is for.
        wanted: Family,
        /// What the tape is for.
        found: Family,
    },
    /// The format could hold none of the blocks.
    #[error("the tape has nothing that the {0} format can hold")]
    NothingFits(Format),
    /// A block is too long for its length field.
    #[error("block {} is too long for the {format} format", index + 1)]
    TooLong {
        /// The format.
        format: Format,
        /// The block, counting from 0.
        index: usize,
    },
    /// The format spells out all that is played, and there is too much.
    #[error("the tape plays for over two hours, or has more pulses than any recording")]
    PlaysTooLong,
}

impl Fault {
    /// The fault of a TZX block with this ID.
    pub(crate) fn malformed(id: u8) -> Self {
        Self::Malformed(crate::tzx::Layout::of(id).kind)
    }
}

impl Damaged {
    pub(crate) fn new(salvaged: Tape, offset: usize, fault: Fault) -> Self {
        Self { error: ReadError { offset, fault }, whole_blocks: salvaged.blocks.len(), salvaged }
    }

    /// Adds what is left of the broken block.
    pub(crate) fn with_remains(mut self, remains: Option<crate::Block>) -> Self {
        self.salvaged.blocks.extend(remains);
        self
    }
}
