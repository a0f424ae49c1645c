//! What a source says to its user, and to other assemblers.

use super::Pass;
use crate::expr::Term;
use crate::problem::{Failure, Problem, Step};
use crate::syntax::{Cursor, Directive, Kind, Token, spell};
use std::fmt::Write;
use zxforge_source::Severity;

impl<'a> Pass<'_, 'a> {
    /// `assert condition, message`
    pub(super) fn assert(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let before = cursor.rest();
        let value = self.value(cursor)?;
        let condition = &before[..before.len() - cursor.rest().len()];
        let message = if cursor.eat(b',') { cursor.take_rest() } else { &[] };
        if value.number != Some(0) {
            return Ok(());
        }
        let condition = spell(condition);
        let failure = match self.compared_values() {
            _ if !message.is_empty() => Failure::Explained(plain_text(message)),
            Some((left, right)) => Failure::Comparison { condition, left, right },
            None => Failure::Condition(condition),
        };
        Err(Problem::Assertion(failure).at(value.span))
    }

    /// The two sides of the comparison that was read last, if it was one.
    fn compared_values(&mut self) -> Option<(i64, i64)> {
        self.nodes.pop_if(|node| matches!(node.term, Term::Binary(it) if it.compares()))?;
        // Without its operator, the expression leaves its left side on the stack.
        let right = self.work_out(0).ok()?;
        Some((self.stack.pop()?.ok()?, right))
    }

    pub(super) fn say(&mut self, severity: Severity, cursor: &mut Cursor<'_, 'a>) -> Step {
        let word = cursor.last().text;
        let text = if cursor.at_end() { word.into() } else { plain_text(cursor.take_rest()) };
        Err(Problem::Said(severity, text).at(self.statement))
    }

    /// `display "size ", /d, size`. Numbers are in hexadecimal unless `/d` or `/a` comes first.
    pub(super) fn display(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let mut style = if self.rules.telemark_syntax { "d".into() } else { String::new() };
        let mut text = String::new();
        while !cursor.at_end() {
            if cursor.eat(b'/') {
                style = cursor.name()?.text.to_ascii_lowercase();
            } else if cursor.ends_after(1)
                && cursor.peek().is_some_and(|next| next.kind == Kind::Quoted)
            {
                text.push_str(cursor.string()?.unquoted().trim_end_matches("\\n"));
            } else {
                let number = self.value(cursor)?.number.unwrap_or(0);
                let _ = match style.as_str() {
                    "d" => write!(text, "{number}"),
                    "a" => write!(text, "${number:04X}, {number}"),
                    _ => write!(text, "${number:04X}"),
                };
            }
            if !cursor.eat(b',') {
                break;
            }
        }
        self.complain(Problem::Said(Severity::Note, text), self.statement);
        Ok(())
    }

    pub(super) fn pass_over(
        &mut self,
        directive: Directive,
        word: &Token,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        cursor.take_rest();
        if word.text.trim_start_matches('.').eq_ignore_ascii_case("lua") {
            // The script is not Z80, and one error is enough.
            let is_end = |line: &str| line.to_ascii_lowercase().contains("endlua");
            while self.input.reader.raw_line().is_some_and(|(line, _)| !is_end(line)) {}
        }
        match directive {
            Directive::Lacking => Err(Problem::Lacking(word.text.into()).at(word.span)),
            Directive::Skipped => Err(Problem::Skipped(word.text.into()).at(word.span)),
            _ => Ok(()),
        }
    }
}

fn plain_text(tokens: &[Token]) -> String {
    match tokens {
        [only] => only.unquoted().into(),
        _ => spell(tokens),
    }
}
