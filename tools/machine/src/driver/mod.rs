//! A person at the machine, who loads, types, waits and looks.

mod call;
mod load;
mod typing;
mod watcher;

pub use call::Call;
pub use load::LoadError;
pub use watcher::{Step, Watcher};

use crate::{Event, Keys, Machine, Observer, Report};
use std::time::Duration;

/// Longer than any stock ROM takes to test its memory.
const BOOT_TIME: Duration = Duration::from_secs(4);

/// What was waited for did not happen in the time allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it did not happen within {} s of machine time", .0.as_secs_f64())]
pub struct Timeout(pub Duration);

/// Works a machine. All times are the machine's, and every wait has a limit.
#[derive(Clone)]
pub struct Driver<O = ()> {
    /// The machine.
    pub machine: Machine,
    /// Whoever is looking on.
    pub observer: O,
    /// When to let go of the keys that are down.
    release_at: Option<u64>,
    /// Whether the program was last seen not to ask for keys through the ROM.
    is_unresponsive: bool,
}

impl Driver {
    /// Takes over a machine as it is.
    pub fn new(machine: Machine) -> Self {
        Self { machine, observer: (), release_at: None, is_unresponsive: false }
    }

    /// Runs a machine from power-on until it waits for a key, or starts a cartridge's program.
    pub fn boot(machine: Machine) -> Self {
        let mut driver = Self::new(machine);
        let is_up = |_: &Machine, event| matches!(event, Event::Waiting | Event::Line(_));
        driver.is_unresponsive = driver.wait(BOOT_TIME, is_up).is_err();
        driver
    }

    /// The same driver, with someone looking on.
    pub fn watched<W: Watcher>(mut self, watcher: W) -> Driver<W> {
        if watcher.wants_sound() {
            self.machine.take_sound();
        }
        self.with(watcher)
    }

    pub(crate) fn with<O>(self, observer: O) -> Driver<O> {
        let Self { machine, release_at, is_unresponsive, .. } = self;
        Driver { machine, observer, release_at, is_unresponsive }
    }
}

impl<O: Observer> Driver<O> {
    /// Runs to the next event, and no further than the T-state `until`.
    fn advance(&mut self, until: u64) -> Event {
        let (before, start) = (self.machine.cpu, self.machine.now());
        if self.release_at.take_if(|&mut at| at <= start).is_some() {
            self.machine.set_keys(Keys::NONE);
        }
        let stepping = self.observer.wants_steps();
        let until = if stepping { 0 } else { until.min(self.release_at.unwrap_or(u64::MAX)) };
        let event = self.machine.advance(until);
        let t_states = (self.machine.now() - start) as u32;
        if stepping && t_states > 0 && event != Event::Interrupt {
            self.observer.step(&self.machine, Step { before, t_states });
        }
        self.observer.event(&mut self.machine, event);
        event
    }

    /// Runs until `is_it` says that an event is the one, and gives that event. Time that the machine
    /// spends reading a tape does not count against the limit.
    pub fn wait(
        &mut self,
        limit: Duration,
        mut is_it: impl FnMut(&Machine, Event) -> bool,
    ) -> Result<Event, Timeout> {
        let (mut deadline, mut frame_start) = (self.machine.after(limit), self.machine.now());
        while self.machine.now() < deadline {
            let event = self.advance(deadline);
            if event == Event::Frame {
                let frame =
                    self.machine.now() - std::mem::replace(&mut frame_start, self.machine.now());
                deadline =
                    deadline.saturating_add(if self.machine.is_reading_tape() { frame } else { 0 });
            }
            if is_it(&self.machine, event) {
                return Ok(event);
            }
        }
        Err(Timeout(limit))
    }

    /// Lets time pass.
    pub fn run_for(&mut self, duration: Duration) {
        let deadline = self.machine.after(duration);
        while self.machine.now() < deadline {
            self.advance(deadline);
        }
    }

    /// Runs until some text is on one row of the screen.
    pub fn wait_for_text(&mut self, text: &str, limit: Duration) -> Result<(), Timeout> {
        self.wait(limit, |machine, event| {
            event == Event::Frame && machine.screen().find(text).is_some()
        })
        .map(drop)
    }

    /// Runs until BASIC has stopped, unless it has already.
    pub fn wait_for_report(&mut self, limit: Duration) -> Result<Report, Timeout> {
        if self.machine.report().is_none() {
            self.wait(limit, |_, event| matches!(event, Event::Stopped(_)))?;
        }
        self.machine.report().ok_or(Timeout(limit))
    }

    /// Runs until the editor will take a command: the program has stopped, or the last thing typed
    /// was a line for it to keep.
    pub fn wait_for_editor(&mut self, limit: Duration) -> Result<(), Timeout> {
        self.finish_typing();
        self.wait(limit, |machine, event| event == Event::Waiting && !machine.is_running).map(drop)
    }

    /// Runs until the last key is up and BASIC asks for another: in the editor, INPUT, INKEY$ or PAUSE.
    pub fn wait_for_input(&mut self, limit: Duration) -> Result<Event, Timeout> {
        let released = self.release_at.unwrap_or(0);
        self.wait(limit, |machine, event| {
            matches!(event, Event::Waiting | Event::Polling) && machine.now() > released
        })
    }

    /// A copy of the machine a moment later, when the television has caught up with its memory.
    /// The driver's own machine stays as it is.
    pub fn look(&self) -> Machine {
        const FRAMES: usize = 3;
        let mut copy = self.machine.clone();
        std::iter::repeat_with(|| copy.advance(u64::MAX))
            .filter(|&event| event == Event::Frame)
            .nth(FRAMES - 1);
        copy
    }
}
