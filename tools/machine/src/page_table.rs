//! What the CPU finds at each address. Switching memory changes an entry, and copies nothing.

/// All the memory of a machine, and which of it is in each of `SLOTS` equal parts of the 64K.
#[derive(Clone)]
pub(crate) struct PageTable<const SLOTS: usize> {
    /// First a slot's worth in which writes to ROM are lost, and then each chip.
    bytes: Vec<u8>,
    /// For each slot, what to add to an address in it to get an index of `bytes`.
    reads: [usize; SLOTS],
    writes: [usize; SLOTS],
}

/// A slot's worth of ROM or RAM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Block {
    /// Its place in the table's bytes.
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
    pub const SLOT_SIZE: usize = 0x1_0000 / SLOTS;

    /// A table whose every slot is yet to be filled.
    pub fn new() -> Self {
        Self { bytes: vec![0; Self::SLOT_SIZE], reads: [0; _], writes: [0; _] }
    }

    #[inline]
    pub fn slot_of(address: u16) -> usize {
        usize::from(address) / Self::SLOT_SIZE
    }

    /// Adds a chip, and gives its first block.
    pub fn add(&mut self, contents: &[u8], is_ram: bool) -> Block {
        let start = self.bytes.len();
        self.bytes.extend(contents);
        Block { start, is_ram }
    }

    pub fn show(&mut self, slot: usize, block: Block) {
        let address = slot * Self::SLOT_SIZE;
        self.reads[slot] = block.start.wrapping_sub(address);
        self.writes[slot] = if block.is_ram { block.start } else { 0 }.wrapping_sub(address);
    }

    /// Where among the bytes the CPU reads an address.
    #[inline]
    pub fn place_of(&self, address: u16) -> usize {
        self.reads[Self::slot_of(address)].wrapping_add(address.into())
    }

    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[self.place_of(address)]
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        self.bytes[self.writes[Self::slot_of(address)].wrapping_add(address.into())] = value;
    }

    /// The start of a chip or of a part of one, in view or not.
    #[inline]
    pub fn bytes(&self, block: Block, length: usize) -> &[u8] {
        &self.bytes[block.start..][..length]
    }

    pub fn bytes_mut(&mut self, block: Block, length: usize) -> &mut [u8] {
        &mut self.bytes[block.start..][..length]
    }
}
