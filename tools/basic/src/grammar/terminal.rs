//! Blanks, keywords and punctuation, and a few ways of putting parsers together.

use super::Kind;
use super::input::{Input, Parsed};
use crate::error::{Fault, Wanted};
use crate::notation::Key;
use crate::scan;
use crate::word::Word;
use nom::Parser;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;

/// A parser of this grammar.
pub(super) trait Rule<'a, T = ()>:
    Parser<Input<'a>, Output = T, Error = Fault> + Sized
{
    /// Parses for the sake of what gets stored.
    fn run(mut self, input: Input<'a>) -> Parsed<'a> {
        self.parse(input).map(|(rest, _)| (rest, ()))
    }
}

impl<'a, T, P: Parser<Input<'a>, Output = T, Error = Fault>> Rule<'a, T> for P {}

impl Input<'_> {
    /// Drops spaces and `//` comments, and stores any codes that the ROM would step over.
    #[inline]
    pub fn skip_blanks(self) -> Self {
        let input = if self.typed(0) == b' ' { self.advance(1) } else { self };
        match input.key() {
            Some(Key::Typed(b' ' | b'\t' | b'/') | Key::Code(_)) => input.skip_more_blanks(),
            _ => input,
        }
    }

    fn skip_more_blanks(mut self) -> Self {
        loop {
            self = match (self.typed(0), self.typed(1)) {
                (b' ' | b'\t', _) => self.advance(1),
                (b'/', b'/') => {
                    self.advance_over(self.text().find('\n').unwrap_or(self.text().len()))
                }
                _ => match scan::ignored_code(self.cells, self.dialect()) {
                    0 => return self,
                    length => self.copy(length),
                },
            };
        }
    }

    /// Stores a keyword that has been found here.
    pub fn take_keyword(self, word: Word, length: usize, kind: Kind) -> Self {
        self.store(self.dialect().code(word)).advance(length).mark(self, kind)
    }

    #[inline]
    pub fn keyword(self) -> Option<(Word, usize)> {
        scan::keyword(self.cells, self.dialect())
    }

    /// Whether the statement ends here.
    pub fn at_end(self) -> bool {
        self.cells.is_empty() || self.typed(0) == b':' && self.dialect().is_spectrum()
    }
}

pub(super) fn keyword<'a>(word: Word) -> impl Fn(Input<'a>) -> Parsed<'a> + Copy {
    move |input| {
        let input = input.skip_blanks();
        match input.keyword() {
            Some((found, length)) if found == word => {
                Ok((input.take_keyword(word, length, Kind::Keyword(word)), ()))
            }
            _ => Err(input.expected(Wanted::Keyword(input.dialect().spelling(word)))),
        }
    }
}

pub(super) fn symbol<'a>(wanted: u8) -> impl Fn(Input<'a>) -> Parsed<'a> + Copy {
    move |input| {
        let input = input.skip_blanks();
        if input.typed(0) == wanted {
            Ok((input.copy(1).mark(input, Kind::Symbol(wanted)), ()))
        } else {
            Err(input.expected(Wanted::Symbol(wanted)))
        }
    }
}

/// `rest` must follow, if `lead` is there.
pub(super) fn after<'a, T>(lead: impl Rule<'a>, rest: impl Rule<'a, T>) -> impl Rule<'a> {
    preceded(lead, cut(rest)).map(drop)
}

/// `lead` and `rest`, or neither.
pub(super) fn optional<'a, T>(lead: impl Rule<'a>, rest: impl Rule<'a, T>) -> impl Rule<'a> {
    opt(after(lead, rest)).map(drop)
}

/// `rule`, unless the statement ends here.
pub(super) fn unless_end<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a> {
    move |input: Input<'a>| {
        let input = input.skip_blanks();
        if input.at_end() { Ok((input, ())) } else { rule.parse(input).map(|(rest, _)| (rest, ())) }
    }
}

/// One `item` or more, with `separator` between them.
pub(super) fn list<'a, T>(separator: u8, mut item: impl Rule<'a, T>) -> impl Rule<'a> {
    move |input| {
        let (mut input, _) = item.parse(input)?;
        while let (rest, Some(())) = opt(symbol(separator)).parse(input)? {
            input = item.parse(rest).map_err(commit)?.0;
        }
        Ok((input, ()))
    }
}

fn commit(stop: nom::Err<Fault>) -> nom::Err<Fault> {
    if let nom::Err::Error(fault) = stop { nom::Err::Failure(fault) } else { stop }
}
