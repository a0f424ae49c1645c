//! A place in a line, together with what has been stored up to it.
//!
//! Parsers store bytes as they go. Each [`Input`] knows how much of the output is its own, so
//! going back to an earlier one, as nom's `alt` and `opt` do, also takes back what was stored.

use super::{Context, Kind, Lexeme};
use crate::dialect::Dialect;
use crate::error::{Error, Fault, MAX_BRACKETS, MAX_PROGRAM_BYTES, Wanted};
use crate::notation::{Cell, Flaw, Key};
use nom::Needed;
use nom::error::{ErrorKind, ParseError};
use std::cell::RefCell;
use std::iter::Enumerate;
use std::ops::Range;
use std::slice::Iter;

pub(super) type Parsed<'a, T = ()> = nom::IResult<Input<'a>, T, Fault>;
pub(super) type Stop = nom::Err<Fault>;

/// One line on its way through the grammar.
pub(super) struct Line<'a> {
    pub context: &'a Context<'a>,
    /// The whole file.
    pub text: &'a str,
    pub cells: &'a [Cell],
    /// Where in the file the line ends.
    pub end: u32,
    pub bytes: RefCell<Vec<u8>>,
    pub lexemes: RefCell<Vec<Lexeme>>,
}

#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub line: &'a Line<'a>,
    pub cells: &'a [Cell],
    bytes: u32,
    lexemes: u32,
    depth: u32,
}

impl<'a> Input<'a> {
    pub fn new(line: &'a Line<'a>) -> Self {
        Self { line, cells: line.cells, bytes: 0, lexemes: 0, depth: 0 }
    }

    pub fn dialect(self) -> &'static Dialect {
        self.line.context.reader.dialect
    }

    pub fn key(self) -> Option<Key> {
        self.cells.first().map(|cell| cell.key)
    }

    /// The character `ahead` cells on, if it was typed as itself, or else NUL.
    pub fn typed(self, ahead: usize) -> u8 {
        self.cells.get(ahead).map_or(0, Cell::typed)
    }

    pub fn offset(self) -> u32 {
        self.cells.first().map_or(self.line.end, |cell| cell.start)
    }

    /// The source from here to the end of the line.
    pub fn text(self) -> &'a str {
        &self.line.text[self.offset() as usize..self.line.end as usize]
    }

    /// The bytes of the file that the next `count` cells came from.
    pub fn range(self, count: usize) -> Range<u32> {
        let last = self.cells[..count.min(self.cells.len())].last();
        self.offset()..last.map_or(self.offset(), |cell| cell.end)
    }

    pub fn source(self, count: usize) -> &'a str {
        let range = self.range(count);
        &self.line.text[range.start as usize..range.end as usize]
    }

    pub fn advance(self, count: usize) -> Self {
        Self { cells: &self.cells[count..], ..self }
    }

    /// Passes the cells that came from the next `length` bytes of source.
    pub fn advance_over(self, length: usize) -> Self {
        let end = self.offset() + length as u32;
        self.advance(self.cells.iter().take_while(|cell| cell.start < end).count())
    }

    /// How many cells lie between here and a later place.
    pub fn distance(self, later: Self) -> usize {
        self.cells.len() - later.cells.len()
    }

    #[inline]
    pub fn store(self, codes: impl IntoIterator<Item = u8>) -> Self {
        let mut bytes = self.line.bytes.borrow_mut();
        bytes.truncate(self.bytes as usize);
        for code in codes {
            bytes.push(code);
        }
        Self { bytes: bytes.len() as u32, ..self }
    }

    /// Passes and stores the next `count` cells, which are known to be characters. A tab is a space.
    #[inline]
    pub fn copy(self, count: usize) -> Self {
        let dialect = self.dialect();
        let code = |cell: &Cell| match cell.key {
            Key::Code(code) => code,
            _ => dialect.encode(cell.typed().max(b' ')).unwrap_or_default(),
        };
        self.store(self.cells[..count].iter().map(code)).advance(count)
    }

    pub fn stored(self) -> usize {
        self.bytes as usize
    }

    /// Stops a line that no machine could hold, before names can multiply it further.
    pub fn within_limit(self) -> Parsed<'a> {
        if self.stored() > MAX_PROGRAM_BYTES {
            Err(self.fail(1, Error::TooLarge))
        } else {
            Ok((self, ()))
        }
    }

    /// Records what has been read since `start`.
    #[inline]
    pub fn mark(self, start: Self, kind: Kind) -> Self {
        if !self.line.context.detailed && kind != Kind::Ignored {
            return self;
        }
        let mut lexemes = self.line.lexemes.borrow_mut();
        lexemes.truncate(self.lexemes as usize);
        let source = start.range(start.distance(self));
        lexemes.push(Lexeme { kind, source, bytes: start.bytes..self.bytes });
        Self { lexemes: self.lexemes + 1, ..self }
    }

    /// Drops whatever was stored beyond this place.
    pub fn finish(self) {
        self.line.bytes.borrow_mut().truncate(self.bytes as usize);
        self.line.lexemes.borrow_mut().truncate(self.lexemes as usize);
    }

    /// Runs `inner` one level of brackets down.
    pub fn nested<T>(self, inner: impl FnOnce(Self) -> Parsed<'a, T>) -> Parsed<'a, T> {
        if self.depth as usize > MAX_BRACKETS {
            return Err(self.fail(1, Error::TooDeep));
        }
        let (rest, value) = inner(Self { depth: self.depth + 1, ..self })?;
        Ok((Self { depth: self.depth, ..rest }, value))
    }

    /// An error about the next `count` cells, from which there is no going back.
    pub fn fail(self, count: usize, error: Error) -> Stop {
        nom::Err::Failure(Fault { error, range: self.range(count) })
    }

    /// Says that something else was wanted here. Another parser may still find what it wants.
    pub fn expected(self, wanted: Wanted) -> Stop {
        if let Some(Key::Bad(_)) = self.key() {
            return self.unusable();
        }
        nom::Err::Error(Fault { error: Error::Expected(wanted), range: self.range(1) })
    }

    /// The error for a cell that stands for no code.
    pub fn unusable(self) -> Stop {
        let text = self.source(1).to_owned();
        let error = match self.key() {
            Some(Key::Typed(_) | Key::Bad(Flaw::Character)) => Error::NoCharacter(
                text.escape_debug().to_string().replace("\\'", "'"),
                self.dialect().model,
            ),
            Some(Key::Bad(Flaw::Escape)) => Error::UnknownEscape(text),
            Some(Key::Bad(Flaw::Foreign(notation))) => Error::ForeignNotation(text, notation),
            _ => Error::MisplacedEscape(text),
        };
        self.fail(1, error)
    }
}

impl ParseError<Input<'_>> for Fault {
    fn from_error_kind(input: Input, _: ErrorKind) -> Self {
        Self { error: Error::Expected(Wanted::Phrase("something else")), range: input.range(1) }
    }

    fn append(_: Input, _: ErrorKind, inner: Self) -> Self {
        inner
    }

    /// The choice that got furthest was the one meant. The last is the most general.
    fn or(self, other: Self) -> Self {
        if self.range.start > other.range.start { self } else { other }
    }
}

impl<'a> nom::Input for Input<'a> {
    type Item = &'a Cell;
    type Iter = Iter<'a, Cell>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.cells.len()
    }

    fn take(&self, index: usize) -> Self {
        Self { cells: &self.cells[..index], ..*self }
    }

    fn take_from(&self, index: usize) -> Self {
        self.advance(index)
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(Self::Item) -> bool>(&self, predicate: P) -> Option<usize> {
        self.cells.iter().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.cells.iter()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.cells.iter().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        (count <= self.cells.len()).then_some(count).ok_or(Needed::Unknown)
    }
}
