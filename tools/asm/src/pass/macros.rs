//! Macros, and their calls.

use super::Pass;
use super::arguments::{Arguments, Giver};
use super::input::{Call, EFFORT_TO_KEEP, Input, MOST_PARAMETERS, Stop};
use super::label::Label;
use crate::NameKind;
use crate::problem::{Problem, Relation, Step};
use crate::references::Subject;
use crate::symbols::Privacy;
use crate::syntax::{Cursor, Kind, Reader, Token};
use std::rc::Rc;

pub struct Macro<'a> {
    name: Token<'a>,
    parameters: Vec<&'a str>,
    body: Reader<'a>,
    /// The arguments of the macro that defined this one.
    outer: Option<Rc<Arguments<'a>>>,
}

impl<'a> Pass<'_, 'a> {
    /// `name macro a,b`, `macro name a,b` or `macro name,a,b`.
    pub(super) fn define_macro(
        &mut self,
        label: Option<Label<'a>>,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let body = self.take_block(word)?;
        let name = match label {
            Some(label) => label.name,
            None => *cursor.name()?,
        };
        let parameters = parameters(cursor)?;
        self.note_definition(&name, NameKind::Macro, || Subject::Macro(name.text.into()));
        self.note_parameters(&parameters, body);
        self.scope.end_stretch();
        if let Some(first) = self.macros.get(name.text).filter(|_| !self.rules.loose_macros) {
            let fault = Problem::Duplicate(name.text.into()).at(name.span);
            return Err(fault.with(Some(first.name.span), Relation::FirstDefined));
        }
        let outer = self.input.arguments.clone().filter(|outer| self.are_inherited(outer, &name));
        self.macros.insert(name.text, Rc::new(Macro { name, parameters, body, outer }));
        Ok(())
    }

    /// Whether a macro that is defined inside another keeps that one's arguments. In pasmo it does
    /// not, which makes sense only if a symbol has a parameter's name.
    fn are_inherited(&mut self, outer: &Arguments, place: &Token) -> bool {
        let is_symbol =
            |&text: &&str| self.scope.find(&Token { text, ..*place }, self.symbols).is_some();
        !self.rules.loose_macros || !outer.parameters.iter().any(is_symbol)
    }

    pub(super) fn call_macro(
        &mut self,
        called: &Macro<'a>,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        self.note_use(word, || Subject::Macro(word.text.into()));
        self.note_unread(cursor.rest(), true);
        let mut values = self.macro_arguments(cursor);
        let wanted = called.parameters.len();
        if wanted == 0
            && matches!(&values[..], [only] if matches!(&only[..], [open, close] if open.is(b'(') && close.is(b')')))
        {
            values.clear();
        }
        if wanted == 1 && values.is_empty() && self.rules.sjasmplus_syntax {
            values.push(Vec::new());
        }
        if values.len() != wanted && !self.rules.loose_macros {
            let problem =
                Problem::ArgumentCount { name: word.text.into(), wanted, given: values.len() };
            return Err(problem.at(word.span).with(Some(called.name.span), Relation::Defined));
        }
        let outer = called.outer.clone().or_else(|| self.spreading_arguments());
        let arguments = Arguments::new(Giver::Macro, called.parameters.clone(), values, outer);
        self.expand(Call::Macro(word.span, called.name.text), called.body, Some(arguments));
        self.resume();
        Ok(())
    }

    /// The arguments that hold in whatever is called or included from here.
    pub(super) fn spreading_arguments(&self) -> Option<Rc<Arguments<'a>>> {
        self.input.arguments.clone().filter(|_| self.rules.parameters_spread)
    }

    /// pasmo's `.shift` gives each parameter the argument of the next.
    pub(super) fn shift_arguments(&mut self, word: &Token) -> Step {
        let shifted = self.input.arguments.as_ref().is_some_and(|arguments| arguments.shift());
        shifted
            .then_some(())
            .ok_or_else(|| Problem::Unopened(word.text.into(), &["macro"]).at(word.span))
    }

    /// Commas part the arguments, except in brackets. `<a,b>` is one argument, without its brackets.
    pub(super) fn macro_arguments(&mut self, cursor: &mut Cursor<'_, 'a>) -> Vec<Vec<Token<'a>>> {
        let mut values = Vec::new();
        let reach = if self.rules.hygienic_macros { self.scope.depth() as u16 } else { u16::MAX };
        let mut has_more = cursor.peek().is_some_and(|next| !next.is(b':'));
        while has_more && !self.out.is_abandoned {
            let mut value =
                self.angled_argument(cursor).unwrap_or_else(|| cursor.take_item().to_vec());
            for token in &mut value {
                token.reach = token.reach.min(reach);
            }
            values.push(value);
            has_more = cursor.eat(b',') && !(self.rules.loose_macros && cursor.at_end());
        }
        values
    }

    /// What is between `<` and `>`, if the next argument is written so.
    fn angled_argument(&mut self, cursor: &mut Cursor<'_, 'a>) -> Option<Vec<Token<'a>>> {
        let rest = cursor.rest();
        if rest.first()?.text == "<>" && cursor.ends_after(1) {
            cursor.take(1);
            return Some(Vec::new());
        }
        rest.first().filter(|first| first.is(b'<'))?;
        let end =
            (1..rest.len()).find(|&index| rest[index].is(b'>') && cursor.ends_after(index + 1));
        self.spend(end.unwrap_or(rest.len()));
        let inside = &cursor.take(end? + 1)[1..end?];
        Some(if self.rules.sjasmplus_syntax { self.unescaped(inside) } else { inside.to_vec() })
    }

    /// Between sjasmplus's angles, `!>` is `>` and `!!` is `!`.
    fn unescaped(&mut self, tokens: &[Token<'a>]) -> Vec<Token<'a>> {
        let (mut plain, mut rest) = (Vec::new(), tokens.iter().peekable());
        while let Some(&token) = rest.next() {
            let is_escaped =
                |next: &&Token| token.is(b'!') && !next.spaced && next.text.starts_with(['!', '>']);
            plain.push(match rest.next_if(is_escaped) {
                Some(escaped) => Token { spaced: token.spaced, ..*escaped },
                None if token.text.contains("!>") || token.text.contains("!!") => {
                    self.spend(token.text.len() * EFFORT_TO_KEEP);
                    let parts: Vec<_> =
                        token.text.split("!!").map(|it| it.replace("!>", ">")).collect();
                    Token { text: self.host.keep(&parts.join("!")), ..token }
                }
                None => token,
            });
        }
        plain
    }

    /// Reads a body once, in a scope of its own.
    pub(super) fn expand(
        &mut self,
        call: Call<'a>,
        body: Reader<'a>,
        arguments: Option<Rc<Arguments<'a>>>,
    ) {
        let keeps_dotted = matches!(call, Call::Macro(..)) || self.rules.hygienic_macros;
        let depth = self.scope.depth();
        self.scope.open_private(if keeps_dotted {
            Privacy::DeclaredAndDotted
        } else {
            Privacy::Declared
        });
        self.enter(call, Input::new(body, arguments));
        self.scope.close_privates(depth);
    }

    pub(super) fn exit_macro(&mut self, word: &Token) -> Step {
        if !self.is_expanding() {
            return Err(Problem::Unopened(word.text.into(), &["macro", "rept"]).at(word.span));
        }
        self.stop = Some(Stop::Exit);
        Ok(())
    }

    pub(super) fn number_token(&mut self, number: i64, place: &Token<'a>) -> Token<'a> {
        self.spend(EFFORT_TO_KEEP);
        Token { text: self.host.keep(&number.to_string()), kind: Kind::Number, ..*place }
    }
}

/// The names up to the end of the statement or a closing bracket.
pub fn parameters<'a>(cursor: &mut Cursor<'_, 'a>) -> Step<Vec<&'a str>> {
    let mut names = Vec::new();
    while cursor.peek().is_some_and(|next| !next.is(b')')) {
        cursor.eat(b',');
        let name = cursor.name()?;
        if names.contains(&name.text) {
            return Err(Problem::Duplicate(name.text.into()).at(name.span));
        } else if names.len() == MOST_PARAMETERS {
            return Err(Problem::TooManyParameters(MOST_PARAMETERS).at(name.span));
        }
        names.push(name.text);
    }
    Ok(names)
}
