//! The machines that a file can name, and the one of ours that stands in for each.

use super::{Damage, ReadError, Snapshot};
use zxforge_model::Computer;

/// What a file says of itself that is no part of a machine here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The version of its format, if that has several.
    pub version: Option<String>,
    /// The machine that it was taken on, such as `a +2`, if ours is only much like that.
    pub machine: Option<&'static str>,
    /// What else was plugged in, such as `an Interface 1`.
    pub hardware: Vec<&'static str>,
}

/// A machine in a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Ours(Computer),
    /// Most of its programs run on one of ours, which has another ROM or other timing.
    Like(Computer, &'static str),
    Other(&'static str),
}

impl Named {
    pub const ZX48: Self = Self::Ours(Computer::Zx48);
    pub const ZX128: Self = Self::Ours(Computer::Zx128);
    pub const TS2068: Self = Self::Ours(Computer::Ts2068);
    pub const ZX16: Self = Self::Like(Computer::Zx48, "a 16K Spectrum");
    pub const TC2048: Self = Self::Like(Computer::Zx48, "a TC2048");
    pub const PLUS2: Self = Self::Like(Computer::Zx128, "a +2");
    pub const PLUS2A: Self = Self::Like(Computer::Zx128, "a +2A");
    pub const PLUS3: Self = Self::Like(Computer::Zx128, "a +3");
    pub const PENTAGON: Self = Self::Like(Computer::Zx128, "a Pentagon");
    pub const TC2068: Self = Self::Other("a TC2068");
    pub const SCORPION: Self = Self::Other("a Scorpion");

    /// A snapshot of ours, to be filled in.
    pub fn snapshot(self) -> Result<Snapshot, ReadError> {
        let (computer, machine) = match self {
            Self::Ours(computer) => (computer, None),
            Self::Like(computer, name) => (computer, Some(name)),
            Self::Other(name) => return Err(ReadError::OtherMachine(name)),
        };
        let mut snapshot = Snapshot::new(computer);
        snapshot.origin.machine = machine;
        Ok(snapshot)
    }

    /// Refuses the modes of a +2A's or +3's port $1FFD that a 128K lacks: RAM at address 0, and the
    /// two ROMs in the middle.
    pub fn check_second_port(self, port: u8, paging: u8) -> Result<(), ReadError> {
        let (is_all_ram, high_rom_bit, low_rom_bit) = (port & 1, port >> 2 & 1, paging >> 4 & 1);
        match self {
            Self::PLUS2A | Self::PLUS3 if is_all_ram == 1 => {
                Err(ReadError::OtherMemory("RAM at address 0"))
            }
            Self::PLUS2A | Self::PLUS3 if high_rom_bit != low_rom_bit => {
                Err(ReadError::OtherMemory("a ROM that only the +2A and +3 have"))
            }
            _ => Ok(()),
        }
    }
}

impl Origin {
    /// Notes some hardware, which will not be missed unless it `is_paged` in.
    pub(super) fn add(&mut self, hardware: &'static str, is_paged: bool) -> Result<(), ReadError> {
        if !self.hardware.contains(&hardware) {
            self.hardware.push(hardware);
        }
        if is_paged { Err(ReadError::OtherMemory(hardware)) } else { Ok(()) }
    }
}

/// The pages that a file has given so far.
#[derive(Default)]
pub(super) struct PagesRead(Vec<u8>);

impl PagesRead {
    /// Takes the page that is at `offset` in the file.
    pub fn add(
        &mut self,
        snapshot: &mut Snapshot,
        number: u8,
        bytes: &[u8],
        offset: usize,
    ) -> Result<(), ReadError> {
        if !self.0.contains(&number) {
            self.0.push(number);
            snapshot.page_mut(number).copy_from_slice(bytes);
        }
        if snapshot.page(number) == bytes {
            Ok(())
        } else {
            Err(Damage::PageTwice(number).at(offset))
        }
    }

    /// Checks that none is missing at the `end` of the file. A 16K has nothing above its first.
    pub fn finish(
        self,
        snapshot: &mut Snapshot,
        machine: Named,
        end: usize,
    ) -> Result<(), ReadError> {
        for &number in snapshot.pages().iter().filter(|number| !self.0.contains(number)) {
            if machine != Named::ZX16 || number == super::FIRST_PAGES[0] {
                return Err(Damage::NoPage(number).at(end));
            }
            snapshot.page_mut(number).fill(0xFF);
        }
        Ok(())
    }
}
