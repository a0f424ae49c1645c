//! Lexes a line that may not be valid, far enough to tell where its statements end.
//!
//! Only the grammar can tell a keyword from a name that is spelt like one, so here every such word
//! is a keyword. That serves what must come before the grammar, and what goes on where it fails.

use super::{Form, Input};
use crate::keyword::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LexemeKind {
    Keyword(Keyword),
    /// A `:` between statements, or the `THEN` of an `IF`.
    EndOfStatement,
    /// With its quotes. The second may be missing.
    Quoted,
    /// All that follows `REM`.
    Remark,
    /// Letters.
    Word,
    /// Any other character, or NUL for an escape.
    Symbol(u8),
}

#[derive(Clone, Copy)]
pub(crate) struct Lexeme<'a> {
    pub kind: LexemeKind,
    /// The line from its start.
    pub input: Input<'a>,
    pub length: usize,
}

impl Lexeme<'_> {
    /// The bytes of the file that it came from.
    pub fn range(&self) -> std::ops::Range<u32> {
        self.input.range(self.length)
    }
}

/// The lexemes of each statement, with the one that ends it.
pub(crate) fn statements<'a, 'l>(line: &'a [Lexeme<'l>]) -> impl Iterator<Item = &'a [Lexeme<'l>]> {
    line.split_inclusive(|lexeme| lexeme.kind == LexemeKind::EndOfStatement)
}

impl<'a> Input<'a> {
    /// The lexemes from the start of a statement to the end of the line. Spaces and comments are
    /// left out.
    pub fn skim(self) -> Skimmer<'a> {
        Skimmer { input: self, command: None, count: 0 }
    }
}

pub(crate) struct Skimmer<'a> {
    input: Input<'a>,
    /// The keyword that the statement starts with.
    command: Option<Keyword>,
    /// How many lexemes the statement has had.
    count: usize,
}

impl<'a> Iterator for Skimmer<'a> {
    type Item = Lexeme<'a>;

    #[inline]
    fn next(&mut self) -> Option<Lexeme<'a>> {
        let (kind, length) = if self.command == Some(Keyword::Rem) {
            (LexemeKind::Remark, self.input.cells.len())
        } else {
            self.skip_spaces();
            self.measure()
        };
        let input = Some(self.input).filter(|input| !input.is_empty())?;
        (self.command, self.count) = match (kind, self.count) {
            (LexemeKind::EndOfStatement, _) => (None, 0),
            (LexemeKind::Keyword(keyword), 0) => (Some(keyword), 1),
            _ => (self.command, self.count + 1),
        };
        self.input = input.advance(length);
        Some(Lexeme { kind, input, length })
    }
}

impl Skimmer<'_> {
    /// Passes the rest of a source's statement, of which at least one lexeme has been taken.
    pub fn finish_statement(&mut self) {
        while self.count > 0 {
            // Nothing else can end it, or hide its end.
            let is_plain = |c| !matches!(c, b':' | b'"' | b'/');
            let mut in_word = false;
            let plain = match self.command {
                Some(Keyword::If) => self.input.run(|c| {
                    let starts_word = !std::mem::replace(&mut in_word, c.is_ascii_alphabetic());
                    is_plain(c) && c != 0 && !(starts_word && matches!(c, b'T' | b't'))
                }),
                _ => self.input.run(is_plain),
            };
            self.input = self.input.advance(plain);
            if self.next().is_none() {
                return;
            }
        }
    }

    fn skip_spaces(&mut self) {
        loop {
            self.input = self.input.advance(self.input.spaces());
            // `LOAD //"name"` is for a disk system.
            let is_disk = || self.count == 1 && self.command.is_some_and(Keyword::is_tape_command);
            match self.input.comment() {
                length @ 1.. if !is_disk() => self.input = self.input.advance(length),
                _ => return,
            }
        }
    }

    fn measure(&self) -> (LexemeKind, usize) {
        let input = self.input;
        match input.typed(0) {
            b':' if input.dialect().syntax.colons => (LexemeKind::EndOfStatement, 1),
            b'"' => {
                let inside = input.advance(1).run(|c| c != b'"');
                (LexemeKind::Quoted, input.cells.len().min(inside + 2))
            }
            c => match input.keyword() {
                Some((Keyword::Then, length)) if self.ends_at_then() => {
                    (LexemeKind::EndOfStatement, length)
                }
                Some((keyword, length)) => (LexemeKind::Keyword(keyword), length),
                None if c.is_ascii_alphabetic() => {
                    (LexemeKind::Word, input.run(|c| c.is_ascii_alphabetic()))
                }
                None => (LexemeKind::Symbol(c), 1),
            },
        }
    }

    /// The ROM counts a statement at every `THEN`, but in text the word may be a name.
    fn ends_at_then(&self) -> bool {
        self.command == Some(Keyword::If) || self.input.line.form == Form::Stored
    }
}
