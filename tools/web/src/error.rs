//! Why a job failed.

use std::path::PathBuf;
use zxforge_source::{Diagnostic, ReadError};

pub type Result<T = serde_json::Value> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Project(#[from] zxforge_project::Error),
    #[error(transparent)]
    Debug(#[from] zxforge_debug::Error),
    #[error("the page asked for something that its engine does not know: {0}")]
    Request(#[from] serde_json::Error),
    #[error("there is no machine called `{0}`")]
    UnknownMachine(String),
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    Unreadable(PathBuf, ReadError),
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Unwritable(PathBuf, std::io::Error),
    #[error("`{}` unpacks to more than {files} files or {mib} MiB", .path.display())]
    TooMuch { path: PathBuf, files: usize, mib: usize },
    #[error("two of the files are called `{}`", .0.display())]
    SameName(PathBuf),
    #[error("`{}` is not a recipe with BASIC in it", .0.display())]
    NoBasic(PathBuf),
    #[error("no program is running")]
    NotRunning,
}

impl Error {
    /// What is still to be said of it.
    pub fn into_diagnostic(self) -> Option<Diagnostic> {
        match self {
            Self::Project(zxforge_project::Error::Reported) => None,
            Self::Project(error) => Some(error.into()),
            other => Some(Diagnostic::error(other)),
        }
    }
}
