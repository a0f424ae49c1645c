//! What has been seen and heard of a machine.

use zxforge_inspect::Coverage;
use zxforge_machine::sound::Change;
use zxforge_machine::{Event, Machine, Report, Watcher};

#[derive(Clone, Default)]
pub(super) struct Record {
    /// Whether every instruction is to end a run, so that a wait can look at each.
    pub is_stepping: bool,
    pub coverage: Option<Coverage>,
    /// The line of BASIC that started last, and when.
    pub line: Option<(u16, u64)>,
    /// Where the CPU last was. After a call, it is back where it was called from.
    pub pc: u16,
    /// When BASIC's variables were last known to be in order.
    pub in_order_at: u64,
    /// The first error report that the script has not shown that it knows of.
    pub unexpected: Option<Report>,
    pub sound: Vec<(u64, Change)>,
}

pub(super) fn leaves_variables_in_order(event: Event) -> bool {
    matches!(event, Event::Line(_) | Event::Waiting | Event::Polling | Event::Stopped(_))
}

impl Watcher for Record {
    fn wants_steps(&self) -> bool {
        self.is_stepping
    }

    fn wants_sound(&self) -> bool {
        true
    }

    fn sound(&mut self, changes: &[(u64, Change)]) {
        self.sound.extend(changes);
    }

    fn event(&mut self, machine: &Machine, event: Event) {
        if let Some(coverage) = &mut self.coverage {
            coverage.event(machine, event);
        }
        if leaves_variables_in_order(event) {
            self.in_order_at = machine.now();
        }
        self.pc = machine.cpu.pc;
        match event {
            Event::Line(number) => self.line = Some((number, machine.now())),
            Event::Stopped(report) if report.is_error() => {
                self.unexpected.get_or_insert(report);
            }
            _ => {}
        }
    }
}
