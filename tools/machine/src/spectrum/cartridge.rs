//! TS2068 cartridges.

use super::Spectrum;
use super::memory::Bank;
use std::sync::Arc;
use zxforge_media::cartridge::{self, DckError};

/// Chunks of ROM and RAM for the DOCK bank, or to replace those of another. Collect it from the
/// chunks that [`cartridge::read_dck`] gives.
#[derive(Clone, Debug, Default)]
pub struct Cartridge {
    pub(super) chunks: Vec<Chunk>,
}

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub bank: Bank,
    pub number: usize,
    pub is_ram: bool,
    pub contents: Arc<[u8]>,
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

impl Cartridge {
    /// Each chunk's bank and number, whether it is RAM, and its bytes: none for RAM that is yet empty.
    pub fn chunks(&self) -> impl Iterator<Item = (cartridge::Bank, usize, bool, &[u8])> {
        self.chunks.iter().map(|chunk| {
            let bank = match chunk.bank {
                Bank::Exrom => cartridge::Bank::Exrom,
                Bank::Home => cartridge::Bank::Home,
                Bank::Dock => cartridge::Bank::Dock,
            };
            (bank, chunk.number, chunk.is_ram, &*chunk.contents)
        })
    }
}

impl Spectrum {
    pub fn cartridge(&self) -> Cartridge {
        let copy = |(bank, number, is_ram, bytes): (_, _, _, &[u8])| Chunk {
            bank,
            number,
            is_ram,
            contents: bytes.into(),
        };
        Cartridge { chunks: self.memory.plugged().map(copy).collect() }
    }
}

impl FromIterator<cartridge::Chunk> for Cartridge {
    fn from_iter<I: IntoIterator<Item = cartridge::Chunk>>(chunks: I) -> Self {
        let fitted = |chunk: cartridge::Chunk| {
            let bank = match chunk.bank() {
                cartridge::Bank::Exrom => Bank::Exrom,
                cartridge::Bank::Home => Bank::Home,
                _ => Bank::Dock,
            };
            Chunk {
                bank,
                number: chunk.number(),
                is_ram: chunk.is_ram(),
                contents: chunk.contents().into(),
            }
        };
        Self { chunks: chunks.into_iter().map(fitted).collect() }
    }
}
