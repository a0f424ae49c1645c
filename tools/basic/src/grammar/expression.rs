//! Expressions. The editor checks their types too, so this does.

use super::input::{Input, Parsed, Stop};
use super::terminal::{Rule, after, keyword, list, optional, symbol};
use super::{Access, Kind, literal, text, variable};
use crate::error::{Error, MAX_PROGRAM_BYTES, Wanted};
use crate::word::{Class, Type, Word};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};

/// An operator that is waiting for its last operand.
struct Pending<'a> {
    priority: u8,
    /// `USR` takes either type on a Spectrum.
    takes: Option<Type>,
    gives: Type,
    operand: Input<'a>,
}

// The ROMs' own priorities.
const OR: u8 = 2;
const AND: u8 = 3;
const NOT: u8 = 4;
const COMPARE: u8 = 5;
const ADD: u8 = 6;
const MULTIPLY: u8 = 8;
const NEGATE: u8 = 9;
const POWER: u8 = 10;
const FUNCTION: u8 = 16;

pub(super) fn number(input: Input) -> Parsed {
    of_type(Type::Number, input)
}

pub(super) fn string(input: Input) -> Parsed {
    of_type(Type::Text, input)
}

/// Two numbers and a comma.
pub(super) fn pair(input: Input) -> Parsed {
    (number, symbol(b','), number).run(input)
}

pub(super) fn of_type(wanted: Type, input: Input) -> Parsed {
    let start = input.skip_blanks();
    let (end, found) = expression(start)?;
    if found == wanted { Ok((end, ())) } else { Err(mismatch(start, end, wanted, found)) }
}

pub(super) fn expression(input: Input) -> Parsed<Type> {
    input.nested(|mut input| {
        let mut pending = Vec::new();
        loop {
            input = prefixes(input, &mut pending).within_limit()?.0;
            let (end, mut found) = cut(operand).parse(input)?;
            end.within_limit()?;
            let next = end.skip_blanks();
            let operator = operator(next);
            let priority = operator.map_or(0, |(_, priority, _)| priority);
            while let Some(done) = pending.pop_if(|last| last.priority >= priority) {
                if let Some(wanted) = done.takes.filter(|&wanted| wanted != found) {
                    return Err(mismatch(done.operand, end, wanted, found));
                }
                found = done.gives;
            }
            let Some((rest, priority, adds)) = operator else { return Ok((end, found)) };
            let (takes, gives) = match (found, priority) {
                (Type::Number, _) => (found, found),
                (Type::Text, COMPARE) => (found, Type::Number),
                (Type::Text, AND) if !input.dialect().is_zx80() => (Type::Number, found),
                (Type::Text, ADD) if adds && !input.dialect().is_zx80() => (found, found),
                (Type::Text, _) => return Err(next.fail(next.distance(rest), Error::TextOperator)),
            };
            input = rest.skip_blanks();
            pending.push(Pending { priority, takes: Some(takes), gives, operand: input });
        }
    })
}

fn mismatch(start: Input, end: Input, wanted: Type, found: Type) -> Stop {
    start.fail(start.distance(end), Error::WrongType { wanted, found })
}

/// Signs and the functions that need no brackets.
fn prefixes<'a>(mut input: Input<'a>, pending: &mut Vec<Pending<'a>>) -> Input<'a> {
    let spectrum = input.dialect().is_spectrum();
    while input.stored() <= MAX_PROGRAM_BYTES {
        input = input.skip_blanks();
        let sign = |c| input.copy(1).mark(input, Kind::Symbol(c));
        let (rest, priority, takes, gives) = match input.typed(0) {
            b'+' if spectrum => {
                input = sign(b'+');
                continue;
            }
            b'-' => (sign(b'-'), NEGATE, Some(Type::Number), Type::Number),
            _ => {
                let Some((word, length)) = input.keyword_not_name() else { return input };
                let take = || input.take_keyword(word, length, Kind::Keyword(word));
                match (word, word.class()) {
                    (Word::Not, _) => (take(), NOT, Some(Type::Number), Type::Number),
                    (Word::Usr, _) if spectrum => (take(), FUNCTION, None, Type::Number),
                    (Word::Inkey, _) if spectrum && let Ok((rest, ())) = symbol(b'#')(take()) => {
                        (rest, FUNCTION, Some(Type::Number), Type::Text)
                    }
                    (_, Class::Function(takes, gives)) => (take(), FUNCTION, Some(takes), gives),
                    _ => return input,
                }
            }
        };
        input = rest.skip_blanks();
        pending.push(Pending { priority, takes, gives, operand: input });
    }
    input
}

/// The input after a binary operator, its priority, and whether it is `+`.
fn operator(input: Input) -> Option<(Input, u8, bool)> {
    if let Some((word, length)) = input.keyword() {
        let priority = match word {
            Word::Or => OR,
            Word::And => AND,
            Word::AtLeast | Word::AtMost | Word::Unequal => COMPARE,
            Word::Power => POWER,
            _ => return None,
        };
        return Some((input.take_keyword(word, length, Kind::Keyword(word)), priority, false));
    }
    let c = input.typed(0);
    let priority = match c {
        b'=' | b'<' | b'>' => COMPARE,
        b'+' | b'-' => ADD,
        b'*' | b'/' => MULTIPLY,
        b'^' => POWER,
        _ => return None,
    };
    Some((input.copy(1).mark(input, Kind::Symbol(c)), priority, c == b'+'))
}

fn operand(input: Input) -> Parsed<Type> {
    let (mut input, found) = match input.typed(0) {
        b'0'..=b'9' | b'.' => (literal::decimal(input)?.0, Type::Number),
        b'"' => (text::string(input)?.0, Type::Text),
        b'@' => literal::reference(input)?,
        b'(' => bracketed(input)?,
        _ if let Some((word, length)) = input.keyword_not_name() => built_in(input, word, length)?,
        _ if input.at_letter() => variable::variable(Access::Read, input)?,
        _ => return Err(input.expected(Wanted::Phrase("an expression"))),
    };
    if found == Type::Text && !input.dialect().is_zx80() {
        input = slices(input)?.0;
    }
    Ok((input, found))
}

pub(super) fn bracketed(input: Input) -> Parsed<Type> {
    (symbol(b'('), expression, symbol(b')')).map(|((), found, ())| found).parse(input)
}

fn built_in(input: Input, word: Word, length: usize) -> Parsed<Type> {
    let rest = input.take_keyword(word, length, Kind::Keyword(word));
    match (word, word.class()) {
        (Word::Bin, _) => Ok((literal::binary(rest)?.0, Type::Number)),
        (Word::Fn, _) => {
            let (rest, gives) = variable::function_name(rest)?;
            let arguments = (list(b',', expression), symbol(b')')).map(drop);
            Ok(((symbol(b'('), alt((symbol(b')'), arguments))).run(rest)?.0, gives))
        }
        (_, Class::Constant(gives)) => Ok((rest, gives)),
        (_, Class::Screen(gives)) => Ok(((symbol(b'('), pair, symbol(b')')).run(rest)?.0, gives)),
        _ => Err(input.fail(length, Error::MisplacedKeyword(input.dialect().spelling(word)))),
    }
}

/// Any number of `(a TO b)`, in which every part may be left out.
pub(super) fn slices(mut input: Input) -> Parsed {
    let slice = |input| alt((open_slice, (number, slice_end).map(drop))).parse(input);
    while let (rest, Some(())) = opt(after(symbol(b'('), slice)).parse(input)? {
        input = rest;
    }
    Ok((input, ()))
}

/// The end of a slice that has no first number, where `to1` may be a variable.
pub(super) fn open_slice(input: Input) -> Parsed {
    let start = input.skip_blanks();
    if start.assigned_name() > 0 && start.keyword_not_name().is_none() {
        return Err(start.expected(Wanted::Symbol(b')')));
    }
    slice_end(start)
}

/// `)`, `TO )` or `TO b)`.
pub(super) fn slice_end(input: Input) -> Parsed {
    let last = alt((symbol(b')'), (number, symbol(b')')).map(drop)));
    alt((after(keyword(Word::To), last), symbol(b')'))).parse(input)
}

/// `FOR` after its variable.
pub(super) fn loop_range(input: Input) -> Parsed {
    let step = optional(keyword(Word::Step), number);
    (symbol(b'='), number, keyword(Word::To), number, step).run(input)
}
