//! Cuts a stored line into keywords, names, numbers and strings.

use crate::dialect::Dialect;
use crate::notation::{Cell, Key};
use crate::number::Arithmetic;
use crate::scan;
use crate::word::Word;

#[derive(Clone, Debug)]
pub(super) enum Piece<'a> {
    Keyword(Word),
    Name(&'a [u8]),
    Number {
        /// With any blanks between the digits and the hidden value.
        text: &'a [u8],
        literal: Literal,
        hidden: Option<[u8; 5]>,
        /// Blanks follow the hidden value, which the editor would have put after them.
        early: bool,
    },
    /// A hidden value that follows no literal, as in `DEF FN`.
    Slot([u8; 5]),
    /// What follows an opening quote.
    Text {
        inside: &'a [u8],
        closed: bool,
    },
    Remark(&'a [u8]),
    /// Punctuation, or codes that the ROM steps over.
    Other(&'a [u8]),
}

/// What a number's text says.
#[derive(Clone, Debug)]
pub(super) enum Literal {
    Decimal(String),
    Binary(Option<u16>),
}

impl Literal {
    pub fn value(&self, arithmetic: Arithmetic) -> Option<[u8; 5]> {
        match self {
            Self::Decimal(digits) => arithmetic.read(digits).ok(),
            Self::Binary(value) => arithmetic.nearest((*value)?.into()).ok(),
        }
    }
}

pub(super) fn pieces<'a>(body: &'a [u8], dialect: &'a Dialect) -> Vec<Piece<'a>> {
    let key = |&code| match dialect.decode(code) {
        Some(ascii) if ascii != b' ' && dialect.word(code).is_none() => Key::Typed(ascii),
        _ => Key::Code(code),
    };
    let cells: Vec<_> = body.iter().map(|code| Cell { key: key(code), start: 0, end: 0 }).collect();
    let mut cutter = Cutter { bytes: body, cells: &cells, dialect };
    let mut pieces = Vec::new();
    loop {
        let piece = match pieces.last() {
            Some(Piece::Keyword(Word::Rem)) => Piece::Remark(cutter.take(cutter.bytes.len())),
            Some(Piece::Keyword(Word::Bin)) => {
                let (length, value) = scan::binary(cutter.cells, dialect);
                cutter.number(length, Literal::Binary(value))
            }
            _ if cutter.bytes.is_empty() => return pieces,
            _ => cutter.piece(),
        };
        pieces.push(piece);
    }
}

/// The rest of a line, both as bytes and as the cells that the scanners read.
struct Cutter<'a, 'c> {
    bytes: &'a [u8],
    cells: &'c [Cell],
    dialect: &'a Dialect,
}

impl<'a> Cutter<'a, '_> {
    fn piece(&mut self) -> Piece<'a> {
        if let Some(word) = self.dialect.word(self.bytes[0]) {
            self.take(1);
            return Piece::Keyword(word);
        }
        if let Some(hidden) = self.hidden_at(0) {
            self.take(6);
            return Piece::Slot(hidden);
        }
        match self.cells[0].typed() {
            b'"' => self.string(),
            b'a'..=b'z' | b'A'..=b'Z' => self.name(),
            b'0'..=b'9' | b'.' if let Ok(literal) = scan::literal(self.cells, self.dialect) => {
                self.number(literal.length, Literal::Decimal(literal.digits))
            }
            _ => Piece::Other(self.take(scan::ignored_code(self.cells, self.dialect).max(1))),
        }
    }

    fn name(&mut self) -> Piece<'a> {
        let mut length = 0;
        loop {
            let gap = self.blanks_at(length);
            match scan::alphanumerics(&self.cells[length + gap..], self.dialect) {
                0 => return Piece::Name(self.take(length)),
                more => length += gap + more,
            }
        }
    }

    fn number(&mut self, length: usize, literal: Literal) -> Piece<'a> {
        let padded = length + self.blanks_at(length);
        let hidden = self.hidden_at(padded);
        let text = self.take(if hidden.is_some() { padded } else { length });
        self.take(if hidden.is_some() { 6 } else { 0 });
        Piece::Number { text, literal, hidden, early: self.blanks_at(0) > 0 }
    }

    fn string(&mut self) -> Piece<'a> {
        let quote = self.take(1)[0];
        let mut length = 0;
        loop {
            length += match self.bytes[length..] {
                [a, b, ..] if [a, b] == self.dialect.inner_quote => 2,
                [code, ..] if code != quote => 1,
                _ => break,
            };
        }
        let inside = self.take(length);
        Piece::Text { inside, closed: !self.take(self.bytes.len().min(1)).is_empty() }
    }

    fn blanks_at(&self, at: usize) -> usize {
        scan::blanks(&self.cells[at..], self.dialect)
    }

    fn hidden_at(&self, at: usize) -> Option<[u8; 5]> {
        let (&marker, value) = self.bytes[at..].split_first()?;
        value.first_chunk().copied().filter(|_| Some(marker) == self.dialect.marker())
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.bytes.split_at(length);
        (self.bytes, self.cells) = (rest, &self.cells[length..]);
        taken
    }
}
