//! The words that a source can have, for an editor to offer.

use crate::dialect::Dialect;
use crate::keyword::{Class, Keyword};
use zxforge_model::Computer;

/// A machine's keywords, as it lists them. The ZX80's functions, which are spelt out, are among them.
pub fn keywords(computer: Computer) -> impl Iterator<Item = (Keyword, &'static str)> {
    let dialect = Dialect::of(computer);
    let spelt = dialect.syntax.spelt_functions.iter().map(|&(keyword, ..)| keyword);
    let all = dialect.keywords().map(|(_, keyword)| keyword).chain(spelt);
    all.map(|keyword| (keyword, dialect.spelling(keyword)))
}

impl Keyword {
    /// Whether it can start a statement.
    pub fn is_command(self) -> bool {
        self.class() == Class::Command
    }
}
