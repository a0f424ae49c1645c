//! The statements of the ZX81.

use super::expression::{loop_range, number, pair, string};
use super::input::{Input, Parsed};
use super::statement::{print_item, print_list};
use super::terminal::{Rule, unless_end};
use super::variable::{array, assignment, counter, dimensions, target};
use super::{Access, unchecked};
use crate::error::Wanted;
use crate::word::Word;

/// What follows a command.
pub(super) fn arguments(command: Word, input: Input) -> Parsed {
    match command {
        Word::Dim => (array(Access::Create), dimensions).run(input),
        Word::For => (counter(Access::Write), loop_range).run(input),
        Word::GoSub | Word::GoTo | Word::Pause => number(input),
        Word::Input => target.run(input),
        Word::Let => assignment(input),
        Word::List | Word::Llist | Word::Randomize | Word::Run => unless_end(number).run(input),
        Word::Load | Word::Save => (string, after_name).run(input),
        Word::Lprint | Word::Print => print_list(b";,", print_item).run(input),
        Word::Next => counter(Access::Read).run(input),
        Word::Plot | Word::Poke | Word::Unplot => pair(input),
        _ => Ok((input, ())),
    }
}

/// The ROM does not look beyond a tape's name, unless a bracket follows `PI` or `RND`.
fn after_name(input: Input) -> Parsed {
    let last = input.dialect().word(input.line.bytes.borrow()[input.stored() - 1]);
    let next = input.skip_blanks();
    if matches!(last, Some(Word::Pi | Word::Rnd)) && next.typed(0) == b'(' {
        return Err(next.expected(Wanted::END_OF_LINE));
    }
    unchecked::ignored(next)
}
