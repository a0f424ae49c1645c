//! Snapshots: a Spectrum or a TS2068 at one moment, as emulators save it.
//!
//! ```
//! use zxforge_media::snapshot::{Format, Snapshot};
//! use zxforge_model::Computer;
//!
//! let mut snapshot = Snapshot::new(Computer::Zx48);
//! snapshot.poke(0x8000, &[0x18, 0xFE]);
//! (snapshot.registers.pc, snapshot.registers.sp) = (0x8000, 0xFF00);
//! let file = snapshot.write(Format::Z80)?.bytes;
//! assert_eq!(Snapshot::read(&file, Format::Z80).unwrap().peek(0x8001), Some(0xFE));
//! # Ok::<(), zxforge_media::snapshot::WriteError>(())
//! ```

mod error;
mod fields;
mod origin;
mod sna;
mod szx;
mod z80;

pub use error::{Damage, Loss, ReadError, WriteError};
pub use origin::Origin;

use crate::cartridge::{Bank, Chunk};
use crate::screen;
use std::fmt;
use zxforge_model::{AddOn, AddOns, Computer};

/// The bytes in a page of RAM.
pub const PAGE_SIZE: usize = 0x4000;
/// The pages at $4000, $8000 and $C000, on a 128K as it starts and on the other machines for good.
pub const FIRST_PAGES: [u8; 3] = [5, 2, 0];
const ALL_PAGES: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
/// Of port $7FFD, which gives the page at $C000.
const PAGE_BITS: u8 = 0x07;
/// Of port $FE.
const BORDER_BITS: u8 = 0x07;

/// How a snapshot is laid out in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The registers and the RAM, unpacked.
    Sna,
    /// Read in its versions 1 to 3, and written in the last.
    Z80,
    /// The only one that holds all of a machine.
    Szx,
}

/// The CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the registers have their data sheet names")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flip-flop of the chip")]
#[non_exhaustive]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    pub memptr: u16,
    /// Whether it is waiting in the HALT that `pc` points at.
    pub is_halted: bool,
    /// Whether the last instruction was EI.
    pub follows_ei: bool,
    /// Whether the last instruction worked out flags.
    pub has_set_flags: bool,
}

/// What was last written to each port. Those that a machine lacks are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ports {
    /// Port $FE: the border and the speaker.
    pub ula: u8,
    /// A 128K's port $7FFD: its page, its screen and its ROM.
    pub paging: u8,
    /// A TS2068's port $F4: the chunks that are not from HOME.
    pub chunks: u8,
    /// A TS2068's port $FF: its video mode, and DOCK or EXROM.
    pub control: u8,
    /// The AY's register that is selected.
    pub ay_selected: u8,
    /// Its registers.
    pub ay_registers: [u8; 16],
}

/// A machine, without its ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    computer: Computer,
    /// All eight pages end to end, whether the machine has them or not.
    ram: Vec<u8>,
    /// What is plugged into it.
    pub add_ons: AddOns,
    /// The CPU.
    pub registers: Registers,
    /// The other chips.
    pub ports: Ports,
    /// The time since the last interrupt, if that is known.
    pub t_states: Option<u32>,
    /// A TS2068's cartridge, with its RAM as it now is.
    pub cartridge: Vec<Chunk>,
    /// What the file that it was read from said besides.
    pub origin: Origin,
}

/// A snapshot as a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file.
    pub bytes: Vec<u8>,
    /// What its format could not hold.
    pub losses: Vec<Loss>,
}

impl Snapshot {
    /// A machine that is all zeros. Only a Spectrum or a TS2068 can be written.
    pub fn new(computer: Computer) -> Self {
        Self {
            computer,
            ram: vec![0; ALL_PAGES.len() * PAGE_SIZE],
            add_ons: AddOns::NONE,
            registers: Registers::default(),
            ports: Ports::default(),
            t_states: None,
            cartridge: Vec::new(),
            origin: Origin::default(),
        }
    }

    /// Reads a file.
    pub fn read(file: &[u8], format: Format) -> Result<Self, ReadError> {
        match format {
            Format::Sna => sna::read(file),
            Format::Z80 => z80::read(file),
            Format::Szx => szx::read(file),
        }
    }

    /// Makes a file, unless the program could not go on from it.
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        format.check_for(self.computer)?;
        if !self.cartridge.is_empty() && format != Format::Szx {
            return Err(WriteError::Cartridge(format));
        } else if self.cartridge.iter().any(|chunk| chunk.bank() == Bank::Home) {
            return Err(WriteError::OwnRom);
        }
        match format {
            Format::Sna => sna::write(self),
            Format::Z80 => Ok(Written { bytes: z80::write(self), losses: Vec::new() }),
            Format::Szx => Ok(Written { bytes: szx::write(self), losses: Vec::new() }),
        }
    }

    /// The machine.
    pub fn computer(&self) -> Computer {
        self.computer
    }

    /// The same program on another machine, if that can go on with it: a 48K's on a 128K, which is
    /// then locked in its 48K mode.
    pub fn moved_to(mut self, computer: Computer) -> Option<Self> {
        const LOCKED_AS_48K: u8 = 0x30;
        if (self.computer, computer) == (Computer::Zx48, Computer::Zx128) {
            (self.computer, self.ports.paging) = (computer, LOCKED_AS_48K);
        }
        (self.computer == computer).then_some(self)
    }

    /// Whether it has an AY, of its own or added.
    pub fn has_ay(&self) -> bool {
        self.computer != Computer::Zx48 || self.add_ons.contains(AddOn::Ay)
    }

    /// The colour of the border.
    pub fn border(&self) -> u8 {
        self.ports.ula & BORDER_BITS
    }

    /// The numbers of the pages that it has.
    pub fn pages(&self) -> &'static [u8] {
        if self.computer == Computer::Zx128 { &ALL_PAGES } else { &FIRST_PAGES }
    }

    /// Those at $4000, $8000 and $C000. On a TS2068, a cartridge may hide them.
    pub fn pages_in_view(&self) -> [u8; 3] {
        let [low, middle, top] = FIRST_PAGES;
        let is_paged = self.computer == Computer::Zx128;
        [low, middle, if is_paged { self.ports.paging & PAGE_BITS } else { top }]
    }

    /// The bytes of a page, whose number is taken as the 128K takes it: by its low three bits.
    pub fn page(&self, number: u8) -> &[u8] {
        &self.ram[usize::from(number & PAGE_BITS) * PAGE_SIZE..][..PAGE_SIZE]
    }

    /// The same, to be changed.
    pub fn page_mut(&mut self, number: u8) -> &mut [u8] {
        &mut self.ram[usize::from(number & PAGE_BITS) * PAGE_SIZE..][..PAGE_SIZE]
    }

    /// The pages in view, which are the RAM from $4000 up.
    pub fn ram_in_view(&self) -> Vec<u8> {
        self.pages_in_view().map(|number| self.page(number)).concat()
    }

    /// What is being shown, as an SCR file holds it.
    pub fn screen(&self) -> Vec<u8> {
        const SECOND_SCREEN: u8 = 0x08;
        const PIXELS: usize = 0x1800;
        let shown = self.page(if self.ports.paging & SECOND_SCREEN == 0 { 5 } else { 7 });
        let (first, second) = shown.split_at(PAGE_SIZE / 2);
        // The low bits of a TS2068's port $FF are its video mode.
        match self.ports.control & 7 {
            0 => first[..screen::SIZE].to_vec(),
            1 => second[..screen::SIZE].to_vec(),
            2 | 3 => [&first[..PIXELS], &second[..PIXELS]].concat(),
            _ => [&first[..PIXELS], &second[..PIXELS], &[self.ports.control]].concat(),
        }
    }

    /// The byte at an address in the pages in view. The ROM's are not known.
    pub fn peek(&self, address: u16) -> Option<u8> {
        self.index_of(address).map(|index| self.ram[index])
    }

    /// Two bytes, low first.
    pub fn peek_word(&self, address: u16) -> Option<u16> {
        Some(u16::from_le_bytes([self.peek(address)?, self.peek(address.wrapping_add(1))?]))
    }

    /// Writes bytes from `address` up, as the CPU would: none goes in the ROM.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            if let Some(index) = self.index_of(address.wrapping_add(offset as u16)) {
                self.ram[index] = byte;
            }
        }
    }

    fn index_of(&self, address: u16) -> Option<usize> {
        let address = usize::from(address);
        let page = self.pages_in_view()[(address / PAGE_SIZE).checked_sub(1)?];
        Some(usize::from(page) * PAGE_SIZE + address % PAGE_SIZE)
    }

    /// [`Snapshot::t_states`], or else a line before the next interrupt, which is where Fuse starts
    /// such a file too. The program then runs its first instructions before it is interrupted.
    pub fn time_into_frame(&self) -> u32 {
        const LINE: u32 = 224;
        self.t_states.unwrap_or(self.frame_t_states() - LINE)
    }

    /// The T-states from one interrupt to the next.
    fn frame_t_states(&self) -> u32 {
        match self.computer {
            Computer::Zx128 => 70_908,
            Computer::Ts2068 => 58_688,
            _ => 69_888,
        }
    }
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Sna, Self::Z80, Self::Szx];

    /// Refuses a machine that it has no way to store.
    pub fn check_for(self, computer: Computer) -> Result<(), WriteError> {
        match computer {
            Computer::Zx48 | Computer::Zx128 => Ok(()),
            Computer::Ts2068 if self != Self::Sna => Ok(()),
            _ => Err(WriteError::NoSuchMachine(self, computer)),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Sna => "SNA",
            Self::Z80 => "Z80",
            Self::Szx => "SZX",
        })
    }
}
