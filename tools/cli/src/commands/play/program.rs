//! What is being played, and how to get a machine running it.

use crate::disk::has_extension;
use crate::emulator::{self, MachineOptions};
use crate::job::{Job, Outcome};
use std::path::{Path, PathBuf};
use zxforge_build::Part;
use zxforge_inspect::{Medium, Subject};
use zxforge_machine::{Driver, Loading, Machine, SavedState};
use zxforge_source::{Diagnostic, Sources};

const STATE_EXTENSION: &str = "zxstate";

/// With neither a subject nor a state, it is an empty machine.
#[derive(Default)]
pub struct Program {
    pub path: Option<PathBuf>,
    pub subject: Option<Subject>,
    /// What was built, and from which texts.
    pub parts: Vec<Part>,
    pub sources: Sources,
    state: Option<SavedState>,
}

impl Program {
    pub fn open(job: &mut Job, path: Option<PathBuf>, options: &MachineOptions) -> Outcome<Self> {
        let Some(file) = &path else { return Ok(Self::default()) };
        if has_extension(file, STATE_EXTENSION) {
            return Ok(Self { state: Some(read_state(job, file)?), path, ..Self::default() });
        }
        let (subject, parts) = emulator::open(job, file, options.machine)?;
        Ok(Self {
            subject: Some(options.wind(subject)?),
            parts,
            sources: job.sources.clone(),
            path,
            state: None,
        })
    }

    /// Its name, for the window and for the files that the keys write.
    pub fn name(&self) -> String {
        self.path
            .as_deref()
            .and_then(Path::file_stem)
            .map_or("zxforge".into(), |stem| stem.to_string_lossy().into())
    }

    pub fn state_path(&self) -> PathBuf {
        let opened = self.path.clone().filter(|_| self.state.is_some());
        opened.unwrap_or_else(|| format!("{}.{STATE_EXTENSION}", self.name()).into())
    }

    /// A machine that is running it. A real tape is left loading, to be watched.
    pub fn start(&self, options: &MachineOptions) -> Outcome<Machine> {
        if let Some(state) = &self.state {
            let mut machine = emulator::power_on(state.setup, &options.roms())?;
            return restore(&mut machine, state, &self.state_path()).map(|()| machine);
        }
        let mut driver = Driver::boot(options.power_on(self.subject.as_ref())?);
        if let Some(Medium::Tape(tape)) = self.subject.as_ref().map(|subject| &subject.medium) {
            let started = match options.loading() {
                Loading::Instant => driver.start(tape.clone(), Loading::Instant),
                Loading::Real => driver.begin_loading(tape.clone(), Loading::Real),
            };
            started.map_err(Diagnostic::error)?;
        }
        Ok(driver.machine)
    }
}

pub fn read_state(job: &Job, path: &Path) -> Outcome<SavedState> {
    serde_json::from_slice(&job.read(path)?).map_err(|error| {
        Diagnostic::error(format!("`{}` is not a saved state: {error}", path.display())).into()
    })
}

pub fn restore(machine: &mut Machine, state: &SavedState, path: &Path) -> Outcome {
    machine.restore_state(state).map_err(|error| {
        Diagnostic::error(format!("cannot restore `{}`: {error}", path.display())).into()
    })
}
