//! 64K in eight chunks, each of which the TS2068 can take from one of three banks.
//!
//! Reads far outnumber bank switches, so the CPU's view is one flat array, and a switch copies.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use std::sync::Arc;
pub(super) use zxforge_media::cartridge::CHUNK_SIZE;

pub(super) const CHUNKS: usize = 8;
const HOME_ROM_SIZE: usize = 0x4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bank {
    Home,
    Dock,
    Exrom,
}

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    /// Shared, so that cloning a machine copies only what the CPU sees.
    pub bytes: Arc<[u8; CHUNK_SIZE]>,
    pub is_ram: bool,
}

impl Chunk {
    /// `contents` may be short: an empty socket reads FF, and RAM starts as zeros.
    pub fn new(contents: &[u8], is_ram: bool) -> Self {
        let mut bytes = [if is_ram { 0 } else { 0xFF }; CHUNK_SIZE];
        bytes[..contents.len()].copy_from_slice(contents);
        Self { bytes: bytes.into(), is_ram }
    }
}

#[derive(Clone)]
pub(super) struct Memory {
    view: [[u8; CHUNK_SIZE]; CHUNKS],
    is_ram: [bool; CHUNKS],
    shown: [Bank; CHUNKS],
    /// The bytes of RAM that is in view are out of date here.
    banks: Banks,
}

#[derive(Clone)]
struct Banks {
    home: [Chunk; CHUNKS],
    dock: [Chunk; CHUNKS],
    exrom: [Chunk; CHUNKS],
}

impl Index<Bank> for Banks {
    type Output = [Chunk; CHUNKS];

    fn index(&self, bank: Bank) -> &Self::Output {
        match bank {
            Bank::Home => &self.home,
            Bank::Dock => &self.dock,
            Bank::Exrom => &self.exrom,
        }
    }
}

impl IndexMut<Bank> for Banks {
    fn index_mut(&mut self, bank: Bank) -> &mut Self::Output {
        match bank {
            Bank::Home => &mut self.home,
            Bank::Dock => &mut self.dock,
            Bank::Exrom => &mut self.exrom,
        }
    }
}

impl Memory {
    pub fn new(rom: &[u8]) -> Self {
        let (home, exrom) = rom.split_at(HOME_ROM_SIZE);
        let home = std::array::from_fn(|number| match home.chunks(CHUNK_SIZE).nth(number) {
            Some(rom) => Chunk::new(rom, false),
            None => Chunk::new(&[], true),
        });
        let everywhere = |rom| std::array::repeat(Chunk::new(rom, false));
        let mut memory = Self {
            view: [[0; _]; _],
            is_ram: [false; _],
            shown: [Bank::Home; _],
            banks: Banks { home, dock: everywhere(&[]), exrom: everywhere(exrom) },
        };
        (0..CHUNKS).for_each(|number| memory.show(number, Bank::Home));
        memory
    }

    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        self.view.as_flattened()[usize::from(address)]
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        if self.is_ram[usize::from(address) / CHUNK_SIZE] {
            self.view.as_flattened_mut()[usize::from(address)] = value;
        }
    }

    pub fn bank_at(&self, address: u16) -> Bank {
        self.shown[usize::from(address) / CHUNK_SIZE]
    }

    /// The HOME bank from `address` to the end of its chunk, in view or not. The video reads this.
    pub fn home(&self, address: u16) -> &[u8] {
        let address = usize::from(address);
        &self.bytes(Bank::Home, address / CHUNK_SIZE)[address % CHUNK_SIZE..]
    }

    /// Takes each chunk whose bit is set from `other`, and the rest from HOME.
    pub fn select(&mut self, chunks: u8, other: Bank) {
        for number in 0..CHUNKS {
            let (old, new) =
                (self.shown[number], if chunks & 1 << number == 0 { Bank::Home } else { other });
            if old != new {
                if self.is_ram[number] {
                    *Arc::make_mut(&mut self.banks[old][number].bytes) = self.view[number];
                }
                self.show(number, new);
            }
        }
    }

    /// Every chunk of RAM, in any bank.
    pub fn ram(&self) -> impl Iterator<Item = (Bank, usize, &[u8; CHUNK_SIZE])> {
        let chunks = [Bank::Home, Bank::Dock, Bank::Exrom]
            .into_iter()
            .flat_map(|bank| (0..CHUNKS).map(move |number| (bank, number)));
        chunks
            .filter(|&(bank, number)| self.banks[bank][number].is_ram)
            .map(|(bank, number)| (bank, number, self.bytes(bank, number)))
    }

    /// Replaces a chunk.
    pub fn fit(&mut self, bank: Bank, number: usize, chunk: Chunk) {
        self.banks[bank][number] = chunk;
        if self.shown[number] == bank {
            self.show(number, bank);
        }
    }

    fn bytes(&self, bank: Bank, number: usize) -> &[u8; CHUNK_SIZE] {
        if self.shown[number] == bank {
            &self.view[number]
        } else {
            &self.banks[bank][number].bytes
        }
    }

    fn show(&mut self, number: usize, bank: Bank) {
        let chunk = &self.banks[bank][number];
        (self.view[number], self.is_ram[number], self.shown[number]) =
            (*chunk.bytes, chunk.is_ram, bank);
    }
}
