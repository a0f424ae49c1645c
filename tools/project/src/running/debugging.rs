//! A program under a debugger, with someone at its keys.

use super::keyboard::Keyboard;
use crate::{KeyEvent, Output, Result, Roms, Runnable};
use std::path::Path;
use zxforge_debug::{Debugger, Direction, Motion, Stop};

/// A debugger, and the keyboard of its machine. The host calls [`Debugging::run`] at whatever pace
/// it likes.
pub struct Debugging {
    /// The debugger.
    pub debugger: Debugger,
    keyboard: Keyboard,
}

impl Debugging {
    /// Loads a program and stops at its start, or else says what stopped it sooner. The `keys` are
    /// typed when it asks for them.
    pub fn start(runnable: &Runnable, roms: &dyn Roms, keys: &str) -> Result<(Self, Stop)> {
        // A cartridge's program starts with the machine.
        let machine = if runnable.is_cartridge() {
            runnable.switch_on(roms)?
        } else {
            runnable.boot(roms)?.machine
        };
        let mut debugger = Debugger::new(machine, runnable.info.clone());
        let mut failure = None;
        if let Some(tape) = runnable.tape() {
            // What goes wrong in the loading is best seen as it happens.
            debugger.plan(|driver| {
                failure = driver.start(tape.clone(), runnable.loading).err();
                Ok::<_, crate::Error>(())
            })?;
            debugger.keep_plans();
        }
        let mut stop = Stop::Arrived;
        if runnable.tape().is_some() || runnable.is_cartridge() {
            debugger.go(&Motion::Entry, Direction::Forward)?;
            stop = debugger.run_to_stop();
        }
        match (&stop, failure) {
            (Stop::Crash(_) | Stop::Report(_), _) => {}
            (_, Some(failure)) => return Err(failure.into()),
            (_, None) => debugger.start_here(),
        }
        if !keys.is_empty() {
            debugger.type_text(keys)?;
            debugger.keep_plans();
        }
        Ok((Self { debugger, keyboard: Keyboard::default() }, stop))
    }

    /// Takes what the user has done at the keys.
    pub fn handle_keys(&mut self, events: &[KeyEvent]) {
        // What is typed at a machine that is standing still would come as a surprise later.
        let is_wanted = |event: &&KeyEvent| {
            self.debugger.is_running_forward() || matches!(event, KeyEvent::Up(_))
        };
        let events: Vec<_> = events.iter().filter(is_wanted).copied().collect();
        self.keyboard.handle(&events, self.debugger.machine());
    }

    /// For when the host will not hear of keys coming up, as after losing the focus.
    pub fn release_keys(&mut self) {
        self.keyboard.release_all();
    }

    /// Like [`Debugger::run`], with the keys that are down.
    pub fn run(&mut self) -> Option<Stop> {
        let Self { debugger, keyboard } = self;
        if debugger.is_running_forward() {
            debugger.hold(keyboard.next_frame(debugger.machine().model().charset()));
        }
        debugger.run(&mut |event| keyboard.notice(event))
    }

    /// The machine's state, as a file.
    pub fn save_state(&self, path: &Path) -> Output {
        super::live::state_file(self.debugger.machine(), path)
    }
}
