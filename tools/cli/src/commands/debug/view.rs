//! The window of a program that is being debugged.

use crate::failure::Outcome;
use crate::window::{Input, Pace, Window};
use minifb::Key;
use std::time::{Duration, Instant};
use zxforge_machine::{Flash, Picture};
use zxforge_project::{Debugging, KeyEvent};

const SCALE: usize = 2;
/// How often the window is drawn while the machine is racing.
const REFRESH: Duration = Duration::from_millis(20);

pub struct View {
    window: Window,
    pace: Option<Pace>,
    is_fast: bool,
    drawn: Instant,
    /// The screen of the program as it is stopped.
    still: Option<Picture>,
}

impl View {
    /// With a window there is someone to press keys, and to stop a program that runs on.
    pub fn open(debugging: &mut Debugging) -> Outcome<Self> {
        let window = Window::open(320 * SCALE, 240 * SCALE)?;
        let settings = &mut debugging.debugger.settings;
        (settings.has_keyboard, settings.limit) = (true, None);
        Ok(Self { window, pace: None, is_fast: false, drawn: Instant::now(), still: None })
    }

    /// For when the program may have moved or been changed.
    pub fn invalidate(&mut self) {
        self.still = None;
    }

    /// Draws the screen and takes the keys, at the machine's own speed. Says whether it is still open.
    pub fn show(&mut self, debugging: &mut Debugging) -> bool {
        let debugger = &debugging.debugger;
        let (machine, is_running) = (debugger.machine(), debugger.is_running_forward());
        if is_running && !self.is_fast {
            self.pace.get_or_insert_with(|| Pace::from_now(machine)).keep(machine);
        } else if self.pace.take().is_none() && self.drawn.elapsed() < REFRESH {
            return true;
        }
        self.drawn = Instant::now();
        let (picture, status) = if is_running {
            self.still = None;
            (machine.picture(Flash::Live), "F6 stops, F7 is fast-forward")
        } else {
            (
                self.still.get_or_insert_with(|| debugger.still().picture(Flash::Still)).clone(),
                "stopped",
            )
        };
        let title = format!("debugging on a {} - {status}", machine.computer());
        let inputs = self.window.show(&picture, title).ok().filter(|_| self.window.is_open());
        let Some(inputs) = inputs else {
            debugging.release_keys();
            debugging.debugger.settings.has_keyboard = false;
            debugging.debugger.pause();
            return false;
        };
        debugging.handle_keys(&inputs.iter().copied().map(KeyEvent::from).collect::<Vec<_>>());
        for input in inputs {
            match input {
                Input::Up(Key::F6 | Key::Pause) => debugging.debugger.pause(),
                Input::Up(Key::F7) => self.is_fast = !self.is_fast,
                _ => {}
            }
        }
        if self.window.has_lost_focus() {
            debugging.release_keys();
        }
        true
    }
}
