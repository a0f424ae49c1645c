//! The names that a program sets. They are needed before the grammar, and so go by appearances.

use crate::dialect::Dialect;
use crate::keyword::{Class, Keyword, Type};
use crate::lex::{Form, Lexeme, LexemeKind, Line};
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

    /// A quick test that spares most lines a search: one sets a name of two letters or more only
    /// with `READ` or `INPUT`, or with a `LET` that is not like `LET a=`.
    pub fn may_gain_from(text: &str) -> bool {
        let text = text.as_bytes();
        let starts = |at: usize, word: &[u8]| {
            text[at..].get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        (0..text.len()).any(|at| match text[at].to_ascii_uppercase() {
            b'L' => {
                starts(at, b"LET") && !matches!(text[at + 3..], [b' ', _, b'=' | b'$' | b'(', ..])
            }
            b'R' => starts(at, b"READ"),
            b'I' => starts(at, b"INPUT"),
            _ => false,
        })
    }

    /// Adds the line whose `cells` came from the file `text`.
    pub fn add_line(&mut self, text: &'a str, cells: &[Cell]) {
        let line = Line::new(Dialect::FULLEST, Form::Source, text, cells);
        let (mut skimmer, mut operands) = (line.input().skim(), Vec::new());
        while let Some(first) = skimmer.next() {
            // A listing hides a statement from this search by giving its keyword as a code.
            let is_spelt = first.input.typed(0) != 0;
            if let LexemeKind::Keyword(command @ (Keyword::Let | Keyword::Read | Keyword::Input)) =
                first.kind
                && is_spelt
            {
                let is_wanted = |next: &Lexeme| match next.kind {
                    LexemeKind::Symbol(b'=') => command != Keyword::Let,
                    kind => kind != LexemeKind::EndOfStatement,
                };
                operands.clear();
                operands.extend(skimmer.by_ref().take_while(is_wanted));
                match command {
                    Keyword::Input => self.add_inputs(text, &operands),
                    _ => items(&operands).for_each(|item| self.insert(source(text, item))),
                }
            }
            skimmer.finish_statement();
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
