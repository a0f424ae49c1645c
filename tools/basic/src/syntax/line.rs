//! One line of a program.

use super::{Statement, Token, TokenKind, Tree};
use std::fmt;
use std::ops::Range;
use zxforge_source::Span;

pub(crate) struct LineRecord {
    pub number: u16,
    pub bytes: Range<usize>,
    /// Between the header and the ENTER.
    pub body: Range<usize>,
    /// Where its nodes end in the tree's list.
    pub nodes_end: usize,
    pub span: Option<Span>,
    pub number_span: Option<Span>,
}

impl LineRecord {
    pub fn new(number: u16, bytes: Range<usize>, body: Range<usize>) -> Self {
        Self { number, bytes, body, nodes_end: 0, span: None, number_span: None }
    }
}

/// A line of a [`Tree`].
#[derive(Clone, Copy)]
pub struct StoredLine<'t> {
    pub(super) tree: &'t Tree,
    pub(super) index: usize,
}

impl<'t> StoredLine<'t> {
    /// Its number.
    pub fn number(self) -> u16 {
        self.record().number
    }

    /// Its place in [`Tree::lines`].
    pub fn index(self) -> usize {
        self.index
    }

    /// Its place in [`Tree::bytes`], from its number to its ENTER.
    pub fn range(self) -> Range<usize> {
        self.record().bytes.clone()
    }

    /// Its source, with any labels that are on the same row.
    pub fn span(self) -> Option<Span> {
        self.record().span
    }

    /// Its number in the source, unless it was numbered automatically.
    pub fn number_span(self) -> Option<Span> {
        self.record().number_span
    }

    /// Its statements. An empty line has an empty one.
    pub fn statements(self) -> impl DoubleEndedIterator<Item = Statement<'t>> + ExactSizeIterator {
        let from = |line| self.tree.statements.partition_point(|&(_, own)| (own as usize) < line);
        (from(self.index)..from(self.index + 1))
            .map(move |index| Statement { tree: self.tree, index })
    }

    /// Its tokens, from its number to its ENTER.
    pub fn tokens(self) -> Vec<Token<'t>> {
        let LineRecord { bytes, body, .. } = self.record();
        let token = |kind, bytes: Range<usize>| {
            (!bytes.is_empty()).then(|| Token::new(self.tree, kind, bytes))
        };
        let mut tokens = Vec::from_iter(token(TokenKind::LineNumber, bytes.start..bytes.start + 2));
        tokens.extend(token(TokenKind::LineLength, bytes.start + 2..body.start));
        tokens.extend(self.body_tokens());
        tokens.extend(token(TokenKind::Enter, body.end..bytes.end));
        tokens
    }

    /// The length that it states, if that is not its length.
    pub fn false_length(self) -> Option<u16> {
        let LineRecord { bytes, body, .. } = self.record();
        let stated =
            u16::from_le_bytes(self.tree.bytes[bytes.start + 2..body.start].try_into().ok()?);
        (usize::from(stated) != bytes.end - body.start).then_some(stated)
    }

    /// Whether it has its ENTER.
    pub fn is_ended(self) -> bool {
        self.record().body.end < self.record().bytes.end
    }

    /// The bytes between its header and its ENTER.
    pub(crate) fn body(self) -> &'t [u8] {
        &self.tree.bytes[self.record().body.clone()]
    }

    pub(crate) fn body_tokens(self) -> impl Iterator<Item = Token<'t>> {
        Token::all_in(self.tree, self.record().body.clone())
    }

    fn record(self) -> &'t LineRecord {
        &self.tree.lines[self.index]
    }
}

impl fmt::Debug for StoredLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}", self.number())
    }
}
