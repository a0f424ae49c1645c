//! Which computer to build.

use crate::profile::Profile;
use serde::{Deserialize, Serialize};
use zxforge_model::{Computer, Model};

/// A model and its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    /// The model.
    pub model: Model,
    /// RAM in KiB: one of [`Model::ram_sizes`].
    pub ram: u8,
    /// Television pictures a second: 50 or 60. Only the ZX80 and ZX81 have the choice.
    pub hz: u8,
}

/// A machine's ROM chips, joined in one image.
#[derive(Clone, Copy, Debug)]
pub enum Rom<'a> {
    /// The maker's own, whose routines are known.
    Stock(&'a [u8]),
    /// Any other. Tapes load as pulses, and BASIC's lines and reports go unseen.
    Custom(&'a [u8]),
}

/// A computer that cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum SetupError {
    #[error("a {} has {} of RAM, not {}K", .0.model, choices(.0.computer().ram_sizes(), "K"), .0.ram)]
    Ram(Setup),
    #[error("a {} runs at {}, not {} Hz", .0.computer(), choices(Profile::of(.0.computer()).rates, " Hz"), .0.hz)]
    Rate(Setup),
    #[error("a {model}'s ROM is {expected} bytes, not {found}")]
    RomSize { model: Model, expected: usize, found: usize },
}

impl Setup {
    /// The model as it usually was.
    pub fn of(model: Model) -> Self {
        Computer::from(model).into()
    }

    /// The machine that its model and its RAM make.
    pub fn computer(self) -> Computer {
        Computer::of(self.model, self.ram)
    }

    /// Whether such a computer exists.
    pub fn check(self) -> Result<Self, SetupError> {
        if !self.model.ram_sizes().contains(&self.ram) {
            Err(SetupError::Ram(self))
        } else if !Profile::of(self.computer()).rates.contains(&self.hz) {
            Err(SetupError::Rate(self))
        } else {
            Ok(self)
        }
    }
}

/// The machine as it usually was.
impl From<Computer> for Setup {
    fn from(computer: Computer) -> Self {
        let hz = Profile::of(computer).rates[0];
        Self { model: computer.model(), ram: computer.ram_sizes()[0], hz }
    }
}

/// A model's name, for a message that knows nothing of its RAM.
pub(crate) fn family_name(model: Model) -> String {
    if model == Model::Zx48 { "Spectrum".into() } else { model.to_string() }
}

fn choices(values: &[u8], unit: &str) -> String {
    let mut values = values.to_vec();
    values.sort_unstable();
    values.iter().map(|value| format!("{value}{unit}")).collect::<Vec<_>>().join(" or ")
}
