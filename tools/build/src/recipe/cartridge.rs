//! The keys that are about a cartridge.

use super::StartSettings;
use super::fields::{At, Fields};
use crate::cargo::Vessel;
use crate::cartridge::END_MARKER;
use zxforge_media::cartridge::{Bank, ERASED, Header};
use zxforge_source::Span;

/// What a recipe calls each bank, and the key that lists its chunks of RAM.
pub(crate) const BANKS: [(Bank, &str, &str); 3] = [
    (Bank::Dock, "dock", "ram_chunks"),
    (Bank::Exrom, "exrom", "exrom_ram_chunks"),
    (Bank::Home, "home", "home_ram_chunks"),
];

/// A recipe's `[cartridge]`.
pub(crate) struct CartridgeSettings {
    pub start: StartSettings,
    /// Whether a header is to be made or checked.
    pub header: Option<At<bool>>,
    pub fill: u8,
    pub ram: Vec<(Bank, usize)>,
}

/// Where a file lies in the cartridge, if it is used from there.
#[derive(Clone, Copy)]
pub(crate) struct Residence {
    pub bank: Bank,
    /// Where a program's lines start, and the byte that follows them.
    pub lines: u16,
    pub end_marker: u8,
}

impl CartridgeSettings {
    pub(super) fn usual(span: Span) -> Self {
        let start = StartSettings::usual(Vessel::Cartridge, span);
        Self { start, header: None, fill: ERASED, ram: Vec::new() }
    }

    pub(super) fn read(fields: &mut Fields) -> Self {
        let mut settings = Self {
            start: StartSettings::read(Vessel::Cartridge, fields),
            header: fields.at("header"),
            fill: fields.get("fill").unwrap_or(ERASED),
            ram: Vec::new(),
        };
        for (bank, _, key) in BANKS {
            let are_chunks = |numbers: Vec<u8>| numbers.iter().all(|&n| n < 8).then_some(numbers);
            let numbers = fields.checked(key, "a list of numbers from 0 to 7", are_chunks);
            let numbers = numbers.unwrap_or_default();
            settings.ram.extend((0..8).filter(|n| numbers.contains(n)).map(|n| (bank, n.into())));
        }
        settings
    }
}

impl Residence {
    pub(super) fn read(fields: &mut Fields, is_program: bool) -> Option<Self> {
        let named = |name: String| BANKS.into_iter().find(|(_, its, _)| *its == name);
        let (bank, ..) = fields.checked("cartridge", "\"dock\", \"exrom\" or \"home\"", named)?;
        let mut residence = Self { bank, lines: Header::AFTER_AROS, end_marker: END_MARKER };
        if is_program {
            let ends = |byte: u8| (byte >= END_MARKER).then_some(byte);
            residence.lines = fields.get("address").unwrap_or(residence.lines);
            residence.end_marker =
                fields.checked("end_marker", "from 128 to 255", ends).unwrap_or(END_MARKER);
        }
        Some(residence)
    }
}
