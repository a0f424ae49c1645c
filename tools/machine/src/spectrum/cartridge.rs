//! TS2068 cartridges, from DCK files.

use super::memory::{Bank, CHUNK_SIZE, Chunk};

/// Chunks of ROM and RAM for the DOCK bank, or to replace those of another.
#[derive(Clone, Debug)]
pub struct Cartridge {
    pub(super) chunks: Vec<(Bank, usize, Chunk)>,
}

/// Why a cartridge cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum CartridgeError {
    #[error("only the TS2068 takes cartridges")]
    NoSlot,
    #[error("the cartridge is cut short at offset {0}")]
    Truncated(usize),
    #[error("the byte at offset {0} names no bank of the TS2068")]
    UnknownBank(usize),
    #[error("the byte at offset {0} names no kind of chunk")]
    UnknownChunk(usize),
}

impl Cartridge {
    /// Reads a DCK file: records of a bank, the kinds of its eight chunks, and their contents.
    pub fn from_dck(file: &[u8]) -> Result<Self, CartridgeError> {
        let take = |at: usize, length| {
            file.get(at..at + length).ok_or(CartridgeError::Truncated(file.len()))
        };
        let (mut chunks, mut next) = (Vec::new(), 0);
        while next == 0 || next < file.len() {
            let (start, header) = (next, take(next, 9)?);
            let bank = match header[0] {
                0 => Bank::Dock,
                254 => Bank::Exrom,
                255 => Bank::Home,
                _ => return Err(CartridgeError::UnknownBank(start)),
            };
            next += header.len();
            for (number, kind) in header[1..].iter().enumerate() {
                let (length, is_ram) = match kind {
                    0 => continue,
                    1 => (0, true),
                    2 => (CHUNK_SIZE, false),
                    3 => (CHUNK_SIZE, true),
                    _ => return Err(CartridgeError::UnknownChunk(start + 1 + number)),
                };
                chunks
                    .retain(|&(old_bank, old_number, _)| (old_bank, old_number) != (bank, number));
                chunks.push((bank, number, Chunk::new(take(next, length)?, is_ram)));
                next += length;
            }
        }
        Ok(Self { chunks })
    }
}
