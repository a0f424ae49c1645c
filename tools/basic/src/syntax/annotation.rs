//! What a source holds that is not stored.

use zxforge_source::Span;

/// What an [`Annotation`] is. The span of a name has no `@` or `:`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AnnotationKind {
    /// From its `#` or `//` to the end of its row.
    Comment,
    /// A line such as `#include "a.bas"`.
    Directive,
    /// The name in `@name:`.
    Label,
    /// The name in `@name = …`.
    Constant,
    /// What follows the `=` of a constant.
    Formula,
    /// A use of a label, a constant or an assembler's symbol.
    Reference,
    /// The name in `\{CODE name}`.
    Block,
}

/// A part of a source that costs no bytes. [`Tree::text`](super::Tree::text) gives its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Annotation {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub kind: AnnotationKind,
}

/// The line at which a source says to start, and the number or the label that says so.
#[derive(Clone, Copy)]
pub(crate) struct Autostart {
    pub line: u16,
    pub span: Span,
}
