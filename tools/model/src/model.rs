//! The names of the machines.

use crate::{Charset, RamError};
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
    /// The 48K ZX Spectrum.
    Zx48,
}

struct Facts {
    id: &'static str,
    title: &'static str,
    charset: Charset,
    /// In KiB. The first is the default.
    ram_sizes: &'static [u8],
}

impl Model {
    /// Every machine, oldest family first.
    pub const ALL: [Self; 5] = [Self::Zx80, Self::Zx81, Self::Ts1000, Self::Ts2068, Self::Zx48];

    /// The name that the command line and recipes use.
    pub fn id(self) -> &'static str {
        self.facts().id
    }

    /// Its character set. Machines that share one share their tape format too.
    pub fn charset(self) -> Charset {
        self.facts().charset
    }

    /// The sizes of RAM that it can have, in KiB. The first is the default.
    pub fn ram_sizes(self) -> &'static [u8] {
        self.facts().ram_sizes
    }

    /// The RAM that it has unless something says otherwise, in KiB.
    pub fn usual_ram(self) -> u8 {
        self.ram_sizes()[0]
    }

    /// `ram`, in KiB, if it can have that much.
    pub fn check_ram(self, ram: u8) -> Result<u8, RamError> {
        if self.ram_sizes().contains(&ram) { Ok(ram) } else { Err(RamError::NotFitted(self, ram)) }
    }

    fn facts(self) -> Facts {
        let (id, title, charset, ram_sizes): (_, _, _, &[u8]) = match self {
            Self::Zx80 => ("zx80", "ZX80", Charset::Zx80, &[16, 1, 2]),
            Self::Zx81 => ("zx81", "ZX81", Charset::Zx81, &[16, 1, 2]),
            Self::Ts1000 => ("ts1000", "TS1000", Charset::Zx81, &[2, 1, 16]),
            Self::Ts2068 => ("ts2068", "TS2068", Charset::Spectrum, &[48]),
            Self::Zx48 => ("zx48", "48K Spectrum", Charset::Spectrum, &[48]),
        };
        Facts { id, title, charset, ram_sizes }
    }
}

/// The name that people use, such as `48K Spectrum`.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.facts().title)
    }
}

/// A name that is not a [`Model::id`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown machine `{0}`: choose from {ids}", ids = Model::ALL.map(Model::id).join(", "))]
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
