//! A person at the machine, who loads, types, waits and looks.

mod call;
mod cartridge;
mod chance;
mod fingers;
mod load;
mod menu;
mod typing;
mod watcher;

pub use call::Call;
pub use load::LoadError;
pub use typing::TypingError;
pub use watcher::{Step, Watcher};

use crate::asking::Ask;
use crate::{Event, Machine, Observer, Report};
use fingers::Fingers;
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
    fingers: Fingers,
    /// The look that the last key was pressed for.
    last_answered: Option<Ask>,
    /// T-states in which the machine has been reading a tape.
    tape_time: u64,
    /// When the last frame ended.
    frame_start: u64,
}

impl Driver {
    /// Takes over a machine as it is.
    pub fn new(machine: Machine) -> Self {
        let (fingers, frame_start) = (Fingers::default(), machine.now());
        Self { machine, observer: (), fingers, last_answered: None, tape_time: 0, frame_start }
    }

    /// Runs a machine from power-on until it waits for a key, or starts a cartridge's program.
    pub fn boot(machine: Machine) -> Self {
        let mut driver = Self::new(machine);
        let _unknown_rom =
            driver.wait(BOOT_TIME, |_, event| matches!(event, Event::Waiting | Event::Line(_)));
        driver
    }

    /// The same driver, with someone looking on. If the machine was keeping its sound already, the
    /// watcher hears that too.
    pub fn watched<W: Watcher>(mut self, watcher: W) -> Driver<W> {
        if watcher.wants_sound() {
            self.machine.board.sockets_mut().sound.get_or_insert_default();
        }
        self.with(watcher)
    }

    pub(crate) fn with<O>(self, observer: O) -> Driver<O> {
        let Self { machine, fingers, last_answered, tape_time, frame_start, observer: () } = self;
        Driver { machine, observer, fingers, last_answered, tape_time, frame_start }
    }
}

impl<O: Observer> Driver<O> {
    /// A copy that nobody watches, with which to find out what is going to happen.
    pub fn future(&self) -> Driver {
        let Self { last_answered, tape_time, frame_start, .. } = *self;
        let (machine, fingers) = (self.machine.clone(), self.fingers.clone());
        Driver { machine, observer: (), fingers, last_answered, tape_time, frame_start }
    }

    /// The time by which limits are kept. It stands still while the machine reads a tape, unless
    /// that has long played nothing new.
    pub fn elapsed(&self) -> Duration {
        self.machine.duration(self.clock())
    }

    /// The same in T-states.
    fn clock(&self) -> u64 {
        self.machine.now().saturating_sub(self.tape_time)
    }

    /// What [`Driver::clock`] will read when `limit` is up.
    fn deadline(&self, limit: Duration) -> u64 {
        self.clock().saturating_add(self.machine.t_states(limit))
    }

    fn release_keys(&mut self) {
        if self.fingers.release(self.machine.now()) {
            self.machine.set_keys(self.fingers.keys());
        }
    }

    /// Runs to the next event, and no further than the T-state `until`.
    fn advance(&mut self, mut until: u64) -> Event {
        let (before, start) = (self.machine.cpu, self.machine.now());
        if self.fingers.are_any_down() {
            self.release_keys();
            until = until.min(self.fingers.next_release().unwrap_or(until));
        }
        if let Some(touch) = self.machine.take_touch() {
            self.observer.touched(&self.machine, touch);
        }
        let stepping = self.observer.wants_steps();
        let event = self.machine.advance(if stepping { 0 } else { until });
        if stepping && event != Event::Interrupt && self.machine.now() > start {
            let t_states = (self.machine.now() - start) as u32;
            self.observer.step(&self.machine, Step { before, t_states });
        }
        if event == Event::Frame {
            self.count_tape_time();
        }
        self.observer.event(&mut self.machine, event);
        event
    }

    fn count_tape_time(&mut self) {
        let (now, deck) = (self.machine.now(), &self.machine.board.sockets().deck);
        let frame = now.saturating_sub(std::mem::replace(&mut self.frame_start, now));
        if deck.is_listened_to() && deck.is_worth_waiting_for() {
            self.tape_time += frame;
        }
    }

    /// Runs to the next event, unless the [`Driver::deadline`] has come.
    fn advance_to(&mut self, deadline: u64) -> Option<Event> {
        (self.clock() < deadline && !self.observer.has_seen_enough())
            .then(|| self.advance(deadline.saturating_add(self.tape_time)))
    }

    /// Runs until `is_it` says that an event is the one, and gives that event. The limit is kept
    /// by [`Driver::elapsed`].
    pub fn wait(
        &mut self,
        limit: Duration,
        mut is_it: impl FnMut(&Machine, Event) -> bool,
    ) -> Result<Event, Timeout> {
        let deadline = self.deadline(limit);
        while let Some(event) = self.advance_to(deadline) {
            if is_it(&self.machine, event) {
                return Ok(event);
            }
        }
        Err(Timeout(limit))
    }

    /// Lets time pass.
    pub fn run_for(&mut self, duration: Duration) {
        self.run_until(self.machine.after(duration));
    }

    fn run_until(&mut self, t_state: u64) {
        while self.machine.now() < t_state && !self.observer.has_seen_enough() {
            self.advance(t_state);
        }
        // A breakpoint must not put off what happens at this moment.
        while let Some(event) = self.machine.due_event() {
            self.observer.event(&mut self.machine, event);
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

    /// Runs until the editor will take a command: the program or the last command has stopped, or the
    /// last thing typed was a line for it to keep.
    pub fn wait_for_editor(&mut self, limit: Duration) -> Result<(), Timeout> {
        self.finish_typing();
        if self.machine.bank_of_other_basic().is_some() {
            return self.wait_for_other_editor(limit);
        }
        let is_idle = |machine: &Machine| !machine.is_running && !machine.is_obeying;
        self.wait(limit, |machine, event| event == Event::Waiting && is_idle(machine)).map(drop)
    }

    /// Runs until the last key is up and BASIC asks for another: in the editor, INPUT, INKEY$ or PAUSE.
    pub fn wait_for_input(&mut self, limit: Duration) -> Result<Event, Timeout> {
        let released = self.fingers.last_release(|_| true).unwrap_or(0);
        // Compiled BASIC does its own PEEK and IN, where the ROM would have been seen to.
        self.machine.watch_for_direct_asks(self.machine.compiled().is_some());
        let (deadline, mut asked) = (self.deadline(limit), Err(Timeout(limit)));
        while asked.is_err()
            && let Some(event) = self.advance_to(deadline)
        {
            let is_direct = self.machine.is_compiled_code(self.machine.cpu.pc);
            let event = match self.machine.take_ask(event) {
                Some(ask) if ask.is_direct && is_direct => Event::Polling,
                _ => event,
            };
            if matches!(event, Event::Waiting | Event::Polling) && self.machine.now() > released {
                asked = Ok(event);
            }
        }
        self.machine.watch_for_direct_asks(false);
        asked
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
