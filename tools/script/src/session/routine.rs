//! Calls a Z80 routine, and checks what it did.

use super::Tester;
use super::memory::Location;
use crate::expression::Expression;
use crate::family::Family;
use crate::fault::{Checked, Fault, Goal, Late, Mismatch, ensure};
use crate::registers::Register;
use crate::script::CallCheck;
use std::ops::RangeInclusive;
use std::time::Duration;
use zxforge_machine::{Call, Cpu};

impl Tester<'_> {
    pub(super) fn call(
        &mut self,
        routine: &Expression,
        registers: &[(&Register, Expression)],
        limit: Duration,
    ) -> Checked {
        let Location { address, page } = self.location(routine)?;
        let values = registers
            .iter()
            .map(|(register, value)| Ok((register, self.integer(value, register.bytes())?)));
        let values: Vec<_> = values.collect::<Checked<_>>()?;
        // A program that never lets BASIC in is interrupted wherever it is.
        let _never_paused = self.driver.wait_for_lull(limit);
        self.acted_at = self.machine().now();
        let family = self.family();
        if let Some(page) = page.filter(|&page| !self.machine().can_call_in(page)) {
            return Err(Fault::StackInPage(page));
        }
        let called = self.driver.call_in(page, address, limit, |cpu| {
            scramble(cpu, &family);
            for (register, value) in values {
                register.set(cpu, value);
            }
        });
        self.ensure_no_error()?;
        let lost = |_| {
            Fault::Late(Late { goal: Goal::Return, limit, whereabouts: self.whereabouts() }.into())
        };
        self.last_call = Some(called.map_err(lost)?);
        Ok(())
    }

    pub(super) fn check_call(&self, check: &CallCheck) -> Checked {
        let call @ Call { before, after, t_states, .. } =
            self.last_call.as_ref().ok_or(Fault::NoCall)?;
        match check {
            &CallCheck::Register(register @ &Register { name, .. }, comparison, ref value) => {
                let (actual, wanted) =
                    (register.get(after), self.integer(value, register.bytes())?);
                // Beside a negative number, the register's top bit is its sign too.
                let sign = if self.number(value)? < 0.0 {
                    0x80 << (8 * (register.bytes() - 1))
                } else {
                    0
                };
                let holds = comparison.accepts((actual ^ sign).cmp(&(wanted ^ sign)));
                ensure(holds, Mismatch::Register { name, comparison, wanted, actual })
            }
            &CallCheck::Flag { name, mask, set: wanted } => {
                ensure((after.f & mask != 0) == wanted, Mismatch::Flag { name, wanted })
            }
            &CallCheck::Interrupts(wanted) => {
                ensure(after.iff1 == wanted, Mismatch::Interrupts { wanted })
            }
            CallCheck::Preserved(registers) => registers.iter().try_for_each(|register| {
                let (old, new) = (register.get(before), register.get(after));
                ensure(old == new, Mismatch::NotPreserved { name: register.name, old, new })
            }),
            &CallCheck::TStates(comparison, ref budget) => {
                let (actual, wanted) = (*t_states, self.number(budget)?);
                let holds = comparison.accepts((actual as f64).total_cmp(&wanted));
                ensure(holds, Mismatch::TStates { comparison, wanted, actual })
            }
            CallCheck::WritesOnly(areas) => {
                let area = |(first, last): &_| Ok(self.word(first)?..=self.word(last)?);
                self.check_writes(call, &areas.iter().map(area).collect::<Checked<Vec<_>>>()?)
            }
        }
    }

    fn check_writes(&self, call: &Call, areas: &[RangeInclusive<u16>]) -> Checked {
        let is_stray = |address: &&u16| !areas.iter().any(|area| area.contains(address));
        let labelled =
            |&address: &u16| (address, self.info.label(address, self.machine()).map(str::to_owned));
        let strays: Vec<_> = call.writes.iter().filter(is_stray).map(labelled).collect();
        ensure(strays.is_empty(), Mismatch::Writes { some_allowed: !areas.is_empty(), strays })
    }
}

/// Fills the registers that the ROM can spare with odd values, so that none is preserved by luck.
fn scramble(cpu: &mut Cpu, family: &Family) {
    (cpu.bc, cpu.de, cpu.hl, cpu.bc_alt, cpu.de_alt) = (0xB1C2, 0xD3E4, 0xA596, 0x8B7C, 0x6D5E);
    cpu.set_af(0xA7AC);
    if !family.picture_takes_registers {
        (cpu.ix, cpu.af_alt) = (0x9F83, 0x4A39);
    }
}
