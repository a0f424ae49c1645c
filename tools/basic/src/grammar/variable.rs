//! Variables, with their subscripts.

use super::expression::{bracketed, number, of_type, open_slice, slice_end, slices};
use super::input::{Input, Parsed};
use super::terminal::{Rule, list, symbol};
use super::{Access, Kind, Variable};
use crate::dialect::Dialect;
use crate::error::{Error, Wanted};
use crate::scan;
use crate::word::{Type, Word};
use nom::Parser;
use nom::combinator::opt;
use zxforge_model::Model;

/// The ZX80's functions, which are spelt out, with what each takes and gives.
const ZX80_FUNCTIONS: [(&str, Type, Type); 8] = [
    ("ABS", Type::Number, Type::Number),
    ("CHR$", Type::Number, Type::Text),
    ("CODE", Type::Text, Type::Number),
    ("PEEK", Type::Number, Type::Number),
    ("RND", Type::Number, Type::Number),
    ("STR$", Type::Number, Type::Text),
    ("TL$", Type::Text, Type::Text),
    ("USR", Type::Number, Type::Number),
];

/// What `INPUT` or `READ` sets.
pub(super) fn target(input: Input) -> Parsed<Type> {
    variable(Access::Write, input.skip_blanks())
}

/// `LET`, after the keyword.
pub(super) fn assignment(input: Input) -> Parsed {
    let start = input.skip_blanks();
    let (rest, holds) = subscripted(Access::Write, start, start.name_length(true))?;
    of_type(holds, symbol(b'=')(rest)?.0)
}

pub(super) fn variable(access: Access, input: Input) -> Parsed<Type> {
    subscripted(access, input, input.name_length(false))
}

fn subscripted(access: Access, start: Input, length: usize) -> Parsed<Type> {
    if start.dialect().is_zx80()
        && let Some((rest, takes, gives)) = zx80_function(start)
    {
        let argument = |input| of_type(takes, input);
        return Ok(((symbol(b'('), argument, symbol(b')')).run(rest)?.0, gives));
    }
    let (rest, Variable { holds, subscripted, .. }) = name(access, start, length)?;
    match holds {
        _ if !subscripted => Ok((rest, holds)),
        Type::Text if start.dialect().is_zx80() => Ok((rest, holds)),
        // The ZX80 forgets to check the subscript, and takes its type for the element's.
        Type::Number if start.dialect().is_zx80() => bracketed(rest),
        Type::Number => Ok((dimensions(rest)?.0, holds)),
        Type::Text => Ok(((symbol(b'('), text_subscripts, slices).run(rest)?.0, holds)),
    }
}

fn zx80_function(input: Input) -> Option<(Input, Type, Type)> {
    ZX80_FUNCTIONS.into_iter().find_map(|(spelling, takes, gives)| {
        let length = scan::spelt(input.cells, spelling)?;
        let gap = scan::spaces(&input.cells[length..]);
        (input.typed(length + gap) == b'(').then(|| (input.copy(length), takes, gives))
    })
}

/// Subscripts, of which the last may be a slice, up to the closing bracket.
fn text_subscripts(mut input: Input) -> Parsed {
    loop {
        if let (end, Some(())) = opt(open_slice).parse(input)? {
            return Ok((end, ()));
        }
        match (number, opt(symbol(b','))).parse(input)? {
            (rest, ((), Some(()))) => input = rest,
            (rest, ((), None)) => return slice_end(rest),
        }
    }
}

/// A name of `length` cells, and its `$`.
fn name(access: Access, start: Input, length: usize) -> Parsed<Variable> {
    if !start.at_letter() {
        return Err(start.expected(Wanted::Phrase("a variable")));
    }
    let peek = |input: Input| input.typed(gap(input));
    let end = start.copy(length);
    let holds = if peek(end) == b'$' { Type::Text } else { Type::Number };
    let dollar = if holds == Type::Text { gap(end) + 1 } else { 0 };
    let subscripted = peek(end.advance(dollar)) == b'(';
    if length > 1 {
        long_name(access, start, length, holds, subscripted)?;
    }
    let variable = Variable { holds, subscripted, access };
    let end = end.mark(start, Kind::Variable(variable));
    Ok((if holds == Type::Text { end.skip_blanks().copy(1) } else { end }, variable))
}

/// The blanks that may come inside a variable. The ZX80 does not step over stored ones.
fn gap(input: Input) -> usize {
    let dialect = input.dialect();
    if dialect.is_zx80() { scan::spaces(input.cells) } else { scan::blanks(input.cells, dialect) }
}

fn long_name(
    access: Access,
    start: Input,
    length: usize,
    holds: Type,
    subscripted: bool,
) -> Parsed {
    let timex = Dialect::of(Model::Ts2068);
    if start.dialect().model == Model::Zx48
        && access == Access::Read
        && let Some((word @ (Word::Free | Word::Stick), spelt)) = scan::keyword(start.cells, timex)
        && spelt == length
        && (subscripted || start.capitals(length) && start.assigned_name() == 0)
    {
        let keyword = timex.spelling(word);
        let error = Error::ForeignKeyword { keyword, owner: Model::Ts2068, model: Model::Zx48 };
        return Err(start.fail(length, error));
    }
    match holds {
        Type::Text => Err(start.fail(length, Error::LongName("a string"))),
        Type::Number if subscripted => Err(start.fail(length, Error::LongName("an array"))),
        Type::Number => Ok((start, ())),
    }
}

/// A name that must be one letter.
fn letter<'a>(what: &'static str, access: Access, input: Input<'a>) -> Parsed<'a, Variable> {
    let start = input.skip_blanks();
    match start.word_length() {
        length @ 2.. if start.at_letter() => Err(start.fail(length, Error::LongName(what))),
        _ => name(access, start, 1),
    }
}

/// The variable of `FOR` or `NEXT`.
pub(super) fn counter<'a>(access: Access) -> impl Rule<'a> {
    move |input: Input<'a>| match letter("a loop's variable", access, input)? {
        (rest, Variable { holds: Type::Number, subscripted: false, .. }) => Ok((rest, ())),
        _ => Err(input.skip_blanks().expected(Wanted::Phrase("a simple numeric variable"))),
    }
}

/// An array as a whole, up to its opening bracket.
pub(super) fn array<'a>(access: Access) -> impl Rule<'a, Type> {
    move |input| letter("an array", access, input).map(|(rest, array)| (rest, array.holds))
}

/// Numbers in brackets.
pub(super) fn dimensions(input: Input) -> Parsed {
    (symbol(b'('), list(b',', number), symbol(b')')).run(input)
}

pub(super) fn parameter_name(input: Input) -> Parsed {
    letter("a parameter", Access::Parameter, input).map(|(rest, _)| (rest, ()))
}

/// The letter after `FN` or `DEF FN`, and the type that it gives.
pub(super) fn function_name(input: Input) -> Parsed<Type> {
    let start = input.skip_blanks();
    match start.word_length() {
        _ if !start.at_letter() => Err(start.expected(Wanted::Phrase("a letter"))),
        1 => opt(symbol(b'$'))
            .map(|dollar| dollar.map_or(Type::Number, |()| Type::Text))
            .parse(start.copy(1)),
        length => Err(start.fail(length, Error::LongName("a function"))),
    }
}
