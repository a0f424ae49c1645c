//! Looks on at full speed, and keeps just enough of the past to explain a crash.

use crate::crash::{self, Lookout};
use crate::history::History;
use crate::stepper::Stepper;
use crate::{Crash, Scene, Stoppage, Symbols};
use std::sync::Arc;
use zxforge_inspect::DebugInfo;
use zxforge_machine::{Event, Machine, Report, Touch, Watcher};

/// A script may poke many times in a second, and each time is a checkpoint.
const MOST_CHECKPOINTS: usize = 64;

/// A [`Watcher`] that has seen enough when the program crashes.
#[derive(Clone)]
pub struct Sentry {
    symbols: Symbols,
    lookout: Lookout,
    history: History,
    crash: Option<Crash>,
    /// The machine as it was at the last error report.
    stopped: Option<Arc<Machine>>,
}

impl Sentry {
    /// Starts to watch a machine, and sets tripwires in it.
    pub fn new(info: Arc<DebugInfo>, machine: &mut Machine) -> Self {
        info.introduce(machine);
        let lookout = Lookout::new(&info, machine);
        let history = History::starting_at(Stepper::new(machine.clone()));
        Self { symbols: Symbols::new(info), lookout, history, crash: None, stopped: None }
    }

    /// The crash, if there has been one.
    pub fn crash(&self) -> Option<&Crash> {
        self.crash.as_ref()
    }

    /// The same, and the watch goes on.
    pub fn take_crash(&mut self) -> Option<Crash> {
        self.crash.take()
    }

    /// Where the program is: in its own code, if the CPU has only just left that for the ROM.
    pub fn scene(&self, machine: &Machine) -> Scene {
        let now = machine.now();
        let lately = now.saturating_sub(u64::from(machine.clock_hz()) / 20);
        let (mut stepper, mut best) = (self.history.checkpoint(lately), None);
        while stepper.now < now {
            self.history.step(&mut stepper, now, &mut |_, _| {});
            let Stepper { machine, last, calls, .. } = &stepper;
            let is_own = self.symbols.is_own_code(machine.cpu.pc, machine);
            // The main program says more than its interrupts do, and its own code more than the ROM.
            let rank = (calls.interrupts() == 0, is_own || last.starts_statement);
            if stepper.now >= lately && best.is_none_or(|(best, _)| rank >= best) {
                best = Some((rank, stepper.now));
            }
        }
        let time = best.map_or(now, |(_, time)| time);
        let since = lately.saturating_sub(machine.clock_hz().into());
        let cause = crash::misstep_before(machine, &self.history, &self.symbols).map(|(_, it)| it);
        Scene { cause, ..Scene::at(time, since, &self.history, &self.symbols) }
    }

    /// What lay behind a report, if it is the last error.
    pub fn stoppage(&self, report: Report) -> Option<Stoppage> {
        let machine = self.stopped.as_deref().filter(|it| it.report() == Some(report))?;
        let cause = crash::misstep_before(machine, &self.history, &self.symbols).map(|(_, it)| it);
        Some(Stoppage { cause, ..Stoppage::new(report, &self.symbols, machine) })
    }

    fn keep(&mut self, machine: &Machine, is_cut: bool) {
        let stepper = Stepper::new(machine.clone());
        if is_cut {
            self.history.cut(stepper);
        } else {
            self.history.add_checkpoint(stepper);
        }
        self.history.trim(crash::earliest_cause(machine), MOST_CHECKPOINTS);
    }
}

impl Watcher for Sentry {
    fn has_seen_enough(&self) -> bool {
        self.crash.is_some()
    }

    fn touched(&mut self, machine: &Machine, touch: Touch) {
        match touch {
            Touch::Keys(keys) => self.history.add_keys(machine.now(), keys),
            _ => self.keep(machine, true),
        }
    }

    #[inline]
    fn event(&mut self, machine: &Machine, event: Event) {
        match event {
            Event::Frame
                if machine.now()
                    >= self.history.last_checkpoint() + u64::from(machine.clock_hz()) =>
            {
                self.keep(machine, false);
            }
            Event::Stopped(report) if report.is_error() => {
                self.stopped = Some(machine.clone().into());
            }
            _ => {}
        }
        if let Some(symptom) = self.lookout.notice(machine, event, &self.symbols)
            && self.crash.is_none()
        {
            self.crash = crash::investigate(&symptom, machine, &self.history, &self.symbols);
        }
    }
}
