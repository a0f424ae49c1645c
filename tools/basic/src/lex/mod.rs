//! What a line is made of, below its grammar: blanks, words, keywords and literals.
//!
//! Text and stored bytes both become [`Cell`](crate::notation::Cell)s, and an [`Input`] measures
//! what those start with.

mod input;
mod number;
mod skim;
mod stored;

pub(crate) use input::{Form, Input, Line};
pub(crate) use number::Literal;
pub(crate) use skim::{Lexeme, LexemeKind, statements};
pub(crate) use stored::{RawToken, letters, stored_cells, tokens};
