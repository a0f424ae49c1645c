//! The names that a program sets. They are needed before the grammar, and so go by appearances.

use crate::dialect::Dialect;
use crate::keyword::{Class, Keyword, Type};
use crate::lex::{self, Form, Lexeme, LexemeKind, Line};
use crate::notation::{Cell, Reader};
use std::collections::BTreeSet;
use std::ops::Bound;

/// What `LET`, `INPUT` and `READ` statements set, exactly as it is written.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Assigned<'a> {
    names: BTreeSet<&'a str>,
    /// A bit for the first two characters of each, which spares most searches.
    starts: [u64; 16],
}

impl<'a> Assigned<'a> {
    /// For lines that are each a text of their own.
    pub fn of(reader: Reader, lines: impl IntoIterator<Item = &'a str>) -> Self {
        let mut assigned = Self::default();
        for text in lines {
            assigned.add_line(text, &reader.cells(text));
        }
        assigned
    }

    /// Adds the line whose `cells` came from the file `text`.
    pub fn add_line(&mut self, text: &'a str, cells: &[Cell]) {
        let line = Line::new(Dialect::FULLEST, Form::Source, text, cells);
        let mut lexemes = Vec::with_capacity(cells.len());
        lexemes.extend(line.input().skim());
        for statement in lex::statements(&lexemes) {
            let [command, operands @ ..] = statement else { continue };
            let operands = match operands {
                [before @ .., last] if last.kind == LexemeKind::EndOfStatement => before,
                _ => operands,
            };
            match command.kind {
                // A listing hides a statement from this search by giving its keyword as a code.
                _ if command.input.typed(0) == 0 => {}
                LexemeKind::Keyword(Keyword::Let) => {
                    let target =
                        operands.split(|next| next.kind == LexemeKind::Symbol(b'=')).next();
                    self.insert(source(text, target.unwrap_or_default()));
                }
                LexemeKind::Keyword(Keyword::Read) => {
                    items(operands).for_each(|item| self.insert(source(text, item)));
                }
                LexemeKind::Keyword(Keyword::Input) => self.add_inputs(text, operands),
                _ => {}
            }
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// A quick test that most words which are not among the names fail.
    pub fn may_start(&self, first: u8, second: u8) -> bool {
        let (word, bit) = start_bit(first, second);
        self.starts[word] & bit != 0
    }

    /// Whether any name starts with `prefix`.
    pub fn any_from(&self, prefix: &str) -> bool {
        let mut later = self.names.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        later.next().is_some_and(|name| name.starts_with(prefix))
    }

    /// An `INPUT` can print too: `INPUT AT 1,PI;TAB x;a` sets only `a`.
    fn add_inputs(&mut self, text: &'a str, list: &[Lexeme]) {
        let (mut is_first, mut is_column) = (true, false);
        for item in items(list) {
            let name = source(text, item);
            let keyword = match item.first().map(|first| first.kind) {
                Some(LexemeKind::Keyword(keyword)) => Some(keyword),
                _ => None,
            };
            let prints = keyword.is_some_and(|keyword| match item.len() {
                1 => {
                    let is_constant = keyword.class() == Class::Constant(Type::Number);
                    is_constant && name == keyword.spelling() && !is_first
                }
                _ => keyword.is_colour() || matches!(keyword, Keyword::At | Keyword::Tab),
            });
            if !(is_column || prints || name.contains(' ')) {
                self.insert(name);
            }
            (is_first, is_column) = (false, prints && keyword == Some(Keyword::At));
        }
    }

    /// Only a name that holds a keyword will be asked for, and none is one letter long.
    fn insert(&mut self, name: &'a str) {
        if let &[first, second, ..] = name.as_bytes()
            && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b' ')
        {
            let (word, bit) = start_bit(first, second);
            self.starts[word] |= bit;
            self.names.insert(name);
        }
    }
}

fn start_bit(first: u8, second: u8) -> (usize, u64) {
    (usize::from(first % 16), 1 << (second % 64))
}

fn source<'a>(text: &'a str, lexemes: &[Lexeme]) -> &'a str {
    let (Some(first), Some(last)) = (lexemes.first(), lexemes.last()) else { return "" };
    &text[first.range().start as usize..last.range().end as usize]
}

/// The parts of a list, between the separators that are outside brackets.
fn items<'a, 'l>(list: &'a [Lexeme<'l>]) -> impl Iterator<Item = &'a [Lexeme<'l>]> {
    let mut depth = 0;
    list.split(move |lexeme| {
        let LexemeKind::Symbol(c) = lexeme.kind else { return false };
        depth += i32::from(c == b'(') - i32::from(c == b')');
        matches!(c, b';' | b',' | b'\'') && depth == 0
    })
}
