//! Keys, which go into the history before they reach the machine.
//!
//! To type, a driver works a copy of the machine ahead, and what it does becomes a plan.

use super::Debugger;
use crate::history::History;
use crate::stepper::Stepper;
use crate::variables::VariableError;
use crate::{Error, Result};
use std::time::Duration;
use zxforge_machine::{Driver, Keys, Machine, Touch, TypingError, Watcher};

/// Writes down what a driver does.
#[derive(Clone)]
pub struct Planner(History);

impl Watcher for Planner {
    fn touched(&mut self, machine: &Machine, touch: Touch) {
        match touch {
            Touch::Keys(keys) => self.0.add_keys(machine.now(), keys),
            _ => self.0.cut(Stepper::new(machine.clone())),
        }
    }
}

impl Debugger {
    /// Plans all that `work` does with a driver, to happen as the program goes on. It follows what
    /// is planned already, but takes the place of what once followed a moment in the past.
    pub fn plan<E>(
        &mut self,
        work: impl FnOnce(&mut Driver<Planner>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut history, mut stepper) = (self.history.clone(), self.stepper.clone());
        if stepper.now < self.frontier {
            history.forget_after(stepper.now);
            history.add_keys(stepper.now, Keys::NONE);
        }
        stepper.look_for_inputs();
        history.run(&mut stepper, history.last_keys().map_or(0, |last| last + 1));
        let mut machine = stepper.machine;
        machine.keep_writes(false);
        machine.take_touch();
        let mut driver = Driver::new(machine).watched(Planner(history));
        work(&mut driver)?;
        driver.finish_typing();
        // The driver tells of a touch when it next runs.
        driver.run_for(Duration::from_micros(1));
        self.history = driver.observer.0;
        if self.stepper.now < self.frontier {
            self.start_new_future();
        }
        self.stepper.look_for_inputs();
        if let Some(cut) = self.history.cut_at(self.stepper.now) {
            self.stepper.machine = cut.clone();
        }
        Ok(())
    }

    /// Plans to type text, each key when the program asks for it.
    pub fn type_text(&mut self, text: &str) -> Result {
        let strokes = self.machine().strokes_for_text(text)?;
        self.plan(|driver| match driver.type_keys(&strokes, Driver::PATIENCE) {
            // The run will show that.
            Err(TypingError::Stopped(_)) => Ok(()),
            typed => Ok(typed?),
        })
    }

    /// Plans to hold keys for a time, from now.
    pub fn press(&mut self, keys: Keys, duration: Duration) -> Result {
        self.plan(|driver| Ok(driver.hold_too(keys, duration)?))
    }

    /// Plans to type a line of BASIC, once the program has stopped.
    pub fn enter(&mut self, command: &str) -> Result {
        let codes = zxforge_basic::typed_line_for(self.machine().computer(), command)
            .map_err(|error| VariableError::BadText(error.message))?;
        self.plan(|driver| {
            driver.wait_for_editor(Driver::PATIENCE).map_err(|_| Error::StillRunning)?;
            Ok(driver.enter(&codes)?)
        })
    }

    /// Takes the keys that a person is holding. While the past is being replayed its own keys count,
    /// until one is pressed.
    pub fn hold(&mut self, keys: Keys) {
        let now = self.stepper.now;
        if keys == self.live_keys || keys == Keys::NONE && now < self.frontier {
            return;
        }
        self.history.forget_after(now);
        self.history.add_keys(now, keys);
        self.stepper.look_for_inputs();
        self.live_keys = keys;
        self.start_new_future();
    }

    pub(super) fn has_keys_to_come(&self) -> bool {
        self.history.has_press_after(self.stepper.now)
    }
}
