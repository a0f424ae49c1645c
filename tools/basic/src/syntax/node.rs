//! What a tree is made of. The nodes lie in one list, each after its descendants, so that no
//! depth of nesting needs recursion.

use super::{Keyword, NameKind, Operator, Role, Tree, Type};
use std::ops::Range;
use zxforge_source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeKind {
    // Statements.
    Command(Keyword),
    Empty,
    Invalid,

    // Expressions.
    Number,
    Text,
    /// A name, and any subscripts.
    Variable,
    /// A string, and one subscript.
    Slice,
    Brackets,
    Negate,
    Function(Keyword),
    /// `FN`: a name, and any arguments.
    Call,
    Binary(Operator),

    // The parts of those.
    Name(NameKind, Role),
    /// `a TO b`, with either, both or neither.
    Range {
        has_first: bool,
    },
    /// A keyword inside a statement, and its operands: `AT y,x`.
    Clause(Keyword),
    /// `#n`.
    Stream,
    /// A variable that `INPUT` sets, where others are printed.
    Target,
    /// The items in brackets in an `INPUT`.
    Group,
    /// Punctuation that has a meaning of its own.
    Symbol(u8),
    /// What the editor stores without a look, and the machine never runs.
    Ignored,
}

impl NodeKind {
    pub fn is_statement(self) -> bool {
        matches!(self, Self::Command(_) | Self::Empty | Self::Invalid)
    }

    pub fn is_expression(self) -> bool {
        matches!(self, Self::Number | Self::Text | Self::Variable | Self::Slice | Self::Brackets)
            || matches!(self, Self::Negate | Self::Function(_) | Self::Call | Self::Binary(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub kind: NodeKind,
    /// The type of an expression or a name.
    pub gives: Type,
    /// Where in the list its descendants start.
    pub first: u32,
    pub bytes: Range<u32>,
}

impl Node {
    pub fn new(kind: NodeKind, first: u32, bytes: Range<u32>) -> Self {
        Self { kind, gives: Type::Number, first, bytes }
    }

    pub fn range(&self) -> Range<usize> {
        self.bytes.start as usize..self.bytes.end as usize
    }

    /// The same node, with more nodes and bytes before it.
    pub fn moved(self, nodes: usize, bytes: usize) -> Self {
        let bytes = self.bytes.start + bytes as u32..self.bytes.end + bytes as u32;
        Self { first: self.first + nodes as u32, bytes, ..self }
    }
}

/// A node in its tree.
#[derive(Clone, Copy)]
pub(super) struct Handle<'t> {
    pub tree: &'t Tree,
    pub index: usize,
}

impl<'t> Handle<'t> {
    pub fn node(self) -> &'t Node {
        &self.tree.nodes[self.index]
    }

    pub fn kind(self) -> NodeKind {
        self.node().kind
    }

    pub fn bytes(self) -> &'t [u8] {
        &self.tree.bytes[self.node().range()]
    }

    pub fn span(self) -> Option<Span> {
        self.tree.span_of(self.node().range())
    }

    /// Its descendants, each after its own, and then itself.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.node().first as usize..=self.index).map(move |index| Self { index, ..self })
    }

    pub fn children(self) -> Vec<Self> {
        let mut children = Vec::new();
        let mut end = self.index;
        while end > self.node().first as usize {
            let child = Self { index: end - 1, ..self };
            end = child.node().first as usize;
            children.push(child);
        }
        children.reverse();
        children
    }
}
