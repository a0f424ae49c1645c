//! Loops: stretches of source that are read several times over.

use super::Pass;
use super::arguments::{Arguments, Giver};
use super::dispatch::is_repeat_prefix;
use super::input::{Call, MOST_CALLS, MOST_LINES};
use crate::NameKind;
use crate::dialect::Counter;
use crate::problem::{Problem, Quantity, Step};
use crate::references::Subject;
use crate::symbols::{Privacy, Role};
use crate::syntax::{Cursor, Reader, Token, digits};

impl<'a> Pass<'_, 'a> {
    /// Reads a loop's body once, with `variable` standing for `value`. Tells whether to go on.
    fn turn(
        &mut self,
        word: &Token,
        body: Reader<'a>,
        variable: Option<(Giver, &'a str, Vec<Token<'a>>)>,
    ) -> bool {
        let outer = self.input.arguments.clone();
        let arguments = match variable {
            Some((giver, name, value)) => {
                Some(Arguments::new(giver, vec![name], vec![value], outer))
            }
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
        if let Some(name) = variable {
            match self.rules.counter {
                Counter::Variable => self.note_parameters_among(&[name.text], &[]),
                Counter::Parameter | Counter::LocalVariable => {
                    self.note_parameters(&[name.text], body);
                }
            }
        }
        let mut next_or = |usual| -> Step<i64> {
            Ok(if cursor.eat(b',') {
                self.layout_value(cursor, false)?.number.unwrap_or(usual)
            } else {
                usual
            })
        };
        let (mut value, step) = (next_or(0)?, next_or(1)?);
        let depth = self.scope.depth();
        if let (Some(name), Counter::LocalVariable) = (variable, self.rules.counter) {
            self.scope.open_private(Privacy::Declared);
            self.scope.declare(name.text);
        }
        for _ in 0..count {
            let binding = variable.map(|name| {
                (self.set_counter(name, value), name.text, vec![self.number_token(value, name)])
            });
            if !self.turn(word, body, binding) {
                break;
            }
            value = value.wrapping_add(step);
        }
        self.scope.close_privates(depth);
        Ok(())
    }

    /// Sets the counter of a `rept`, in a dialect where that is a variable.
    fn set_counter(&mut self, name: &Token, value: i64) -> Giver {
        if self.rules.counter != Counter::Parameter {
            let id = self.scope.defined_by(name, self.symbols);
            self.note_definition(name, NameKind::Variable, || Subject::Symbol(id));
            self.define_symbol(id, name.span, Role::Variable, Some(value), &[]);
        }
        if self.rules.counter == Counter::Variable { Giver::VariableLoop } else { Giver::Loop }
    }

    /// `irp variable, value, value…`
    pub(super) fn irp(&mut self, word: &Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Step {
        let body = self.take_block(word)?;
        let variable = cursor.name()?;
        self.note_parameters(&[variable.text], body);
        cursor.expect(b',')?;
        for value in self.macro_arguments(cursor) {
            if !self.turn(word, body, Some((Giver::Loop, variable.text, value))) {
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
}
