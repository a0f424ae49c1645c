//! Runs a program with nobody watching, and says how that ended.

use crate::remark::Remark;
use crate::{Error, Result, Runnable};
use std::time::Duration;
use zxforge_machine::{Driver, Event, Keys, Machine, Report, TypingError, Watcher};
use zxforge_source::Diagnostic;

/// Time for the ROM to put its report on the screen.
const AFTER_REPORT: Duration = Duration::from_millis(400);

/// What to type to a program, and how long to let it run.
#[derive(Clone, Debug)]
pub struct Headless {
    /// Each in the machine's codes.
    commands: Vec<Vec<u8>>,
    keys: Vec<Keys>,
    time: Duration,
}

impl Headless {
    /// Each of the `commands` is BASIC, to type when the program has stopped. The `keys` follow, each
    /// when the program asks, and then it has `time` to stop.
    pub fn new(machine: &Machine, commands: &[String], keys: &str, time: Duration) -> Result<Self> {
        let codes = |command: &String| {
            zxforge_basic::typed_line_for(machine.computer(), command)
                .map_err(|fault| Error::BadCommand { command: command.clone(), fault })
        };
        let commands = commands.iter().map(codes).collect::<Result<_>>()?;
        Ok(Self { commands, keys: machine.strokes_for_text(keys)?, time })
    }

    /// Loads the program into its booted machine and works it. Gives what went wrong in the machine,
    /// if anything did, and then its screen is still worth showing.
    pub fn run(
        &self,
        runnable: &Runnable,
        driver: &mut Driver<impl Watcher>,
    ) -> Result<Option<Diagnostic>> {
        let started =
            runnable.tape().map_or(Ok(()), |tape| driver.start(tape.clone(), runnable.loading));
        let outcome = started
            .map_err(Error::Load)
            .and_then(|()| self.operate(driver, runnable.path().is_some()));
        if driver.machine.report().is_some() {
            driver.run_for(AFTER_REPORT);
        }
        match outcome {
            // The run was cut short, so nothing can be said of the program.
            _ if driver.observer.has_seen_enough() => Ok(None),
            Ok(()) => Ok(fault(&driver.machine, runnable)),
            Err(error @ (Error::Load(_) | Error::NotTyped(_))) => Ok(Some(error.into())),
            Err(error) => Err(error),
        }
    }

    fn operate(&self, driver: &mut Driver<impl Watcher>, mut is_running: bool) -> Result {
        let has_failed = |machine: &Machine| machine.report().is_some_and(Report::is_error);
        for command in &self.commands {
            if is_running {
                driver.wait_for_editor(self.time).map_err(|_| Error::StillRunning)?;
            }
            if has_failed(&driver.machine) {
                return Ok(());
            }
            driver.enter(command)?;
            is_running = true;
        }
        if has_failed(&driver.machine) {
            return Ok(());
        }
        match driver.type_keys(&self.keys, self.time.max(Driver::PATIENCE)) {
            Err(TypingError::Stopped(_)) => return Ok(()),
            typed => typed.map_err(Error::NotTyped)?,
        }
        // A report from before the keys says nothing of what they started.
        if driver.machine.report().is_none() || !self.keys.is_empty() {
            let _still_running =
                driver.wait(self.time, |_, event| matches!(event, Event::Stopped(_)));
        }
        Ok(())
    }
}

fn fault(machine: &Machine, runnable: &Runnable) -> Option<Diagnostic> {
    if machine.is_waiting_for_tape() {
        return Some(Remark::TapeEnded.into());
    }
    let report = machine.report().filter(|report| report.is_error())?;
    let place = report.line.and_then(|number| runnable.info.line(number, machine));
    Some(Remark::Stopped(report, place).into())
}
