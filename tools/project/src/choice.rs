//! The one rule that picks a machine and its RAM.
//!
//! The first of these that there is decides the machine:
//!
//! 1. what the user asks for;
//! 2. what the file states;
//! 3. the format of the file, or of the one to be written, if only one BASIC has it;
//! 4. the signs in its BASIC, which is a guess;
//! 5. the 48K Spectrum, which is a guess too.
//!
//! The RAM is what the user asks for, or else what the file states, or else the machine's usual.
//! A Spectrum's name says its RAM. The add-ons are all that either asks for.

use crate::remark::Remark;
use crate::{Error, Project, Result};
use std::path::Path;
use zxforge_build::{family_of, model_for};
use zxforge_machine::Setup;
use zxforge_media::Kind;
use zxforge_model::{AddOns, Computer, Model};
use zxtape::Family;

/// The machine to assume when nothing at all is known.
pub(crate) const USUAL_MODEL: Model = Model::Zx48;

/// What the user asks for. Each part outranks what a file says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wishes {
    /// The machine.
    pub model: Option<Model>,
    /// Its RAM, in KiB.
    pub ram: Option<u8>,
    /// Its frame rate.
    pub hz: Option<u8>,
    /// What is plugged into it, beside what the file says.
    pub add_ons: AddOns,
}

/// What a file says of its machine.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clues<'a> {
    pub stated: Wishes,
    /// The only machines that could load it.
    pub family: Option<Family>,
    /// The only machines that could load the file that is to be made of it.
    pub output: Option<Family>,
    /// Looks for signs in its BASIC. That is slow, and is left until nothing else decides.
    pub signs: Option<&'a dyn Fn() -> Option<Computer>>,
}

/// What a machine was guessed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    FromSigns,
    Usual,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub setup: Setup,
    pub guess: Option<Guess>,
}

impl From<Option<Model>> for Wishes {
    fn from(model: Option<Model>) -> Self {
        Self { model, ..Self::default() }
    }
}

impl From<Computer> for Wishes {
    fn from(computer: Computer) -> Self {
        Self { model: Some(computer.model()), ram: computer.fixed_ram(), ..Self::default() }
    }
}

impl Wishes {
    /// For a machine by its name, and a size of RAM, which must not be at odds with that name.
    pub fn new(computer: Option<Computer>, ram: Option<u8>) -> Result<Self> {
        let ram = computer.map_or(Ok(ram), |computer| computer.ram_given(ram))?;
        Ok(Self { ram, ..computer.map(Computer::model).into() })
    }

    /// For a machine by its name alone, or for none.
    pub fn of(computer: Option<Computer>) -> Self {
        computer.map(Self::from).unwrap_or_default()
    }

    /// Whether they give a size of RAM that the machine's name does not imply.
    pub(crate) fn asks_for_ram(self) -> bool {
        self.ram.is_some() && self.model.is_none_or(|model| family_of(model) != Family::Spectrum)
    }

    /// Applies the rule to the file `path`.
    pub(crate) fn choose(self, path: &Path, clues: Clues) -> Result<Choice> {
        let Clues { stated, family, output, signs } = clues;
        let known = self.model.or(stated.model).or(family.or(output).and_then(only_model));
        let suits =
            |it: &Computer| family.or(output).is_none_or(|its| its == family_of(it.model()));
        let (computer, guess) = match known {
            Some(model) => (model.into(), None),
            None => match signs.and_then(|signs| signs()).filter(suits) {
                Some(computer) => (computer, Some(Guess::FromSigns)),
                None => (USUAL_MODEL.into(), Some(Guess::Usual)),
            },
        };
        let model = computer.model();
        if let Some(family) = family.filter(|&family| family != family_of(model)) {
            return Err(Error::WrongMachine { path: path.to_owned(), family, model });
        }
        let usual = Setup::from(computer);
        // Where the RAM is only a part of another machine's name, it does not carry over.
        let is_in_name =
            |other| other != model && Computer::of(other, stated.ram).fixed_ram().is_some();
        let ram = self
            .ram
            .or(stated.ram.filter(|_| !stated.model.is_some_and(is_in_name)))
            .unwrap_or(usual.ram);
        let hz = self.hz.or(stated.hz).unwrap_or(usual.hz);
        match (Setup { model, ram, hz }).check() {
            Ok(setup) => {
                self.add_ons.with(stated.add_ons).check(setup.computer())?;
                Ok(Choice { setup, guess })
            }
            Err(error) if guess.is_some() => Err(Error::SetupOfGuess(path.to_owned(), error)),
            Err(error) => Err(error.into()),
        }
    }
}

/// The machine that a family's format stands for. The 48K and the TS2068 share their tapes, but not
/// their keywords or their rounding.
pub(crate) fn only_model(family: Family) -> Option<Model> {
    match family {
        Family::Zx80 | Family::Zx81 => Some(model_for(family)),
        Family::Spectrum => None,
    }
}

impl Project<'_> {
    /// Takes a choice of machine for a file, and says so if it is a guess.
    pub(crate) fn adopt(&mut self, choice: Choice, path: &Path, kind: Kind) -> Setup {
        if let Some(guess) = choice.guess {
            self.remark(Remark::Guessed { path, model: choice.setup.computer(), guess, kind });
        }
        choice.setup
    }
}
