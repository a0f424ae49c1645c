//! The smallest parts of a stored program.

use super::{Keyword, Tree};
use crate::lex::{self, Literal, RawToken};
use std::fmt;
use std::ops::Range;
use zxforge_source::Span;

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// The two bytes that start a line.
    LineNumber,
    /// The two after those, which the ZX80 does not have.
    LineLength,
    /// A keyword's code.
    Keyword(Keyword),
    /// Letters and digits, with any blanks among them, and without a `$`.
    Name,
    /// The text of a literal, and what is hidden behind it.
    Number {
        /// The value that the machine uses.
        hidden: Option<[u8; 5]>,
    },
    /// A hidden value that follows no literal, as in `DEF FN`.
    Slot([u8; 5]),
    /// A string, with its quotes.
    Text {
        /// Whether the second quote is there.
        closed: bool,
    },
    /// All that follows `REM`, which may be nothing.
    Remark,
    /// Punctuation.
    Symbol(char),
    /// A space, or a control code with its operands.
    Blank,
    /// The code that ends a line.
    Enter,
    /// A code that has no meaning where it is, or bytes that are not a line.
    Stray,
}

/// Some of a [`Tree`]'s bytes.
#[derive(Clone)]
pub struct Token<'t> {
    tree: &'t Tree,
    raw: RawToken,
}

impl<'t> Token<'t> {
    pub(super) fn new(tree: &'t Tree, kind: TokenKind, bytes: Range<usize>) -> Self {
        Self { tree, raw: RawToken { kind, bytes, literal: None } }
    }

    /// The tokens in a part of a line's body.
    pub(super) fn all_in(tree: &'t Tree, part: Range<usize>) -> impl Iterator<Item = Self> {
        lex::tokens(&tree.bytes[part.clone()], tree.dialect()).into_iter().map(move |raw| {
            let bytes = part.start + raw.bytes.start..part.start + raw.bytes.end;
            Self { tree, raw: RawToken { bytes, ..raw } }
        })
    }

    /// What it is.
    pub fn kind(&self) -> TokenKind {
        self.raw.kind
    }

    /// Its place in [`Tree::bytes`].
    pub fn range(&self) -> Range<usize> {
        self.raw.bytes.clone()
    }

    /// Its bytes.
    pub fn bytes(&self) -> &'t [u8] {
        &self.tree.bytes[self.range()]
    }

    /// Its source. All the tokens that an `@name` stands for have the span of that.
    pub fn span(&self) -> Option<Span> {
        self.tree.span_of(self.range())
    }

    /// What a number's text says.
    pub(crate) fn literal(&self) -> Option<&Literal> {
        self.raw.literal.as_ref()
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.kind(), self.range())
    }
}
