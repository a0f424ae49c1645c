//! Steps through the tokens of a statement.

use super::{Kind, Token};
use crate::problem::{Fault, Problem, Step, Wanted};
use zxforge_source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Cursor<'t, 'a> {
    rest: &'t [Token<'a>],
    /// The token before `rest`.
    last: &'t Token<'a>,
}

impl<'t, 'a> Cursor<'t, 'a> {
    /// A cursor at the start of `tokens`, which come after `last`.
    pub fn after(last: &'t Token<'a>, tokens: &'t [Token<'a>]) -> Self {
        Self { rest: tokens, last }
    }

    pub fn rest(&self) -> &'t [Token<'a>] {
        self.rest
    }

    pub fn last(&self) -> &'t Token<'a> {
        self.last
    }

    pub fn peek(&self) -> Option<&'t Token<'a>> {
        self.rest.first()
    }

    pub fn at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Whether an operand ends after `count` more tokens.
    pub fn ends_after(&self, count: usize) -> bool {
        self.rest.get(count).is_none_or(|token| token.is(b','))
    }

    pub fn take(&mut self, count: usize) -> &'t [Token<'a>] {
        let (taken, rest) = self.rest.split_at(count);
        *self = Self { rest, last: taken.last().unwrap_or(self.last) };
        taken
    }

    pub fn take_rest(&mut self) -> &'t [Token<'a>] {
        self.take(self.rest.len())
    }

    /// The tokens up to the next comma that is not in brackets.
    pub fn take_item(&mut self) -> &'t [Token<'a>] {
        let mut depth = 0_u32;
        let end = self.rest.iter().position(|token| {
            match token.kind {
                Kind::Mark(b'(' | b'[' | b'{') => depth += 1,
                Kind::Mark(b')' | b']' | b'}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0 && token.is(b',')
        });
        self.take(end.unwrap_or(self.rest.len()))
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Option<&'t Token<'a>> {
        let (token, rest) = self.rest.split_first().filter(|(token, _)| wanted(token))?;
        *self = Self { rest, last: token };
        Some(token)
    }

    /// Passes over `mark` if it is next.
    pub fn eat(&mut self, mark: u8) -> bool {
        self.next_if(|token| token.is(mark)).is_some()
    }

    pub fn expect(&mut self, mark: u8) -> Step {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(Wanted::Mark(mark))) }
    }

    pub fn name(&mut self) -> Step<&'t Token<'a>> {
        self.next_if(|token| token.kind == Kind::Name).ok_or_else(|| self.expected(Wanted::Name))
    }

    pub fn string(&mut self) -> Step<&'t Token<'a>> {
        self.next_if(|token| token.kind == Kind::Quoted)
            .ok_or_else(|| self.expected(Wanted::String))
    }

    /// Checks that nothing is left over.
    pub fn finish(&self) -> Step {
        if self.at_end() { Ok(()) } else { Err(self.expected(Wanted::End)) }
    }

    /// The error for finding the next token where `wanted` should be.
    #[cold]
    pub fn expected(&self, wanted: Wanted) -> Fault {
        match self.peek() {
            None => {
                Problem::Missing(wanted).at(Span { start: self.last.span.end, ..self.last.span })
            }
            Some(token) if token.kind == Kind::Unclosed => {
                let is_comment = token.text.starts_with('/');
                if is_comment { Problem::EndlessComment } else { Problem::EndlessString }
                    .at(token.span)
            }
            Some(token) => {
                const LONGEST_SHOWN: usize = 40;
                let found = token.text.chars().take(LONGEST_SHOWN).collect();
                Problem::Unexpected { wanted, found }.at(token.span)
            }
        }
    }
}

/// The index of the bracket that closes the one that `tokens` starts with.
pub fn closing_bracket(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0_i32;
    tokens.iter().position(|token| {
        match token.kind {
            Kind::Mark(b'(' | b'[') => depth += 1,
            Kind::Mark(b')' | b']') => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}
