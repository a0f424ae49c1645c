//! The names of variables and functions.

use super::node::Handle;
use super::{NodeKind, Type};
use crate::lex;
use std::fmt;
use std::ops::Range;
use zxforge_source::Span;

/// What a [`Name`] is the name of. One of each kind can have the same letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameKind {
    /// A simple number, a string or an array of characters. The last two share their names.
    Variable,
    /// An array of numbers.
    Array,
    /// What follows `FN` or `DEF FN`.
    Function,
    /// A parameter of `DEF FN`, in its list. In the function's body it is a variable, and
    /// [`Index`](super::Index) tells which are which.
    Parameter,
}

/// What a program does with a name in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Makes it, or sets the whole of it.
    Defines,
    /// Sets what must be there already: an element, a slice, or the variable of `NEXT`.
    Changes,
    /// Reads it, calls it or goes to it.
    Uses,
    /// Has it in text that the ROM does not understand, which may do anything with it.
    Mentions,
}

/// A name, with its `$`.
#[derive(Clone, Copy)]
pub struct Name<'t> {
    handle: Handle<'t>,
    kind: NameKind,
    role: Role,
}

impl<'t> Name<'t> {
    pub(super) fn cast(handle: Handle<'t>) -> Option<Self> {
        let NodeKind::Name(kind, role) = handle.kind() else { return None };
        Some(Self { handle, kind, role })
    }

    /// What it is the name of.
    pub fn kind(self) -> NameKind {
        self.kind
    }

    /// What is done with it here.
    pub fn role(self) -> Role {
        self.role
    }

    /// What it holds or gives.
    pub fn holds(self) -> Type {
        self.handle.node().gives
    }

    /// As it is written here, without any blanks.
    pub fn text(self) -> String {
        let dialect = self.handle.tree.dialect();
        lex::letters(self.handle.bytes(), dialect)
            + if self.holds() == Type::Text { "$" } else { "" }
    }

    /// As the machine keeps it, which is how [`Variable::name`](crate::Variable::name) has it.
    pub fn key(self) -> String {
        let lower_case = self.handle.tree.dialect().characters.lower_case;
        if lower_case { self.text().to_ascii_lowercase() } else { self.text() }
    }

    /// Its place in [`Tree::bytes`](super::Tree::bytes).
    pub fn range(self) -> Range<usize> {
        self.handle.node().range()
    }

    /// Its source.
    pub fn span(self) -> Option<Span> {
        self.handle.span()
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text())
    }
}
