//! The statements of the ZX80's 4K BASIC.

use super::Access;
use super::expression::{expression, loop_range, number};
use super::input::{Input, Parsed};
use super::statement::{print_item, print_list};
use super::terminal::{Rule, symbol, unless_end};
use super::variable::{array, assignment, counter, target};
use crate::error::Wanted;
use crate::word::{Type, Word};
use nom::Parser;

/// What follows a command.
pub(super) fn arguments(command: Word, input: Input) -> Parsed {
    match command {
        Word::Dim => match array(Access::Create).parse(input)? {
            (rest, Type::Number) => (symbol(b'('), number, symbol(b')')).run(rest),
            _ => Err(input.skip_blanks().expected(Wanted::Phrase("a numeric array"))),
        },
        Word::For => (counter(Access::Write), loop_range).run(input),
        Word::GoSub | Word::GoTo => number(input),
        Word::Input => target.run(input),
        Word::Let => assignment(input),
        Word::List | Word::Randomize | Word::Run => unless_end(number).run(input),
        Word::Next => counter(Access::Read).run(input),
        // The ROM does not check the type of the second operand.
        Word::Poke => (number, symbol(b','), expression).run(input),
        Word::Print => print_list(b";,", print_item).run(input),
        _ => Ok((input, ())),
    }
}
