//! Tells names from keywords.
//!
//! On the machine a keyword is one key and a name is spelt out, but in a file both are letters.
//! Mostly the grammar decides. Where both would fit, as in `PRINT pi`, the word is a name only if
//! the program sets a variable that is written exactly so.

use super::parser::Parser;
use crate::keyword::{Class, Keyword, Type};
use crate::lex::Input;

/// How many words of a name are looked at for keywords.
const MOST_WORDS: usize = 8;

impl Parser<'_> {
    /// The keyword that is next, in a place that could hold a name too.
    #[inline]
    pub fn keyword_not_name(&mut self) -> Option<(Keyword, usize)> {
        self.skip_blanks();
        self.input.keyword().filter(|&(keyword, length)| !self.is_name(keyword, length))
    }

    /// Whether the keyword that is spelt here is meant as a name, or as the start of one.
    fn is_name(&self, keyword: Keyword, length: usize) -> bool {
        let input = self.input;
        if !input.typed(0).is_ascii_alphabetic() || input.typed(length - 1) == b'$' {
            return false;
        }
        // Only commands have spellings that are another machine's.
        let is_borrowed = || input.spells(self.dialect.spelling(keyword)) != Some(length);
        let rest = input.advance(length);
        let glued = rest.typed(0).is_ascii_digit();
        let next = rest.advance(rest.blanks());
        let assigned = self.assigned_name(input);
        match keyword.class() {
            _ if assigned > length => true,
            Class::Command if is_borrowed() => true,
            Class::Constant(_) if keyword == Keyword::Bin => {
                assigned > 0 && !self.starts_operand(next)
            }
            Class::Constant(_) => assigned > 0 || glued,
            Class::Function(Type::Text, _) | Class::Screen(_) if glued => true,
            _ if takes_operand(keyword) && self.starts_operand(next) => false,
            _ if takes_operand(keyword) && matches!(next.typed(0), b'+' | b'-') => {
                assigned > 0 || !input.is_in_capitals(length) && wants_no_sign(keyword)
            }
            // The keyword makes no sense here. In capitals, it was probably meant all the same.
            _ => assigned > 0 || glued || !input.is_in_capitals(input.word_length()),
        }
    }

    /// The length of the name here. The ROM may let spaces and colours come between its words.
    pub fn name_length(&self, is_target: bool) -> usize {
        let input = self.input;
        let mut length = input.word_length();
        if !self.dialect.syntax.blanks_in_names || input.next_word(length).is_none() {
            return length;
        }
        if !is_target && input.keyword().is_some() && self.assigned_name(input) == 0 {
            return length;
        }
        while let Some((gap, next)) = input.next_word(length) {
            let longer = length + gap + next.word_length();
            length = match next.keyword() {
                Some((keyword, _)) if is_target && keyword.class() != Class::Infix => longer,
                Some(_) if !is_target && self.assigned_name(input) >= longer => longer,
                Some(_) => break,
                None => longer,
            };
        }
        length
    }

    /// The length of the longest name at `input` that the program sets, or else 0.
    pub fn assigned_name(&self, input: Input) -> usize {
        let assigned = self.context.assigned;
        if !assigned.may_start(input.typed(0), input.typed(1)) {
            return 0;
        }
        let ends = std::iter::successors(Some(input.word_length()), |&length| {
            input.next_word(length).map(|(gap, next)| length + gap + next.word_length())
        });
        ends.take(MOST_WORDS)
            .filter(|&end| assigned.contains(input.source(end)))
            .last()
            .unwrap_or(0)
    }

    fn starts_operand(&self, input: Input) -> bool {
        match input.keyword() {
            Some((keyword, length)) if keyword.class() == Class::Infix => {
                self.assigned_name(input) >= length
            }
            Some(_) => true,
            None => {
                input.character(0).is_ascii_alphanumeric()
                    || matches!(input.typed(0), b'.' | b'"' | b'(' | b'@')
            }
        }
    }
}

fn takes_operand(keyword: Keyword) -> bool {
    matches!(keyword.class(), Class::Function(..) | Class::Screen(_) | Class::Modifier)
        || keyword.is_colour()
}

/// Whether a `+` or `-` after the keyword would be nonsense.
fn wants_no_sign(keyword: Keyword) -> bool {
    !matches!(keyword.class(), Class::Function(Type::Number, _))
}
