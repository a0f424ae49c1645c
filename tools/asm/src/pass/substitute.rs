//! Puts arguments in the place of parameters, and joins tokens.

use super::Pass;
use super::define::is_definition;
use super::input::{EFFORT_TO_KEEP, LONGEST_NAME, LONGEST_STATEMENT};
use crate::problem::{Problem, Step};
use crate::references::Subject;
use crate::syntax::{Kind, Token};
use std::rc::Rc;

/// What the parameters of a macro or a loop stand for.
pub struct Arguments<'a> {
    bindings: Vec<(&'a str, Vec<Token<'a>>)>,
    outer: Option<Rc<Self>>,
    /// How many bindings there are, with the outer ones.
    count: usize,
}

impl<'a> Arguments<'a> {
    pub fn new(bindings: Vec<(&'a str, Vec<Token<'a>>)>, outer: Option<Rc<Self>>) -> Rc<Self> {
        let count = bindings.len() + outer.as_ref().map_or(0, |outer| outer.count);
        Rc::new(Self { bindings, outer, count })
    }

    /// The parameter as it was declared, and its value.
    fn binding(&self, name: &str) -> Option<&(&'a str, Vec<Token<'a>>)> {
        let own = self.bindings.iter().find(|(parameter, _)| *parameter == name);
        own.or_else(|| self.outer.as_ref()?.binding(name))
    }
}

impl<'a> Pass<'_, 'a> {
    /// Makes `result` the statement that `written` stands for, or tells that it stands for itself.
    #[inline]
    pub(super) fn substitute(
        &mut self,
        written: &[Token<'a>],
        result: &mut Vec<Token<'a>>,
    ) -> Step<bool> {
        let may_change = self.input.arguments.is_some() || !self.defines.is_empty();
        if may_change { self.rewrite(written, result).map(|()| true) } else { Ok(false) }
    }

    fn rewrite(&mut self, written: &[Token<'a>], result: &mut Vec<Token<'a>>) -> Step {
        result.clear();
        let arguments = self.input.arguments.clone();
        self.spend(written.len() * arguments.as_ref().map_or(0, |known| known.count));
        let binding = |name: &str| arguments.as_ref()?.binding(name);
        for token in written {
            if let Some((_, value)) = binding(token.text) {
                self.splice(token, value, result)?;
                continue;
            }
            let replaced = self.replace_subwords(token, |part| Some(binding(part)?.1.clone()))?;
            if replaced.text.as_ptr() != token.text.as_ptr() {
                self.note_subwords(token, |pass, part| {
                    pass.host.place_of(binding(part)?.0, token.span.file).map(Subject::Parameter)
                });
            }
            result.push(replaced);
        }
        if !self.defines.is_empty() {
            self.replace_defines(result)?;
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

    /// sjasmplus turns `row_n` into `row_3` if `n` stands for 3. We do not if only `row_n` exists.
    pub(super) fn replace_subwords(
        &mut self,
        name: &Token<'a>,
        meaning: impl Fn(&str) -> Option<Vec<Token<'a>>>,
    ) -> Step<Token<'a>> {
        const LONGEST: usize = 100;
        let has_parts =
            name.kind == Kind::Name && name.text.len() <= LONGEST && name.text.contains(['_', '@']);
        if !self.rules.replaces_subwords || !has_parts {
            return Ok(*name);
        }
        self.spend(name.text.len() * 4);
        let is_name =
            |text: &String| text.chars().all(|c| c.is_alphanumeric() || "_.?@".contains(c));
        let Some(replaced) = with_subwords_replaced(name.text, meaning).filter(is_name) else {
            return Ok(*name);
        };
        let joined = self.made_token(&replaced, name)?;
        let mut exists = |token| {
            self.scope.find(token, self.symbols).is_some() || self.macros.contains_key(token.text)
        };
        Ok(if exists(name) && !exists(&joined) { *name } else { joined })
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
            } else if let (Some(left), Some(right)) = (tokens.last_mut(), rest.next()) {
                self.note_joined(&[*left, right]);
                *left = self.made_token(&format!("{}{}", left.text, right.text), left)?;
            }
        }
        Ok(())
    }

    /// A name or a number that is written nowhere, in the place of `place`.
    fn made_token(&mut self, text: &str, place: &Token<'a>) -> Step<Token<'a>> {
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

/// `name` with each run of its parts that has a `meaning` replaced, longest first, if any has one.
fn with_subwords_replaced<'a>(
    name: &str,
    meaning: impl Fn(&str) -> Option<Vec<Token<'a>>>,
) -> Option<String> {
    let is_joint = |at: usize| matches!(name.as_bytes()[at], b'_' | b'@');
    let is_edge = |&at: &usize| at == name.len() || is_joint(at - 1) != is_joint(at);
    let (mut replaced, mut start, mut has_changed) = (String::new(), 0, false);
    while start < name.len() {
        let mut ends = (start + 1..=name.len()).filter(is_edge);
        let mut parts =
            ends.clone().rev().filter(|end| !is_joint(start) && end - start < name.len());
        if let Some((end, value)) = parts.find_map(|end| Some((end, meaning(&name[start..end])?))) {
            replaced.extend(value.iter().map(|token| token.text));
            (start, has_changed) = (end, true);
        } else {
            let end = ends.next()?;
            replaced.push_str(&name[start..end]);
            start = end;
        }
    }
    has_changed.then_some(replaced)
}
