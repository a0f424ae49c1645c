//! The ROMs on this computer.

use std::path::PathBuf;
use zxforge_model::Computer;
use zxforge_project::{Firmware, Roms};
use zxforge_roms::{FirmwareError, Store};
use zxforge_source::Diagnostic;

pub struct LocalRoms(Store);

impl LocalRoms {
    /// Looks first in the files and folders that are `given`.
    pub fn new(given: &[PathBuf]) -> Self {
        Self(Store::new(given))
    }

    /// Whether a machine's ROM is missing, and is in no package, so that a CI service may have no
    /// way to get it.
    pub fn is_excusably_missing(&self, computer: Computer) -> bool {
        let is_packaged = zxforge_roms::Rom::usual().any(|rom| rom.is_for(computer));
        !is_packaged && matches!(self.0.firmware_of(computer), Err(FirmwareError::Missing(_)))
    }
}

impl Roms for LocalRoms {
    fn firmware(&self, computer: Computer) -> Result<Firmware, Box<Diagnostic>> {
        match self.0.firmware_of(computer) {
            Ok(found) if found.stock => Ok(Firmware::Stock(found.image)),
            Ok(found) => Ok(Firmware::Custom(found.image)),
            Err(error) => Err(Diagnostic { hint: error.hint(), ..Diagnostic::error(error) }.into()),
        }
    }
}

/// Those in the usual places, which are not looked at until one is wanted.
pub struct UsualRoms;

impl Roms for UsualRoms {
    fn firmware(&self, computer: Computer) -> Result<Firmware, Box<Diagnostic>> {
        LocalRoms::new(&[]).firmware(computer)
    }
}
