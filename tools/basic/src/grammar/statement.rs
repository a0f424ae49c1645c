//! How statements make up a line, and the forms that every machine shares.

use super::expression::{expression, number, pair};
use super::input::{Input, Parsed, Stop};
use super::terminal::{Rule, keyword};
use super::{Kind, spectrum, text, unchecked, zx80, zx81};
use crate::error::{Error, MAX_STATEMENTS, Wanted};
use crate::notation::Key;
use crate::scan;
use crate::word::{Class, Word};
use nom::Parser;
use zxforge_model::Charset;
use zxforge_source::nearest;

pub(super) fn statements(mut input: Input) -> Parsed {
    let dialect = input.dialect();
    let arguments = match dialect.charset() {
        Charset::Zx80 => zx80::arguments,
        Charset::Zx81 => zx81::arguments,
        Charset::Spectrum => spectrum::arguments,
    };
    for count in 1.. {
        input = input.skip_blanks();
        if count > MAX_STATEMENTS && dialect.is_spectrum() {
            return Err(input.fail(1, Error::TooManyStatements));
        }
        if input.key() == Some(Key::Unchecked) {
            return unchecked::rest_of_line(input.advance(1));
        }
        if !input.at_end() {
            let (rest, word) = command(input)?;
            input = match word {
                Word::Rem => return text::remark(rest),
                Word::If => {
                    input = (number, keyword(Word::Then)).run(rest)?.0;
                    continue;
                }
                _ => arguments(word, rest)?.0.skip_blanks(),
            };
        }
        match input.typed(0) {
            _ if input.cells.is_empty() => break,
            b':' if dialect.is_spectrum() => input = input.copy(1),
            _ if dialect.is_spectrum() => return Err(input.expected(Wanted::END_OF_STATEMENT)),
            _ => return Err(input.expected(Wanted::END_OF_LINE)),
        }
    }
    Ok((input, ()))
}

fn command(input: Input) -> Parsed<Word> {
    match input.keyword() {
        Some((word, length)) if word.class() == Class::Command => {
            Ok((input.take_keyword(word, length, Kind::Command(word)), word))
        }
        _ => Err(no_command(input)),
    }
}

fn no_command(input: Input) -> Stop {
    if !input.at_letter() {
        return input.expected(Wanted::COMMAND);
    }
    let (dialect, length) = (input.dialect(), input.word_length());
    if super::variable::assignment(input).is_ok() {
        return input.fail(length, Error::MissingLet);
    }
    for other in dialect.relatives() {
        if let Some((word, length)) = scan::keyword(input.cells, other)
            && word.class() == Class::Command
        {
            let (keyword, owner) = (other.spelling(word), other.model);
            return input
                .fail(length, Error::ForeignKeyword { keyword, owner, model: dialect.model });
        }
    }
    let commands = dialect.keywords().filter(|(_, word)| word.class() == Class::Command);
    let commands: Vec<_> = commands.map(|(_, word)| dialect.spelling(word)).collect();
    let name = input.source(length);
    // Failing a slip, the space after a keyword may be missing.
    let glued = || commands.iter().copied().find(|known| scan::spelt(input.cells, known).is_some());
    let nearest = nearest(name, commands.iter().copied()).or_else(glued);
    input.fail(length, Error::UnknownCommand { name: name.into(), nearest })
}

/// Items, with any number of `separators` before, between and after them.
pub(super) fn print_list<'a>(
    separators: &'static [u8],
    item: fn(Input) -> Parsed,
) -> impl Rule<'a> {
    move |mut input: Input<'a>| {
        let mut separated = true;
        loop {
            input = input.skip_blanks();
            let next = input.typed(0);
            if separators.contains(&next) {
                (input, separated) = (input.copy(1).mark(input, Kind::Symbol(next)), true);
            } else if separated && !input.at_end() && next != b')' {
                (input, separated) = (item(input)?.0, false);
            } else {
                return Ok((input, ()));
            }
        }
    }
}

/// `AT y,x`, `TAB x`, a colour where the machine has them, or an expression.
pub(super) fn print_item(input: Input) -> Parsed {
    match input.keyword_not_name() {
        Some((word @ Word::At, _)) => (keyword(word), pair).run(input),
        Some((word, _)) if word == Word::Tab || Word::COLOURS.contains(&word) => {
            (keyword(word), number).run(input)
        }
        _ => expression.map(drop).parse(input),
    }
}
