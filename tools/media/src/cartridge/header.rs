//! The few bytes by which a TS2068 starts a cartridge at power-on.

use super::CHUNK_SIZE;

const LROS: u8 = 1;
const AROS: u8 = 2;
const BASIC: u8 = 1;
const MACHINE_CODE: u8 = 2;

/// What a header tells the ROM to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// An LROS: to jump to code that may take the ROM's own place.
    Lros,
    /// An AROS of machine code: to jump to it.
    Code,
    /// An AROS of BASIC: to run its lines from the cartridge.
    Basic,
    /// An AROS in a language of this number, which the ROM refuses.
    Unknown(u8),
}

/// An LROS's header, which is at 0 in the DOCK bank, or an AROS's, which is at 32768.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// Which it is.
    pub start: Start,
    /// The address of the code, or of the first line.
    pub entry: u16,
    /// A set bit for each chunk that the ROM is to page in.
    pub chunks: u8,
    /// Whether it starts by itself, as an LROS always does.
    pub autostart: bool,
    /// The bytes of RAM that an AROS keeps for itself, below BASIC's program.
    pub reserved: u16,
}

impl Header {
    /// Where the ROM looks for an LROS.
    pub const LROS_ADDRESS: u16 = 0;
    /// Where it looks for an AROS, if it has found no LROS.
    pub const AROS_ADDRESS: u16 = 0x8000;
    /// The first address after an AROS's header.
    pub const AFTER_AROS: u16 = Self::AROS_ADDRESS + 8;
    /// The ROM forgets BASIC's channels as it starts machine code, so this much must be reserved.
    pub const CHANNELS_SIZE: u16 = 21;

    /// One that starts by itself, and leaves BASIC's program where it usually is.
    pub fn new(start: Start, entry: u16, chunks: u8) -> Self {
        let reserved = if start == Start::Code { Self::CHANNELS_SIZE } else { 0 };
        Self { start, entry, chunks, autostart: true, reserved }
    }

    /// The one that the ROM would find in all 64K of a DOCK bank.
    pub(super) fn find(dock: &[u8]) -> Option<Self> {
        if let [_, LROS, low, high, unused, ..] = *dock {
            return Some(Self::new(Start::Lros, u16::from_le_bytes([low, high]), !unused));
        }
        let &[language, AROS, low, high, unused, autostart, fewer, more] =
            dock.get(Self::AROS_ADDRESS.into()..)?.first_chunk()?
        else {
            return None;
        };
        let start = match language {
            BASIC => Start::Basic,
            MACHINE_CODE => Start::Code,
            other => Start::Unknown(other),
        };
        Some(Self {
            start,
            entry: u16::from_le_bytes([low, high]),
            chunks: !unused,
            autostart: autostart != 0,
            reserved: u16::from_le_bytes([fewer, more]),
        })
    }

    /// Where it lies in the DOCK bank.
    pub fn address(&self) -> u16 {
        if self.start == Start::Lros { Self::LROS_ADDRESS } else { Self::AROS_ADDRESS }
    }

    /// Its five bytes, or eight.
    pub fn to_bytes(&self) -> Vec<u8> {
        let ([low, high], [fewer, more]) = (self.entry.to_le_bytes(), self.reserved.to_le_bytes());
        let language = match self.start {
            Start::Lros => return vec![0, LROS, low, high, !self.chunks],
            Start::Basic => BASIC,
            Start::Code => MACHINE_CODE,
            Start::Unknown(other) => other,
        };
        vec![language, AROS, low, high, !self.chunks, self.autostart.into(), fewer, more]
    }

    /// Whether the ROM pages the cartridge in at an address.
    pub fn pages_in(&self, address: usize) -> bool {
        self.chunks >> (address / CHUNK_SIZE % 8) & 1 == 1
    }
}
