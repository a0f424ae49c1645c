//! A machine that someone is using, and that takes each new build as it runs.

use super::headless::stopped;
use super::keyboard::Keyboard;
use super::patch::Patch;
use crate::{Error, KeyEvent, Output, Result, Roms, Runnable, Trouble};
use std::fmt;
use std::path::Path;
use std::time::Duration;
use zxforge_debug::Sentry;
use zxforge_machine::{Event, Loading, Machine, Report, SavedState, Watcher};
use zxforge_source::Severity;

/// Machine time that a patch may wait for a safe moment, before the program is loaded afresh.
const PATCH_PATIENCE: Duration = Duration::from_secs(5);

/// A running program. The host calls [`Live::frame`] at whatever pace it likes.
pub struct Live {
    runnable: Runnable,
    roms: Box<dyn Roms>,
    machine: Machine,
    sentry: Sentry,
    /// The error report that has yet to be told of.
    report: Option<Report>,
    keyboard: Keyboard,
    /// With the T-state at which to give up on it.
    patch: Option<(Patch, u64)>,
}

/// How a new build reached the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Update {
    /// This many bytes were written, and the program kept its place.
    Patched(usize),
    /// More than code had changed, so there is a new machine.
    Reloaded,
    /// No safe moment came for a patch, so there is a new machine.
    NeverAtRest,
}

impl Live {
    /// Starts a program. A real tape is left loading, to be watched.
    pub fn start(runnable: Runnable, roms: Box<dyn Roms>) -> Result<Self> {
        let (machine, sentry) = launch(&runnable, roms.as_ref())?;
        Ok(Self {
            runnable,
            roms,
            machine,
            sentry,
            report: None,
            keyboard: Keyboard::default(),
            patch: None,
        })
    }

    /// What it is running.
    pub fn runnable(&self) -> &Runnable {
        &self.runnable
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, to take its sound or to change it.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// Takes what the user has done at the keys since the last frame.
    pub fn handle_keys(&mut self, events: &[KeyEvent]) {
        self.keyboard.handle(events, &self.machine);
    }

    /// For when the host will not hear of keys coming up, as after losing the focus.
    pub fn release_keys(&mut self) {
        self.keyboard.release_all();
    }

    /// Runs one frame, and says if a build that was waiting has now gone in.
    pub fn frame(&mut self) -> Result<Option<Update>> {
        let keys = self.keyboard.next_frame(self.machine.model().charset());
        self.machine.set_keys(keys);
        let mut update = None;
        loop {
            if let Some(touch) = self.machine.take_touch() {
                self.sentry.touched(&self.machine, touch);
            }
            let event = self.machine.advance(u64::MAX);
            self.sentry.event(&self.machine, event);
            if let Event::Stopped(report) = event {
                self.report = Some(report).filter(|it| it.is_error() && it.line.is_some());
            }
            self.keyboard.notice(event);
            let is_safe = |(patch, _): &mut (Patch, u64)| patch.is_safe(&self.machine, event);
            if let Some((patch, _)) = self.patch.take_if(is_safe) {
                update = Some(Update::Patched(patch.apply(&mut self.machine)));
                self.watch_afresh();
            }
            if event == Event::Frame {
                break;
            }
        }
        if self.patch.as_ref().is_some_and(|&(_, deadline)| self.machine.now() > deadline) {
            return self.reset().map(|()| Some(Update::NeverAtRest));
        }
        Ok(update)
    }

    /// The crash that there has been since the last call, if any. The machine runs on regardless.
    pub fn take_crash(&mut self) -> Option<Trouble> {
        self.sentry.take_crash().as_ref().map(Trouble::from)
    }

    /// The same for an error report of the program's, as a warning: a person may have meant it.
    pub fn take_report(&mut self) -> Option<Trouble> {
        let mut trouble = self
            .report
            .take()
            .map(|report| stopped(report, &self.machine, &self.sentry, &self.runnable))?;
        trouble.error.severity = Severity::Warning;
        Some(trouble)
    }

    /// For when the code in the machine is no longer what the sentry knew.
    fn watch_afresh(&mut self) {
        self.sentry = Sentry::new(self.runnable.info.clone(), &mut self.machine);
    }

    /// Takes a new build. A change to code alone waits for a safe moment, and [`Live::frame`] tells
    /// of it.
    pub fn update(&mut self, rebuilt: Runnable) -> Result<Option<Update>> {
        let old = std::mem::replace(&mut self.runnable, rebuilt);
        // A patch is the difference from the last build, which a waiting one has yet to put there.
        let patch = Patch::between(&old, &self.runnable, &self.machine);
        let Some(patch) = patch.filter(|_| !self.is_patching()) else {
            return self.reset().map(|()| Some(Update::Reloaded));
        };
        self.patch = Some((patch, self.machine.after(PATCH_PATIENCE)));
        // Whatever the program loads later must be new too.
        if let Some(tape) = self.runnable.tape() {
            self.machine.replace_tape(tape.clone());
        }
        Ok(None)
    }

    /// Whether a build is waiting for a safe moment. Another now would cost the program its place.
    pub fn is_patching(&self) -> bool {
        self.patch.is_some()
    }

    /// Starts again, on a new machine.
    pub fn reset(&mut self) -> Result {
        self.patch = None;
        (self.machine, self.sentry) = launch(&self.runnable, self.roms.as_ref())?;
        Ok(())
    }

    /// The machine's state, as a file.
    pub fn save_state(&self, path: &Path) -> Output {
        state_file(&self.machine, path)
    }

    /// Goes back to the state that was read from `path`.
    pub fn restore_state(&mut self, state: &SavedState, path: &Path) -> Result {
        self.machine.restore_state(state).map_err(|error| Error::State(path.to_owned(), error))?;
        self.watch_afresh();
        Ok(())
    }
}

pub(super) fn state_file(machine: &Machine, path: &Path) -> Output {
    Output::new(path, serde_json::to_vec(&machine.save_state()).expect("plain data"))
}

fn launch(runnable: &Runnable, roms: &dyn Roms) -> Result<(Machine, Sentry)> {
    let mut driver = runnable.boot(roms)?;
    let sentry = Sentry::new(runnable.info.clone(), &mut driver.machine);
    let mut driver = driver.watched(sentry);
    let started = match (runnable.tape().cloned(), runnable.loading) {
        (Some(tape), Loading::Instant) => driver.start(tape, Loading::Instant),
        (Some(tape), Loading::Real) => driver.begin_loading(tape, Loading::Real),
        (None, _) => Ok(()),
    };
    // A crash is told of as any other is.
    if driver.observer.crash().is_none() {
        started?;
    }
    Ok((driver.machine, driver.observer))
}

impl Update {
    /// Whether the machine is a new one, whose clock has started again.
    pub fn is_restart(self) -> bool {
        !matches!(self, Self::Patched(_))
    }
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Patched(0) => f.write_str("built, with no change to what is in memory"),
            Self::Patched(1) => f.write_str("patched 1 byte"),
            Self::Patched(bytes) => write!(f, "patched {bytes} bytes"),
            Self::Reloaded => f.write_str("reloaded"),
            Self::NeverAtRest => f.write_str("reloaded, as the code was never at rest"),
        }
    }
}
