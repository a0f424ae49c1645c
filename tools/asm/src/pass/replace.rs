//! Puts the text of each define in the place of its name.

use super::Pass;
use super::define::{Meaning, is_definition};
use super::dispatch::keyword_of;
use super::input::MOST_CALLS;
use super::subword::Doubt;
use crate::problem::{Problem, Quantity, Step};
use crate::references::Subject;
use crate::syntax::{Cursor, Directive, Keyword, Kind, Token, closing_bracket};

impl<'a> Pass<'_, 'a> {
    pub(super) fn replace_defines(&mut self, tokens: &mut Vec<Token<'a>>) -> Step {
        let may_change = |token: &Token| {
            token.kind == Kind::Name && self.defines.has(token.text) || self.has_subwords(token)
        };
        if self.defines.is_empty() || !tokens.iter().any(may_change) || self.keeps_defines(tokens) {
            return Ok(());
        }
        let written = std::mem::take(tokens);
        self.defines.active.clear();
        self.append_replaced(&written, tokens, 0)
    }

    /// Whether the statement's defines wait until what it defines is used.
    fn keeps_defines(&self, tokens: &[Token]) -> bool {
        let is_array = || {
            tokens.first().and_then(keyword_of) == Some(Keyword::Directive(Directive::DefineArray))
        };
        is_definition(tokens) || self.rules.sjasmplus_syntax && is_array()
    }

    fn append_replaced(
        &mut self,
        mut tokens: &[Token<'a>],
        result: &mut Vec<Token<'a>>,
        depth: usize,
    ) -> Step {
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            if !matches!(token.kind, Kind::Name | Kind::Number)
                || self.defines.active.contains(&token.text)
                || names_a_define(result)
            {
                self.splice(token, &[*token], result)?;
                continue;
            }
            if depth == MOST_CALLS {
                return Err(Problem::TooDeep(MOST_CALLS).at(token.span));
            }
            let token = &self.replace_define_subwords(token)?;
            let meaning = self.defines.meanings.get(token.text).cloned();
            let is_array = matches!(meaning.as_deref(), Some(Meaning::Array(_)));
            let Some(mut text) = meaning
                .map(|meaning| self.text_of(token, &meaning, &mut tokens, depth))
                .transpose()?
                .flatten()
            else {
                self.splice(token, &[*token], result)?;
                continue;
            };
            self.note_use(token, || Subject::Define(token.text.into()));
            // A fault in the text is shown where the name is used.
            for (index, part) in text.iter_mut().enumerate() {
                *part = Token {
                    span: token.span,
                    spaced: if index == 0 { token.spaced } else { part.spaced },
                    ..*part
                };
            }
            // One item of an array can be another.
            self.defines.active.push(if is_array { "" } else { token.text });
            self.append_replaced(&text, result, depth + 1)?;
            self.defines.active.pop();
        }
        Ok(())
    }

    fn replace_define_subwords(&mut self, name: &Token<'a>) -> Step<Token<'a>> {
        if !self.has_subwords(name) {
            return Ok(*name);
        }
        let meanings = std::mem::take(&mut self.defines.meanings);
        let meaning = |part: &str| match meanings.get(part)?.as_ref() {
            Meaning::Text(text) => Some(text.clone()),
            _ => None,
        };
        let replaced = if meanings.contains_key(name.text) {
            self.check_parts(name, meaning).map(|()| None)
        } else {
            self.replace_subwords(name, Doubt::Replace, meaning)
        };
        self.defines.meanings = meanings;
        let Some(replaced) = replaced? else { return Ok(*name) };
        self.note_subwords(name, |pass, part| {
            pass.defines.has(part).then(|| Subject::Define(part.into()))
        });
        Ok(replaced)
    }

    /// The text for `name`, taking any arguments or index from `rest`. None if those are missing.
    fn text_of(
        &mut self,
        name: &Token<'a>,
        meaning: &Meaning<'a>,
        rest: &mut &[Token<'a>],
        depth: usize,
    ) -> Step<Option<Vec<Token<'a>>>> {
        let bracket = match meaning {
            Meaning::Text(text) => return Ok(Some(text.clone())),
            Meaning::Function(..) => b'(',
            Meaning::Array(_) => b'[',
        };
        self.spend(rest.len() / 8);
        let Some(end) =
            rest.first().filter(|next| next.is(bracket)).and_then(|_| closing_bracket(rest))
        else {
            return Ok(None);
        };
        let mut inside = Vec::new();
        self.append_replaced(&rest[1..end], &mut inside, depth + 1)?;
        *rest = &rest[end + 1..];
        let mut cursor = Cursor::after(name, &inside);
        match meaning {
            Meaning::Function(parameters, text) => self.apply(name, parameters, text, &mut cursor),
            Meaning::Array(items) => self.element(name, items, &mut cursor),
            Meaning::Text(text) => Ok(text.clone()),
        }
        .map(Some)
    }

    fn apply(
        &mut self,
        name: &Token,
        parameters: &[&str],
        text: &[Token<'a>],
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<Vec<Token<'a>>> {
        let values = self.macro_arguments(cursor);
        if values.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), values.len());
            return Err(
                Problem::ArgumentCount { name: name.text.into(), wanted, given }.at(name.span)
            );
        }
        let mut result = Vec::new();
        for token in text {
            let index = parameters.iter().position(|parameter| *parameter == token.text);
            self.splice(
                token,
                index.map_or(std::slice::from_ref(token), |index| &values[index]),
                &mut result,
            )?;
        }
        Ok(result)
    }

    /// `name[index]`, or `name[#]` for the number of items.
    fn element(
        &mut self,
        name: &Token<'a>,
        items: &[Vec<Token<'a>>],
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<Vec<Token<'a>>> {
        if cursor.eat(b'#') {
            return Ok(vec![self.number_token(items.len() as i64, name)]);
        }
        let index = self.layout_value(cursor, false)?;
        cursor.finish()?;
        let index = self.within(index, Quantity::Index, 0..=items.len() as i64 - 1).unwrap_or(0);
        Ok(items.get(index as usize).cloned().unwrap_or_default())
    }
}

/// Whether the name after `before` is asked about, and so must not be replaced.
pub fn names_a_define(before: &[Token]) -> bool {
    use Directive as D;
    let word = match before {
        [.., word, mark] if mark.is(b'(') || mark.is(b'+') && !mark.spaced => word,
        [.., word] => word,
        [] => return false,
    };

    word.is_word("defined")
        || matches!(
            keyword_of(word),
            Some(Keyword::Directive(
                D::IfDef | D::IfNotDef | D::Undefine | D::Define | D::DefineArray
            ))
        )
}
