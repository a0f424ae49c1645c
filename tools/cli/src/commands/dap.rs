//! `zxforge dap`.

use super::debug::{View, file_for};
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::roms::LocalRoms;
use crate::window::Pace;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use zxforge_dap::{Host, Launch};
use zxforge_debug::{Reply, Stop};
use zxforge_machine::Machine;
use zxforge_project::Debugging;

/// Serves an editor's debugger, with the Debug Adapter Protocol on stdin and stdout.
#[derive(clap::Args)]
#[command(
    after_help = r#"An editor starts this. Its `launch` takes `program`, `machine`, `compile`, `stopOnEntry` and `headless`.

Examples:
  zxforge dap"#
)]
pub struct Dap {
    /// A ROM image or a folder of them, to use first.
    #[arg(long, value_name = "PATH")]
    rom: Vec<PathBuf>,
}

struct LocalHost {
    job: Job,
    roms: LocalRoms,
    view: Option<View>,
    pace: Option<Pace>,
}

impl Dap {
    pub fn run(self) -> Outcome {
        let roms = LocalRoms::new(&self.rom);
        let mut host = LocalHost { job: Job::default(), roms, view: None, pace: None };
        match zxforge_dap::serve(io::stdin(), io::stdout(), &mut host) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Stdout(error)),
            _ => Ok(()),
        }
    }
}

impl LocalHost {
    /// A failure becomes the last of the messages, or else the first error among them stands for it.
    fn told<T>(&mut self, outcome: Outcome<T>) -> Result<T, String> {
        outcome.map_err(|failure| {
            self.job.messages.extend(failure.into_diagnostic());
            let error = self.job.messages.iter().find(|message| message.is_error());
            let text = error.map(|it| it.render(&self.job.sources, false)).unwrap_or_default();
            text.trim_start_matches("error: ").to_owned()
        })
    }

    fn start(&mut self, launch: &Launch) -> Outcome<(Debugging, Stop)> {
        let runnable = self.job.project().open_any(&launch.programs, &launch.options)?;
        let (mut debugging, stop) = Debugging::start(&runnable, &self.roms, &launch.keys)?;
        self.view = (!launch.is_headless).then(|| View::open(&mut debugging).ok()).flatten();
        Ok((debugging, stop))
    }
}

impl Host for LocalHost {
    fn launch(&mut self, launch: &Launch) -> Result<(Debugging, Stop), String> {
        self.job = Job::default();
        let started = self.start(launch);
        self.told(started)
    }

    fn take_messages(&mut self) -> Vec<String> {
        self.job.messages.drain(..).map(|it| it.render(&self.job.sources, false)).collect()
    }

    fn full_path(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).map_or_else(|_| path.into(), |it| zxforge_source::normalize(&it))
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| self.full_path(path));
        real(one) == real(other)
    }

    fn write(&mut self, reply: &Reply, debugging: &Debugging) -> Result<(), String> {
        let written = file_for(reply, debugging).and_then(|file| self.job.write(file));
        let told = self.told(written);
        self.job.messages.clear();
        told
    }

    fn show(&mut self, debugging: &mut Debugging, has_changed: bool) {
        self.view.iter_mut().filter(|_| has_changed).for_each(View::invalidate);
        self.view.take_if(|view| !view.show(debugging));
    }

    fn keep_pace(&mut self, machine: Option<&Machine>) {
        match machine {
            Some(machine) => self.pace.get_or_insert_with(|| Pace::from_now(machine)).keep(machine),
            None => self.pace = None,
        }
    }
}
