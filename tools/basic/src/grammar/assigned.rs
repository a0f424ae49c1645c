//! The names that a program sets. They are needed before the grammar, and so go by appearances.

use crate::segments::{Clause, after_word, clauses};
use crate::word::Word;
use std::collections::BTreeSet;
use std::ops::Bound;

/// What `LET`, `INPUT` and `READ` statements set, exactly as it is written.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Assigned<'a>(BTreeSet<&'a str>);

impl<'a> Assigned<'a> {
    pub fn of(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let mut assigned = Self::default();
        for clause in lines.into_iter().flat_map(clauses) {
            assigned.add(&clause);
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

    fn add(&mut self, clause: &Clause<'a>) {
        if clause.is("LET") {
            self.insert(
                &clause.operands[..clause.operands.bytes().take_while(|&c| c != b'=').count()],
            );
        } else if clause.is("READ") {
            items(clause.operands).for_each(|name| self.insert(name));
        } else if clause.is("INPUT") {
            self.add_inputs(clause.operands);
        }
    }

    /// An `INPUT` can print too: `INPUT AT 1,PI;TAB x;a` sets only `a`.
    fn add_inputs(&mut self, list: &'a str) {
        let prints = |item| {
            let mut words = Word::COLOURS.iter().chain(&[Word::At, Word::Tab]);
            let operand = words.find_map(|word| after_word(item, word.spellings()[0]));
            item.contains(' ') || operand.is_some_and(|operand| !operand.is_empty())
        };
        let mut previous = None;
        for item in items(list) {
            let is_column =
                previous.is_some_and(|row| after_word(row, "AT").is_some() && prints(row));
            let is_constant = ["BIN", "FREE", "PI", "RND"].contains(&item) && previous.is_some();
            if !(is_column || is_constant || prints(item)) {
                self.insert(item);
            }
            previous = Some(item);
        }
    }

    /// Only a name that holds a keyword will be asked for, and none is one letter long.
    fn insert(&mut self, name: &'a str) {
        let name = name.trim();
        if name.len() > 1 && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b' ') {
            self.0.insert(name);
        }
    }
}

/// The parts of a list, between the separators that are outside brackets and strings.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    let separates = move |c| {
        quoted ^= c == '"';
        depth += if quoted { 0 } else { i32::from(c == '(') - i32::from(c == ')') };
        matches!(c, ';' | ',' | '\'') && depth == 0 && !quoted
    };
    list.split(separates).map(str::trim)
}
