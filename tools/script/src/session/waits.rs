//! Waiting, always for something and always with a limit.

use super::Tester;
use super::record::leaves_variables_in_order;
use super::routine::Subject;
use crate::fault::{Checked, Fault, Goal, Late, Whereabouts};
use crate::script::Awaited;
use std::ops::Range;
use std::time::Duration;
use zxforge_machine::{Event, Machine};

impl Tester<'_> {
    pub(super) fn wait(&mut self, awaited: &Awaited, limit: Duration) -> Checked {
        let was_busy = std::mem::take(&mut self.is_busy);
        match awaited {
            Awaited::Text { text, present: true } => {
                self.wait_until(Goal::Text(text.clone()), limit, limit, |machine, event| {
                    event == Event::Frame && machine.screen().find(text).is_some()
                })
            }
            Awaited::Text { text, present: false } => {
                // Any text is absent from a screen that has not been drawn yet.
                let left = if was_busy { self.left_after_input(limit) } else { limit };
                let is_gone = |machine: &Machine| machine.screen().find(text).is_none();
                let waited =
                    self.wait_until(Goal::NoText(text.clone()), left, limit, |machine, event| {
                        event == Event::Frame && is_gone(machine)
                    });
                match waited {
                    Err(Fault::Late(_)) if is_gone(self.machine()) => Ok(()),
                    waited => waited,
                }
            }
            &Awaited::Line(ref line, times) => {
                let line = self.word(line)?;
                // `load` leaves a program at the start of its first line.
                let is_there =
                    was_busy && self.driver.observer.0.line == Some((line, self.machine().now()));
                if !is_there {
                    self.ensure_line_exists(line)?;
                }
                let times = usize::from(is_there)..times;
                self.wait_for_times(&Goal::Line(line), times, limit, |_, it| {
                    it == Event::Line(line)
                })
            }
            &Awaited::Routine(ref routine, times) => {
                let location = self.location(routine)?;
                self.driver.machine.set_breakpoint(location.address, true);
                let is_there = |machine: &Machine, event| location.is_reached(machine, event);
                self.wait_for_times(&Goal::Address(location.address), 0..times, limit, is_there)?;
                self.subject_of_checks =
                    Some(Subject::Routine(self.driver.future().into(), location));
                Ok(())
            }
            Awaited::Frames(frames) => {
                let frames = usize::from(self.times(frames)?);
                // The limit is on one frame, which no program can make longer.
                let limit = Duration::from_secs(1);
                self.wait_for_times(&Goal::Input, 0..frames, limit, |_, event| {
                    event == Event::Frame
                })
            }
            Awaited::Condition(condition) => self.wait_for_condition(condition, limit),
            Awaited::Input => {
                let waited = self.driver.wait_for_input(limit);
                self.ensure_no_error()?;
                waited.map(drop).map_err(|_| self.late(Goal::Input, limit))
            }
            Awaited::Report => {
                // A report from before the keys says nothing of what they started.
                let is_stale = was_busy && self.machine().report().is_some();
                let left = if is_stale { self.left_after_input(limit) } else { limit };
                self.driver
                    .wait_for_report(left)
                    .map(drop)
                    .map_err(|_| self.late(Goal::Stop, limit))
            }
        }
    }

    /// Waits for an event once for each of `times`, each of which has the limit.
    fn wait_for_times(
        &mut self,
        goal: &Goal,
        times: Range<usize>,
        limit: Duration,
        is_it: impl Fn(&Machine, Event) -> bool,
    ) -> Checked {
        let all = times.end;
        times.into_iter().try_for_each(|seen| {
            let goal =
                if all > 1 { Goal::Times(goal.clone().into(), all, seen) } else { goal.clone() };
            self.wait_until(goal, limit, limit, &is_it)
        })
    }

    /// Lets the program deal with its keys, and says how much of `limit` is then left.
    fn left_after_input(&mut self, limit: Duration) -> Duration {
        let start = self.driver.elapsed();
        let _never_asked = self.driver.wait_for_input(limit);
        limit.saturating_sub(self.driver.elapsed().saturating_sub(start))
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
    pub(super) fn let_rom_finish(&mut self, limit: Duration) -> &mut Self {
        const LONGEST_MOVE: Duration = Duration::from_secs(3);
        let (machine, pc) = (self.machine(), self.machine().cpu.pc);
        if self.driver.observer.0.in_order_at != machine.now()
            && (machine.is_rom(pc) || machine.is_display(pc) || machine.is_compiled_code(pc))
            && !(machine.compiled().is_some() && machine.is_at_statement())
        {
            let _busy_with_something_else = self
                .driver
                .wait(LONGEST_MOVE.min(limit), |_, event| leaves_variables_in_order(event));
        }
        self
    }

    /// Variables can be moved only while BASIC is working nothing out.
    pub(super) fn wait_between_lines(&mut self, limit: Duration) -> Checked {
        let machine = self.machine();
        if self.driver.observer.0.line.is_some_and(|(_, since)| since == machine.now())
            || machine.compiled().is_some() && machine.is_at_statement()
        {
            return Ok(());
        }
        self.wait_until(Goal::BetweenLines, limit, limit, |_, event| {
            matches!(event, Event::Line(_) | Event::Waiting)
        })
    }

    /// Waits for what is `left` of a step's `limit`.
    pub(super) fn wait_until(
        &mut self,
        goal: Goal,
        left: Duration,
        limit: Duration,
        is_it: impl Fn(&Machine, Event) -> bool,
    ) -> Checked {
        let is_error = |event| matches!(event, Event::Stopped(report) if report.is_error());
        let waited =
            self.driver.wait(left, |machine, event| is_error(event) || is_it(machine, event));
        match waited {
            Ok(Event::Stopped(report)) => Err(Fault::Stopped(self.stop(report))),
            Ok(_) => Ok(()),
            Err(_) => Err(self.late(goal, limit)),
        }
    }

    pub(super) fn late(&self, goal: Goal, limit: Duration) -> Fault {
        let machine = self.machine();
        let line = self.driver.observer.0.line.filter(|_| machine.is_running_program());
        let whereabouts = match (self.whereabouts(), line) {
            (Whereabouts::Address(_), Some((number, _))) => {
                Whereabouts::Line(number, self.info.line(number, machine).cloned())
            }
            (whereabouts, _) => whereabouts,
        };
        self.late_in(goal, limit, whereabouts)
    }

    pub(super) fn late_in_call(&self, limit: Duration) -> Fault {
        self.late_in(Goal::Return, limit, self.whereabouts())
    }

    fn late_in(&self, goal: Goal, limit: Duration, whereabouts: Whereabouts) -> Fault {
        let sentry = &self.driver.observer.1;
        // After a crash it is that which will be told of.
        let is_wanted = !matches!(whereabouts, Whereabouts::Stopped(_)) && sentry.crash().is_none();
        let scene = is_wanted.then(|| sentry.scene(self.machine()));
        Fault::Late(Box::new(Late { goal, limit, whereabouts, scene }))
    }

    /// Where the CPU was last seen, unless BASIC has stopped.
    fn whereabouts(&self) -> Whereabouts {
        let (machine, pc) = (self.machine(), self.driver.observer.0.pc);
        match (machine.report(), self.info.routine(pc, machine)) {
            (Some(report), _) => Whereabouts::Stopped(self.stop(report)),
            (None, Some((_, routine))) => Whereabouts::Routine(routine.into()),
            (None, None) => Whereabouts::Address(pc),
        }
    }
}
