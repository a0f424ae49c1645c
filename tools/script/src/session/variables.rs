//! BASIC's variables and arrays, read and written where they lie in memory.

use super::Tester;
use crate::expression::Expression;
use crate::fault::{Checked, Fault, Mismatch, ensure};
use crate::numbers;
use crate::script::{Comparison, Value, Variable};
use std::cmp::Ordering;
use std::ops::Range;
use std::time::Duration;
use zxforge_basic::{
    Contents, StoredNumber, encode_number, read_variables, spell_text, typed_line,
};
use zxforge_source::nearest;

/// The part of a variable that a script names. Offsets count from the start of the variables.
enum Found {
    Numbers(Vec<StoredNumber>),
    Text { offset: usize, codes: Vec<u8>, can_grow: bool },
}

impl Tester<'_> {
    pub(super) fn check_variable(
        &self,
        variable: &Variable,
        comparison: Comparison,
        value: &Value,
    ) -> Checked {
        match (self.find(variable)?, value) {
            (Found::Numbers(stored), Value::Numbers(wanted)) => {
                let wanted = self.numbers(wanted, stored.len())?;
                let model = self.machine().model();
                let pairs = stored.iter().map(|stored| stored.value).zip(&wanted);
                let mut orderings =
                    pairs.clone().map(|(held, &it)| numbers::compare(model, held, it));
                // Arrays differ if any element does, but one is less only if every element is.
                let holds = if comparison.is_about_equality() {
                    comparison.accepts(orderings.find(|it| it.is_ne()).unwrap_or(Ordering::Equal))
                } else {
                    orderings.all(|ordering| comparison.accepts(ordering))
                };
                let actual = pairs.map(|(held, &it)| numbers::shown(model, held, it)).collect();
                ensure(holds, Mismatch::Numbers { comparison, wanted, actual })
            }
            (Found::Text { codes, .. }, Value::Text(text)) => {
                let holds = comparison.accepts(codes.cmp(&self.codes(text)?));
                let actual = spell_text(self.machine().model(), &codes);
                ensure(holds, Mismatch::Strings { comparison, wanted: text.clone(), actual })
            }
            (found, _) => Err(found.wrong_kind(variable)),
        }
    }

    pub(super) fn set_variable(
        &mut self,
        variable: &Variable,
        value: &Value,
        limit: Duration,
    ) -> Checked {
        if let (Found::Text { codes, can_grow: true, .. }, Value::Text(text)) =
            (self.find(variable)?, value)
            && self.codes(text)?.len() != codes.len()
        {
            self.wait_between_lines(limit)?;
        }
        let (model, start) = (self.machine().model(), self.machine().variables_area().start);
        let address = |offset: usize| start + offset as u16;
        match (self.find(variable)?, value) {
            (Found::Numbers(stored), Value::Numbers(values)) => {
                for (stored, value) in stored.iter().zip(self.numbers(values, stored.len())?) {
                    let bytes = encode_number(model, value).ok_or(Fault::NotStorable(value))?;
                    self.driver.machine.poke(address(stored.offset), &bytes);
                }
            }
            (Found::Text { offset, codes: old, can_grow }, Value::Text(text)) => {
                let new = self.codes(text)?;
                if !can_grow && new.len() != old.len() {
                    return Err(Fault::WrongLength { wanted: old.len(), given: new.len() });
                }
                self.driver
                    .machine
                    .splice_variables(address(offset)..address(offset + old.len()), &new)?;
                if can_grow && self.family().strings_have_lengths {
                    self.driver
                        .machine
                        .poke(address(offset - 2), &(new.len() as u16).to_le_bytes());
                }
            }
            (found, _) => return Err(found.wrong_kind(variable)),
        }
        Ok(())
    }

    fn find(&self, wanted: &Variable) -> Checked<Found> {
        let (machine, area) = (self.machine(), self.machine().variables_area());
        let all =
            read_variables(machine.model(), &machine.peek_bytes(area.start, area.len())).found;
        // An array of numbers may share its name with a plain number.
        let is_it = |variable: &&zxforge_basic::Variable| {
            let is_array = matches!(variable.contents, Contents::Numbers { .. });
            variable.name.eq_ignore_ascii_case(&wanted.name)
                && (wanted.name.ends_with('$') || is_array == wanted.subscripts.is_some())
        };
        let found = all.iter().find(is_it).ok_or_else(|| {
            let spelt =
                |name: &str, is_array| format!("{name}{}", if is_array { "()" } else { "" });
            let names = all
                .iter()
                .map(|it| spelt(&it.name, matches!(it.contents, Contents::Numbers { .. })));
            let (names, name): (Vec<_>, _) = (
                names.collect(),
                spelt(&wanted.name, wanted.subscripts.is_some() && !wanted.name.ends_with('$')),
            );
            let near = nearest(&name, names.iter().map(String::as_str)).map(str::to_owned);
            Fault::UnknownVariable(name, near)
        })?;
        Ok(match &found.contents {
            Contents::Number(value) | Contents::Counter { value, .. } => {
                Found::Numbers(vec![*value])
            }
            Contents::Numbers { dimensions, values } => {
                Found::Numbers(values[self.elements(wanted, dimensions)?].to_vec())
            }
            Contents::Text { dimensions, offset, codes } => {
                let is_simple = dimensions.is_empty();
                let length = [codes.len()];
                let part = self.elements(wanted, if is_simple { &length } else { dimensions })?;
                Found::Text {
                    offset: offset + part.start,
                    codes: codes[part].to_vec(),
                    can_grow: is_simple && wanted.subscripts.is_none(),
                }
            }
        })
    }

    /// The elements that some subscripts pick. Fewer subscripts than dimensions pick a whole row.
    fn elements(&self, variable: &Variable, dimensions: &[usize]) -> Checked<Range<usize>> {
        let outside =
            || Fault::Subscript { name: variable.name.clone(), dimensions: dimensions.to_vec() };
        let lowest = if variable.name.ends_with('$') { 1 } else { self.family().first_subscript };
        let index = |subscript: &Expression, size: usize| {
            let index = usize::from(self.word(subscript)?).checked_sub(lowest);
            index.filter(|&index| index < size).ok_or_else(outside)
        };
        let (mut picked, mut sizes) = (0..dimensions.iter().product(), dimensions.iter());
        let mut subscripts = variable.subscripts.iter().flatten().peekable();
        while let Some(subscript) = subscripts.next() {
            let size = *sizes.next().ok_or_else(outside)?;
            let first = index(subscript, size)?;
            let last = match (&variable.slice_end, subscripts.peek()) {
                (Some(end), None) => {
                    Some(index(end, size)?).filter(|&last| last >= first).ok_or_else(outside)?
                }
                _ => first,
            };
            let stride = picked.len() / size;
            picked = picked.start + first * stride..picked.start + (last + 1) * stride;
        }
        Ok(picked)
    }

    fn numbers(&self, values: &[Expression], wanted: usize) -> Checked<Vec<f64>> {
        if values.len() != wanted {
            return Err(Fault::WrongCount { wanted, given: values.len() });
        }
        values.iter().map(|value| self.number(value)).collect()
    }

    /// The tokenizer reads the text, so that it means what it would in a source.
    fn codes(&self, text: &str) -> Checked<Vec<u8>> {
        let model = self.machine().model();
        let piece = |piece| match typed_line(model, &format!("PRINT \"{piece}\"")) {
            Ok(line) => Ok(line[2..line.len() - 1].to_vec()),
            Err(error) => Err(Fault::Basic(error.message)),
        };
        let pieces = text.split('"').map(piece).collect::<Checked<Vec<_>>>()?;
        Ok(pieces.join(&self.family().quote))
    }
}

impl Found {
    fn wrong_kind(&self, variable: &Variable) -> Fault {
        match self {
            Self::Numbers(_) => Fault::HoldsNumbers(variable.name.clone()),
            Self::Text { .. } => Fault::HoldsText(variable.name.clone()),
        }
    }
}
