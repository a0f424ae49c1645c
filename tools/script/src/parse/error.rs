//! Why a script cannot be read.

use std::path::PathBuf;
use zxforge_machine::{SetupError, UnknownKey};
use zxforge_model::{AddOnError, RamError, UnknownModel};
use zxforge_source::{Diagnostic, ReadError, Span};

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum SyntaxError {
    #[error("expected {0}")]
    Expected(Wanted),
    #[error("expected one of: {choices}")]
    NotAChoice { choices: String, near: Option<String> },
    #[error("this string has no closing quote")]
    UnclosedString,
    #[error("this text is empty")]
    EmptyText,
    #[error("this number is too big")]
    TooBig,
    #[error("that is more than a day")]
    TooLong,
    #[error("a script waits for something to happen, never for a fixed time")]
    FixedWait,
    #[error("this `repeat` has no `end`")]
    NoEnd,
    #[error("this `end` has no `repeat`")]
    StrayEnd,
    #[error("these repeats are nested too deeply")]
    TooManyRepeats,
    #[error("the last cell is above or left of the first")]
    BackwardArea,
    #[error("`machine` comes once, before the first `test`")]
    MisplacedMachine,
    #[error("there are too many includes: does this file include itself?")]
    TooManyIncludes,
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    Unreadable(PathBuf, ReadError),
    #[error("the test `{0}` checks nothing")]
    NoCheck(String),
    #[error(transparent)]
    Key(#[from] UnknownKey),
    #[error(transparent)]
    Model(#[from] UnknownModel),
    #[error(transparent)]
    Ram(#[from] RamError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    AddOn(#[from] AddOnError),
}

/// What should have come next.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Wanted {
    #[error("`{0}`")]
    Word(&'static str),
    #[error("the end of the line")]
    End,
    #[error("text in quotes")]
    Text,
    #[error("a number")]
    Number,
    #[error("a whole number")]
    WholeNumber,
    #[error("a number, or a name from the sources")]
    Factor,
    #[error("one of: =, <>, <, <=, >, >=")]
    Comparison,
    #[error("a number of times, from 1")]
    Times,
    #[error("a variable")]
    Variable,
    #[error("a BASIC command or line")]
    Command,
    #[error("a key")]
    Key,
    #[error("a machine")]
    Machine,
    #[error("the name of a file")]
    File,
    #[error("the name of a PNG")]
    Png,
    #[error("the name of a program")]
    Program,
    #[error("a report code: one digit or letter")]
    ReportCode,
}

/// A [`SyntaxError`], and where it is.
#[derive(Clone, Debug)]
pub(super) struct Located(pub Span, pub SyntaxError);

impl From<Located> for Diagnostic {
    fn from(Located(span, error): Located) -> Self {
        let hint = match &error {
            SyntaxError::NotAChoice { near: Some(near), .. } => {
                Some(format!("did you mean `{near}`?"))
            }
            SyntaxError::NoCheck(_) => {
                Some("add an `expect`, such as `expect text \"…\"` or `expect report 0`".into())
            }
            SyntaxError::FixedWait => Some("a game that needs time can `wait frames 20`".into()),
            _ => None,
        };
        Self { hint, ..Self::error(error).at(span) }
    }
}
