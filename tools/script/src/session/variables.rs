//! BASIC's variables and arrays.

use super::Tester;
use crate::expression::Expression;
use crate::fault::Checked;
use crate::script::{Value, Variable};
use std::time::Duration;
use zxforge_debug::variables::{self, Selector};

impl Tester<'_> {
    pub(super) fn set_variable(
        &mut self,
        variable: &Variable,
        value: &Value,
        limit: Duration,
    ) -> Checked {
        let selector = self.selector(variable)?;
        match value {
            Value::Numbers(values) => {
                let values = self.numbers(values)?;
                // In the middle of a statement, compiled code may have a number in its registers.
                if self.machine().compiled().is_some() && self.machine().is_running_program() {
                    self.wait_between_lines(limit)?;
                }
                Ok(selector.set_numbers(&mut self.driver.machine, &values)?)
            }
            Value::Text(text) => {
                let codes = variables::codes(self.machine().model(), text)?;
                if selector.would_move_others(self.machine(), &codes) {
                    self.wait_between_lines(limit)?;
                }
                Ok(selector.set_text(&mut self.driver.machine, &codes)?)
            }
        }
    }

    pub(super) fn selector(&self, variable: &Variable) -> Checked<Selector> {
        let words = |all: &Vec<Expression>| all.iter().map(|it| self.word(it)).collect();
        let subscripts = variable.subscripts.as_ref().map(words).transpose()?;
        let slice_end = variable.slice_end.as_ref().map(|end| self.word(end)).transpose()?;
        Ok(Selector::new(&variable.name, subscripts, slice_end))
    }

    pub(super) fn numbers(&self, values: &[Expression]) -> Checked<Vec<f64>> {
        values.iter().map(|value| self.number(value)).collect()
    }
}
