//! The machines as people name them, of which several may be one [`Model`].

use crate::{Model, RamError, UnknownModel};
use std::fmt;
use std::str::FromStr;

/// What `-m` names: a [`Model`], or one that its RAM makes another machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Computer {
    /// [`Model::Zx80`].
    Zx80,
    /// [`Model::Zx81`].
    Zx81,
    /// [`Model::Ts1000`].
    Ts1000,
    /// [`Model::Ts2068`].
    Ts2068,
    /// [`Model::Zx48`] with 48K.
    Zx48,
    /// The 128K Spectrum: [`Model::Zx48`] with 128K.
    Zx128,
}

struct Facts {
    id: &'static str,
    title: &'static str,
    model: Model,
    /// In KiB. The first is the default.
    ram_sizes: &'static [u8],
}

impl Computer {
    /// Every one, oldest family first.
    pub const ALL: &'static [Self] =
        &[Self::Zx80, Self::Zx81, Self::Ts1000, Self::Ts2068, Self::Zx48, Self::Zx128];

    /// What a model is with `ram` KiB. With a size that it cannot have, it is its usual self.
    pub fn of(model: Model, ram: impl Into<Option<u8>>) -> Self {
        let ram = ram.into();
        let fits = |it: &Self| it.model() == model && ram.is_some() && it.fixed_ram() == ram;
        Self::ALL.iter().copied().find(fits).unwrap_or(model.into())
    }

    /// The name that the command line and recipes use.
    pub fn id(self) -> &'static str {
        self.facts().id
    }

    /// The model that it is, or that it extends.
    pub fn model(self) -> Model {
        self.facts().model
    }

    /// The sizes of RAM that it can have, in KiB. The first is the default.
    pub fn ram_sizes(self) -> &'static [u8] {
        self.facts().ram_sizes
    }

    /// Its RAM in KiB, if there is no choice.
    pub fn fixed_ram(self) -> Option<u8> {
        if let [only] = *self.ram_sizes() { Some(only) } else { None }
    }

    /// The RAM that is meant by its name together with any size that is `stated`. A 48K Spectrum
    /// that is said to have 128K is the 128K one, but a 128K one cannot have less.
    /// [`Model::check_ram`] says whether there is such a size at all.
    pub fn ram_given(self, stated: Option<u8>) -> Result<Option<u8>, RamError> {
        match stated {
            None => Ok(self.fixed_ram()),
            Some(ram) if self == self.model().into() || self.fixed_ram() == Some(ram) => Ok(stated),
            Some(ram) => Err(RamError::NotItsOwn(self, ram)),
        }
    }

    fn facts(self) -> Facts {
        let (id, title, model, ram_sizes): (_, _, _, &[u8]) = match self {
            Self::Zx80 => ("zx80", "ZX80", Model::Zx80, &[16, 1, 2]),
            Self::Zx81 => ("zx81", "ZX81", Model::Zx81, &[16, 1, 2, 32, 48, 56]),
            Self::Ts1000 => ("ts1000", "TS1000", Model::Ts1000, &[2, 1, 16, 32, 48, 56]),
            Self::Ts2068 => ("ts2068", "TS2068", Model::Ts2068, &[48]),
            Self::Zx48 => ("zx48", "48K Spectrum", Model::Zx48, &[48]),
            Self::Zx128 => ("zx128", "128K Spectrum", Model::Zx48, &[128]),
        };
        Facts { id, title, model, ram_sizes }
    }

    /// The names of them all, for a message.
    pub fn ids() -> String {
        Self::ALL.iter().map(|it| it.id()).collect::<Vec<_>>().join(", ")
    }
}

/// The model as it usually was.
impl From<Model> for Computer {
    fn from(model: Model) -> Self {
        match model {
            Model::Zx80 => Self::Zx80,
            Model::Zx81 => Self::Zx81,
            Model::Ts1000 => Self::Ts1000,
            Model::Ts2068 => Self::Ts2068,
            Model::Zx48 => Self::Zx48,
        }
    }
}

/// The name that people use, such as `128K Spectrum`.
impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.facts().title)
    }
}

impl FromStr for Computer {
    type Err = UnknownModel;

    fn from_str(name: &str) -> Result<Self, UnknownModel> {
        let known = Self::ALL.iter().find(|it| it.id().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownModel(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::{Computer, Model};

    #[test]
    fn each_is_found_again_from_its_name_and_from_its_model_and_ram() {
        for &computer in Computer::ALL {
            assert_eq!(computer.id().to_uppercase().parse(), Ok(computer));
            for &ram in computer.ram_sizes() {
                assert_eq!(Computer::of(computer.model(), ram), computer);
                assert_eq!(computer.model().check_ram(ram), Ok(ram));
            }
        }
        assert_eq!(Computer::of(Model::Zx48, None), Computer::Zx48);
    }

    #[test]
    fn a_name_and_a_size_must_agree() {
        assert_eq!(Computer::Zx128.ram_given(None), Ok(Some(128)));
        assert_eq!(Computer::Zx81.ram_given(None), Ok(None));
        assert_eq!(Computer::Zx48.ram_given(Some(128)), Ok(Some(128)));
        let refusal = Computer::Zx128.ram_given(Some(48)).unwrap_err();
        assert_eq!(refusal.to_string(), "a 128K Spectrum has 128K of RAM, not 48K");
    }
}
