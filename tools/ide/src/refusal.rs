//! Why a program is not renamed or renumbered.

use crate::Location;
use zxforge_source::{Sources, Span};

/// A change that is not made, because it cannot be shown to leave the program as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The cause.
    pub message: String,
    /// The place that is in the way.
    pub location: Option<Location>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Reason {
    #[error("there is no name here")]
    NoName,
    #[error("`{0}` is built in")]
    BuiltIn(String),
    #[error("`{0}` is defined by a recipe, and not in a source")]
    FromRecipe(String),
    #[error("`{0}` is put together from parts in a macro")]
    Composed(String),
    #[error("`{0}` is also in text that is worked out only as the program runs")]
    InText(String),
    #[error("`{0}` cannot be the name of this {1}")]
    BadName(String, &'static str),
    #[error("`{0}` has another meaning here already")]
    Taken(String),
    #[error("with the name `{0}`, {1}")]
    Breaks(String, String),
    #[error("this is not BASIC")]
    NotBasic,
    #[error("the program has an error: {0}")]
    HasError(String),
    #[error("the result would have an error: {0}")]
    WouldHaveError(String),
    #[error("no line has a number in the source")]
    NoNumbers,
    #[error("the line numbers do not rise")]
    OutOfOrder,
    #[error("the line numbers would pass 9999")]
    TooHigh,
    #[error("the first line and the step must be at least 1")]
    Zero,
    #[error("`{0}` is a line number that is worked out as the program runs")]
    Computed(String),
    #[error("`{0}` is left to an add-on, and may name a line")]
    AddOn(String),
    #[error("line {0} is empty, and cannot do without its number: delete it, or add a REM")]
    Empty(u16),
    #[error("`{0}` would no longer lead to the same line")]
    Misled(String),
    #[error("`{0}` is a line of more than one program")]
    Ambiguous(String),
    #[error("`{0}` is the address of {1}, which holds a line number")]
    Peeked(String, String),
    #[error("`{0}` is an address in a line that would move or change")]
    Moves(String),
    #[error("MERGE puts in other lines by their numbers")]
    Merges,
    #[error("the lines would not be the same without their numbers")]
    OtherLines,
}

impl Reason {
    pub fn at(self, sources: &Sources, span: impl Into<Option<Span>>) -> Refusal {
        Refusal { location: span.into().map(|span| Location::of(sources, span)), ..self.into() }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self { message: reason.to_string(), location: None }
    }
}
