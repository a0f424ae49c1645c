//! A whole tape, and its files.

use crate::{Block, Damaged, Family, Format, Loss, RomData, WriteError, simple, tap, tzx, zx8x};

/// Blocks, in the order that a file holds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape {
    /// The blocks.
    pub blocks: Vec<Block>,
    /// The minor version that its TZX file claims: 20 for 1.20.
    pub tzx_revision: u8,
}

/// An image file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    /// Its contents.
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub losses: Vec<Loss>,
}

impl Default for Tape {
    fn default() -> Self {
        Self { blocks: Vec::new(), tzx_revision: 20 }
    }
}

impl FromIterator<Block> for Tape {
    fn from_iter<I: IntoIterator<Item = Block>>(blocks: I) -> Self {
        Self { blocks: blocks.into_iter().collect(), ..Self::default() }
    }
}

impl Tape {
    /// The most blocks that are read from a file. A run of zeros is a TAP file of millions.
    pub const MOST_BLOCKS: usize = 0x10000;

    /// Reads an image file. A wrong checksum is no error here: see [`Packet`](crate::Packet).
    pub fn read(file: &[u8], format: Format) -> Result<Self, Damaged> {
        match format {
            Format::Tap => tap::read(file),
            Format::Tzx => tzx::read(file),
            Format::P => zx8x::read_p(file),
            Format::P81 => zx8x::read_p81(file),
            Format::O => zx8x::read_o(file),
        }
    }

    /// Makes an image file, and says what it leaves out. TZX leaves out nothing.
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        match format {
            Format::Tzx => Ok(Written { bytes: tzx::write(self)?, losses: Vec::new() }),
            Format::Tap => simple::write(self, format, Family::Spectrum),
            Format::P | Format::P81 => simple::write(self, format, Family::Zx81),
            Format::O => simple::write(self, format, Family::Zx80),
        }
    }

    /// Where each block starts in the file of this format that the tape was read from.
    pub fn offsets(&self, format: Format) -> Vec<usize> {
        let length = |block: &Block| Self::from_iter([block.clone()]).write(format);
        let first = Self::default().write(format).map_or(0, |empty| empty.bytes.len());
        let starts = self.blocks.iter().scan(first, |next, block| {
            let length = length(block).map_or(0, |written| written.bytes.len() - first);
            Some(std::mem::replace(next, *next + length))
        });
        starts.collect()
    }

    /// The machines that the first block that a ROM could load is for.
    pub fn family(&self) -> Option<Family> {
        let of = |tape: &Self| tape.blocks.iter().find_map(Block::rom_data).map(RomData::family);
        of(self).or_else(|| of(&self.contents().tape()))
    }
}
