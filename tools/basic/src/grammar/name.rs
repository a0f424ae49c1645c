//! Tells names from keywords.
//!
//! On the machine a keyword is one key and a name is spelt out, but in a file both are letters.
//! Mostly the grammar decides. Where both would fit, as in `PRINT pi`, the word is a name only if
//! the program sets a variable that is written exactly so.

use super::input::Input;
use crate::scan;
use crate::word::{Class, Type, Word};

/// How many words of a name are looked at for keywords.
const MOST_WORDS: usize = 8;

impl Input<'_> {
    /// The keyword here, in a place that could hold a name too.
    #[inline]
    pub fn keyword_not_name(self) -> Option<(Word, usize)> {
        self.keyword().filter(|&(word, length)| !self.is_name(word, length))
    }

    /// Whether the keyword that is spelt here is meant as a name, or as the start of one.
    fn is_name(self, word: Word, length: usize) -> bool {
        if !self.typed(0).is_ascii_alphabetic() || self.typed(length - 1) == b'$' {
            return false;
        }
        let own = scan::spelt(self.cells, self.dialect().spelling(word)) == Some(length);
        let rest = self.advance(length);
        let glued = rest.typed(0).is_ascii_digit();
        let next = rest.advance(scan::blanks(rest.cells, self.dialect()));
        let (assigned, first_word) = (self.assigned_name(), self.word_length());
        match word.class() {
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
        }
    }

    /// The length of the name here. The ROM lets spaces and colours come between its words.
    pub fn name_length(self, is_target: bool) -> usize {
        let mut length = self.word_length();
        if self.dialect().is_zx80() || self.next_word(length).is_none() {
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
        let assigned = &self.line.context.assigned;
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
