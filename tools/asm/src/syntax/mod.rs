//! From text to tokens, and from tokens to the numbers, strings and keywords that they spell.

mod cursor;
mod keyword;
mod number;
mod reader;
mod recognise;
mod register;
mod string;
mod token;

pub use cursor::{Cursor, closing_bracket};
pub use keyword::{Directive, Keyword};
pub use number::{digits, number, numeric_reference, parse_number, prefixed_number};
pub use reader::{Extent, Reader};
pub use recognise::recognise;
pub use register::register;
pub use string::Alphabet;
pub use token::{Kind, Token, spell};
