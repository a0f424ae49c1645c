//! `zxforge run`.

mod recorders;

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::options::{MachineArgs, name_of, runnable_help};
use crate::outputs::Outputs;
use recorders::{Recorders, Recordings};
use std::path::PathBuf;
use std::time::Duration;
use zxforge_inspect::photo;
use zxforge_machine::{Flash, Machine};
use zxforge_media::{Kind, Purpose};
use zxforge_project::{Destination, Headless, Output};

const MOST_SECONDS: f64 = 86_400.0;

/// Runs a program without a window, and shows or records what it does.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  zxforge run tapes/isolation.p --keys '\nA1\nB2\n0\n' --text
  zxforge run -m ts2068 --command 'CIRCLE 128,88,80' --screenshot circle.png
  zxforge run tapes/hyperchess.toml --from chesslodr --keys mg4e4 --profile"#)]
pub struct Run {
    #[arg(help = runnable_help(), value_name = "FILE")]
    files: Vec<PathBuf>,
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
    machine: MachineArgs,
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
    #[arg(long, value_name = "FILE.png", value_parser = name_of(Kind::Png))]
    screenshot: Option<PathBuf>,
    /// Enlarges the screenshot.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
    #[arg(long, value_name = "TAPE", help = format!("Writes what the program has saved: {}", Purpose::WriteTape.endings(None)))]
    save: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = format!("Writes the machine as a snapshot: {}", Purpose::Snapshot.endings(None)))]
    snapshot: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or(format!("expected a number from 0 to {MOST_SECONDS}"))
}

impl Run {
    pub fn run(self, job: &mut Job) -> Outcome {
        let runnable = job.project().open_any(&self.files, &self.machine.launch_options()?)?;
        job.show_messages();
        let tape = self.results.save.as_deref().map(Destination::for_tape).transpose()?;
        tape.iter().try_for_each(|tape| tape.check_for(runnable.setup().model))?;
        let snapshot =
            self.results.snapshot.as_deref().map(Destination::for_snapshot).transpose()?;
        snapshot.iter().try_for_each(|it| it.check_holds(runnable.setup().computer()))?;
        let driver = runnable.boot(&self.machine.roms())?;
        let headless =
            Headless::new(&driver.machine, &self.command, &self.keys.concat(), self.seconds)?;

        let writes_files = !self.results.are_none();
        let recorders =
            self.recordings.start(&driver.machine, runnable.debug_info(), writes_files)?;
        let (machine, recorders, trouble) = headless.run(&runnable, driver, recorders)?;
        let written = self.finish(job, &machine, recorders, tape, snapshot);
        // It comes last, so that the screen does not push it out of sight.
        if let Some(trouble) = trouble {
            job.show_trouble(trouble);
        }
        written
    }

    fn finish(
        &self,
        job: &mut Job,
        machine: &Machine,
        recorders: Recorders,
        tape: Option<Destination>,
        snapshot: Option<Destination>,
    ) -> Outcome {
        let mut outputs = Outputs::from_iter(self.results.screenshot(machine));
        let saved = machine.saved();
        let is_tape_blank = tape.is_some() && saved.blocks.is_empty();
        if let Some(tape) = tape.filter(|_| !is_tape_blank) {
            outputs.add(job.project().tape_file(&tape, &saved)?);
        }
        if let Some(snapshot) = snapshot {
            outputs.add(job.project().snapshot_of(machine, &snapshot)?);
        }
        let profile = self.recordings.finish(recorders, machine, &mut outputs)?;
        outputs.commit(&job.disk)?;
        if self.results.text || self.results.are_none() && self.recordings.are_none() {
            console::print(machine.screen())?;
        }
        console::print(profile)?;
        if is_tape_blank { Err(Failure::NothingSaved) } else { Ok(()) }
    }
}

impl Results {
    fn are_none(&self) -> bool {
        self.screenshot.is_none() && self.save.is_none() && self.snapshot.is_none()
    }

    fn screenshot(&self, machine: &Machine) -> Option<Output> {
        let path = self.screenshot.as_ref()?;
        let (picture, scale) = (machine.picture(Flash::Still), usize::from(self.scale));
        let enlarged = picture.resized(picture.width * scale, picture.height * scale);
        Some(Output::new(path, photo::to_png(&enlarged)))
    }
}
