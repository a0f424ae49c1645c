//! sjasmplus's `opt`, which changes the rules from within the source.

use super::Pass;
use crate::dialect::{BareLabels, RoundBrackets};
use crate::problem::{Choice, Problem, Step};
use crate::syntax::{Cursor, spell};

const OTHER_PROCESSORS: [&str; 4] = ["--zxnext", "--i8080", "--lr35902", "--r800"];

impl<'a> Pass<'_, 'a> {
    pub(super) fn opt(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        for words in cursor.take_rest().chunk_by(|_, next| !next.spaced) {
            let span = words[0].span_to(&words[words.len() - 1]);
            self.set_option(&spell(words)).map_err(|problem| problem.at(span))?;
        }
        Ok(())
    }

    fn set_option(&mut self, option: &str) -> Result<(), Problem> {
        if let Some(letters) = option.strip_prefix("--syntax=") {
            return letters.chars().try_for_each(|letter| self.set_syntax(letter));
        }
        match option.to_ascii_lowercase().as_str() {
            "push" => {
                self.spend(size_of_val(&self.rules) * 8);
                self.pushed_rules.push(self.rules);
            }
            "pop" => self.rules = self.pushed_rules.pop().ok_or(Problem::NothingPushed)?,
            "reset" => self.rules = self.first_rules,
            "--nofakes" => self.rules.fake_instructions = false,
            "--reversepop" => self.rules.reverses_pops = true,
            "--dirbol" if self.rules.sjasmplus_syntax => {
                self.rules.bare_labels = BareLabels::FirstColumnUnlessDirective;
            }
            "--dirbol" => self.rules.bare_labels = BareLabels::FirstColumn,
            // These shape its listing and its messages, or ask for what we always do.
            "liston" | "listoff" | "listall" | "listact" | "listmc" | "--cleanonerror" => {}
            _ if option.starts_with("-W") => {}
            _ if OTHER_PROCESSORS.iter().any(|other| option.starts_with(other)) => {
                return Err(Problem::Lacking(format!("opt {option}")));
            }
            _ => return Err(Problem::BadChoice { found: option.into(), what: Choice::Opt }),
        }
        Ok(())
    }

    fn set_syntax(&mut self, letter: char) -> Result<(), Problem> {
        let rules = &mut self.rules;
        match letter {
            'a' => rules.operand_lists = false,
            'b' => rules.round_brackets = RoundBrackets::Memory,
            'B' => rules.round_brackets = RoundBrackets::Arithmetic,
            'f' => rules.fake_instructions = self.first_rules.fake_instructions,
            'F' => rules.fake_instructions = false,
            'i' => rules.registers_in_mixed_case = true,
            'M' => rules.m_is_memory = true,
            's' => rules.replaces_subwords = false,
            // It is about sjasmplus's own warnings.
            'w' => {}
            _ => return Err(Problem::BadChoice { found: letter.into(), what: Choice::Syntax }),
        }
        Ok(())
    }
}
