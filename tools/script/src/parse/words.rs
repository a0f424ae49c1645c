//! The words, strings and numbers of one line.

use super::error::{Located, SyntaxError, Wanted};
use super::notes::{Notes, Word, WordKind};
use crate::expression::{Expression, Factor};
use crate::script::Comparison;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::character::complete::{bin_digit1, char, digit1, hex_digit1, one_of, satisfy};
use nom::combinator::{map_res, opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use std::time::Duration;
use zxforge_source::{Span, nearest, plain_char};

/// A day of machine time is minutes of the host's.
const LONGEST_TIME: f64 = 86_400.0;

pub(super) type Parsed<T> = Result<T, Located>;

/// What is left of a line. Words are matched in either case.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    rest: &'a str,
    /// Ends where `rest` does.
    line: Span,
    notes: Option<&'a Notes>,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, line: Span, notes: Option<&'a Notes>) -> Self {
        let mut words = Self { rest: text, line, notes };
        words.skip(0);
        words
    }

    /// Notes what has been taken since `earlier`, or else what was looked for at the end of the line.
    pub fn note(&self, earlier: Self, kind: WordKind) {
        let Some(notes) = self.notes else { return };
        let (taken, start) =
            (self.since(earlier).trim_end_matches('\\').trim_end(), earlier.here().start);
        let end = start + taken.len() as u32;
        let start = start + u32::from(kind == WordKind::Name && taken.starts_with('@'));
        if start < end {
            notes.words.borrow_mut().push(Word { span: Span { start, end, ..self.line }, kind });
        } else if self.rest.is_empty() {
            notes.sequel.borrow_mut().kinds.push(kind);
        }
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
        while let Some(continued) =
            self.rest.strip_prefix('\\').filter(|after| after.starts_with(char::is_whitespace))
        {
            self.rest = continued.trim_start();
        }
    }

    /// The next word, or else the next character.
    pub fn here(&self) -> Span {
        let length =
            self.peek().map_or(self.rest.chars().next().map_or(0, char::len_utf8), str::len);
        let start = self.line.end - self.rest.len() as u32;
        Span { start, end: start + length as u32, ..self.line }
    }

    pub fn error(&self, error: impl Into<SyntaxError>) -> Located {
        Located(self.here(), error.into())
    }

    pub fn expected(&self, what: Wanted) -> Located {
        self.error(SyntaxError::Expected(what))
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub fn finish(&self) -> Parsed<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected(Wanted::End)) }
    }

    /// What has been taken since `earlier`.
    pub fn since(&self, earlier: Self) -> &'a str {
        earlier.rest[..earlier.rest.len() - self.rest.len()].trim_end()
    }

    pub fn take_rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim_end()
    }

    fn take<T>(&mut self, mut parser: impl FnMut(&'a str) -> IResult<&'a str, T>) -> Option<T> {
        let (rest, value) = parser(self.rest).ok()?;
        self.skip(self.rest.len() - rest.len());
        Some(value)
    }

    pub fn peek(&self) -> Option<&'a str> {
        word(self.rest).ok().map(|(_, word)| word)
    }

    /// Takes a word if it is next.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_next = self.peek().is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        let start = *self;
        self.skip(if is_next { wanted.len() } else { 0 });
        if is_next {
            self.note(start, WordKind::Keyword);
        } else {
            self.offer([wanted]);
        }
        is_next
    }

    /// Notes some words that could come next, if this is the end of the line.
    pub fn offer<'w>(&self, words: impl IntoIterator<Item = &'w str>) {
        if let Some(notes) = self.notes.filter(|_| self.rest.is_empty()) {
            notes.sequel.borrow_mut().keywords.extend(words.into_iter().map(String::from));
        }
    }

    /// Takes punctuation if it is next.
    pub fn eat_sign(&mut self, sign: &str) -> bool {
        let is_next = self.rest.starts_with(sign);
        self.skip(if is_next { sign.len() } else { 0 });
        is_next
    }

    pub fn require(&mut self, wanted: &'static str) -> Parsed<()> {
        let found = if wanted.starts_with(char::is_alphabetic) {
            self.eat(wanted)
        } else {
            self.eat_sign(wanted)
        };
        if found { Ok(()) } else { Err(self.expected(Wanted::Word(wanted))) }
    }

    /// Takes one of some words, and gives its index.
    pub fn choose(&mut self, choices: &[&str]) -> Parsed<usize> {
        choices.iter().position(|choice| self.eat(choice)).ok_or_else(|| {
            let near = self.peek().and_then(|word| nearest(word, choices.iter().copied()));
            let (choices, near) = (choices.join(", "), near.map(str::to_owned));
            self.error(SyntaxError::NotAChoice { choices, near })
        })
    }

    /// Takes one of some words, and gives it as `choices` spells it.
    pub fn keyword(&mut self, choices: &[&'static str]) -> Parsed<&'static str> {
        self.choose(choices).map(|index| choices[index])
    }

    /// Text in quotes, where a doubled quote stands for one.
    pub fn string(&mut self) -> Parsed<String> {
        let is_quote = |c| plain_char(c) == '"';
        let (start, unclosed) = (*self, self.error(SyntaxError::UnclosedString));
        let mut rest =
            self.rest.strip_prefix(is_quote).ok_or_else(|| self.expected(Wanted::Text))?;
        let mut text = String::new();
        loop {
            let (part, after) = rest.split_once(is_quote).ok_or_else(|| unclosed.clone())?;
            text.extend(part.chars().map(plain_char));
            let Some(after) = after.strip_prefix(is_quote) else {
                self.skip(self.rest.len() - after.len());
                self.note(start, WordKind::Text);
                return Ok(text);
            };
            text.push('"');
            rest = after;
        }
    }

    pub fn is_at_string(&self) -> bool {
        self.rest.starts_with(|c| plain_char(c) == '"')
    }

    /// A string, or else all up to the next space or comma.
    pub fn bare(&mut self, what: Wanted) -> Parsed<String> {
        let (start, is_file) = (*self, matches!(what, Wanted::File | Wanted::Png));
        let text = self.string_or_bare(what);
        if is_file {
            self.note(start, WordKind::File);
        }
        text
    }

    fn string_or_bare(&mut self, what: Wanted) -> Parsed<String> {
        if self.is_at_string() {
            return self.string();
        }
        let bare =
            |text| take_while1(|c: char| !c.is_whitespace() && !",#".contains(c)).parse(text);
        self.take(bare).map(str::to_owned).ok_or_else(|| self.expected(what))
    }

    /// The name of a BASIC variable.
    pub fn variable_name(&mut self) -> Option<&'a str> {
        let rest = take_while(|c: char| c.is_ascii_alphanumeric());
        let mut name = recognize((satisfy(|c| c.is_ascii_alphabetic()), rest, opt(char('$'))));
        if self.rest.is_empty() {
            self.note(*self, WordKind::Variable);
        }
        self.take(|text| name.parse(text))
    }

    pub fn number(&mut self) -> Parsed<f64> {
        let start = *self;
        let number = self.take(number).ok_or_else(|| self.expected(Wanted::Number))?;
        self.note(start, WordKind::Number);
        if number.is_finite() { Ok(number) } else { Err(start.error(SyntaxError::TooBig)) }
    }

    pub fn whole_number(&mut self) -> Parsed<usize> {
        let start = *self;
        let number = self.number()?;
        if number.fract() == 0.0 {
            Ok(number as usize)
        } else {
            Err(start.expected(Wanted::WholeNumber))
        }
    }

    /// A number of `s` or `ms`.
    pub fn duration(&mut self) -> Parsed<Duration> {
        let start = *self;
        let number = self.number()?;
        let seconds = if self.keyword(&["s", "ms"])? == "ms" { number / 1000.0 } else { number };
        if seconds <= LONGEST_TIME {
            Ok(Duration::from_secs_f64(seconds))
        } else {
            Err(start.error(SyntaxError::TooLong))
        }
    }

    pub fn comparison(&mut self) -> Parsed<Comparison> {
        let found = Comparison::ALL.into_iter().find(|comparison| self.eat_sign(comparison.sign));
        found.ok_or_else(|| self.expected(Wanted::Comparison))
    }

    pub fn expression(&mut self) -> Parsed<Expression> {
        let mut products = Vec::new();
        loop {
            let sign = match () {
                () if self.eat_sign("-") => -1.0,
                () if self.eat_sign("+") || products.is_empty() => 1.0,
                () => return Ok(Expression(products)),
            };
            let mut factors = vec![Factor::Number(sign), self.factor()?];
            while let Some(operator) =
                ["*", "/"].into_iter().find(|operator| self.eat_sign(operator))
            {
                let factor = self.factor()?;
                factors.push(if operator == "*" {
                    factor
                } else {
                    Factor::Reciprocal(factor.into())
                });
            }
            products.push(factors);
        }
    }

    fn factor(&mut self) -> Parsed<Factor> {
        let name = |text| preceded(opt(char('@')), symbol).parse(text);
        let start = *self;
        let factor = self
            .take(number)
            .map(Factor::Number)
            .or_else(|| self.take(name).map(|name| Factor::Name(name.into())));
        let is_number = matches!(factor, Some(Factor::Number(_)));
        self.note(start, if is_number { WordKind::Number } else { WordKind::Name });
        factor.ok_or_else(|| self.expected(Wanted::Factor))
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat_sign(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// What follows `word`, if that is next.
    pub fn after<T>(
        &mut self,
        word: &str,
        item: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.eat(word).then(|| item(self)).transpose()
    }
}

/// Words may hold hyphens, as `t-states` does, and the prime of `hl'`.
fn word(text: &str) -> IResult<&str, &str> {
    take_while1(|c: char| c.is_ascii_alphanumeric() || "-'_".contains(c)).parse(text)
}

fn symbol(text: &str) -> IResult<&str, &str> {
    let first = satisfy(|c| c.is_ascii_alphabetic() || c == '_');
    recognize((first, take_while(|c: char| c.is_ascii_alphanumeric() || "_.".contains(c))))
        .parse(text)
}

fn number(text: &str) -> IResult<&str, f64> {
    let in_base = |base| move |digits| u32::from_str_radix(digits, base).map(f64::from);
    let digits =
        alt((recognize((digit1, opt((char('.'), opt(digit1))))), recognize((char('.'), digit1))));
    let exponent = (one_of("eE"), opt(one_of("+-")), digit1);
    alt((
        map_res(preceded(alt((tag_no_case("$"), tag_no_case("0x"))), hex_digit1), in_base(16)),
        map_res(preceded(char('%'), bin_digit1), in_base(2)),
        map_res(recognize((digits, opt(exponent))), str::parse),
    ))
    .parse(text)
}
