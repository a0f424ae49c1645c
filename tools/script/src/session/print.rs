//! Values for a person to read, which no test fails over.

use super::Tester;
use crate::fault::Checked;
use crate::script::{Item, Printable};
use std::time::Duration;
use zxforge_debug::Value;

impl Tester<'_> {
    pub(super) fn print(&mut self, items: &[Item], limit: Duration) -> Checked<String> {
        let shown = items.iter().map(|item| match item {
            Item::Text(text) => Ok(text.clone()),
            Item::Value(name, value) => Ok(format!("{name} = {}", self.show(value, limit)?)),
        });
        Ok(shown.collect::<Checked<Vec<_>>>()?.join(", "))
    }

    fn show(&mut self, printable: &Printable, limit: Duration) -> Checked<String> {
        let value: Value = match printable {
            Printable::Variable(variable) => {
                let selector = self.let_rom_finish(limit).selector(variable)?;
                Value::of(&selector.find(self.machine())?, self.machine())
            }
            Printable::Memory(width, address) => {
                self.location(address)?.values(self.machine(), *width, 1)[0].into()
            }
            Printable::Register(register) => register.get(&self.registers()?).into(),
            Printable::Time(stretch) => return Ok(self.t_states(*stretch, limit)?.to_string()),
        };
        Ok(value.to_string())
    }
}
