//! A whole tape, and its files.

use crate::{Block, Damaged, Family, Format, Loss, RomData, WriteError, tap, tzx, zx8x};
use std::collections::HashSet;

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
        let Some(wanted) = format.family() else {
            return Ok(Written { bytes: tzx::write(self)?, losses: Vec::new() });
        };
        let mut written = Written::default();
        let mut kept = 0;
        let mut seen = HashSet::new();
        for index in self.play_order().blocks.into_iter().filter(|&index| seen.insert(index)) {
            let block = &self.blocks[index];
            let loss = match block.rom_data().or(block.packet().map(RomData::Spectrum)) {
                Some(data) if data.family() == wanted => {
                    kept += 1;
                    written.add(format, index, data, kept)?;
                    loss_in_kept(index, block)
                }
                _ => loss_in_dropped(index, block),
            };
            written.lose(loss);
        }
        match self.family() {
            _ if kept > 0 || (self.blocks.is_empty() && format == Format::Tap) => Ok(written),
            Some(found) => Err(WriteError::WrongMachine { format, wanted, found }),
            None => Err(WriteError::NothingFits(format)),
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
        self.blocks.iter().find_map(Block::rom_data).map(RomData::family)
    }
}

impl Written {
    /// Appends the `nth` block that suits the format, counting from 1.
    fn add(
        &mut self,
        format: Format,
        index: usize,
        data: RomData,
        nth: usize,
    ) -> Result<(), WriteError> {
        match data {
            RomData::Spectrum(packet) => {
                tap::append(&mut self.bytes, packet)
                    .ok_or(WriteError::TooLong { format, index })?;
            }
            RomData::Zx81 { name, image } if format == Format::P81 => {
                self.bytes.extend([zx8x::name_on_tape(name), image].concat());
            }
            _ if nth > 1 => self.lose(Some(Loss::Program(index))),
            RomData::Zx81 { name, image } => {
                self.lose((!name.is_empty()).then_some(Loss::Name));
                self.bytes.extend(image);
            }
            RomData::Zx80 { image } => self.bytes.extend(image),
        }
        Ok(())
    }

    fn lose(&mut self, loss: Option<Loss>) {
        // Those that affect loading name a block each, so only the others can come twice.
        match loss {
            Some(loss) if loss.affects_loading() => self.losses.push(loss),
            Some(loss) if !self.losses.iter().take(4).any(|&known| known == loss) => {
                self.losses.insert(0, loss);
            }
            _ => {}
        }
    }
}

fn loss_in_kept(index: usize, block: &Block) -> Option<Loss> {
    if block.rom_data().is_none() {
        Some(Loss::Speed(index))
    } else {
        (block.pause_ms() != Some(Block::USUAL_PAUSE_MS)).then_some(Loss::Pauses)
    }
}

fn loss_in_dropped(index: usize, block: &Block) -> Option<Loss> {
    match block {
        _ if block.has_signal() => Some(Loss::Signal(index, block.kind())),
        Block::Pause(0) | Block::StopIf48K => Some(Loss::Stops),
        Block::Pause(_) => Some(Loss::Pauses),
        Block::SetLevel { .. } => None,
        _ => Some(Loss::Notes),
    }
}
