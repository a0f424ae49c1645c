//! A place in a line, and what can be seen from it.

use crate::dialect::Dialect;
use crate::keyword::Keyword;
use crate::notation::{Cell, Key};
use std::ops::Range;

/// Where a line comes from, and so what is made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Text, which becomes what the editor would store.
    Source,
    /// Text, which becomes what the editor holds before ENTER, with no hidden numbers.
    Typing,
    /// A program's bytes. Letters never spell a keyword, and nothing is added or dropped.
    Stored,
}

/// One line, after its number.
pub(crate) struct Line<'a> {
    pub dialect: &'static Dialect,
    pub form: Form,
    /// The whole file. A stored line has none.
    pub text: &'a str,
    pub cells: &'a [Cell],
    /// Where in the file the line ends.
    pub end: u32,
}

impl<'a> Line<'a> {
    pub fn new(dialect: &'static Dialect, form: Form, text: &'a str, cells: &'a [Cell]) -> Self {
        let end = cells.last().map_or(0, |cell| cell.end);
        Self { dialect, form, text, cells, end }
    }

    pub fn input(&self) -> Input<'_> {
        Input { line: self, cells: self.cells }
    }

    pub fn source(&self, range: Range<u32>) -> &'a str {
        &self.text[range.start as usize..range.end as usize]
    }
}

/// The rest of a line. Lengths are in cells.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub line: &'a Line<'a>,
    pub cells: &'a [Cell],
}

impl<'a> Input<'a> {
    pub fn dialect(self) -> &'static Dialect {
        self.line.dialect
    }

    pub fn is_empty(self) -> bool {
        self.cells.is_empty()
    }

    pub fn key(self) -> Option<Key> {
        self.cells.first().map(|cell| cell.key)
    }

    /// The character `ahead` cells on, if it was typed as itself, or else NUL.
    pub fn typed(self, ahead: usize) -> u8 {
        self.cells.get(ahead).map_or(0, Cell::typed)
    }

    /// The same, whether it was typed or given by its code.
    pub fn character(self, ahead: usize) -> u8 {
        match self.cells.get(ahead).map(|cell| cell.key) {
            Some(Key::Typed(ascii)) => ascii,
            Some(Key::Code(code)) => self.dialect().decode(code).unwrap_or(0),
            _ => 0,
        }
    }

    pub fn offset(self) -> u32 {
        self.cells.first().map_or(self.line.end, |cell| cell.start)
    }

    /// The source from here to the end of the line.
    pub fn text(self) -> &'a str {
        self.line.source(self.offset()..self.line.end)
    }

    /// The bytes of the file that the next `count` cells came from.
    pub fn range(self, count: usize) -> Range<u32> {
        let last = self.cells[..count.min(self.cells.len())].last();
        self.offset()..last.map_or(self.offset(), |cell| cell.end)
    }

    /// The bytes of the file between here and a later place.
    pub fn range_to(self, later: Self) -> Range<u32> {
        self.range(self.distance(later))
    }

    /// How many cells lie between here and a later place.
    pub fn distance(self, later: Self) -> usize {
        self.cells.len() - later.cells.len()
    }

    pub fn source(self, count: usize) -> &'a str {
        self.line.source(self.range(count))
    }

    pub fn advance(self, count: usize) -> Self {
        Self { cells: &self.cells[count..], ..self }
    }

    /// Only the next `count` cells.
    pub fn limit(self, count: usize) -> Self {
        Self { cells: &self.cells[..count], ..self }
    }

    /// How many cells came from the next `length` bytes of source.
    pub fn cells_in(self, length: usize) -> usize {
        let end = self.offset() + length as u32;
        self.cells.iter().take_while(|cell| cell.start < end).count()
    }

    /// How many cells on end were typed, and are of a kind.
    pub fn run(self, mut belongs: impl FnMut(u8) -> bool) -> usize {
        self.cells.iter().take_while(|cell| belongs(cell.typed())).count()
    }

    /// Typed spaces and tabs.
    pub fn spaces(self) -> usize {
        self.run(|c| matches!(c, b' ' | b'\t'))
    }

    /// A `//` comment, up to the end of its row.
    #[inline]
    pub fn comment(self) -> usize {
        if self.typed(0) != b'/' || self.typed(1) != b'/' || self.line.form == Form::Stored {
            return 0;
        }
        self.cells_in(self.text().find('\n').unwrap_or(self.text().len()))
    }

    /// One code that the ROM steps over, with its operands: a space, or a control code.
    pub fn ignored_code(self) -> usize {
        let (Some(Key::Code(code)), dialect) = (self.key(), self.dialect()) else { return 0 };
        if !dialect.characters.control_codes {
            return usize::from(code == 0);
        }
        let length = match code {
            _ if code == dialect.enter || Some(code) == dialect.marker() => 0,
            _ if dialect.keyword(code).is_some() => 0,
            16..=21 => 2,
            22..=23 => 3,
            0..=32 => 1,
            _ => 0,
        };
        let is_code = |cell: &Cell| matches!(cell.key, Key::Typed(_) | Key::Code(_));
        if self.cells.get(..length).is_some_and(|all| all.iter().all(is_code)) { length } else { 0 }
    }

    /// Any mixture of spaces and ignored codes.
    #[inline]
    pub fn blanks(self) -> usize {
        let mut length = 0;
        loop {
            length += match self.cells.get(length).map(|cell| cell.key) {
                Some(Key::Typed(b' ' | b'\t')) => 1,
                Some(Key::Code(_)) if let more @ 1.. = self.advance(length).ignored_code() => more,
                _ => return length,
            };
        }
    }

    /// Letters and digits.
    pub fn word_length(self) -> usize {
        (0..self.cells.len()).take_while(|&at| self.character(at).is_ascii_alphanumeric()).count()
    }

    /// The blanks after the first `length` cells, and the word that follows them.
    pub fn next_word(self, length: usize) -> Option<(usize, Self)> {
        let gap = self.advance(length).blanks();
        let next = self.advance(length + gap);
        next.character(0).is_ascii_alphanumeric().then_some((gap, next))
    }

    pub fn at_letter(self) -> bool {
        self.character(0).is_ascii_alphabetic()
    }

    pub fn is_in_capitals(self, length: usize) -> bool {
        (0..length).all(|at| !self.typed(at).is_ascii_lowercase())
    }

    /// The keyword that the cells spell or give the code of, and its length.
    #[inline]
    pub fn keyword(self) -> Option<(Keyword, usize)> {
        match self.key()? {
            Key::Code(code) => Some((self.dialect().keyword(code)?, 1)),
            Key::Typed(first) if self.dialect().may_start_keyword(first, self.typed(1)) => {
                self.spelt_keyword(self.dialect())
            }
            _ => None,
        }
    }

    /// The keyword that the cells spell, in any machine's BASIC.
    #[inline(never)]
    pub fn spelt_keyword(self, dialect: &Dialect) -> Option<(Keyword, usize)> {
        if self.line.form == Form::Stored {
            return None;
        }
        let second = self.typed(1).to_ascii_uppercase();
        let rivals = dialect.spellings_from(self.typed(0)).iter();
        let mut rivals =
            rivals.filter(|(spelling, _)| spelling.as_bytes().get(1).is_none_or(|&c| c == second));
        rivals.find_map(|&(spelling, keyword)| {
            let known = spelling.len().min(2);
            let length = known + self.advance(known).spells(&spelling[known..])?;
            let whole = !self.typed(length - 1).is_ascii_alphabetic()
                || !matches!(self.typed(length), b'a'..=b'z' | b'A'..=b'Z' | b'$')
                || matches!(keyword, Keyword::Fn | Keyword::DefFn)
                    && self.advance(length).is_function_name();
            whole.then_some((keyword, length))
        })
    }

    /// The length of `spelling`, if the cells start with it in either case.
    #[inline]
    pub fn spells(self, spelling: &str) -> Option<usize> {
        let mut rest = self.cells;
        for wanted in spelling.bytes() {
            rest = match rest {
                _ if wanted == b' ' => &rest[Self { cells: rest, ..self }.spaces()..],
                [first, others @ ..] if first.typed().to_ascii_uppercase() == wanted => others,
                _ => return None,
            };
        }
        Some(self.cells.len() - rest.len())
    }

    /// No array has a long name, so `FNa(` can only be a call.
    fn is_function_name(self) -> bool {
        matches!([self.typed(1), self.typed(2)], [b'(', _] | [b'$', b'('])
    }
}
