//! Comparisons of variables, memory and registers, to check once or to wait for.

use super::Tester;
use super::memory::Location;
use super::record::leaves_variables_in_order;
use crate::expression::Expression;
use crate::fault::{Checked, Fault, Goal, Mismatch, ensure};
use crate::numbers;
use crate::script::{Comparison, Condition, Value};
use std::cmp::Ordering;
use std::time::Duration;
use zxforge_basic::spell_text;
use zxforge_debug::registers::Register;
use zxforge_debug::variables::{self, Selector, VariableError};
use zxforge_machine::{Cpu, Event, Machine};

/// A [`Condition`] with its names looked up, so that it is cheap to try again and again.
enum Probe {
    Numbers(Selector, Comparison, Vec<f64>),
    /// With the text's codes.
    Text(Selector, Comparison, String, Vec<u8>),
    Memory {
        location: Location,
        width: usize,
        comparison: Comparison,
        wanted: Vec<Integer>,
    },
    Register(&'static Register, Comparison, Integer),
}

/// Beside a negative number, the top bit of what it is compared with is a sign too.
#[derive(Clone, Copy)]
struct Integer {
    bits: u16,
    sign: u16,
}

impl Integer {
    fn order_of(self, actual: u16) -> Ordering {
        (actual ^ self.sign).cmp(&(self.bits ^ self.sign))
    }
}

impl Tester<'_> {
    pub(super) fn check_condition(&mut self, condition: &Condition, limit: Duration) -> Checked {
        let cpu = match condition {
            Condition::Variable(..) => self.let_rom_finish(limit).machine().cpu,
            Condition::Memory(..) => self.machine().cpu,
            Condition::Register(..) => self.registers()?,
        };
        self.probe(condition)?.check(self.machine(), &cpu)
    }

    /// Memory is looked at after every instruction, a register at each of the program's own, and a
    /// variable between statements.
    pub(super) fn wait_for_condition(&mut self, condition: &Condition, limit: Duration) -> Checked {
        let probe = self.probe(condition)?;
        let is_moment = |machine: &Machine, event| match probe {
            // A page that is out of view cannot change.
            Probe::Memory { location, .. } => {
                event == Event::Waiting || location.is_in_view(machine)
            }
            Probe::Register(..) => !machine.is_system_code(machine.cpu.pc),
            _ => leaves_variables_in_order(event) || machine.is_at_statement(),
        };
        // A variable may yet be made, but no other fault will mend itself.
        let is_over = |machine: &Machine| {
            !matches!(
                probe.holds(machine, &machine.cpu),
                Ok(false) | Err(Fault::Variable(VariableError::Unknown(..)))
            )
        };
        let is_in_order = self.driver.observer.0.in_order_at == self.machine().now();
        let now = if is_in_order || matches!(probe, Probe::Memory { .. }) {
            Event::Waiting
        } else {
            Event::Ran
        };
        let mut waited = Ok(());
        if !(is_moment(self.machine(), now) && is_over(self.machine())) {
            self.driver.observer.0.is_stepping = true;
            waited = self.wait_until(Goal::Input, limit, limit, |machine, event| {
                is_moment(machine, event) && is_over(machine)
            });
            self.driver.observer.0.is_stepping = false;
        }
        if matches!(condition, Condition::Register(..)) {
            self.subject_of_checks = Some(super::routine::Subject::Here);
        }
        match (waited, probe.check(self.machine(), &self.machine().cpu)) {
            (Err(Fault::Late(_)), Err(Fault::Mismatch(mismatch))) => {
                let (expected, actual) = mismatch.sides();
                Err(self.late(Goal::Condition(expected, actual), limit))
            }
            (Err(Fault::Late(_)), Ok(())) => {
                let (expected, actual) =
                    ("that, in the program's own code,", "only the ROM saw it");
                Err(self.late(Goal::Condition(expected.into(), actual.into()), limit))
            }
            (Ok(()) | Err(Fault::Late(_)), checked) => checked,
            (waited, _) => waited,
        }
    }

    fn probe(&self, condition: &Condition) -> Checked<Probe> {
        let integer = |value: &Expression, bytes: usize| {
            let sign = if self.number(value)? < 0.0 { 0x80 << (8 * (bytes - 1)) } else { 0 };
            Ok(Integer { bits: self.integer(value, bytes)?, sign })
        };
        Ok(match condition {
            Condition::Variable(variable, comparison, Value::Numbers(wanted)) => {
                Probe::Numbers(self.selector(variable)?, *comparison, self.numbers(wanted)?)
            }
            Condition::Variable(variable, comparison, Value::Text(text)) => {
                let codes = variables::codes(self.machine().model(), text)?;
                Probe::Text(self.selector(variable)?, *comparison, text.clone(), codes)
            }
            Condition::Memory(memory, comparison) => Probe::Memory {
                location: self.location(&memory.address)?,
                width: memory.width,
                comparison: *comparison,
                wanted: memory
                    .values
                    .iter()
                    .map(|it| integer(it, memory.width))
                    .collect::<Checked<_>>()?,
            },
            Condition::Register(register, comparison, value) => {
                Probe::Register(register, *comparison, integer(value, register.bytes())?)
            }
        })
    }
}

impl Probe {
    fn holds(&self, machine: &Machine, cpu: &Cpu) -> Checked<bool> {
        Ok(match self {
            Self::Numbers(selector, comparison, wanted) => {
                let pairs = selector.numbers(machine, wanted.len())?.into_iter().zip(wanted);
                let model = machine.model();
                comparison
                    .accepts_all(pairs.map(|(held, &it)| numbers::compare(model, held.value, it)))
            }
            Self::Text(selector, comparison, _, wanted) => {
                comparison.accepts(selector.text(machine)?.cmp(wanted))
            }
            Self::Memory { location, width, comparison, wanted } => {
                let pairs = wanted.iter().zip(location.values(machine, *width, wanted.len()));
                comparison.accepts_all(pairs.map(|(wanted, actual)| wanted.order_of(actual)))
            }
            Self::Register(register, comparison, wanted) => {
                comparison.accepts(wanted.order_of(register.get(cpu)))
            }
        })
    }

    fn check(self, machine: &Machine, cpu: &Cpu) -> Checked {
        let (holds, model) = (self.holds(machine, cpu)?, machine.model());
        let mismatch = match self {
            Self::Numbers(selector, comparison, wanted) => {
                let pairs = selector.numbers(machine, wanted.len())?.into_iter().zip(&wanted);
                let actual =
                    pairs.map(|(held, &it)| numbers::shown(model, held.value, it)).collect();
                Mismatch::Numbers { comparison, wanted, actual }
            }
            Self::Text(selector, comparison, wanted, _) => Mismatch::Strings {
                comparison,
                wanted,
                actual: spell_text(model, &selector.text(machine)?),
            },
            Self::Memory { location, width, comparison, wanted } => {
                let (address, actual) =
                    (location.address, location.values(machine, width, wanted.len()));
                let wanted = wanted.iter().map(|it| it.bits).collect();
                Mismatch::Memory { address, comparison, wanted, actual }
            }
            Self::Register(register, comparison, wanted) => {
                let (name, actual) = (register.name(), register.get(cpu));
                Mismatch::Register { name, comparison, wanted: wanted.bits, actual }
            }
        };
        ensure(holds, mismatch)
    }
}
