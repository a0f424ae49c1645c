//! A program as a list of statements, with what can be known of each without running it.

use crate::dialect::Dialect;
use crate::grammar::{Kind, Lexeme};
use crate::number::decode_number;
use crate::program::{Line, Program};
use crate::word::Word;
use zxforge_source::Span;

#[derive(Clone, Copy)]
pub(super) struct Statement<'a> {
    pub line: &'a Line,
    /// An empty line has none, and nor does what was stored unchecked.
    pub command: Option<Word>,
    /// With the command.
    pub lexemes: &'a [Lexeme],
    /// The line's bytes, and all after them.
    body: &'a [u8],
    dialect: &'static Dialect,
}

/// Every statement, with at least one for each line.
pub(super) fn statements(program: &Program) -> Vec<Statement<'_>> {
    let command =
        |lexeme: &Lexeme| if let Kind::Command(word) = lexeme.kind { Some(word) } else { None };
    let dialect = Dialect::of(program.model);
    let mut all = Vec::new();
    for line in &program.lines {
        let body = &program.bytes[line.body..];
        let parts = line.lexemes.chunk_by(|_, next| command(next).is_none());
        for lexemes in parts.chain(line.lexemes.is_empty().then_some(&[][..])) {
            all.push(Statement {
                line,
                command: lexemes.first().and_then(command),
                lexemes,
                body,
                dialect,
            });
        }
    }
    all
}

impl<'a> Statement<'a> {
    pub fn is(&self, command: Word) -> bool {
        self.command == Some(command)
    }

    pub fn span(&self) -> Span {
        match self.lexemes {
            [first, .., last] | [first @ last] => {
                Span { end: last.source.end, ..self.span_of(first) }
            }
            [] => self.line.span,
        }
    }

    pub fn span_of(&self, lexeme: &Lexeme) -> Span {
        lexeme.span(self.line.span.file)
    }

    /// What follows the command.
    pub fn operands(&self) -> &'a [Lexeme] {
        self.lexemes.get(1..).unwrap_or(&[])
    }

    /// What follows a keyword, if the statement has it.
    pub fn after(&self, word: Word) -> Option<&'a [Lexeme]> {
        let at = self.lexemes.iter().position(|lexeme| lexeme.kind == Kind::Keyword(word))?;
        Some(&self.lexemes[at + 1..])
    }

    /// The letters, digits and punctuation that a lexeme is stored as.
    pub fn text(&self, lexeme: &Lexeme) -> String {
        self.codes(lexeme)
            .iter()
            .filter_map(|&code| self.dialect.decode(code))
            .filter(|&c| c != b' ')
            .map(char::from)
            .collect()
    }

    fn codes(&self, lexeme: &Lexeme) -> &'a [u8] {
        &self.body[lexeme.bytes.start as usize..lexeme.bytes.end as usize]
    }

    /// What the machine takes a literal for: its hidden value, if it has one.
    fn value(&self, literal: &Lexeme) -> Option<f64> {
        match self.codes(literal).last_chunk::<6>() {
            Some([marker, hidden @ ..]) if Some(*marker) == self.dialect.marker() => {
                decode_number(self.dialect.model, hidden)
            }
            _ => self.text(literal).parse().ok(),
        }
    }

    /// The value of a number, of `VAL "number"`, or of a sum of those.
    pub fn constant(&self, expression: &[Lexeme]) -> Option<f64> {
        let (term, rest) = self.leading_constant(expression)?;
        match rest.split_first() {
            None => Some(term),
            Some((plus, rest)) if plus.kind == Kind::Symbol(b'+') && rest.len() < 16 => {
                Some(term + self.constant(rest)?)
            }
            Some(_) => None,
        }
    }

    pub fn leading_constant<'e>(&self, expression: &'e [Lexeme]) -> Option<(f64, &'e [Lexeme])> {
        match expression {
            [literal, rest @ ..] if literal.kind == Kind::Number => {
                Some((self.value(literal)?, rest))
            }
            [val, text, rest @ ..]
                if val.kind == Kind::Keyword(Word::Val) && text.kind == Kind::Text =>
            {
                Some((self.text(text).trim_matches('"').parse().ok()?, rest))
            }
            _ => None,
        }
    }

    /// A constant that the machine would take as an address or a line number.
    pub fn address(&self, expression: &[Lexeme]) -> Option<u16> {
        self.constant(expression)
            .map(f64::round)
            .filter(|value| (0.0..=65535.0).contains(value))
            .map(|value| value as u16)
    }

    /// The constants in a list with commas. An item that is not one gives `None`.
    pub fn addresses(&self, list: &[Lexeme]) -> Vec<Option<usize>> {
        let items = list.split(|lexeme| lexeme.kind == Kind::Symbol(b','));
        items.map(|item| self.address(item).map(usize::from)).collect()
    }

    /// The expression for the line that the statement sends the machine to.
    pub fn destination(&self) -> Option<&'a [Lexeme]> {
        match self.command? {
            Word::GoSub | Word::GoTo | Word::Run => Some(self.operands()),
            Word::OnErr => self.after(Word::GoTo),
            Word::Save => self.after(Word::Line),
            _ => None,
        }
    }
}
