//! Writes one stored line as text.

use super::characters::{Speller, control, numbers};
use crate::dialect::Dialect;
use crate::grammar::{Assigned, Context};
use crate::keyword::{Class, Keyword};
use crate::names::Names;
use crate::notation::Reader;
use crate::number::{self, Arithmetic};
use crate::source::is_one_plain_line;
use crate::syntax::{StoredLine, Token, TokenKind};
use std::fmt::Write;

/// How much of a line is spelt out. The lister takes the first style that reads back exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    /// With escapes where a name could be taken for a keyword, or a keyword for a name.
    Explicit,
    /// For a line that the editor would refuse.
    Unchecked,
    /// Every byte as a number.
    Bytes,
}

impl Style {
    pub const READABLE: [Self; 3] = [Self::Plain, Self::Explicit, Self::Unchecked];
}

#[derive(Clone, Copy)]
pub(super) struct Renderer<'a> {
    pub reader: Reader,
    pub ascii: bool,
    /// What the listing sets, which decides how a doubtful word will be read.
    pub assigned: &'a Assigned<'a>,
}

impl Renderer<'_> {
    /// Whether `text` tokenizes to the line's bytes.
    pub fn reads_back(&self, text: &str, line: StoredLine) -> bool {
        let (reader, names) = (self.reader, Names::default());
        let context = Context::new(reader, &names, self.assigned);
        is_one_plain_line(text)
            && context
                .lone_line(text, &reader.cells(text))
                .is_ok_and(|out| out.bytes == line.body())
    }

    /// The line after its number.
    pub fn line(&self, line: StoredLine, style: Style) -> String {
        let mut out = String::new();
        if let Some(length) = line.false_length() {
            let _ = write!(out, "\\{{LENGTH {length}}}");
        }
        if !line.is_ended() {
            out += "\\{UNENDED}";
        }
        if matches!(style, Style::Unchecked | Style::Bytes) {
            out += "\\{UNCHECKED}";
        }
        if style == Style::Bytes {
            numbers(line.body(), &mut out);
            return out;
        }
        let mut space_due = false;
        let mut tokens = line.body_tokens().peekable();
        while let Some(token) = tokens.next() {
            let mut text = String::new();
            self.token(&token, tokens.peek(), style, &mut text);
            let spaced = match token.kind() {
                TokenKind::Keyword(word) if text.starts_with(char::is_alphabetic) => {
                    space_due || word.class() == Class::Infix || out.ends_with(ends_operand)
                }
                // On a ZX81, `""` would be read as a quote inside one string.
                TokenKind::Text { .. } => space_due || out.ends_with('"'),
                _ => space_due && !text.is_empty() && !text.starts_with(':'),
            };
            out.extend(spaced.then_some(' '));
            out += &text;
            space_due = match token.kind() {
                TokenKind::Keyword(word) => {
                    let alone = matches!(word.class(), Class::Constant(_)) && word != Keyword::Bin;
                    !alone && text.ends_with(|c: char| c.is_alphabetic() || c == '$')
                }
                _ => text == ":",
            };
        }
        out
    }

    fn token(&self, token: &Token, next: Option<&Token>, style: Style, out: &mut String) {
        let (dialect, codes) = (self.reader.dialect, token.bytes());
        let speller = Speller { dialect, ascii: self.ascii };
        match token.kind() {
            TokenKind::Keyword(word)
                if style == Style::Explicit && self.assigned.any_from(dialect.spelling(word)) =>
            {
                let _ = write!(out, "\\{{{}}}", dialect.spelling(word));
            }
            TokenKind::Keyword(word) => *out += dialect.spelling(word),
            TokenKind::Name => self.name(codes, style, out),
            TokenKind::Number { hidden: Some(value) } => {
                self.characters(&codes[..codes.len() - value.len() - 1], false, out);
                let arithmetic = self.reader.arithmetic;
                // The editor would have put the value after any blanks.
                let is_early = next.is_some_and(|next| next.kind() == TokenKind::Blank);
                let usual = token.literal().and_then(|literal| literal.hidden(arithmetic));
                if is_early || usual != Some(value) {
                    stated(value, arithmetic, out);
                }
            }
            TokenKind::Number { hidden: None } => {
                self.characters(codes, false, out);
                out.extend(dialect.marker().map(|_| "\\{NUMBER NONE}"));
            }
            TokenKind::Slot([0, 0, 0, 0, 0]) if style != Style::Unchecked => {}
            TokenKind::Slot(value) => stated(value, self.reader.arithmetic, out),
            TokenKind::Text { closed } => {
                out.push('"');
                speller.string(&codes[1..codes.len() - usize::from(closed)], out);
                out.extend(closed.then_some('"'));
            }
            TokenKind::Remark => speller.remark(codes, out),
            _ => self.characters(codes, false, out),
        }
    }

    fn name(&self, codes: &[u8], style: Style, out: &mut String) {
        let mut plain = String::new();
        self.characters(codes, true, &mut plain);
        let is_known = self.assigned.contains(&plain) && !plain.contains(' ');
        if style == Style::Plain || style == Style::Explicit && is_known {
            return out.push_str(&plain);
        }
        let dialect = self.reader.dialect;
        let letter = |code: u8| dialect.decode(code).filter(u8::is_ascii_alphanumeric);
        for word in codes.chunk_by(|&a, &b| letter(a).is_some() == letter(b).is_some()) {
            let escaped = word.iter().map(|&code| letter(code)).collect::<Option<Vec<_>>>();
            let (first, rest) =
                word.split_at(escaped.is_some_and(|word| could_be_keyword(&word)).into());
            numbers(first, out);
            self.characters(rest, false, out);
        }
    }

    /// Codes outside a string. A stored space needs an escape, except inside a name.
    fn characters(&self, mut codes: &[u8], plain_spaces: bool, out: &mut String) {
        let dialect = self.reader.dialect;
        while let [code, rest @ ..] = codes {
            codes = match (dialect.decode(*code), control(codes, dialect)) {
                (_, Some((length, text))) => {
                    *out += &text;
                    &codes[length..]
                }
                (Some(c), _) if !b" \"\\{".contains(&c) || c == b' ' && plain_spaces => {
                    out.push(c.into());
                    rest
                }
                _ => {
                    numbers(&[*code], out);
                    rest
                }
            };
        }
    }
}

fn ends_operand(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '"' | '$' | ')' | '.')
}

/// Whether a word of a name could be read as a number, or as all or part of a keyword.
fn could_be_keyword(word: &[u8]) -> bool {
    let letters = word.iter().take_while(|c| c.is_ascii_alphabetic()).map(u8::to_ascii_uppercase);
    let letters: String = letters.map(char::from).collect();
    let rivals = Dialect::ALL.iter().flat_map(|dialect| dialect.spellings_from(word[0]));
    let mut rivals = rivals.map(|(spelling, _)| spelling.trim_end_matches(['$', '#']));
    letters.is_empty()
        || letters.starts_with("FN")
        || rivals.any(|rival| {
            rival.replace(' ', "") == letters || rival.starts_with(&format!("{letters} "))
        })
}

/// `\{NUMBER …}`, in decimal if that gives the same bytes.
fn stated(value: [u8; 5], arithmetic: Arithmetic, out: &mut String) {
    let decimal = number::decimal(number::value(value, arithmetic.short_form));
    let _ = if !decimal.starts_with('-') && arithmetic.read(&decimal) == Ok(value) {
        write!(out, "\\{{NUMBER {decimal}}}")
    } else {
        write!(out, "\\{{NUMBER 0x{}}}", super::hex(&value))
    };
}
