//! Runs a program with nobody watching, and says how that ended.

use crate::remark::Remark;
use crate::{Error, Result, Runnable, Trouble};
use std::time::Duration;
use zxforge_debug::Sentry;
use zxforge_machine::{Driver, Event, Keys, Machine, Report, TypingError, Watcher};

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

    /// Loads the program into its booted machine and works it, with a `watcher` looking on. Gives
    /// what went wrong in the machine, if anything did, and then its screen is still worth showing.
    pub fn run<W: Watcher>(
        &self,
        runnable: &Runnable,
        mut driver: Driver,
        watcher: W,
    ) -> Result<(Machine, W, Option<Trouble>)> {
        let sentry = Sentry::new(runnable.info.clone(), &mut driver.machine);
        let mut driver = driver.watched((watcher, sentry));
        let started =
            runnable.tape().map_or(Ok(()), |tape| driver.start(tape.clone(), runnable.loading));
        let outcome = started
            .map_err(Error::Load)
            .and_then(|()| self.operate(&mut driver, runnable.path().is_some()));
        if driver.machine.report().is_some() {
            driver.run_for(AFTER_REPORT);
        }
        let wants_tape = driver.has_run_out_of_tape();
        let Driver { machine, observer: (watcher, sentry), .. } = driver;
        let trouble = match (sentry.crash(), outcome) {
            (Some(crash), _) => Some(crash.into()),
            // The run was cut short, so nothing can be said of the program.
            _ if watcher.has_seen_enough() => None,
            (_, Ok(())) if wants_tape => Some(Trouble::new(Remark::TapeEnded, None::<String>)),
            (_, Ok(())) => fault(&machine, &sentry, runnable),
            (_, Err(error @ Error::Load(_))) => Some(Trouble::new(error, None::<String>)),
            (_, Err(error @ (Error::NotTyped(_) | Error::StillRunning))) => {
                Some(Trouble::new(error, Some(sentry.scene(&machine))))
            }
            (_, Err(error)) => return Err(error),
        };
        Ok((machine, watcher, trouble))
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

fn fault(machine: &Machine, sentry: &Sentry, runnable: &Runnable) -> Option<Trouble> {
    let report = machine.report().filter(|report| report.is_error())?;
    Some(stopped(report, machine, sentry, runnable))
}

pub(super) fn stopped(
    report: Report,
    machine: &Machine,
    sentry: &Sentry,
    runnable: &Runnable,
) -> Trouble {
    let place = report.line.and_then(|number| runnable.info.line(number, machine));
    Trouble::new(Remark::Stopped(report, place), sentry.stoppage(report))
}
