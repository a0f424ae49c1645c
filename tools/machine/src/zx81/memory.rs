//! Few address lines are decoded, so ROM and RAM each repeat where nothing else is fitted.

use crate::page_table::{Block, PageTable};
use std::ops::Range;

/// A slot is the size of the smallest RAM.
type Table = PageTable<64>;

/// In KiB: where a RAM pack starts, the most that fits above, and where low RAM goes.
const RAM_START: usize = 16;
const MOST_RAM: usize = 48;
const LOW_RAM: Range<usize> = 8..16;
pub(super) const LOW_RAM_SIZE: usize = 0x2000;
/// The half of memory that the top half repeats.
const HALF: usize = 32;

#[derive(Clone)]
pub(super) struct Memory {
    table: Table,
    rom: Chip,
    ram: Chip,
    low_ram: Option<Chip>,
}

#[derive(Clone, Copy)]
struct Chip {
    first: Block,
    slots: usize,
}

impl Chip {
    fn add(table: &mut Table, slot: usize, contents: &[u8], is_ram: bool) -> Self {
        let first = table.add(Some(slot * Table::SLOT_SIZE), contents, is_ram);
        Self { first, slots: contents.len() / Table::SLOT_SIZE }
    }

    fn block(self, slot: usize) -> Block {
        self.first.after(slot % self.slots * Table::SLOT_SIZE)
    }

    fn size(self) -> usize {
        self.slots * Table::SLOT_SIZE
    }
}

impl Memory {
    /// With `ram` KiB. What does not fit above the ROM's 16K is low RAM.
    pub fn new(rom: &[u8], ram: u8) -> Self {
        let (mut table, size) = (Table::new(), usize::from(ram));
        let rom = Chip::add(&mut table, 0, rom, false);
        let ram =
            Chip::add(&mut table, RAM_START, &vec![0; size.min(MOST_RAM) * Table::SLOT_SIZE], true);
        let mut memory = Self { table, rom, ram, low_ram: None };
        memory.fill_table();
        if size > MOST_RAM {
            memory.fit_low_ram();
        }
        memory
    }

    pub fn fit_low_ram(&mut self) {
        if self.low_ram.is_none() {
            self.low_ram =
                Some(Chip::add(&mut self.table, LOW_RAM.start, &[0; LOW_RAM_SIZE], true));
            self.fill_table();
        }
    }

    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        self.table.read(address)
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        self.table.write(address, value);
    }

    #[inline]
    pub fn is_rom(&self, address: u16) -> bool {
        self.table.place_of(address).wrapping_sub(self.rom.first.start) < self.rom.size()
    }

    pub fn rom(&self) -> &[u8] {
        self.table.bytes(self.rom.first, self.rom.size())
    }

    pub fn ram(&self) -> &[u8] {
        self.table.bytes(self.ram.first, self.ram.size())
    }

    pub fn low_ram(&self) -> &[u8] {
        self.low_ram.map_or(&[], |chip| self.table.bytes(chip.first, chip.size()))
    }

    /// Fills the RAM, and any low RAM. Without contents, that is cleared.
    pub fn restore(&mut self, ram: &[u8], low_ram: &[u8]) {
        self.table.bytes_mut(self.ram.first, ram.len()).copy_from_slice(ram);
        if let Some(chip) = self.low_ram {
            let bytes = self.table.bytes_mut(chip.first, chip.size());
            bytes.fill(0);
            bytes[..low_ram.len()].copy_from_slice(low_ram);
        }
    }

    fn fill_table(&mut self) {
        for slot in 0..2 * HALF {
            let is_decoded = (RAM_START..RAM_START + self.ram.slots).contains(&slot);
            let place = if is_decoded { slot } else { slot % HALF };
            let block = match self.low_ram {
                _ if place >= RAM_START => self.ram.block(place - RAM_START),
                Some(chip) if LOW_RAM.contains(&place) => chip.block(place - LOW_RAM.start),
                _ => self.rom.block(place),
            };
            self.table.show(slot, block, false);
        }
    }
}
