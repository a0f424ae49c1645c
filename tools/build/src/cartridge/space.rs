//! A cartridge that is being filled.

use super::Fault;
use crate::target::MEMORY_END;
use std::collections::BTreeMap;
use std::ops::Range;
use zxforge_media::cartridge::{Bank, CHUNK_SIZE, Chunk, Dck};

/// A bank, and a chunk's number in it.
type Slot = (Bank, usize);

pub(crate) struct Space {
    /// What is put where nothing else is.
    fill: u8,
    ram: Vec<Slot>,
    chunks: BTreeMap<Slot, Vec<Option<u8>>>,
}

impl Space {
    pub fn new(fill: u8, ram: Vec<Slot>) -> Self {
        Self { fill, ram, chunks: BTreeMap::new() }
    }

    pub fn put(&mut self, bank: Bank, start: usize, bytes: &[u8]) -> Result<(), Fault> {
        if start + bytes.len() > MEMORY_END {
            return Err(Fault::PastEnd);
        }
        for (address, &byte) in (start..).zip(bytes) {
            let chunk = self.chunks.entry((bank, address / CHUNK_SIZE));
            let chunk = chunk.or_insert_with(|| vec![None; CHUNK_SIZE]);
            if chunk[address % CHUNK_SIZE].replace(byte).is_some() {
                return Err(Fault::Overlap(address));
            }
        }
        Ok(())
    }

    /// What has been put at an address of the DOCK bank.
    pub fn peek(&self, address: usize) -> Option<u8> {
        self.chunks.get(&(Bank::Dock, address / CHUNK_SIZE))?[address % CHUNK_SIZE]
    }

    /// Whether nothing has been put in some of the DOCK bank.
    pub fn is_free(&self, mut place: Range<usize>) -> bool {
        place.all(|address| self.peek(address).is_none())
    }

    /// A set bit for each chunk of the DOCK bank that is RAM, or has something in it.
    pub fn dock_chunks(&self) -> u8 {
        let in_dock = self.chunks.keys().chain(&self.ram).filter(|(bank, _)| *bank == Bank::Dock);
        in_dock.fold(0, |bits, (_, number)| bits | 1 << number)
    }

    pub fn to_dck(&self) -> Dck {
        let filled = self.chunks.iter().map(|(&(bank, number), bytes)| {
            let contents: Vec<_> = bytes.iter().map(|byte| byte.unwrap_or(self.fill)).collect();
            let make = if self.ram.contains(&(bank, number)) { Chunk::ram } else { Chunk::rom };
            make(bank, number, &contents)
        });
        let empty = self.ram.iter().filter(|slot| !self.chunks.contains_key(slot));
        filled.chain(empty.map(|&(bank, number)| Chunk::ram(bank, number, &[]))).collect()
    }
}
