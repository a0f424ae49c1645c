//! Tells names from keywords.
//!
//! On the machine a keyword is one key and a name is spelt out, but in a file both are letters.
//! Mostly the grammar decides. Where both would fit, as in `PRINT pi`, the word is a name only if
//! the program sets a variable that is written exactly so.

use super::input::Input;
use crate::scan;
use crate::word::{Class, Type, Word};
use std::collections::HashSet;

/// How many words of a name are looked at for keywords.
const MOST_WORDS: usize = 8;

/// The names that a program's `LET`, `INPUT` and `READ` statements set, as they are written.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Assigned<'a>(HashSet<&'a str>);

impl<'a> Assigned<'a> {
    /// Looks through a line. This comes before the grammar, and so goes by appearances.
    pub fn add(&mut self, line: &'a str) {
        let mut in_list = false;
        for (separator, clause) in clauses(line) {
            in_list &= separator != b':';
            let mut rest = clause.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
            if let Some(then) =
                rest.as_bytes().windows(4).rposition(|w| w.eq_ignore_ascii_case(b"THEN"))
            {
                rest = after_word(&rest[then..], "THEN").unwrap_or(rest);
            }
            if after_word(rest, "REM").is_some() {
                return;
            }
            if let Some(assignment) = after_word(rest, "LET") {
                self.insert(assignment.split('=').next().unwrap_or(""));
            } else if let Some(first) = after_word(rest, "INPUT").or(after_word(rest, "READ")) {
                in_list = true;
                self.insert_item(first);
            } else if in_list {
                self.insert_item(rest);
            }
        }
    }

    /// Only a single word: `INPUT TAB x` does not set `TAB x`.
    fn insert_item(&mut self, item: &'a str) {
        let item = item.trim();
        let glued = item.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_uppercase();
        let prompts = ["AT", "TAB", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER"];
        if !item.contains(' ') && (glued.len() == item.len() || !prompts.contains(&&*glued)) {
            self.insert(item);
        }
    }

    fn insert(&mut self, name: &'a str) {
        let name = name.trim();
        if name.len() > 1 && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b' ') {
            self.0.insert(name);
        }
    }
}

/// The stretches between `:`, `;`, `,` and `'` outside strings and brackets, each after its separator.
fn clauses(line: &str) -> impl Iterator<Item = (u8, &str)> {
    let (mut quoted, mut depth, mut separator, mut start) = (false, 0, b':', 0);
    line.bytes().chain(*b":").enumerate().filter_map(move |(at, c)| {
        match c {
            b'"' => quoted = !quoted,
            _ if quoted && at < line.len() => {}
            b'(' => depth += 1,
            b')' => depth -= 1,
            b':' | b';' | b',' | b'\'' if c == b':' || depth == 0 => {
                let clause = (separator, &line[start..at]);
                (separator, start, depth) = (c, at + 1, 0);
                return Some(clause);
            }
            _ => {}
        }
        None
    })
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let whole = !rest.starts_with(|c: char| c.is_ascii_alphabetic());
    (whole && start.eq_ignore_ascii_case(word)).then(|| rest.trim_start())
}

impl Input<'_> {
    /// The keyword here, in a place that could hold a name too.
    pub fn keyword_not_name(self) -> Option<(Word, usize)> {
        let (word, length) = self.keyword()?;
        if !self.typed(0).is_ascii_alphabetic() || self.typed(length - 1) == b'$' {
            return Some((word, length));
        }
        let own = scan::spelt(self.cells, self.dialect().spelling(word)) == Some(length);
        let rest = self.advance(length);
        let glued = rest.typed(0).is_ascii_digit();
        let next = rest.advance(scan::blanks(rest.cells, self.dialect()));
        let (assigned, first_word) = (self.assigned_name(), self.word_length());
        let is_name = match word.class() {
            _ if !own || assigned > length => true,
            Class::Constant(_) if word == Word::Bin => assigned > 0 && !next.starts_operand(),
            Class::Constant(_) => assigned > 0 || glued,
            Class::Function(Type::Text, _) | Class::Screen(_) if glued => true,
            _ if takes_operand(word) && next.starts_operand() => false,
            _ if takes_operand(word) && matches!(next.typed(0), b'+' | b'-') => {
                assigned > 0 || !self.capitals(length) && wants_no_sign(word)
            }
            // The keyword makes no sense here. In capitals, it was probably meant all the same.
            _ => assigned > 0 || glued || !self.capitals(first_word),
        };
        (!is_name).then_some((word, length))
    }

    /// The length of the name here. The ROM lets spaces and colours come between its words.
    pub fn name_length(self, is_target: bool) -> usize {
        let mut length = self.word_length();
        if self.dialect().is_zx80() {
            return length;
        }
        if !is_target && self.keyword().is_some() && self.assigned_name() == 0 {
            return length;
        }
        while let Some((gap, next)) = self.next_word(length) {
            let longer = length + gap + next.word_length();
            length = match next.keyword() {
                Some((word, _)) if is_target && word.class() != Class::Infix => longer,
                Some(_) if !is_target && self.assigned_name() >= longer => longer,
                Some(_) => break,
                None => longer,
            };
        }
        length
    }

    pub fn word_length(self) -> usize {
        scan::alphanumerics(self.cells, self.dialect())
    }

    pub fn at_letter(self) -> bool {
        let first = self.cells.first();
        first.is_some_and(|cell| scan::character(cell, self.dialect()).is_ascii_alphabetic())
    }

    /// The length of the longest name here that the program sets, or else 0.
    pub fn assigned_name(self) -> usize {
        let ends = std::iter::successors(Some(self.word_length()), |&length| {
            self.next_word(length).map(|(gap, next)| length + gap + next.word_length())
        });
        let assigned = &self.line.context.assigned.0;
        ends.take(MOST_WORDS).filter(|&end| assigned.contains(self.source(end))).last().unwrap_or(0)
    }

    pub fn capitals(self, length: usize) -> bool {
        (0..length).all(|at| !self.typed(at).is_ascii_lowercase())
    }

    /// The gap after the first `length` cells, and the word that follows it.
    fn next_word(self, length: usize) -> Option<(usize, Self)> {
        let gap = scan::blanks(&self.cells[length..], self.dialect());
        let next = self.advance(length + gap);
        (next.word_length() > 0).then_some((gap, next))
    }

    fn starts_operand(self) -> bool {
        match self.keyword() {
            Some((word, length)) if word.class() == Class::Infix => self.assigned_name() >= length,
            Some(_) => true,
            None => self.word_length() > 0 || matches!(self.typed(0), b'.' | b'"' | b'(' | b'@'),
        }
    }
}

fn takes_operand(word: Word) -> bool {
    matches!(word.class(), Class::Function(..) | Class::Screen(_) | Class::Modifier)
        || Word::COLOURS.contains(&word)
}

/// Whether a `+` or `-` after the keyword would be nonsense.
fn wants_no_sign(word: Word) -> bool {
    !matches!(word.class(), Class::Function(Type::Number, _))
}
