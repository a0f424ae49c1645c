//! The names of the machines.

use crate::Charset;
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

const FACTS: [Facts; 5] = [
    Facts { id: "zx80", title: "ZX80", charset: Charset::Zx80, ram_sizes: &[16, 1, 2] },
    Facts { id: "zx81", title: "ZX81", charset: Charset::Zx81, ram_sizes: &[16, 1, 2] },
    Facts { id: "ts1000", title: "TS1000", charset: Charset::Zx81, ram_sizes: &[2, 1, 16] },
    Facts { id: "ts2068", title: "TS2068", charset: Charset::Spectrum, ram_sizes: &[48] },
    Facts { id: "zx48", title: "48K Spectrum", charset: Charset::Spectrum, ram_sizes: &[48] },
];

impl Model {
    /// Every machine, oldest family first.
    pub const ALL: [Self; 5] = [Self::Zx80, Self::Zx81, Self::Ts1000, Self::Ts2068, Self::Zx48];

    /// The name that the command line and recipes use.
    pub fn id(self) -> &'static str {
        FACTS[self as usize].id
    }

    /// Its character set. Machines that share one share their tape format too.
    pub fn charset(self) -> Charset {
        FACTS[self as usize].charset
    }

    /// The sizes of RAM that it can have, in KiB. The first is the default.
    pub fn ram_sizes(self) -> &'static [u8] {
        FACTS[self as usize].ram_sizes
    }
}

/// The name that people use, such as `48K Spectrum`.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(FACTS[*self as usize].title)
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
