//! Cuts a stored line into tokens. Any bytes at all can be cut, and each is in exactly one token.

use super::{Form, Input, Line, Literal};
use crate::dialect::Dialect;
use crate::keyword::Keyword;
use crate::notation::{Cell, Key};
use crate::syntax::TokenKind;
use std::ops::Range;

/// The marker, and the value after it.
const HIDDEN: usize = 6;

/// A token, placed in its line's body.
#[derive(Clone, Debug)]
pub(crate) struct RawToken {
    pub kind: TokenKind,
    pub bytes: Range<usize>,
    /// What a number's text says.
    pub literal: Option<Literal>,
}

/// The tokens of a line, between its header and its ENTER.
pub(crate) fn tokens(body: &[u8], dialect: &'static Dialect) -> Vec<RawToken> {
    let cells: Vec<_> = body.iter().map(|&code| cell(key(code, dialect))).collect();
    let line = Line::new(dialect, Form::Stored, "", &cells);
    let mut tokens: Vec<RawToken> = Vec::new();
    loop {
        let start = tokens.last().map_or(0, |last| last.bytes.end);
        let rest = Rest { bytes: &body[start..], input: line.input().advance(start) };
        let (kind, length, literal) = match tokens.last().map(|last| last.kind) {
            Some(TokenKind::Keyword(Keyword::Rem)) => (TokenKind::Remark, rest.bytes.len(), None),
            Some(TokenKind::Keyword(Keyword::Bin)) => rest.number(rest.input.binary()),
            _ if rest.bytes.is_empty() => return tokens,
            _ => rest.token(),
        };
        tokens.push(RawToken { kind, bytes: start..start + length, literal });
    }
}

/// A line as the grammar reads it: each hidden value is one cell, and text holds no syntax.
pub(crate) fn stored_cells(body: &[u8], dialect: &'static Dialect) -> Vec<Cell> {
    let mut keys = Vec::with_capacity(body.len());
    for token in tokens(body, dialect) {
        let bytes = &body[token.bytes];
        let as_syntax = |&code: &u8| key(code, dialect);
        match token.kind {
            TokenKind::Number { hidden: Some(value) } | TokenKind::Slot(value) => {
                keys.extend(bytes[..bytes.len() - HIDDEN].iter().map(as_syntax));
                keys.push(Key::Hidden(Some(value)));
            }
            TokenKind::Text { closed } => {
                keys.push(Key::Typed(b'"'));
                let inside = &bytes[1..bytes.len() - usize::from(closed)];
                keys.extend(inside.iter().copied().map(Key::Code));
                keys.extend(closed.then_some(Key::Typed(b'"')));
            }
            TokenKind::Remark | TokenKind::Blank => {
                keys.extend(bytes.iter().copied().map(Key::Code));
            }
            _ => keys.extend(bytes.iter().map(as_syntax)),
        }
    }
    keys.into_iter().map(cell).collect()
}

/// The letters and digits of a name, without the blanks among them.
pub(crate) fn letters(name: &[u8], dialect: &'static Dialect) -> String {
    let cells: Vec<_> = name.iter().map(|&code| cell(key(code, dialect))).collect();
    let line = Line::new(dialect, Form::Stored, "", &cells);
    let (mut input, mut letters) = (line.input(), String::new());
    while let Some((_, word)) = input.next_word(0) {
        letters.extend((0..word.word_length()).map(|at| char::from(word.character(at))));
        input = word.advance(word.word_length());
    }
    letters
}

fn key(code: u8, dialect: &Dialect) -> Key {
    match dialect.decode(code) {
        Some(ascii) if ascii != b' ' && dialect.keyword(code).is_none() => Key::Typed(ascii),
        _ => Key::Code(code),
    }
}

fn cell(key: Key) -> Cell {
    Cell { key, start: 0, end: 0 }
}

/// The rest of a line, both as bytes and as one cell for each.
struct Rest<'a> {
    bytes: &'a [u8],
    input: Input<'a>,
}

impl Rest<'_> {
    fn token(&self) -> (TokenKind, usize, Option<Literal>) {
        let (kind, length) = match self.input.typed(0) {
            _ if let Some((keyword, _)) = self.input.keyword() => (TokenKind::Keyword(keyword), 1),
            _ if let Some(value) = self.hidden_at(0) => (TokenKind::Slot(value), HIDDEN),
            b'"' => self.string(),
            b'a'..=b'z' | b'A'..=b'Z' => (TokenKind::Name, self.name()),
            b'0'..=b'9' | b'.' if let Ok(literal) = self.input.decimal() => {
                return self.number(literal);
            }
            0 => match self.input.ignored_code() {
                0 => (TokenKind::Stray, 1),
                length => (TokenKind::Blank, length),
            },
            symbol => (TokenKind::Symbol(symbol.into()), 1),
        };
        (kind, length, None)
    }

    fn name(&self) -> usize {
        let mut length = 0;
        while let Some((gap, next)) = self.input.next_word(length) {
            length += gap + next.word_length();
        }
        length
    }

    fn number(&self, (literal, length): (Literal, usize)) -> (TokenKind, usize, Option<Literal>) {
        let padded = length + self.input.advance(length).blanks();
        let hidden = self.hidden_at(padded);
        let length = if hidden.is_some() { padded + HIDDEN } else { length };
        (TokenKind::Number { hidden }, length, Some(literal))
    }

    fn string(&self) -> (TokenKind, usize) {
        let (quote, mut length) = (self.bytes[0], 1);
        loop {
            length += match self.bytes[length..] {
                [a, b, ..] if [a, b] == self.input.dialect().inner_quote => 2,
                [code, ..] if code != quote => 1,
                [_, ..] => return (TokenKind::Text { closed: true }, length + 1),
                [] => return (TokenKind::Text { closed: false }, length),
            };
        }
    }

    fn hidden_at(&self, at: usize) -> Option<[u8; 5]> {
        let (&marker, value) = self.bytes[at..].split_first()?;
        value.first_chunk().copied().filter(|_| Some(marker) == self.input.dialect().marker())
    }
}
