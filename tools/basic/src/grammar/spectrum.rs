//! The statements of the 48K Spectrum and the TS2068.

use super::expression::{expression, loop_range, number, of_type, pair, string};
use super::input::{Input, Parsed};
use super::statement::{self, print_list};
use super::terminal::{Rule, after, keyword, list, optional, symbol, unless_end};
use super::variable::{
    array, assignment, counter, dimensions, function_name, parameter_name, target,
};
use super::{Access, literal, unchecked};
use crate::error::{Error, Wanted};
use crate::notation::Key;
use crate::word::{Type, Word};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use zxforge_model::Model;

const SEPARATORS: &[u8] = b";,'";

/// What follows a command.
pub(super) fn arguments(command: Word, input: Input) -> Parsed {
    let timex = input.dialect().model == Model::Ts2068;
    if timex && let Some(parsed) = timex_arguments(command, input) {
        return parsed;
    }
    let comma = symbol(b',');
    match command {
        Word::Beep | Word::Out | Word::Poke => pair(input),
        Word::Border | Word::Close | Word::GoSub | Word::GoTo | Word::Pause => number(input),
        Word::Circle => (colours, pair, comma, number).run(input),
        Word::Clear | Word::Randomize | Word::Restore | Word::Run => unless_end(number).run(input),
        Word::Data => list(b',', expression).run(input),
        Word::DefFn => definition(input),
        Word::Dim => (array(Access::Create), dimensions).run(input),
        Word::Draw => (colours, pair, optional(comma, number)).run(input),
        Word::Erase | Word::Format => string(input),
        Word::For => (counter(Access::Write), loop_range).run(input),
        Word::Input if input.skip_blanks().at_end() => target.run(input),
        Word::Input => print_list(SEPARATORS, input_item).run(input),
        Word::Let => assignment(input),
        Word::List | Word::Llist => {
            let stream = after(symbol(b'#'), (number, optional(comma_or_semicolon, number)));
            alt((stream, unless_end(number))).run(input)
        }
        Word::Load | Word::Merge | Word::Save | Word::Verify => tape(command, input),
        Word::Lprint | Word::Print => print_list(SEPARATORS, print_item).run(input),
        Word::Move => (string, comma, string).run(input),
        Word::Next => counter(Access::Read).run(input),
        Word::Open => (number, comma, string).run(input),
        Word::Plot => (colours, pair).run(input),
        Word::Read => list(b',', target).run(input),
        _ if Word::COLOURS.contains(&command) => number(input),
        _ => Ok((input, ())),
    }
}

/// The TS2068's own commands, and those that it leaves to a device that was never built.
fn timex_arguments(command: Word, input: Input) -> Option<Parsed> {
    let comma = symbol(b',');
    let for_device = |input| (string, comma, unchecked::ignored).run(input);
    Some(match command {
        Word::Cat | Word::Erase | Word::Format | Word::Move => for_device(input),
        Word::Delete => (alt((comma, (number, comma).map(drop))), unless_end(number)).run(input),
        Word::Load | Word::Merge | Word::Save | Word::Verify => {
            for_device(symbol(b'*')(input).ok()?.0)
        }
        Word::OnErr => {
            let jump = after(keyword(Word::GoTo), number);
            let none = |input: Input| {
                Err(input.skip_blanks().expected(Wanted::Phrase("`GO TO`, `CONTINUE` or `RESET`")))
            };
            alt((jump, keyword(Word::Continue), keyword(Word::Reset), none)).run(input)
        }
        Word::Open => (number, comma, string, optional(comma, unchecked::ignored)).run(input),
        Word::Reset => opt(alt((symbol(b'*'), after(symbol(b'#'), number)))).run(input),
        Word::Sound => list(b';', pair).run(input),
        _ => return None,
    })
}

fn comma_or_semicolon(input: Input) -> Parsed {
    alt((symbol(b','), symbol(b';'))).parse(input)
}

/// The colours that can come before the numbers of `PLOT`, `DRAW` and `CIRCLE`.
fn colours(mut input: Input) -> Parsed {
    loop {
        input = input.skip_blanks();
        match input.keyword_not_name() {
            Some((word, _)) if Word::COLOURS.contains(&word) => {
                input = (keyword(word), number, comma_or_semicolon).run(input)?.0;
            }
            _ => return Ok((input, ())),
        }
    }
}

fn print_item(input: Input) -> Parsed {
    alt((after(symbol(b'#'), number), statement::print_item)).parse(input)
}

fn input_item(input: Input) -> Parsed {
    match input.keyword_not_name() {
        Some((Word::Line, _)) => {
            let start = keyword(Word::Line)(input)?.0.skip_blanks();
            match target(start)? {
                (end, Type::Text) => Ok((end, ())),
                (end, found) => {
                    let error = Error::WrongType { wanted: Type::Text, found };
                    Err(start.fail(start.distance(end), error))
                }
            }
        }
        None if input.at_letter() => target.run(input),
        _ if input.typed(0) == b'(' => {
            (symbol(b'('), print_list(SEPARATORS, print_item), symbol(b')')).run(input)
        }
        _ => print_item(input),
    }
}

/// `DEF FN`, after the keyword.
fn definition(input: Input) -> Parsed {
    let (input, gives) = function_name(input)?;
    let parameters = (list(b',', parameter), symbol(b')')).map(drop);
    let result = |input| of_type(gives, input);
    (symbol(b'('), alt((symbol(b')'), parameters)), symbol(b'='), result).run(input)
}

/// A parameter, and the room after it in which each call leaves its argument.
fn parameter(input: Input) -> Parsed {
    let (input, ()) = parameter_name(input)?;
    Ok(match input.key() {
        Some(Key::Hidden(stated)) => (literal::store_hidden(input.advance(1), stated), ()),
        _ => (literal::store_hidden(input, Some([0; 5])), ()),
    })
}

fn tape(command: Word, input: Input) -> Parsed {
    if input.skip_blanks().typed(0) == b'/' {
        return Err(input.skip_blanks().fail(1, Error::DiskSlash));
    }
    let (input, ()) = string(input)?;
    let comma = symbol(b',');
    let screen = keyword(Word::ScreenText);
    let data = |access| after(keyword(Word::Data), (array(access), symbol(b'('), symbol(b')')));
    match command {
        Word::Merge => Ok((input, ())),
        Word::Save => {
            let code = after(keyword(Word::Code), pair);
            let line = after(keyword(Word::Line), number);
            opt(alt((code, line, screen, data(Access::Read)))).run(input)
        }
        _ => {
            let code = after(keyword(Word::Code), unless_end((number, optional(comma, number))));
            opt(alt((code, screen, data(Access::Create)))).run(input)
        }
    }
}
