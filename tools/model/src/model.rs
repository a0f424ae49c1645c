//! The names of the machines.

use crate::{Charset, Computer, RamError};
use std::fmt;
use std::str::FromStr;

/// A computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum Model {
    /// The Sinclair ZX80 with its 4K ROM.
    Zx80,
    /// The Sinclair ZX81.
    Zx81,
    /// The Timex Sinclair 1000: a ZX81 with 2K, for 60 Hz televisions.
    Ts1000,
    /// The Timex Sinclair 2068.
    Ts2068,
    /// The ZX Spectrum: the 48K, or with that much RAM the 128K. See [`Computer`].
    Zx48,
}

impl Model {
    /// Every machine, oldest family first.
    pub const ALL: [Self; 5] = [Self::Zx80, Self::Zx81, Self::Ts1000, Self::Ts2068, Self::Zx48];

    /// The name that the command line and recipes use.
    pub fn id(self) -> &'static str {
        Computer::from(self).id()
    }

    /// Its character set. Machines that share one share their tape format too.
    pub fn charset(self) -> Charset {
        match self {
            Self::Zx80 => Charset::Zx80,
            Self::Zx81 | Self::Ts1000 => Charset::Zx81,
            Self::Ts2068 | Self::Zx48 => Charset::Spectrum,
        }
    }

    /// The sizes of RAM that it can have, in KiB. The first is the default.
    pub fn ram_sizes(self) -> &'static [u8] {
        match self {
            Self::Zx48 => &[48, 128],
            other => Computer::from(other).ram_sizes(),
        }
    }

    /// The RAM that it has unless something says otherwise, in KiB.
    pub fn usual_ram(self) -> u8 {
        self.ram_sizes()[0]
    }

    /// `ram`, in KiB, if it can have that much.
    pub fn check_ram(self, ram: u8) -> Result<u8, RamError> {
        if self.ram_sizes().contains(&ram) { Ok(ram) } else { Err(RamError::NotFitted(self, ram)) }
    }
}

/// The name that people use, such as `48K Spectrum`.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Computer::from(*self).fmt(f)
    }
}

/// A name that is no machine's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown machine `{0}`: choose from {ids}", ids = Computer::ids())]
pub struct UnknownModel(pub String);

impl FromStr for Model {
    type Err = UnknownModel;

    fn from_str(name: &str) -> Result<Self, UnknownModel> {
        let known = Self::ALL.into_iter().find(|model| model.id().eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownModel(name.to_owned()))
    }
}

impl TryFrom<String> for Model {
    type Error = UnknownModel;

    fn try_from(name: String) -> Result<Self, UnknownModel> {
        name.parse()
    }
}
