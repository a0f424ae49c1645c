//! A whole program.

use super::split::split;
use super::{Annotation, Autostart, Index, LineRecord, Node, Statement, StoredLine};
use super::{Token, TokenKind};
use crate::dialect::Dialect;
use crate::grammar::parse_stored;
use crate::notation::Reader;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use zxforge_model::{Computer, Model};
use zxforge_source::{FileId, Span};

/// A program's syntax.
pub struct Tree {
    computer: Computer,
    pub(super) bytes: Vec<u8>,
    pub(super) nodes: Vec<Node>,
    pub(super) lines: Vec<LineRecord>,
    /// The node of each statement, and the index of its line.
    pub(super) statements: Vec<(u32, u32)>,
    source: Source,
}

/// What only a source can say.
#[derive(Default)]
pub(crate) struct Source {
    /// For each byte, the text that it came from, in the file of its line.
    pub origins: Vec<Range<u32>>,
    pub texts: BTreeMap<FileId, Arc<str>>,
    pub annotations: Vec<Annotation>,
    pub autostart: Option<Autostart>,
    pub paces: Vec<(u16, f64)>,
}

impl Tree {
    /// Reads a program as it lies in memory, without its variables.
    pub fn from_bytes(computer: impl Into<Computer>, bytes: &[u8]) -> Self {
        let computer = computer.into();
        let dialect = Dialect::of(computer);
        let reader = Reader::new(dialect, None);
        let (lines, mut nodes) = (split(bytes, dialect), Vec::new());
        let parse = |line: LineRecord| {
            parse_stored(&bytes[line.body.clone()], line.body.start, reader, &mut nodes);
            LineRecord { nodes_end: nodes.len(), ..line }
        };
        let lines = lines.into_iter().map(parse).collect();
        Self::new(computer, bytes.to_vec(), nodes, lines, Source::default())
    }

    pub(crate) fn new(
        computer: Computer,
        bytes: Vec<u8>,
        nodes: Vec<Node>,
        lines: Vec<LineRecord>,
        source: Source,
    ) -> Self {
        let (mut statements, mut first) = (Vec::new(), 0);
        for (line, record) in (0..).zip(&lines) {
            let own = (first..record.nodes_end).filter(|&node| nodes[node].kind.is_statement());
            statements.extend(own.map(|node| (node as u32, line)));
            first = record.nodes_end;
        }
        Self { computer, bytes, nodes, lines, statements, source }
    }

    /// The machine whose BASIC it was read as.
    pub fn computer(&self) -> Computer {
        self.computer
    }

    /// That machine's model.
    pub fn model(&self) -> Model {
        self.computer.model()
    }

    /// The program as it lies in memory. A source's lines with errors are here too, as nearly as
    /// they could be stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The lines, in the order that they are stored.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = StoredLine<'_>> + ExactSizeIterator {
        (0..self.lines.len()).map(|index| StoredLine { tree: self, index })
    }

    /// The line at which `GO TO number` would land.
    pub fn line_from(&self, number: u16) -> Option<StoredLine<'_>> {
        self.lines().find(|line| line.number() >= number)
    }

    /// Every statement, with at least one for each line.
    pub fn statements(&self) -> impl DoubleEndedIterator<Item = Statement<'_>> + ExactSizeIterator {
        (0..self.statements.len()).map(|index| Statement { tree: self, index })
    }

    /// Every token. Together they are the whole of [`bytes`](Self::bytes).
    pub fn tokens(&self) -> Vec<Token<'_>> {
        let (mut tokens, mut end) = (Vec::new(), 0);
        let stray = |bytes: Range<usize>| {
            (!bytes.is_empty()).then(|| Token::new(self, TokenKind::Stray, bytes))
        };
        for line in self.lines() {
            tokens.extend(stray(end..line.range().start));
            tokens.extend(line.tokens());
            end = line.range().end;
        }
        tokens.extend(stray(end..self.bytes.len()));
        tokens
    }

    /// The source's comments, directives, labels and constants, in the order of the text.
    pub fn annotations(&self) -> &[Annotation] {
        &self.source.annotations
    }

    /// Each line that follows a `#pace`, and how many times a second it may start when compiled.
    pub fn paces(&self) -> &[(u16, f64)] {
        &self.source.paces
    }

    /// Works out where everything with a name or a number is defined and used.
    pub fn index(&self) -> Index<'_> {
        Index::new(self)
    }

    /// The source at a span that came from this tree.
    pub fn text(&self, span: Span) -> Option<&str> {
        self.source.texts.get(&span.file)?.get(span.range())
    }

    /// The source of some bytes that are all in one line.
    pub fn span_of(&self, bytes: Range<usize>) -> Option<Span> {
        let line = self.lines.partition_point(|line| line.bytes.end <= bytes.start);
        let line = self.lines.get(line).filter(|line| line.bytes.start <= bytes.start)?;
        let start = self.source.origins.get(bytes.start)?.start;
        let last = self.source.origins.get(bytes.start..bytes.end.min(line.bytes.end))?.last();
        Some(Span { start, end: last.map_or(start, |last| last.end.max(start)), ..line.span? })
    }

    pub(crate) fn autostart(&self) -> Option<Autostart> {
        self.source.autostart
    }

    pub(crate) fn dialect(&self) -> &'static Dialect {
        Dialect::of(self.computer)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut tree = f.debug_struct("Tree");
        tree.field("computer", &self.computer)
            .field("lines", &self.lines.len())
            .finish_non_exhaustive()
    }
}
