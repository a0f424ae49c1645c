//! Puts arguments in the place of parameters, and joins tokens.

use super::Pass;
use super::input::EFFORT_TO_KEEP;
use crate::problem::{Problem, Step};
use crate::syntax::{Kind, Token};
use std::rc::Rc;

/// No statement that a person meant is longer, in tokens, nor any name, in bytes.
const LONGEST_STATEMENT: usize = 200_000;
const LONGEST_NAME: usize = 1000;

/// What the parameters of a macro or a loop stand for.
pub struct Arguments<'a> {
    bindings: Vec<(&'a str, Vec<Token<'a>>)>,
    outer: Option<Rc<Self>>,
}

impl<'a> Arguments<'a> {
    pub fn new(bindings: Vec<(&'a str, Vec<Token<'a>>)>, outer: Option<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self { bindings, outer })
    }

    fn get(&self, name: &str) -> Option<&[Token<'a>]> {
        let own = self.bindings.iter().find(|(parameter, _)| *parameter == name);
        own.map(|(_, value)| &value[..]).or_else(|| self.outer.as_ref()?.get(name))
    }
}

impl<'a> Pass<'_, 'a> {
    /// Makes `result` the statement that `written` stands for, or tells that it stands for itself.
    pub(super) fn substitute(
        &mut self,
        written: &[Token<'a>],
        result: &mut Vec<Token<'a>>,
    ) -> Step<bool> {
        if self.input.arguments.is_none() && self.defines.is_empty() {
            return Ok(false);
        }
        result.clear();
        let arguments = self.input.arguments.clone();
        let argument = |name: &str| arguments.as_ref()?.get(name);
        for token in written {
            match argument(token.text) {
                Some(value) => self.splice(token, value, result)?,
                None => result
                    .push(self.replace_subwords(token, |name| argument(name).map(<[_]>::to_vec))?),
            }
        }
        if result.iter().any(|token| token.text == "##")
            && !self.is_definition(result)
            && !self.draws(result)
        {
            self.paste(result)?;
        }
        if !self.defines.is_empty() {
            self.replace_defines(result)?;
        }
        Ok(true)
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
        if !self.rules.replaces_subwords
            || name.kind != Kind::Name
            || !name.text.contains('_')
            || name.text.len() > 100
        {
            return Ok(*name);
        }
        let text = name.text;
        let is_edge = |at: usize| {
            at == 0
                || at == text.len()
                || (text.as_bytes()[at - 1] == b'_') != (text.as_bytes()[at] == b'_')
        };
        let edges: Vec<_> = (0..=text.len()).filter(|&at| is_edge(at)).collect();
        let (mut replaced, mut index, mut changed) = (String::new(), 0, false);
        while index + 1 < edges.len() {
            let start = edges[index];
            let may_replace =
                |&end: &usize| !text[start..].starts_with('_') && edges[end] - start < text.len();
            let longest = (index + 1..edges.len())
                .rev()
                .filter(may_replace)
                .find_map(|end| Some((end, meaning(&text[start..edges[end]])?)));
            if let Some((end, value)) = longest {
                replaced.extend(value.iter().map(|token| token.text));
                (index, changed) = (end, true);
            } else {
                index += 1;
                replaced.push_str(&text[start..edges[index]]);
            }
        }
        self.spend(edges.len() * edges.len());
        if !changed || !replaced.chars().all(|c| c.is_alphanumeric() || "_.?@".contains(c)) {
            return Ok(*name);
        }
        let joined = self.made_token(&replaced, name)?;
        let mut exists = |token| {
            self.scope.find(token, self.symbols).is_some() || self.macros.contains_key(token.text)
        };
        Ok(if exists(name) && !exists(&joined) { *name } else { joined })
    }

    /// `a ## b` is the one token `ab`.
    fn paste(&mut self, tokens: &mut Vec<Token<'a>>) -> Step {
        let mut rest = std::mem::take(tokens).into_iter();
        while let Some(token) = rest.next() {
            if token.text != "##" {
                tokens.push(token);
            } else if let (Some(left), Some(right)) = (tokens.last_mut(), rest.next()) {
                *left = self.made_token(&format!("{}{}", left.text, right.text), left)?;
            }
        }
        Ok(())
    }

    /// Whether the statement is a `dg`, in which `##` is two pixels.
    fn draws(&self, tokens: &[Token]) -> bool {
        tokens.iter().take(3).any(|token| token.is_word("dg") || token.is_word("defg"))
    }

    /// A name or a number that is written nowhere, in the place of `place`.
    fn made_token(&mut self, text: &str, place: &Token<'a>) -> Step<Token<'a>> {
        if text.len() > LONGEST_NAME {
            return Err(Problem::TooMuch.at(self.statement));
        }
        self.spend(text.len() * EFFORT_TO_KEEP / 4);
        let is_number = text.starts_with(|c: char| c.is_ascii_digit() || "$#-".contains(c));
        let kind = if is_number { Kind::Number } else { Kind::Name };
        Ok(Token { text: self.host.keep(text), kind, ..*place })
    }
}
