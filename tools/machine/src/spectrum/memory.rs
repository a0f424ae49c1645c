//! 64K in eight chunks. The 128K switches pages of ROM and RAM into its HOME bank, and the TS2068
//! can take any chunk from one of two other banks.

use crate::page_table::{Block, PageTable};
use serde::{Deserialize, Serialize};
pub(super) use zxforge_media::cartridge::CHUNK_SIZE;

/// The bytes in a page of a Spectrum's RAM.
pub const PAGE_SIZE: usize = 0x4000;
pub(super) const CHUNKS: usize = 8;
const PAGES: usize = 8;
/// The pages from 16K up at power-on, as the 128K numbers them.
pub(crate) const FIRST_PAGES: [u8; 3] = [5, 2, 0];

/// Bits of the 128K's port 7FFD.
pub(crate) mod paging {
    pub const TOP_PAGE: u8 = 0x07;
    pub const SECOND_SCREEN: u8 = 0x08;
    pub const SECOND_ROM: u8 = 0x10;
    pub const LOCKED: u8 = 0x20;
}

/// The pages that the two screens are in.
const SCREEN_PAGES: [u8; 2] = [5, 7];

/// The chips that a board has.
#[derive(Clone, Copy)]
pub(crate) struct Fittings {
    /// Its pages of RAM.
    pub pages: &'static [u8],
    /// Those that the CPU shares with the ULA.
    pub contended: &'static [u8],
    /// The bank that its second ROM is in, if it has one.
    pub second_rom: Option<Bank>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bank {
    Home,
    Dock,
    Exrom,
}

/// The state of the switches.
#[derive(Clone, Copy, Default)]
pub(super) struct Switches {
    /// The 128K's port 7FFD.
    pub paging: u8,
    /// The TS2068's port F4: the chunks that are not HOME.
    pub chunks: u8,
    /// Whether those are the EXROM's, and not the DOCK's.
    pub exrom: bool,
}

#[derive(Clone)]
pub(super) struct Memory {
    table: PageTable<CHUNKS>,
    is_contended: [bool; CHUNKS],
    fittings: Fittings,
    switches: Switches,
    roms: [Block; 2],
    pages: [Option<Block>; PAGES],
    /// The page that the video reads.
    screen: Block,
    /// What a socket with nothing in it reads as.
    vacancy: Block,
    /// What a cartridge has brought.
    plugged: Vec<(Bank, usize, Block)>,
}

impl Memory {
    pub fn new(fittings: Fittings, rom: &[u8]) -> Self {
        let mut table = PageTable::new();
        let vacancy = table.add(None, &[0xFF; CHUNK_SIZE], false);
        // The 128K spends most of its time in its second ROM.
        let usual_rom = usize::from(fittings.second_rom == Some(Bank::Home));
        let mut roms = [vacancy; _];
        for (number, chip) in rom.chunks(PAGE_SIZE).enumerate() {
            roms[number] = table.add((number == usual_rom).then_some(0), chip, false);
        }
        let mut pages = [None; PAGES];
        for &page in fittings.pages {
            let quarter = FIRST_PAGES.iter().position(|&first| first == page);
            let address = quarter.map(|quarter| (quarter + 1) * PAGE_SIZE);
            pages[usize::from(page)] = Some(table.add(address, &[0; PAGE_SIZE], true));
        }
        let mut memory = Self {
            table,
            fittings,
            switches: Switches::default(),
            roms,
            is_contended: [false; _],
            pages,
            screen: vacancy,
            vacancy,
            plugged: Vec::new(),
        };
        memory.switch(Switches::default());
        memory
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
    pub fn is_contended(&self, address: u16) -> bool {
        self.is_contended[usize::from(address) / CHUNK_SIZE]
    }

    /// The byte at an address that is neither contended nor switched.
    #[inline]
    pub fn read_at_once(&self, address: u16) -> Option<u8> {
        self.table.read_directly(address)
    }

    /// Where a write goes, likewise. A screen is always contended.
    #[inline]
    pub fn write_at_once(&mut self, address: u16) -> Option<&mut u8> {
        self.table.write_directly(address)
    }

    /// The page that the video reads, whether the CPU sees it or not.
    #[inline]
    pub fn screen(&self) -> &[u8] {
        self.table.bytes(self.screen, PAGE_SIZE)
    }

    /// How far into that page an address is. One that is elsewhere gives a figure past its end.
    #[inline]
    pub fn offset_in_screen(&self, address: u16) -> usize {
        self.table.place_of(address).wrapping_sub(self.screen.start)
    }

    pub fn switches(&self) -> Switches {
        self.switches
    }

    pub fn switch(&mut self, switches: Switches) {
        self.switches = switches;
        for number in 0..CHUNKS {
            let page = self.home_page(number);
            let is_contended = page.is_some_and(|page| self.fittings.contended.contains(&page));
            self.table.show(number, self.block(self.bank_of(number), number), is_contended);
            self.is_contended[number] = is_contended;
        }
        let screen = SCREEN_PAGES[usize::from(switches.paging & paging::SECOND_SCREEN != 0)];
        self.screen = self.page_block(screen).unwrap_or(self.vacancy);
    }

    /// Which of the board's own ROMs is at an address.
    pub fn rom_at(&self, address: u16) -> Option<usize> {
        let number = usize::from(address) / CHUNK_SIZE;
        match self.bank_of(number) {
            Bank::Home => self.home_page(number).is_none().then(|| self.home_rom()),
            other => (self.fittings.second_rom == Some(other)).then_some(1),
        }
    }

    pub fn second_rom(&self) -> &[u8] {
        self.table.bytes(self.roms[1], PAGE_SIZE)
    }

    /// Which page of RAM is at an address.
    pub fn page_at(&self, address: u16) -> Option<u8> {
        let number = usize::from(address) / CHUNK_SIZE;
        self.home_page(number).filter(|_| self.bank_of(number) == Bank::Home)
    }

    pub fn page(&self, page: u8) -> Option<&[u8]> {
        Some(self.table.bytes(self.page_block(page)?, PAGE_SIZE))
    }

    pub fn page_mut(&mut self, page: u8) -> Option<&mut [u8]> {
        Some(self.table.bytes_mut(self.page_block(page)?, PAGE_SIZE))
    }

    /// Every chunk of RAM that is in a bank.
    pub fn ram(&self) -> impl Iterator<Item = (Bank, usize, &[u8])> {
        let chunks = [Bank::Home, Bank::Dock, Bank::Exrom]
            .into_iter()
            .flat_map(|bank| (0..CHUNKS).map(move |number| (bank, number)));
        chunks.filter_map(|(bank, number)| {
            let block = self.block(bank, number);
            block.is_ram.then(|| (bank, number, self.table.bytes(block, CHUNK_SIZE)))
        })
    }

    /// The chunks that a cartridge has brought, each with whether it is RAM.
    pub fn plugged(&self) -> impl Iterator<Item = (Bank, usize, bool, &[u8])> {
        self.plugged.iter().map(|&(bank, number, block)| {
            (bank, number, block.is_ram, self.table.bytes(block, CHUNK_SIZE))
        })
    }

    /// Replaces a chunk. `contents` may be short: an empty socket reads FF, and RAM starts as zeros.
    pub fn fit(&mut self, bank: Bank, number: usize, contents: &[u8], is_ram: bool) {
        let is_own_ram = bank == Bank::Home && self.home_page(number).is_some();
        let earlier = self.plugged.extract_if(.., |it| (it.0, it.1) == (bank, number)).last();
        let block = match earlier {
            Some((.., block)) => block,
            // The video reads the board's RAM, so that is where the contents must go.
            None if is_own_ram => self.block(bank, number),
            None => self.table.add(None, &[0; CHUNK_SIZE], is_ram),
        };
        let (start, rest) = self.table.bytes_mut(block, CHUNK_SIZE).split_at_mut(contents.len());
        start.copy_from_slice(contents);
        rest.fill(if is_ram { 0 } else { 0xFF });
        if !(is_own_ram && is_ram) {
            self.plugged.push((bank, number, Block { is_ram, ..block }));
        }
        self.switch(self.switches);
    }

    fn bank_of(&self, number: usize) -> Bank {
        match self.switches {
            Switches { chunks, .. } if chunks & 1 << number == 0 => Bank::Home,
            Switches { exrom: true, .. } => Bank::Exrom,
            Switches { exrom: false, .. } => Bank::Dock,
        }
    }

    fn home_rom(&self) -> usize {
        usize::from(self.switches.paging & paging::SECOND_ROM != 0)
    }

    /// The page that a chunk of the HOME bank is half of. The first two chunks are ROM.
    fn home_page(&self, number: usize) -> Option<u8> {
        match number / 2 {
            0 => None,
            3 => Some(self.switches.paging & paging::TOP_PAGE),
            quarter => Some(FIRST_PAGES[quarter - 1]),
        }
    }

    fn page_block(&self, page: u8) -> Option<Block> {
        *self.pages.get(usize::from(page))?
    }

    fn block(&self, bank: Bank, number: usize) -> Block {
        if let Some(&(.., block)) = self.plugged.iter().find(|it| (it.0, it.1) == (bank, number)) {
            return block;
        }
        let own = match (bank, self.home_page(number)) {
            (Bank::Home, None) => Some(self.roms[self.home_rom()]),
            (Bank::Home, Some(page)) => self.page_block(page),
            // It is one chunk long, and answers in all.
            _ if self.fittings.second_rom == Some(bank) => return self.roms[1],
            _ => None,
        };
        own.map_or(self.vacancy, |block| block.after(number % 2 * CHUNK_SIZE))
    }
}
