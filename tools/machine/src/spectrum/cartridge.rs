//! TS2068 cartridges.

use super::memory::{Bank, Chunk};
use zxforge_media::cartridge::{self, DckError};

/// Chunks of ROM and RAM for the DOCK bank, or to replace those of another. Collect it from the
/// chunks that [`cartridge::read_dck`] gives.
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
    #[error("{}", DckError::Truncated(*.0))]
    Truncated(usize),
    #[error("{}", DckError::UnknownBank(*.0))]
    UnknownBank(usize),
    #[error("{}", DckError::UnknownChunk(*.0))]
    UnknownChunk(usize),
}

impl FromIterator<cartridge::Chunk> for Cartridge {
    fn from_iter<I: IntoIterator<Item = cartridge::Chunk>>(chunks: I) -> Self {
        let fitted = |chunk: cartridge::Chunk| {
            let bank = match chunk.bank() {
                cartridge::Bank::Exrom => Bank::Exrom,
                cartridge::Bank::Home => Bank::Home,
                _ => Bank::Dock,
            };
            (bank, chunk.number(), Chunk::new(chunk.contents(), chunk.is_ram()))
        };
        Self { chunks: chunks.into_iter().map(fitted).collect() }
    }
}
