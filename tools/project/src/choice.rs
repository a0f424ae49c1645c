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

use crate::remark::Remark;
use crate::{Error, Project, Result};
use std::path::Path;
use zxforge_build::{family_of, model_for};
use zxforge_machine::Setup;
use zxforge_media::Kind;
use zxforge_model::Model;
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
    pub signs: Option<&'a dyn Fn() -> Option<Model>>,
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

impl Wishes {
    /// Whether they give a size of RAM that the machine's name does not imply.
    pub(crate) fn asks_for_ram(self) -> bool {
        self.ram.is_some() && self.model.is_none_or(|model| family_of(model) != Family::Spectrum)
    }

    /// Applies the rule to the file `path`.
    pub(crate) fn choose(self, path: &Path, clues: Clues) -> Result<Choice> {
        let Clues { stated, family, output, signs } = clues;
        let known = self.model.or(stated.model).or(family.or(output).and_then(only_model));
        let suits = |&model: &Model| family.or(output).is_none_or(|its| its == family_of(model));
        let (model, guess) = match known {
            Some(model) => (model, None),
            None => match signs.and_then(|signs| signs()).filter(suits) {
                Some(model) => (model, Some(Guess::FromSigns)),
                None => (USUAL_MODEL, Some(Guess::Usual)),
            },
        };
        if let Some(family) = family.filter(|&family| family != family_of(model)) {
            return Err(Error::WrongMachine { path: path.to_owned(), family, model });
        }
        let usual = Setup::of(model);
        let ram = self.ram.or(stated.ram).unwrap_or(usual.ram);
        let hz = self.hz.or(stated.hz).unwrap_or(usual.hz);
        match (Setup { model, ram, hz }).check() {
            Ok(setup) => Ok(Choice { setup, guess }),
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
            self.remark(Remark::Guessed { path, model: choice.setup.model, guess, kind });
        }
        choice.setup
    }
}
