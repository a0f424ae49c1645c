//! A pasted line, cut up before its machine is known, and whether or not it is valid.

use crate::dialect::Dialect;
use crate::keyword::Keyword;
use crate::lex::{self, Form, Lexeme, LexemeKind, Line};
use crate::notation::{Notation, Reader};
use std::ops::Range;

/// The three kinds of text in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Segment {
    Code,
    /// With its quotes.
    Quoted,
    /// All that follows `REM`.
    Remark,
}

/// A statement, as far as appearances tell.
pub(super) struct Sketch {
    /// The keyword that it starts with.
    pub command: Option<Keyword>,
    /// From the end of that to the end of the statement.
    pub operands: Range<usize>,
}

pub(super) fn reader() -> Reader {
    Reader::new(Dialect::FULLEST, Some(Notation::Zmakebas))
}

fn with_lexemes<T>(body: &str, read: impl FnOnce(&[Lexeme]) -> T) -> T {
    let cells = reader().cells(body);
    let line = Line::new(reader().dialect, Form::Source, body, &cells);
    read(&line.input().skim().collect::<Vec<_>>())
}

fn range(lexeme: &Lexeme) -> Range<usize> {
    lexeme.range().start as usize..lexeme.range().end as usize
}

pub(super) fn statements(body: &str) -> Vec<Sketch> {
    let sketch = |lexemes: &[Lexeme]| {
        let (first, last) = (lexemes.first()?, lexemes.last()?);
        let (command, start) = match first.kind {
            LexemeKind::Keyword(command) => (Some(command), range(first).end),
            _ => (None, range(first).start),
        };
        let is_ended = last.kind == LexemeKind::EndOfStatement;
        let end = if is_ended { range(last).start } else { body.len() };
        Some(Sketch { command, operands: start..end })
    };
    with_lexemes(body, |lexemes| lex::statements(lexemes).filter_map(sketch).collect())
}

/// Cuts a line into code, strings and a remark. Together they are the whole line.
pub(super) fn segments(body: &str) -> impl Iterator<Item = (Segment, &str)> {
    let (mut segments, mut done) = (Vec::new(), 0);
    with_lexemes(body, |lexemes| {
        for lexeme in lexemes {
            let segment = match lexeme.kind {
                LexemeKind::Quoted => Segment::Quoted,
                LexemeKind::Remark => Segment::Remark,
                _ => continue,
            };
            segments.push((Segment::Code, &body[done..range(lexeme).start]));
            segments.push((segment, &body[range(lexeme)]));
            done = range(lexeme).end;
        }
    });
    segments.push((Segment::Code, &body[done..]));
    segments.into_iter().filter(|(_, text)| !text.is_empty())
}

/// Each run of letters.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}
