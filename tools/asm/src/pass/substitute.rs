//! Puts arguments in the place of parameters, and joins tokens.

use super::Pass;
use super::arguments::{Arguments, Giver};
use super::define::is_definition;
use super::input::{EFFORT_TO_KEEP, LONGEST_NAME, LONGEST_STATEMENT};
use super::subword::Doubt;
use crate::problem::{Habit, Problem, Step};
use crate::references::Subject;
use crate::syntax::{Kind, Token};

impl<'a> Pass<'_, 'a> {
    /// Makes `result` the statement that `written` stands for, or tells that it stands for itself.
    #[inline]
    pub(super) fn substitute(
        &mut self,
        written: &[Token<'a>],
        result: &mut Vec<Token<'a>>,
    ) -> Step<bool> {
        let may_change = self.input.arguments.is_some()
            || !self.defines.is_empty()
            || self.rules.sjasmplus_syntax
                && written.iter().any(|it| self.predefined(it).is_some());
        if may_change { self.rewrite(written, result).map(|()| true) } else { Ok(false) }
    }

    fn rewrite(&mut self, written: &[Token<'a>], result: &mut Vec<Token<'a>>) -> Step {
        result.clear();
        let arguments = self.input.arguments.clone();
        match &arguments {
            Some(arguments) => {
                self.put_arguments(arguments, written, Doubt::Replace, result)?;
            }
            None => result.extend_from_slice(written),
        }
        self.replace_defines(result)?;
        if let Some(arguments) = arguments.filter(|_| self.rules.parameters_spread) {
            self.put_arguments_again(&arguments, result)?;
        }
        if self.rules.sjasmplus_syntax {
            self.replace_predefined(result)?;
        }
        if result.iter().any(|token| self.is_glue(token))
            && !is_definition(result)
            && !draws(result)
        {
            self.paste(result)?;
            self.replace_defines(result)?;
        }
        Ok(())
    }

    /// Appends `written` with its parameters replaced, and returns the first token that changed.
    fn put_arguments(
        &mut self,
        arguments: &Arguments<'a>,
        written: &[Token<'a>],
        doubt: Doubt,
        result: &mut Vec<Token<'a>>,
    ) -> Step<Option<Token<'a>>> {
        self.spend(written.len() * arguments.count);
        let meaning = |part: &str| Some(arguments.binding(part)?.value.to_vec());
        let mut changed = None;
        for (index, token) in written.iter().enumerate() {
            let is_joined =
                || written[index.saturating_sub(1)..].iter().take(3).any(|it| self.is_glue(it));
            match arguments.binding(token.text) {
                Some(binding) if binding.giver == Giver::VariableLoop && !is_joined() => {
                    result.push(*token);
                }
                Some(binding) => {
                    if self.has_subwords(token) {
                        self.check_parts(token, meaning)?;
                    }
                    changed.get_or_insert(*token);
                    self.splice(token, binding.value, result)?;
                }
                None => {
                    let Some(replaced) = self.replace_subwords(token, doubt, meaning)? else {
                        result.push(*token);
                        continue;
                    };
                    self.note_subwords(token, |pass, part| {
                        let parameter = arguments.binding(part)?.parameter;
                        pass.host.place_of(parameter, token.span.file).map(Subject::Parameter)
                    });
                    changed.get_or_insert(*token);
                    result.push(replaced);
                }
            }
        }
        Ok(changed)
    }

    /// sjasmplus goes on replacing until nothing changes. Where that would never end it gives up,
    /// and we replace only once.
    fn put_arguments_again(
        &mut self,
        arguments: &Arguments<'a>,
        tokens: &mut Vec<Token<'a>>,
    ) -> Step {
        const MOST_ROUNDS: usize = 8;
        const MOST_TOKENS: usize = 1000;
        let (mut latest, mut first_changed) = (tokens.clone(), None);
        for _ in 0..MOST_ROUNDS {
            let mut next = Vec::new();
            let Some(changed) = self.put_arguments(arguments, &latest, Doubt::Keep, &mut next)?
            else {
                // A define that names a parameter means to. An argument seldom does.
                let is_argument = |it: &Token| self.host.sources[it.span] == *it.text;
                if let Some(Token { text, span, .. }) = first_changed.filter(is_argument) {
                    self.complain(Habit::ReplacesAgain(text.into()).into(), span);
                }
                *tokens = latest;
                break;
            };
            if next.len() > MOST_TOKENS {
                break;
            }
            first_changed.get_or_insert(changed);
            self.replace_defines(&mut next)?;
            latest = next;
        }
        Ok(())
    }

    /// Appends `value` in the place of `name`.
    pub(super) fn splice(
        &mut self,
        name: &Token,
        value: &[Token<'a>],
        result: &mut Vec<Token<'a>>,
    ) -> Step {
        self.spend(1 + value.len() * 4);
        if result.len() + value.len() > LONGEST_STATEMENT || self.out.is_abandoned {
            self.abandon(Problem::TooMuch);
            return Err(Problem::TooMuch.at(self.statement));
        }
        if let Some((first, rest)) = value.split_first() {
            result.push(Token { spaced: name.spaced, ..*first });
            result.extend_from_slice(rest);
        }
        Ok(())
    }

    fn is_glue(&self, token: &Token) -> bool {
        token.text == "##" || self.rules.replaces_subwords && token.text == "_" && token.spaced
    }

    /// `a ## b` is the one token `ab`, and in sjasmplus so is `a _ b`.
    fn paste(&mut self, tokens: &mut Vec<Token<'a>>) -> Step {
        let mut rest = std::mem::take(tokens).into_iter();
        while let Some(token) = rest.next() {
            if !self.is_glue(&token) {
                tokens.push(token);
            } else if tokens.last().is_some_and(|left| left.span != token.span)
                && self.host.sources[token.span] != *token.text
                && token.text == "_"
            {
                // sjasmplus joins in another order when the glue is the start of a define's text.
                return Err(Problem::Lacking("define … _".into()).at(token.span));
            } else if let (Some(left), Some(right)) = (tokens.last_mut(), rest.next()) {
                self.note_joined(&[*left, right]);
                *left = self.made_token(&format!("{}{}", left.text, right.text), left)?;
            }
        }
        Ok(())
    }

    /// A name or a number that is written nowhere, in the place of `place`.
    pub(super) fn made_token(&mut self, text: &str, place: &Token<'a>) -> Step<Token<'a>> {
        if text.len() > LONGEST_NAME {
            return Err(Problem::LongName(LONGEST_NAME).at(self.statement));
        }
        self.spend(text.len() * EFFORT_TO_KEEP / 4);
        let is_number = text.starts_with(|c: char| c.is_ascii_digit() || "$#-".contains(c));
        let kind = if is_number { Kind::Number } else { Kind::Name };
        Ok(Token { text: self.host.keep(text), kind, ..*place })
    }
}

/// Whether the statement is a `dg`, in which `##` is two pixels.
fn draws(tokens: &[Token]) -> bool {
    tokens.iter().take(3).any(|token| token.is_word("dg") || token.is_word("defg"))
}
