//! Calls a Z80 routine, and checks what it did.

use super::Tester;
use crate::expression::Expression;
use crate::fault::{Checked, Fault, ensure, listed};
use crate::registers::Register;
use crate::script::CallCheck;
use std::ops::RangeInclusive;
use std::time::Duration;
use zxforge_machine::{Call, Cpu};
use zxforge_model::Charset;

/// Stray writes to name in a message.
const MOST_ADDRESSES: usize = 8;

impl Tester<'_> {
    pub(super) fn call(
        &mut self,
        routine: &Expression,
        registers: &[(&Register, Expression)],
        limit: Duration,
    ) -> Checked {
        let address = self.word(routine)?;
        let values = registers
            .iter()
            .map(|(register, value)| Ok((register, self.integer(value, register.bytes())?)));
        let values: Vec<_> = values.collect::<Checked<_>>()?;
        // A program that never lets BASIC in is interrupted wherever it is.
        let _never_paused = self.driver.wait_for_lull(limit);
        self.acted_at = self.machine().now();
        let charset = self.machine().model().charset();
        let called = self.driver.call(address, limit, |cpu| {
            scramble(cpu, charset);
            for (register, value) in values {
                register.set(cpu, value);
            }
        });
        self.ensure_no_error()?;
        self.last_call = Some(called.map_err(|_| self.late("the routine to return", limit))?);
        Ok(())
    }

    pub(super) fn check_call(&self, check: &CallCheck) -> Checked {
        let call @ Call { before, after, t_states, .. } =
            self.last_call.as_ref().ok_or(Fault::NoCall)?;
        match check {
            CallCheck::Register(register, comparison, value) => {
                let (actual, wanted) =
                    (register.get(after), self.integer(value, register.bytes())?);
                let expected = format!("{} {} {}", register.name, comparison.0, shown(wanted));
                ensure(comparison.accepts(actual.cmp(&wanted)), expected, shown(actual))
            }
            CallCheck::Flag { name, mask, set } => {
                let (state, actual) =
                    (|set| if set { "set" } else { "clear" }, after.f & mask != 0);
                ensure(actual == *set, format!("flag {name} {}", state(*set)), state(actual))
            }
            CallCheck::Interrupts(on) => {
                let state = |on| if on { "on" } else { "off" };
                ensure(after.iff1 == *on, format!("interrupts {}", state(*on)), state(after.iff1))
            }
            CallCheck::Preserved(registers) => registers.iter().try_for_each(|register| {
                let (old, new) = (register.get(before), register.get(after));
                ensure(old == new, format!("{} to stay {}", register.name, shown(old)), shown(new))
            }),
            CallCheck::TStates(comparison, budget) => {
                let budget = self.number(budget)?;
                let holds = comparison.accepts((*t_states as f64).total_cmp(&budget));
                ensure(holds, format!("T-states {} {budget}", comparison.0), t_states)
            }
            CallCheck::WritesOnly(areas) => {
                let area = |(first, last): &_| Ok(self.word(first)?..=self.word(last)?);
                self.check_writes(call, &areas.iter().map(area).collect::<Checked<Vec<_>>>()?)
            }
        }
    }

    fn check_writes(&self, call: &Call, areas: &[RangeInclusive<u16>]) -> Checked {
        let strays: Vec<_> = call
            .writes
            .iter()
            .filter(|address| !areas.iter().any(|area| area.contains(address)))
            .collect();
        let named = |&&address: &&u16| match self.info.label(address, self.machine()) {
            Some(label) => format!("{address} ({label})"),
            None => address.to_string(),
        };
        let more = if strays.len() > MOST_ADDRESSES {
            format!(", and {} more", strays.len() - MOST_ADDRESSES)
        } else {
            String::new()
        };
        let actual =
            format!("it wrote to {}{more}", listed(strays.iter().take(MOST_ADDRESSES).map(named)));
        ensure(
            strays.is_empty(),
            if areas.is_empty() { "no writes" } else { "no other writes" },
            actual,
        )
    }
}

/// Fills the registers that the ROM can spare with odd values, so that none is preserved by luck.
fn scramble(cpu: &mut Cpu, charset: Charset) {
    (cpu.bc, cpu.de, cpu.hl, cpu.bc_alt, cpu.de_alt) = (0xB1C2, 0xD3E4, 0xA596, 0x8B7C, 0x6D5E);
    cpu.set_af(0xA7AC);
    // The ZX81 makes its picture with these.
    if charset == Charset::Spectrum {
        (cpu.ix, cpu.af_alt) = (0x9F83, 0x4A39);
    }
}

fn shown(value: u16) -> String {
    format!("{value} (${value:02X})")
}
