//! The names that a program sets. They are needed before the grammar, and so go by appearances.

use crate::segments::{Segment, after_word, commands, segments};
use crate::word::Word;
use std::collections::BTreeSet;
use std::ops::Bound;

/// What `LET`, `INPUT` and `READ` statements set, exactly as it is written.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Assigned<'a>(BTreeSet<&'a str>);

impl<'a> Assigned<'a> {
    pub fn of(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let mut assigned = Self::default();
        for line in lines {
            assigned.add(line);
        }
        assigned
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Whether any name starts with `prefix`.
    pub fn any_from(&self, prefix: &str) -> bool {
        self.0
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded))
            .next()
            .is_some_and(|name| name.starts_with(prefix))
    }

    fn add(&mut self, line: &'a str) {
        // An `INPUT` goes on after each of its prompts.
        let (mut in_input, mut depth) = (false, 0);
        for (_, code) in segments(line).filter(|&(segment, _)| segment == Segment::Code) {
            if in_input {
                self.add_inputs(items(code.split(':').next().unwrap_or(""), depth), false);
            }
            in_input &= !code.contains(':');
            depth += code.bytes().map(|c| bracket(c.into())).sum::<i32>();
            let mut commands = commands(code).peekable();
            while let Some((at, command)) = commands.next() {
                let end = commands.peek().map_or(code.len(), |&(next, _)| next);
                let rest = code.get(at + command.len()..end).unwrap_or("");
                let operands = || rest.split(':').next().unwrap_or("");
                let is = |word: &str| command.eq_ignore_ascii_case(word);
                if is("LET") {
                    self.insert(rest.split('=').next().unwrap_or(""));
                } else if is("READ") {
                    items(operands(), 0).for_each(|name| self.insert(name));
                } else if is("INPUT") {
                    self.add_inputs(items(operands(), 0), true);
                    in_input = !rest.contains(':');
                }
            }
        }
    }

    /// An `INPUT` can print too: `INPUT AT 1,PI;TAB x;a` sets only `a`.
    fn add_inputs(&mut self, items: impl Iterator<Item = &'a str>, starts_statement: bool) {
        let prints = |item| {
            let mut words = Word::COLOURS.iter().chain(&[Word::At, Word::Tab]);
            let operand = words.find_map(|word| after_word(item, word.spellings()[0]));
            item.contains(' ') || operand.is_some_and(|operand| !operand.is_empty())
        };
        let mut previous = None;
        for item in items {
            let is_column =
                previous.is_some_and(|row| after_word(row, "AT").is_some() && prints(row));
            let is_first = starts_statement && previous.is_none();
            let is_constant = ["BIN", "FREE", "PI", "RND"].contains(&item) && !is_first;
            if !(is_column || is_constant || prints(item)) {
                self.insert(item);
            }
            previous = Some(item);
        }
    }

    fn insert(&mut self, name: &'a str) {
        let name = name.trim();
        if name.len() > 1 && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b' ') {
            self.0.insert(name);
        }
    }
}

/// The parts of a list, between the separators that are outside brackets.
fn items(list: &str, mut depth: i32) -> impl Iterator<Item = &str> {
    let separates = move |c| {
        depth += bracket(c);
        matches!(c, ';' | ',' | '\'') && depth == 0
    };
    list.split(separates).map(str::trim)
}

fn bracket(c: char) -> i32 {
    i32::from(c == '(') - i32::from(c == ')')
}
