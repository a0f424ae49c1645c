//! TS2068 cartridges, and the DCK files that hold them.
//!
//! A DCK file is one or more records: a bank, the kinds of its eight chunks, and their contents.

mod dck;
mod header;

pub use dck::Dck;
pub use header::{Header, Start};

use std::ops::Range;
use zxforge_model::Model;

/// The machine that they are for.
pub const MODEL: Model = Model::Ts2068;
/// The bytes in a chunk, which is an eighth of the CPU's view.
pub const CHUNK_SIZE: usize = 0x2000;
/// What an empty socket reads as, and an EPROM that has been erased.
pub const ERASED: u8 = 0xFF;
const HEADER_SIZE: usize = 9;

/// One of the sets of eight chunks that the machine can switch between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bank {
    /// The cartridge's own.
    Dock,
    /// That of the machine's second ROM.
    Exrom,
    /// That of its first ROM and its RAM.
    Home,
}

impl Bank {
    const ALL: [Self; 3] = [Self::Dock, Self::Exrom, Self::Home];

    /// What a DCK file calls it.
    fn code(self) -> u8 {
        match self {
            Self::Dock => 0,
            Self::Exrom => 254,
            Self::Home => 255,
        }
    }
}

/// 8K of a cartridge's ROM or RAM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    bank: Bank,
    number: usize,
    is_ram: bool,
    contents: Vec<u8>,
}

impl Chunk {
    /// ROM, which is erased after its `contents`. Only the low three bits of `number` count.
    pub fn rom(bank: Bank, number: usize, contents: &[u8]) -> Self {
        let mut contents = contents.to_vec();
        contents.resize(CHUNK_SIZE, ERASED);
        Self { bank, number: number % 8, is_ram: false, contents }
    }

    /// The same as RAM, which starts empty if it has no `contents`.
    pub fn ram(bank: Bank, number: usize, contents: &[u8]) -> Self {
        let mut chunk = Self { is_ram: true, ..Self::rom(bank, number, contents) };
        chunk.contents.retain(|_| !contents.is_empty());
        chunk
    }

    /// What a DCK file calls its kind.
    fn code(&self) -> u8 {
        u8::from(self.is_ram) | u8::from(!self.contents.is_empty()) << 1
    }

    /// Where the CPU sees it, when it is paged in.
    pub fn addresses(&self) -> Range<usize> {
        self.number * CHUNK_SIZE..(self.number + 1) * CHUNK_SIZE
    }

    /// The bank that it is in.
    pub fn bank(&self) -> Bank {
        self.bank
    }

    /// Its place in the bank, from 0 to 7.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether it can be written to.
    pub fn is_ram(&self) -> bool {
        self.is_ram
    }

    /// What it holds at power-on: [`CHUNK_SIZE`] bytes, or none for RAM that starts empty.
    pub fn contents(&self) -> &[u8] {
        &self.contents
    }
}

/// Why a file is not a cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum DckError {
    #[error("the cartridge is cut short at offset {0}")]
    Truncated(usize),
    #[error("the byte at offset {0} names no bank of the TS2068")]
    UnknownBank(usize),
    #[error("the byte at offset {0} names no kind of chunk")]
    UnknownChunk(usize),
}

/// The chunks in a DCK file. Of two for the same place, the later is kept.
pub fn read_dck(file: &[u8]) -> Result<Vec<Chunk>, DckError> {
    let take = |at: usize, length| file.get(at..at + length).ok_or(DckError::Truncated(file.len()));
    let (mut chunks, mut next) = (Vec::<Chunk>::new(), 0);
    while next == 0 || next < file.len() {
        let (start, header) = (next, take(next, HEADER_SIZE)?);
        let bank = Bank::ALL.into_iter().find(|bank| bank.code() == header[0]);
        let bank = bank.ok_or(DckError::UnknownBank(start))?;
        next += HEADER_SIZE;
        for (number, kind) in header[1..].iter().enumerate() {
            let (length, is_ram) = match kind {
                0 => continue,
                1 => (0, true),
                2 => (CHUNK_SIZE, false),
                3 => (CHUNK_SIZE, true),
                _ => return Err(DckError::UnknownChunk(start + 1 + number)),
            };
            chunks.retain(|old| (old.bank, old.number) != (bank, number));
            chunks.push(Chunk { bank, number, is_ram, contents: take(next, length)?.to_vec() });
            next += length;
        }
    }
    Ok(chunks)
}

#[cfg(test)]
mod tests {
    use super::{Bank, CHUNK_SIZE, DckError, read_dck};

    #[test]
    fn each_kind_of_chunk_is_read_and_a_later_one_replaces_an_earlier() {
        let (rom, ram) = ([0xAA; CHUNK_SIZE], [0xBB; CHUNK_SIZE]);
        let file =
            [&[0, 1, 0, 0, 0, 2, 0, 0, 1][..], &rom, &[0, 3, 0, 0, 0, 0, 0, 0, 0], &ram].concat();
        let chunks = read_dck(&file).unwrap();
        assert!(chunks.iter().all(|chunk| chunk.bank() == Bank::Dock));
        let read: Vec<_> =
            chunks.iter().map(|chunk| (chunk.number(), chunk.is_ram(), chunk.contents())).collect();
        assert_eq!(read, [(4, false, &rom[..]), (7, true, &[]), (0, true, &ram)]);
    }

    #[test]
    fn damage_is_given_with_its_offset() {
        assert_eq!(read_dck(&[]), Err(DckError::Truncated(0)));
        assert_eq!(read_dck(&[0, 2, 0, 0, 0, 0, 0, 0, 0, 1]), Err(DckError::Truncated(10)));
        assert_eq!(read_dck(&[7; 9]), Err(DckError::UnknownBank(0)));
        assert_eq!(read_dck(&[255, 0, 0, 4, 0, 0, 0, 0, 0]), Err(DckError::UnknownChunk(3)));
    }
}
