//! What can be plugged into a machine.

use crate::{Computer, Model};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A piece of hardware that a machine did not come with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AddOn {
    /// A Kempston joystick, at port 31.
    Kempston,
    /// An AY sound chip, at the ports where the 128K Spectrum has its own.
    Ay,
    /// RAM from 8K to 16K, where a ZX81's ROM would repeat.
    LowRam,
}

/// A set of add-ons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<AddOn>", into = "Vec<AddOn>")]
pub struct AddOns(u8);

/// Why an add-on cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
#[non_exhaustive]
pub enum AddOnError {
    #[error("unknown add-on `{0}`: choose from {all}", all = AddOns::all())]
    Unknown(String),
    #[error("`{}` is an add-on for {}, not for a {}", .0.id(), .0.hosts(), .1)]
    DoesNotFit(AddOn, Computer),
}

impl AddOn {
    const ALL: [Self; 3] = [Self::Kempston, Self::Ay, Self::LowRam];

    /// The name that the command line, recipes and test scripts use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Kempston => "kempston",
            Self::Ay => "ay",
            Self::LowRam => "lowram",
        }
    }

    fn models(self) -> &'static [Model] {
        match self {
            Self::Kempston => &[Model::Zx48, Model::Ts2068],
            Self::Ay => &[Model::Zx48],
            Self::LowRam => &[Model::Zx81, Model::Ts1000],
        }
    }

    fn hosts(self) -> String {
        // The 128K takes what the 48K does, and has an AY already.
        let host = |model: &Model| match (self, model) {
            (Self::Kempston, Model::Zx48) => "a Spectrum".into(),
            _ => format!("a {model}"),
        };
        self.models().iter().map(host).collect::<Vec<_>>().join(" or ")
    }
}

impl FromStr for AddOn {
    type Err = AddOnError;

    fn from_str(name: &str) -> Result<Self, AddOnError> {
        let known = Self::ALL.into_iter().find(|add_on| add_on.id().eq_ignore_ascii_case(name));
        known.ok_or_else(|| AddOnError::Unknown(name.to_owned()))
    }
}

impl AddOns {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Every add-on that there is.
    pub fn all() -> Self {
        AddOn::ALL.into_iter().collect()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Whether this is one of them.
    pub fn contains(self, add_on: AddOn) -> bool {
        self.with(add_on) == self
    }

    /// These and some more.
    #[must_use]
    pub fn with(self, more: impl Into<Self>) -> Self {
        Self(self.0 | more.into().0)
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = AddOn> {
        AddOn::ALL.into_iter().filter(move |&add_on| self.contains(add_on))
    }

    /// These, if they all fit the machine. One that it has built in does.
    pub fn check(self, computer: Computer) -> Result<Self, AddOnError> {
        let misfit = self.iter().find(|add_on| !add_on.models().contains(&computer.model()));
        misfit.map_or(Ok(self), |add_on| Err(AddOnError::DoesNotFit(add_on, computer)))
    }
}

impl From<AddOn> for AddOns {
    fn from(add_on: AddOn) -> Self {
        Self(1 << add_on as u8)
    }
}

impl FromIterator<AddOn> for AddOns {
    fn from_iter<I: IntoIterator<Item = AddOn>>(add_ons: I) -> Self {
        add_ons.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<Vec<AddOn>> for AddOns {
    fn from(add_ons: Vec<AddOn>) -> Self {
        add_ons.into_iter().collect()
    }
}

impl From<AddOns> for Vec<AddOn> {
    fn from(add_ons: AddOns) -> Self {
        add_ons.iter().collect()
    }
}

/// Their names, between commas.
impl fmt::Display for AddOns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(AddOn::id).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::{AddOn, AddOns, Computer};

    #[test]
    fn an_add_on_is_named_and_then_checked_against_the_machine() {
        let both: AddOns = ["AY", "kempston", "ay"].iter().map(|it| it.parse().unwrap()).collect();
        assert_eq!(both.to_string(), "kempston, ay");
        assert!(!both.contains(AddOn::LowRam) && both.check(Computer::Zx128).is_ok());
        let refusal = both.check(Computer::Ts2068).unwrap_err();
        assert_eq!(refusal.to_string(), "`ay` is an add-on for a 48K Spectrum, not for a TS2068");
        let refusal = "mouse".parse::<AddOn>().unwrap_err();
        assert_eq!(refusal.to_string(), "unknown add-on `mouse`: choose from kempston, ay, lowram");
    }
}
