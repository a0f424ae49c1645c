//! Calls a Z80 routine, or meets the program at one, and checks what it does.

use super::Tester;
use super::memory::Location;
use crate::expression::Expression;
use crate::family::Family;
use crate::fault::{Checked, Fault, Goal, Mismatch, ensure};
use crate::script::{CallCheck, Comparison, Stretch};
use std::ops::RangeInclusive;
use std::time::Duration;
use zxforge_debug::registers::Register;
use zxforge_machine::{Call, Cpu, Driver, Machine, Step, Watcher};

/// What checks of registers and time are about.
#[derive(Clone)]
pub(super) enum Subject {
    /// The routine that the script called.
    Call(Box<Call>),
    /// The CPU as the program had it at a routine, and a copy of the machine to go on from there.
    Routine(Box<Driver>, Location),
    /// The CPU as it is.
    Here,
}

/// Adds up the time in which the CPU is not halted.
#[derive(Default)]
struct Work(u64);

impl Watcher for Work {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, _: &Machine, step: Step) {
        self.0 += if step.is_idle() { 0 } else { u64::from(step.t_states) };
    }
}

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
        let call = called.map_err(|_| self.late_in_call(limit))?;
        self.subject_of_checks = Some(Subject::Call(call.into()));
        Ok(())
    }

    /// What is set or pressed at the start of a routine counts in the checks of it.
    pub(super) fn renew_routine(&mut self) {
        if let Some(Subject::Routine(copy, _)) = &mut self.subject_of_checks
            && copy.machine.now() == self.driver.machine.now()
        {
            **copy = self.driver.future();
        }
    }

    /// After a call, or on the way into a routine that was waited for.
    pub(super) fn registers(&self) -> Checked<Cpu> {
        Ok(match self.subject_of_checks.as_ref().ok_or(Fault::NoCall)? {
            Subject::Call(call) => call.after,
            Subject::Routine(driver, _) => driver.machine.cpu,
            Subject::Here => self.machine().cpu,
        })
    }

    /// A routine that was waited for is run to its end on a copy, so the test stays at its start.
    fn whole_call(&self, limit: Duration) -> Checked<Call> {
        match &self.subject_of_checks {
            Some(Subject::Call(call)) => Ok(Call::clone(call)),
            Some(Subject::Routine(driver, _)) => {
                driver.future().finish_call(limit).map_err(|_| self.late(Goal::Return, limit))
            }
            _ => Err(Fault::NoCall),
        }
    }

    pub(super) fn t_states(&self, stretch: Stretch, limit: Duration) -> Checked<u64> {
        match (stretch, &self.subject_of_checks) {
            (Stretch::Routine, _) => Ok(self.whole_call(limit)?.t_states),
            (Stretch::Frame, Some(Subject::Routine(driver, start))) => {
                let mut future = driver.future().watched(Work::default());
                let came_round =
                    future.wait(limit, |machine, event| start.is_reached(machine, event));
                came_round
                    .map(|_| future.observer.0)
                    .map_err(|_| self.late(Goal::Round(start.address), limit))
            }
            (Stretch::IntoFrame, Some(Subject::Routine(driver, _))) => {
                let chips = driver
                    .machine
                    .chips()
                    .ok_or(Fault::NoFrameInterrupt(driver.machine.computer()))?;
                Ok(chips.t_states_into_frame.into())
            }
            _ => Err(Fault::NoRoutine),
        }
    }

    pub(super) fn check_t_states(
        &self,
        stretch: Stretch,
        comparison: Comparison,
        budget: &Expression,
        limit: Duration,
    ) -> Checked {
        let (actual, wanted) = (self.t_states(stretch, limit)?, self.number(budget)?);
        let holds = comparison.accepts((actual as f64).total_cmp(&wanted));
        ensure(holds, Mismatch::TStates { comparison, wanted, actual })
    }

    pub(super) fn check_call(&self, check: &CallCheck, limit: Duration) -> Checked {
        match check {
            &CallCheck::Flag { name, mask, set: wanted } => {
                ensure((self.registers()?.f & mask != 0) == wanted, Mismatch::Flag { name, wanted })
            }
            &CallCheck::Interrupts(wanted) => {
                ensure(self.registers()?.iff1 == wanted, Mismatch::Interrupts { wanted })
            }
            CallCheck::Preserved(registers) => {
                let Call { before, after, .. } = self.whole_call(limit)?;
                registers.iter().try_for_each(|register| {
                    let (old, new) = (register.get(&before), register.get(&after));
                    ensure(old == new, Mismatch::NotPreserved { name: register.name(), old, new })
                })
            }
            CallCheck::WritesOnly(areas) => {
                let area = |(first, last): &_| Ok(self.word(first)?..=self.word(last)?);
                let areas = areas.iter().map(area).collect::<Checked<Vec<_>>>()?;
                self.check_writes(&self.whole_call(limit)?, &areas)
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
