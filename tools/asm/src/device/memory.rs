//! A device's pages as the source fills them, and the slots that show them.

use super::basic_state::{self, GRAPHICS};
use super::{Bank, Device, Page};
use std::collections::BTreeMap;
use std::ops::Range;

/// What happens when code runs over the end of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Error,
    Warning,
    /// It goes on at the slot's start, in the next page.
    NextPage,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub page: u16,
    pub guard: Option<Guard>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    /// As it was before the source began.
    Untouched(u8),
    /// A byte of the ROM's letters.
    Unknown,
    Written(u8),
}

pub struct Memory {
    pub device: Device,
    pub slots: Vec<Slot>,
    /// The one that `page` changes.
    pub chosen_slot: usize,
    /// Those that hold anything.
    pages: BTreeMap<u16, Vec<Cell>>,
    /// The pages that are banks, each with the address of the slot where it was first written.
    banks: BTreeMap<u16, i64>,
}

impl Memory {
    pub fn new(device: Device) -> Self {
        let slots = device.first_pages.iter().map(|&page| Slot { page, guard: None }).collect();
        let (chosen_slot, pages, banks) = (device.slot_count() - 1, [].into(), [].into());
        let mut memory = Self { device, slots, chosen_slot, pages, banks };
        if let Some(ramtop) = memory.device.ramtop {
            let known = basic_state::bytes(ramtop).into_iter();
            let graphics = GRAPHICS.map(|address| (address, Cell::Unknown));
            for (address, cell) in graphics.chain(known.map(|(at, it)| (at, Cell::Untouched(it)))) {
                let (page, offset) = memory.locate(address);
                memory.cells_mut(page)[offset] = cell;
            }
        }
        memory
    }

    /// The page in view at an address.
    pub fn page_at(&self, address: i64) -> Option<Page> {
        self.device.slot_at(address).map(|slot| self.device.page(self.slots[slot].page))
    }

    /// The page in view at an address, and the address's offset in it.
    fn locate(&self, address: usize) -> (u16, usize) {
        let size = self.device.page_size as usize;
        (self.slots[address / size].page, address % size)
    }

    fn cell(&self, (page, offset): (u16, usize)) -> Cell {
        self.pages.get(&page).map_or(Cell::Untouched(0), |cells| cells[offset])
    }

    fn cells_mut(&mut self, page: u16) -> &mut [Cell] {
        let size = self.device.page_size as usize;
        self.pages.entry(page).or_insert_with(|| vec![Cell::Untouched(0); size])
    }

    /// How many bytes it takes up.
    pub fn size_in_use(&self) -> usize {
        self.pages.len() * self.device.page_size as usize
    }

    /// Stores bytes that lie within one slot. Gives the address of the first that overwrites
    /// another in a bank.
    pub fn store(&mut self, address: i64, bytes: &[u8]) -> Option<u16> {
        let (page, offset) = self.locate(address as usize);
        let is_bank = self.device.home_of(address, page).is_none();
        if is_bank {
            self.banks.entry(page).or_insert(address - offset as i64);
        }
        let cells = &mut self.cells_mut(page)[offset..][..bytes.len()];
        let overlap = cells.iter().position(|cell| is_bank && matches!(cell, Cell::Written(_)));
        cells.iter_mut().zip(bytes).for_each(|(cell, &byte)| *cell = Cell::Written(byte));
        overlap.map(|index| (address as usize + index) as u16)
    }

    /// What is in view at these addresses. A byte of the ROM's letters is None.
    pub fn read(&self, addresses: Range<usize>) -> impl Iterator<Item = Option<u8>> {
        addresses.map(|address| self.cell(self.locate(address)).byte())
    }

    /// The same for a stretch of all the pages, taken end to end.
    pub fn read_pages(&self, offsets: Range<usize>) -> impl Iterator<Item = Option<u8>> {
        let size = self.device.page_size as usize;
        offsets.map(move |offset| self.cell(((offset / size) as u16, offset % size)).byte())
    }

    /// Changes a byte of a page, without counting it as the source's.
    pub(super) fn poke(&mut self, page: u16, offset: usize, byte: u8) {
        self.cells_mut(page)[offset] = Cell::Untouched(byte);
    }

    pub fn banks(&self) -> impl Iterator<Item = Bank> {
        self.banks.iter().filter_map(|(&number, &slot_start)| {
            let cells = &self.pages[&number];
            let is_written = |cell: &Cell| matches!(cell, Cell::Written(_));
            let (first, last) =
                (cells.iter().position(is_written)?, cells.iter().rposition(is_written)?);
            Some(Bank {
                page: self.device.page(number),
                origin: (slot_start as usize + first) as u16,
                bytes: cells[first..=last].iter().map(|cell| cell.byte().unwrap_or(0)).collect(),
            })
        })
    }
}

impl Cell {
    fn byte(self) -> Option<u8> {
        match self {
            Self::Untouched(byte) | Self::Written(byte) => Some(byte),
            Self::Unknown => None,
        }
    }
}
