//! Waiting, always for something and always with a limit.

use super::Tester;
use crate::fault::{Checked, Fault, Goal, Late, Whereabouts};
use crate::script::Awaited;
use std::time::Duration;
use zxforge_machine::{Event, Machine};

pub(super) fn leaves_variables_in_order(event: Event) -> bool {
    matches!(event, Event::Line(_) | Event::Waiting | Event::Polling | Event::Stopped(_))
}

impl Tester<'_> {
    pub(super) fn wait(&mut self, awaited: &Awaited, limit: Duration) -> Checked {
        // Any text is absent from a screen that has not been drawn yet.
        if matches!(awaited, Awaited::Text { present: false, .. }) {
            self.settle(limit);
        }
        let was_busy = std::mem::take(&mut self.is_busy);
        match awaited {
            Awaited::Text { text, present } => {
                let goal = if *present { Goal::Text } else { Goal::NoText };
                self.wait_until(goal(text.clone()), limit, |machine, event| {
                    event == Event::Frame && machine.screen().find(text).is_some() == *present
                })
            }
            Awaited::Line(line) => {
                let line = self.word(line)?;
                // `load` leaves a program at the start of its first line.
                if was_busy && self.driver.observer.line == Some((line, self.machine().now())) {
                    return Ok(());
                }
                self.wait_until(Goal::Line(line), limit, |_, event| event == Event::Line(line))
            }
            Awaited::Routine(routine) => {
                let address = self.word(routine)?;
                self.driver.machine.set_breakpoint(address, true);
                self.wait_until(Goal::Address(address), limit, |_, event| {
                    event == Event::Breakpoint(address)
                })
            }
            Awaited::Input => {
                let waited = self.driver.wait_for_input(limit);
                self.ensure_no_error()?;
                waited.map(drop).map_err(|_| self.late(Goal::Input, limit))
            }
            Awaited::Report => self
                .driver
                .wait_for_report(limit)
                .map(drop)
                .map_err(|_| self.late(Goal::Stop, limit)),
        }
    }

    /// Lets a program that has just been given keys deal with them. One that never asks BASIC for
    /// a key shows no sign of having done so, and is given the whole of the limit.
    pub(super) fn settle(&mut self, limit: Duration) -> &mut Self {
        if std::mem::take(&mut self.is_busy) {
            self.driver.finish_typing();
            let _never_asked = self.driver.wait_for_input(limit);
        }
        self
    }

    pub(super) fn wait_for_editor(&mut self, limit: Duration) -> Checked {
        if self.machine().has_stock_rom() {
            self.driver.wait_for_editor(limit).map_err(|_| self.late(Goal::Stop, limit))?;
        }
        self.ensure_no_error()
    }

    /// The ROM may be in the middle of moving the variables. It is never that for long.
    pub(super) fn let_rom_finish(&mut self) -> &mut Self {
        const LONGEST_MOVE: Duration = Duration::from_secs(3);
        let (machine, pc) = (self.machine(), self.machine().cpu.pc);
        if self.driver.observer.in_order_at != machine.now()
            && (machine.is_rom(pc) || machine.is_display(pc))
        {
            let _busy_with_something_else =
                self.driver.wait(LONGEST_MOVE, |_, event| leaves_variables_in_order(event));
        }
        self
    }

    /// Variables can be moved only while BASIC is working nothing out.
    pub(super) fn wait_between_lines(&mut self, limit: Duration) -> Checked {
        if self.driver.observer.line.is_some_and(|(_, since)| since == self.machine().now()) {
            return Ok(());
        }
        self.wait_until(Goal::BetweenLines, limit, |_, event| {
            matches!(event, Event::Line(_) | Event::Waiting)
        })
    }

    fn wait_until(
        &mut self,
        goal: Goal,
        limit: Duration,
        is_it: impl Fn(&Machine, Event) -> bool,
    ) -> Checked {
        let is_error = |event| matches!(event, Event::Stopped(report) if report.is_error());
        let waited =
            self.driver.wait(limit, |machine, event| is_error(event) || is_it(machine, event));
        match waited {
            Ok(Event::Stopped(report)) => Err(Fault::Stopped(report)),
            Ok(_) => Ok(()),
            Err(_) => Err(self.late(goal, limit)),
        }
    }

    pub(super) fn late(&self, goal: Goal, limit: Duration) -> Fault {
        let (machine, pc) = (self.machine(), self.machine().cpu.pc);
        let whereabouts =
            match (machine.report(), self.info.routine(pc, machine), self.driver.observer.line) {
                (Some(report), ..) => Whereabouts::Stopped(report),
                (_, Some((_, routine)), _) => Whereabouts::Routine(routine.into()),
                (.., Some((number, _))) => {
                    Whereabouts::Line(number, self.info.line(number, machine).cloned())
                }
                _ => Whereabouts::Address(pc),
            };
        Fault::Late(Box::new(Late { goal, limit, whereabouts }))
    }
}
