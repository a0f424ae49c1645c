//! `zxforge run`.

mod recorders;

use crate::disk::has_extension;
use crate::emulator::{self, MachineOptions};
use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use crate::{console, tapes};
use recorders::Recordings;
use std::path::PathBuf;
use std::time::Duration;
use zxforge_inspect::{DebugInfo, Medium, photo};
use zxforge_machine::{Driver, Event, Flash, Keys, LoadError, Machine, Observer, Report};
use zxforge_source::Diagnostic;

const MOST_SECONDS: f64 = 86_400.0;
/// Time for the ROM to put its report on the screen.
const AFTER_REPORT: Duration = Duration::from_millis(400);

/// Runs a program without a window, and shows or records what it does.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  zxforge run tapes/isolation.p --keys 'A1\nB2\n0\n' --text
  zxforge run -m ts2068 --command 'CIRCLE 128,88,80' --screenshot circle.png
  zxforge run tapes/hyperchess.toml --from chesslodr --keys mg4e4 --profile"#)]
pub struct Run {
    /// A tape image, a WAV, a cartridge, a recipe, BASIC or assembly. Without one, the recipe in this
    /// folder, or with `-m` an empty machine.
    file: Option<PathBuf>,
    /// Types a BASIC line or command, when the program has stopped. Can be repeated.
    #[arg(short, long, value_name = "BASIC")]
    command: Vec<String>,
    /// Then types this, each key when the program asks. \n is ENTER; {SHIFT+5} names keys.
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    keys: Vec<String>,
    /// How long the machine runs after the last key, unless the program stops first.
    #[arg(short, long, default_value = "10", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    recordings: Recordings,
}

#[derive(clap::Args)]
#[command(next_help_heading = "At the end")]
struct Results {
    /// Prints the screen as text. This is the default if nothing else is asked for.
    #[arg(long)]
    text: bool,
    /// Writes the screen as a PNG.
    #[arg(long, value_name = "FILE.png", value_parser = ending_in("png"))]
    screenshot: Option<PathBuf>,
    /// Enlarges the screenshot.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
    /// Writes what the program has saved, as a tape.
    #[arg(long, value_name = "TAPE")]
    save: Option<PathBuf>,
}

/// For an option that writes only one format.
fn ending_in(extension: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |name| {
        Some(PathBuf::from(name))
            .filter(|path| has_extension(path, extension))
            .ok_or(format!("its name must end in .{extension}"))
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or(format!("expected a number from 0 to {MOST_SECONDS}"))
}

impl Run {
    pub fn run(mut self, job: &mut Job) -> Outcome {
        self.file = self.machine.file_to_run(self.file.as_deref())?;
        let open =
            |path: &PathBuf| self.machine.wind(emulator::open(job, path, self.machine.machine)?.0);
        let subject = self.file.as_ref().map(open).transpose()?;
        let machine = self.machine.power_on(subject.as_ref())?;
        let (commands, keys) = (self.commands(&machine)?, self.keys(&machine)?);
        let (medium, info) = subject.map(|subject| (subject.medium, subject.info)).unzip();
        let info = info.unwrap_or_default();

        let mut driver = Driver::boot(machine);
        let recorders = self.recordings.start(&mut driver.machine, &info)?;
        let mut driver = driver.observed(recorders);
        let started = match medium {
            Some(Medium::Tape(tape)) => driver.start(tape, self.machine.loading()),
            _ => Ok(()),
        };
        if started.is_ok() {
            self.operate(&mut driver, &commands, &keys)?;
        }
        driver.run_for(if driver.machine.report().is_some() {
            AFTER_REPORT
        } else {
            Duration::ZERO
        });

        let Driver { mut machine, observer, .. } = driver;
        let mut outputs = Outputs::default();
        let has_saved = self.results.add_to(&mut outputs, &machine, job)?;
        let profile = self.recordings.finish(observer, &mut machine, &mut outputs)?;
        outputs.commit(&job.disk)?;
        if self.results.text || self.results.are_none() && self.recordings.are_none() {
            console::print(machine.screen())?;
        }
        console::print(profile)?;
        job.report(fault(started, &machine, &info))?;
        job.report((!has_saved).then(|| Diagnostic::error("the program saved nothing")))
    }

    fn commands(&self, machine: &Machine) -> Outcome<Vec<Vec<u8>>> {
        let codes = |command: &String| {
            zxforge_basic::typed_line(machine.model(), command).map_err(|error| {
                let message = format!("in `{command}`: {}", error.message);
                Diagnostic { hint: error.hint, ..Diagnostic::error(message) }.into()
            })
        };
        self.command.iter().map(codes).collect()
    }

    fn keys(&self, machine: &Machine) -> Outcome<Vec<Keys>> {
        machine
            .strokes_for_text(&self.keys.concat())
            .map_err(|error| Failure::usage(Diagnostic::error(error)))
    }

    fn operate(
        &self,
        driver: &mut Driver<impl Observer>,
        commands: &[Vec<u8>],
        keys: &[Keys],
    ) -> Outcome {
        let has_failed = |machine: &Machine| machine.report().is_some_and(Report::is_error);
        let mut is_running = self.file.is_some();
        for command in commands {
            if is_running {
                driver.wait_for_editor(self.seconds).map_err(|_| {
                    let error = Diagnostic::error(
                        "the program is still running, so the next command cannot be typed",
                    );
                    error.with_hint("allow more `--seconds`, or answer it with `--keys` alone")
                })?;
            }
            if has_failed(&driver.machine) {
                return Ok(());
            }
            driver.enter(command).map_err(Diagnostic::error)?;
            is_running = true;
        }
        if has_failed(&driver.machine) || driver.press_each(keys).is_err() {
            return Ok(());
        }
        // A report from before the keys says nothing of what they started.
        if driver.machine.report().is_none() || !keys.is_empty() {
            let _still_running =
                driver.wait(self.seconds, |_, event| matches!(event, Event::Stopped(_)));
        }
        Ok(())
    }
}

impl Results {
    fn are_none(&self) -> bool {
        self.screenshot.is_none() && self.save.is_none()
    }

    /// False if a tape was asked for, and there is nothing to put on it.
    fn add_to(&self, outputs: &mut Outputs, machine: &Machine, job: &Job) -> Outcome<bool> {
        if let Some(path) = &self.screenshot {
            let (picture, scale) = (machine.picture(Flash::Still), usize::from(self.scale));
            outputs.add(
                path,
                &photo::to_png(&picture.resized(picture.width * scale, picture.height * scale)),
            )?;
        }
        match (&self.save, machine.saved()) {
            (None, _) => Ok(true),
            (Some(_), saved) if saved.blocks.is_empty() => Ok(false),
            (Some(path), saved) => {
                tapes::add(job, outputs, path, &saved, zxtape::wav::Settings::default())
                    .map(|()| true)
            }
        }
    }
}

/// What went wrong, if anything did.
fn fault(
    started: Result<(), LoadError>,
    machine: &Machine,
    info: &DebugInfo,
) -> Option<Diagnostic> {
    if let Err(error) = started {
        return Some(Diagnostic::error(error));
    }
    if machine.is_waiting_for_tape() {
        return Some(Diagnostic::warning("the program wants to load more, and the tape has ended"));
    }
    let report = machine.report().filter(|report| report.is_error())?;
    let place = report.line.and_then(|number| info.line(number, machine));
    let hint = place.map(|place| format!("that is {place}: {}", place.text));
    Some(Diagnostic { hint, ..Diagnostic::error(format!("the program stopped with {report}")) })
}
