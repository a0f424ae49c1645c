//! Macros and loops: stretches of source that are read more than once.

use super::Pass;
use super::dispatch::is_repeat_prefix;
use super::input::{Call, EFFORT_TO_KEEP, Input, MOST_CALLS, MOST_LINES, MOST_PARAMETERS, Stop};
use super::label::Label;
use super::substitute::Arguments;
use crate::NameKind;
use crate::problem::{Problem, Quantity, Relation, Step};
use crate::references::Subject;
use crate::symbols::Privacy;
use crate::syntax::{Cursor, Kind, Reader, Token, digits};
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
        if let Some(first) = self.macros.get(name.text) {
            let fault = Problem::Duplicate(name.text.into()).at(name.span);
            return Err(fault.with(Some(first.name.span), Relation::FirstDefined));
        }
        let outer = self.input.arguments.clone();
        self.macros.insert(name.text, Rc::new(Macro { name, parameters, body, outer }));
        Ok(())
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
        if values.len() != wanted && !self.rules.loose_macros {
            let problem =
                Problem::ArgumentCount { name: word.text.into(), wanted, given: values.len() };
            return Err(problem.at(word.span).with(Some(called.name.span), Relation::Defined));
        }
        values.resize(wanted, Vec::new());
        let bindings = called.parameters.iter().copied().zip(values).collect();
        let arguments = Arguments::new(bindings, called.outer.clone());
        self.expand(Call::Macro(word.span, called.name.text), called.body, Some(arguments));
        self.resume();
        Ok(())
    }

    /// Commas part the arguments, except in brackets. `<a,b>` is one argument, without its brackets.
    pub(super) fn macro_arguments(&mut self, cursor: &mut Cursor<'_, 'a>) -> Vec<Vec<Token<'a>>> {
        let mut values = Vec::new();
        let reach = if self.rules.hygienic_macros { self.scope.depth() as u16 } else { u16::MAX };
        let mut has_more = cursor.peek().is_some_and(|next| !next.is(b':'));
        while has_more && !self.out.is_abandoned {
            let tokens = self.angled_argument(cursor).unwrap_or_else(|| cursor.take_item());
            let hide = |token: &Token<'a>| Token { reach: token.reach.min(reach), ..*token };
            values.push(tokens.iter().map(hide).collect());
            has_more = cursor.eat(b',');
        }
        values
    }

    /// What is between `<` and `>`, if the next argument is written so.
    fn angled_argument<'t>(&mut self, cursor: &mut Cursor<'t, 'a>) -> Option<&'t [Token<'a>]> {
        let rest = cursor.rest();
        if rest.first()?.text == "<>" && cursor.ends_after(1) {
            return Some(&cursor.take(1)[1..]);
        }
        rest.first().filter(|first| first.is(b'<'))?;
        let end =
            (1..rest.len()).find(|&index| rest[index].is(b'>') && cursor.ends_after(index + 1));
        self.spend(end.unwrap_or(rest.len()));
        let inside = &cursor.take(end? + 1)[1..end?];
        let has_escape = |token: &Token| token.text.contains("!>") || token.text.contains("!!");
        if let Some(escaped) =
            inside.iter().find(|token| self.rules.sjasmplus_syntax && has_escape(token))
        {
            self.complain(Problem::Lacking("!>".into()), escaped.span);
        }
        Some(inside)
    }

    /// Reads a body once, in a scope of its own.
    fn expand(&mut self, call: Call<'a>, body: Reader<'a>, arguments: Option<Rc<Arguments<'a>>>) {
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

    /// Reads a loop's body once, with `variable` standing for `value`. Tells whether to go on.
    fn turn(
        &mut self,
        word: &Token,
        body: Reader<'a>,
        variable: Option<(&'a str, Vec<Token<'a>>)>,
    ) -> bool {
        let outer = self.input.arguments.clone();
        let arguments = match variable {
            Some(binding) => Some(Arguments::new(vec![binding], outer)),
            None => outer,
        };
        let lines = self.out.lines;
        self.expand(Call::Loop(word.span), body, arguments);
        // Even an empty body takes time.
        self.count_lines(usize::from(self.out.lines == lines));
        let goes_on = self.stop.is_none();
        self.resume();
        goes_on
    }

    fn repeat_count(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<i64> {
        let count = self.amount(cursor, Quantity::Count, 0..=i64::from(u32::MAX))?;
        if count > MOST_LINES as i64 {
            return Err(Problem::TooLong.at(self.statement));
        }
        Ok(count)
    }

    /// `rept count, variable, first, step`
    pub(super) fn rept(&mut self, word: &Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Step {
        let body = self.take_block(word)?;
        let count = self.repeat_count(cursor)?;
        let variable = cursor.eat(b',').then(|| cursor.name()).transpose()?;
        self.note_parameters(variable.map(|name| name.text).as_slice(), body);
        let mut next_or = |usual| -> Step<i64> {
            Ok(if cursor.eat(b',') {
                self.layout_value(cursor, false)?.number.unwrap_or(usual)
            } else {
                usual
            })
        };
        let (mut value, step) = (next_or(0)?, next_or(1)?);
        for _ in 0..count {
            let binding = variable.map(|name| (name.text, vec![self.number_token(value, name)]));
            if !self.turn(word, body, binding) {
                break;
            }
            value = value.wrapping_add(step);
        }
        Ok(())
    }

    /// `irp variable, value, value…`
    pub(super) fn irp(&mut self, word: &Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Step {
        let body = self.take_block(word)?;
        let variable = cursor.name()?;
        self.note_parameters(&[variable.text], body);
        cursor.expect(b',')?;
        for value in self.macro_arguments(cursor) {
            if !self.turn(word, body, Some((variable.text, value))) {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn repeat_while(&mut self, word: &Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Step {
        let body = self.take_block(word)?;
        let test = *cursor;
        loop {
            *cursor = test;
            self.here = self.out.image.address();
            self.spend(test.rest().len());
            if !self.condition(cursor)? || !self.turn(word, body, None) {
                // sjasmplus takes a limit on the turns here. Ours is the limit on lines.
                return cursor.eat(b',').then(|| self.value(cursor)).transpose().map(drop);
            }
        }
    }

    /// `.4 rrca` or `.(n) rrca`
    pub(super) fn repeat_statement(
        &mut self,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let count = if let Some(count) = digits(&word.text[1..], 10) {
            count
        } else {
            cursor.expect(b'(')?;
            self.repeat_count(cursor).and_then(|count| cursor.expect(b')').map(|()| count))?
        };
        if cursor.rest().iter().filter(|token| is_repeat_prefix(token)).count() > MOST_CALLS {
            return Err(Problem::TooDeep(MOST_CALLS).at(word.span));
        }
        let statement = cursor.take_rest();
        for _ in 0..count {
            if self.stop.is_some() {
                break;
            }
            self.count_lines(1);
            self.spend(statement.len());
            self.execute(statement, false)?;
        }
        Ok(())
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
