//! Expressions, grouped as the ROM groups them.

use super::node::Handle;
use super::{Keyword, Name, NodeKind, Token, TokenKind, Tree, Type};
use crate::dialect::Numbers;
use crate::number::{self, Arithmetic};
use std::fmt;
use std::ops::Range;
use zxforge_source::Span;

/// An operator between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name says it")]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Operator {
    pub(crate) fn of_symbol(symbol: u8) -> Option<Self> {
        Some(match symbol {
            b'=' => Self::Equal,
            b'<' => Self::Less,
            b'>' => Self::Greater,
            b'+' => Self::Add,
            b'-' => Self::Subtract,
            b'*' => Self::Multiply,
            b'/' => Self::Divide,
            b'^' => Self::Power,
            _ => return None,
        })
    }

    pub(crate) fn of_keyword(keyword: Keyword) -> Option<Self> {
        Some(match keyword {
            Keyword::Or => Self::Or,
            Keyword::And => Self::And,
            Keyword::Unequal => Self::Unequal,
            Keyword::AtMost => Self::AtMost,
            Keyword::AtLeast => Self::AtLeast,
            Keyword::Power => Self::Power,
            _ => return None,
        })
    }
}

/// A numeric literal, in decimal or after `BIN`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Number {
    /// What the machine takes it for, which need not be what its digits say.
    pub value: f64,
    /// The bytes of that. The ZX80 has none, and nor may a line that its editor did not make.
    pub hidden: Option<[u8; 5]>,
}

/// What an [`Expression`] is, with its operands.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant shows its fields in place")]
pub enum ExpressionKind<'t> {
    /// `1.5`.
    Number(Number),
    /// `"text"`, as the codes that its value has.
    Text(Vec<u8>),
    /// `name` or `name(subscripts)`. Only a string's last subscript can be a range.
    Variable { name: Name<'t>, subscripts: Vec<Subscript<'t>> },
    /// `text(subscript)`, after any string but a bare name.
    Slice { text: Expression<'t>, subscript: Subscript<'t> },
    /// `(a)`.
    Brackets(Expression<'t>),
    /// `-a`. The ROM passes over a plus sign, which has no node.
    Negate(Expression<'t>),
    /// `PI`, `NOT a`, `INKEY$ #a`, `ATTR (a,b)`, or the ZX80's `RND(a)`.
    Function { keyword: Keyword, arguments: Vec<Expression<'t>> },
    /// `FN name(arguments)`.
    Call { name: Name<'t>, arguments: Vec<Expression<'t>> },
    /// `left+right`.
    Binary { operator: Operator, left: Expression<'t>, right: Expression<'t> },
}

/// What picks an element, a character or a slice.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant shows its fields in place")]
pub enum Subscript<'t> {
    /// `a`.
    Index(Expression<'t>),
    /// `first TO last`, or nothing at all.
    Range { first: Option<Expression<'t>>, last: Option<Expression<'t>> },
}

impl<'t> Subscript<'t> {
    fn of(handle: Handle<'t>) -> Self {
        let NodeKind::Range { has_first } = handle.kind() else {
            return Self::Index(Expression(handle));
        };
        let mut ends = handle.children().into_iter().map(Expression);
        Self::Range { first: if has_first { ends.next() } else { None }, last: ends.next() }
    }
}

/// An expression. It may be thousands of operators deep: [`parts`](Self::parts) visits it without
/// recursion.
#[derive(Clone, Copy)]
pub struct Expression<'t>(pub(super) Handle<'t>);

impl<'t> Expression<'t> {
    pub(super) fn cast(handle: Handle<'t>) -> Option<Self> {
        handle.kind().is_expression().then_some(Self(handle))
    }

    /// What it is, with its operands.
    #[expect(clippy::missing_panics_doc, reason = "the grammar makes no node of another shape")]
    pub fn kind(self) -> ExpressionKind<'t> {
        let children = self.0.children();
        let name = || Name::cast(children[0]).expect("the grammar puts a name first");
        let operand = |at: usize| Self(children[at]);
        let operands = || children.iter().copied().filter_map(Self::cast).collect();
        match self.0.kind() {
            NodeKind::Number => ExpressionKind::Number(self.number()),
            NodeKind::Text => ExpressionKind::Text(self.text()),
            NodeKind::Variable => {
                let subscripts = children[1..].iter().copied().map(Subscript::of).collect();
                ExpressionKind::Variable { name: name(), subscripts }
            }
            NodeKind::Slice => {
                ExpressionKind::Slice { text: operand(0), subscript: Subscript::of(children[1]) }
            }
            NodeKind::Brackets => ExpressionKind::Brackets(operand(0)),
            NodeKind::Negate => ExpressionKind::Negate(operand(0)),
            NodeKind::Function(keyword) => {
                ExpressionKind::Function { keyword, arguments: operands() }
            }
            NodeKind::Call => ExpressionKind::Call { name: name(), arguments: operands() },
            NodeKind::Binary(operator) => {
                ExpressionKind::Binary { operator, left: operand(0), right: operand(1) }
            }
            other => unreachable!("{other:?} is not an expression"),
        }
    }

    /// The type of its value.
    pub fn gives(self) -> Type {
        self.0.node().gives
    }

    /// A number that no other expression in its tree has, to key a table with.
    pub fn id(self) -> usize {
        self.0.index
    }

    /// Its operands and theirs, in the order that the ROM works them out, and last itself.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.0.subtree().filter_map(Self::cast)
    }

    /// Its place in [`Tree::bytes`].
    pub fn range(self) -> Range<usize> {
        self.0.node().range()
    }

    /// Its source.
    pub fn span(self) -> Option<Span> {
        self.0.span()
    }

    pub(super) fn tree(self) -> &'t Tree {
        self.0.tree
    }

    fn number(self) -> Number {
        let dialect = self.tree().dialect();
        let arithmetic = Arithmetic::new(dialect, None);
        let token = Token::all_in(self.tree(), self.range()).last();
        let hidden = token.as_ref().and_then(|token| match token.kind() {
            TokenKind::Number { hidden } => hidden,
            TokenKind::Slot(value) => Some(value),
            _ => None,
        });
        let literal = token.as_ref().and_then(Token::literal);
        let value = match dialect.numbers {
            Numbers::Whole => literal.and_then(|literal| literal.whole().map(f64::from)),
            Numbers::Floating { short_form, .. } => {
                let bytes = hidden.or_else(|| literal?.hidden(arithmetic));
                bytes.map(|bytes| number::value(bytes, short_form))
            }
        };
        Number { value: value.unwrap_or(f64::INFINITY), hidden }
    }

    fn text(self) -> Vec<u8> {
        let stored = self.0.bytes();
        let (quote, inside) = (stored[0], &stored[1..stored.len() - 1]);
        // A quote can be inside only as one of a pair.
        let mut is_first = false;
        let is_kept = |&code: &u8| {
            is_first ^= code == quote;
            code != quote || is_first
        };
        inside.iter().copied().filter(is_kept).collect()
    }
}

impl fmt::Debug for Expression<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.kind().fmt(f)
    }
}
