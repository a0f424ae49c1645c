//! Presses keys when the machine is ready for them, so that none is lost and none counts twice.

use super::{Driver, Observer};
use crate::{Event, Keys, Report, Untypeable};
use std::time::Duration;

/// How long the ROMs must see no key before they believe in another.
const DEBOUNCE: Duration = Duration::from_millis(150);
/// How long machine code may be busy before it is taken to read the keyboard in its own way.
const PATIENCE: Duration = Duration::from_secs(5);
/// How many times longer BASIC may be.
const BASIC_IS_SLOWER: usize = 12;

impl Driver {
    /// How long a key stays down when it is tapped.
    pub const TAP: Duration = Duration::from_millis(120);
}

impl<O: Observer> Driver<O> {
    /// Taps keys together. This returns as soon as the program has them; they come up by themselves.
    pub fn press(&mut self, keys: Keys) {
        self.hold(keys, Driver::TAP);
    }

    /// Like [`Driver::press`], with the keys down for `duration`.
    pub fn hold(&mut self, keys: Keys, duration: Duration) {
        let asked = self.wait_until_ready();
        self.answer(asked, keys, duration);
    }

    /// Taps keys one after another. If the program stops with an error meanwhile, the rest are
    /// left, so that its report stays on the screen.
    pub fn press_each(&mut self, strokes: &[Keys]) -> Result<(), Report> {
        for &keys in strokes {
            let earlier = self.machine.report();
            let asked = self.wait_until_ready();
            match self.machine.report() {
                Some(report) if report.is_error() && earlier.is_none() => return Err(report),
                _ => self.answer(asked, keys, Driver::TAP),
            }
        }
        Ok(())
    }

    fn answer(&mut self, asked: Option<Event>, keys: Keys, duration: Duration) {
        self.hold_now(keys, duration);
        if asked == Some(Event::Waiting) {
            // SHIFT by itself is never taken, so running out of time is no fault.
            let _ = self.wait(duration, |_, event| event == Event::KeyTaken);
        }
    }

    /// Puts keys down at once, ready or not, in place of any that are down.
    pub fn hold_now(&mut self, keys: Keys, duration: Duration) {
        self.machine.set_keys(keys);
        self.release_at = Some(self.machine.after(duration));
    }

    /// Runs until no key is down.
    pub fn finish_typing(&mut self) {
        while let Some(release_at) = self.release_at {
            self.advance(release_at);
        }
    }

    /// Types characters one by one, as to a program. See [`Machine::strokes_for_text`](crate::Machine::strokes_for_text).
    pub fn type_text(&mut self, text: &str) -> Result<(), Untypeable> {
        self.machine.strokes_for_text(text)?.into_iter().for_each(|keys| self.press(keys));
        Ok(())
    }

    /// Types a line or a command into the editor, given as the machine's codes, and presses ENTER.
    pub fn enter(&mut self, codes: &[u8]) -> Result<(), Untypeable> {
        let strokes: Result<Vec<_>, _> =
            codes.iter().map(|&code| self.machine.strokes_for_code(code)).collect();
        let strokes = strokes?.concat();
        if self.machine.profile().basic.report_takes_key {
            self.wait_until_ready();
            if self.machine.report().is_some() {
                self.press(Keys::ENTER);
            }
        }
        strokes.into_iter().chain([Keys::ENTER]).for_each(|keys| self.press(keys));
        self.machine.report = None;
        Ok(())
    }

    /// Waits until the program has seen every key up and looks again, and says how it is looking.
    fn wait_until_ready(&mut self) -> Option<Event> {
        self.finish_typing();
        let first = self.wait_until_asked()?;
        let asked = if first == Event::Polling { self.wait_until_asked()? } else { first };
        if asked == Event::Polling {
            return Some(asked);
        }
        self.run_for(DEBOUNCE);
        self.wait_until_asked()
    }

    fn wait_until_asked(&mut self) -> Option<Event> {
        let (patience, rounds) =
            if self.is_unresponsive { (DEBOUNCE, 1) } else { (PATIENCE, BASIC_IS_SLOWER) };
        for _ in 0..rounds {
            // Above zero if the CPU is mostly in the ROM.
            let mut in_rom = 0;
            let asked = self.wait(patience, |machine, event| {
                if event == Event::Frame && machine.has_stock_rom() {
                    in_rom += if machine.is_rom(machine.cpu.pc) { 1 } else { -1 };
                }
                matches!(event, Event::Waiting | Event::Polling)
            });
            self.is_unresponsive = asked.is_err();
            if asked.is_ok() || in_rom <= 0 {
                return asked.ok();
            }
        }
        None
    }
}
