//! Loops: stretches of source that are read several times over.

use super::Pass;
use super::arguments::{Arguments, Giver};
use super::dispatch::is_repeat_prefix;
use super::input::{Call, MOST_CALLS, MOST_LINES};
use crate::NameKind;
use crate::dialect::Counter;
use crate::problem::{Problem, Quantity, Step};
use crate::references::Subject;
use crate::symbols::{Privacy, Role, SymbolId};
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
        let mut next_or = |usual| -> Step<i64> {
            Ok(if cursor.eat(b',') {
                self.layout_value(cursor, false)?.number.unwrap_or(usual)
            } else {
                usual
            })
        };
        let (mut value, step) = (next_or(0)?, next_or(1)?);
        let depth = self.scope.depth();
        let symbol = variable.and_then(|name| self.counter_symbol(name));
        let is_variable = symbol.is_some() && self.rules.counter == Counter::Variable;
        let giver = if is_variable { Giver::VariableLoop } else { Giver::Loop };
        match variable {
            Some(name) if is_variable => self.note_parameters_among(&[name.text], &[]),
            Some(name) => self.note_parameters(&[name.text], body),
            None => {}
        }
        for _ in 0..count {
            if let (Some(name), Some(id)) = (variable, symbol) {
                self.note_definition(name, NameKind::Variable, || Subject::Symbol(id));
                self.define_symbol(id, name.span, Role::Variable, Some(value), &[]);
            }
            let binding =
                variable.map(|name| (giver, name.text, vec![self.number_token(value, name)]));
            if !self.turn(word, body, binding) {
                break;
            }
            value = value.wrapping_add(step);
        }
        self.scope.close_privates(depth);
        Ok(())
    }

    /// The variable that counts a `rept`, in a dialect that has one, unless its name is taken. A
    /// local one gets a scope, which the caller closes.
    fn counter_symbol(&mut self, name: &Token<'a>) -> Option<SymbolId> {
        match self.rules.counter {
            Counter::Parameter => return None,
            Counter::LocalVariable => {
                self.scope.open_private(Privacy::Declared);
                self.scope.declare(name.text);
            }
            Counter::Variable => {}
        }
        let id = self.scope.defined_by(name, self.symbols);
        self.symbols.definition(id).is_none_or(|known| known.role == Role::Variable).then_some(id)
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
