//! One run of a command: what it has read, and how it ends.

use crate::console;
use crate::disk::Disk;
use std::path::Path;
use std::process::ExitCode;
use zxforge_source::{Diagnostic, FileId, Files, ReadError, Sources};

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// The user has been told already.
    Reported,
    /// Bad input: status 1.
    Input(Box<Diagnostic>),
    /// A command line that makes no sense: status 2.
    Usage(Box<Diagnostic>),
}

impl Failure {
    pub fn usage(diagnostic: Diagnostic) -> Self {
        Self::Usage(Box::new(diagnostic))
    }

    pub fn unreadable(path: &Path, error: &ReadError) -> Self {
        Diagnostic::error(format!("cannot read `{}`: {error}", path.display())).into()
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(Box::new(diagnostic))
    }
}

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Default)]
pub struct Job {
    pub sources: Sources,
    pub disk: Disk,
}

impl Job {
    /// Reads a binary input.
    pub fn read(&self, path: &Path) -> Outcome<Vec<u8>> {
        self.disk.read(path).map_err(|error| Failure::unreadable(path, &error))
    }

    /// Reads a text input.
    pub fn load(&mut self, path: &Path) -> Outcome<FileId> {
        self.sources.load(&self.disk, path).map_err(|error| Failure::unreadable(path, &error))
    }

    /// Shows messages, and fails if any is an error.
    pub fn report(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Outcome {
        let mut failed = false;
        for diagnostic in diagnostics {
            failed |= diagnostic.is_error();
            self.show(&diagnostic);
        }
        if failed { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Shows what stopped the command, if anything did, and gives the exit status.
    pub fn finish(&self, outcome: Outcome) -> ExitCode {
        let (status, unshown) = match outcome {
            Ok(()) => (0, None),
            Err(Failure::Reported) => (1, None),
            Err(Failure::Input(diagnostic)) => (1, Some(diagnostic)),
            Err(Failure::Usage(diagnostic)) => (2, Some(diagnostic)),
        };
        if let Some(diagnostic) = unshown {
            self.show(&diagnostic);
        }
        ExitCode::from(status)
    }

    fn show(&self, diagnostic: &Diagnostic) {
        console::say(diagnostic.render(&self.sources, true));
    }
}
