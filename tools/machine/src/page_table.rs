//! What the CPU finds at each address. Switching memory changes an entry, and copies nothing.

const FLAT_SIZE: usize = 0x1_0000;

/// All the memory of a machine, and which of it is in each of `SLOTS` equal parts of the 64K.
///
/// Each byte has a place. The first 64K of places hold the chips that are usually in view, each at
/// its usual address, so that most accesses need not look in the table.
#[derive(Clone)]
pub(crate) struct PageTable<const SLOTS: usize> {
    flat: [u8; FLAT_SIZE],
    /// The places after those: a slot's worth in which writes to ROM are lost, and the other chips.
    more: Vec<u8>,
    /// For each slot, what to add to an address in it to get a place.
    reads: [usize; SLOTS],
    writes: [usize; SLOTS],
    /// For each slot, whether that is nothing, and the board need not be told of an access.
    reads_directly: [bool; SLOTS],
    writes_directly: [bool; SLOTS],
}

/// A slot's worth of ROM or RAM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Block {
    /// The place of its first byte.
    pub start: usize,
    pub is_ram: bool,
}

impl Block {
    /// The one that starts so many bytes further into the same chip.
    pub fn after(self, bytes: usize) -> Self {
        Self { start: self.start + bytes, ..self }
    }
}

impl<const SLOTS: usize> PageTable<SLOTS> {
    pub const SLOT_SIZE: usize = FLAT_SIZE / SLOTS;

    /// A table whose every slot is yet to be filled.
    pub fn new() -> Self {
        Self {
            flat: [0; _],
            more: vec![0; Self::SLOT_SIZE],
            reads: [0; _],
            writes: [0; _],
            reads_directly: [false; _],
            writes_directly: [false; _],
        }
    }

    #[inline]
    pub fn slot_of(address: u16) -> usize {
        usize::from(address) / Self::SLOT_SIZE
    }

    /// Adds a chip, which may have an address where it usually is, and gives its first block.
    pub fn add(&mut self, usual_address: Option<usize>, contents: &[u8], is_ram: bool) -> Block {
        let start = usual_address.unwrap_or(FLAT_SIZE + self.more.len());
        match usual_address {
            Some(address) => self.flat[address..][..contents.len()].copy_from_slice(contents),
            None => self.more.extend(contents),
        }
        Block { start, is_ram }
    }

    /// Puts a block in a slot. If it `needs_care`, it is never reached directly.
    pub fn show(&mut self, slot: usize, block: Block, needs_care: bool) {
        let address = slot * Self::SLOT_SIZE;
        self.reads[slot] = block.start.wrapping_sub(address);
        self.writes[slot] =
            if block.is_ram { block.start } else { FLAT_SIZE }.wrapping_sub(address);
        self.reads_directly[slot] = block.start == address && !needs_care;
        self.writes_directly[slot] = self.reads_directly[slot] && block.is_ram;
    }

    /// The byte at an address, if that needs neither the table nor care.
    #[inline]
    pub fn read_directly(&self, address: u16) -> Option<u8> {
        self.reads_directly[Self::slot_of(address)].then(|| self.flat[usize::from(address)])
    }

    /// Where a write goes, likewise.
    #[inline]
    pub fn write_directly(&mut self, address: u16) -> Option<&mut u8> {
        self.writes_directly[Self::slot_of(address)].then(|| &mut self.flat[usize::from(address)])
    }

    /// The place at which the CPU reads an address.
    #[inline]
    pub fn place_of(&self, address: u16) -> usize {
        self.reads[Self::slot_of(address)].wrapping_add(address.into())
    }

    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        self.from(self.place_of(address))[0]
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        self.mut_from(self.writes[Self::slot_of(address)].wrapping_add(address.into()))[0] = value;
    }

    /// The start of a chip or of a part of one, in view or not.
    #[inline]
    pub fn bytes(&self, block: Block, length: usize) -> &[u8] {
        &self.from(block.start)[..length]
    }

    pub fn bytes_mut(&mut self, block: Block, length: usize) -> &mut [u8] {
        &mut self.mut_from(block.start)[..length]
    }

    #[inline]
    fn from(&self, place: usize) -> &[u8] {
        if place < FLAT_SIZE { &self.flat[place..] } else { &self.more[place - FLAT_SIZE..] }
    }

    #[inline]
    fn mut_from(&mut self, place: usize) -> &mut [u8] {
        if place < FLAT_SIZE {
            &mut self.flat[place..]
        } else {
            &mut self.more[place - FLAT_SIZE..]
        }
    }
}
