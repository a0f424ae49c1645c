//! What stops a command, in the user's words.

use crate::disk::reason;
use std::io;
use std::path::PathBuf;
use zxforge_media::Kind;
use zxforge_source::Diagnostic;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Project(#[from] zxforge_project::Error),
    #[error(transparent)]
    Roms(#[from] zxforge_roms::Error),

    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Unwritable(PathBuf, Refusal),
    #[error("cannot write to standard output: {}", reason(.0))]
    Stdout(io::Error),
    #[error("cannot keep the recording: {}", reason(.0))]
    Recording(io::Error),
    #[error("`{}` is there already", .0.display())]
    Exists(PathBuf),
    #[error("`{}` is there already, and differs", .0.display())]
    Differs(PathBuf),
    #[error("the program saved nothing")]
    NothingSaved,

    #[error("there is no *.{} file in `{}`", Kind::TestScript.extensions()[0], .0.display())]
    NoScripts(PathBuf),
    #[error("{} has errors, shown above", either(.0))]
    Faulty(Vec<PathBuf>),
    #[error("cannot renumber: {0}")]
    NotRenumbered(zxforge_ide::Refusal),
    #[error("cannot renumber: another file of the program would have to change too")]
    SeveralFiles,
    #[error("the source is not valid in its own encoding, so it cannot be written back as it is")]
    EncodingNotKept,
    #[error(transparent)]
    Editor(#[from] zxforge_lsp::Error),
    #[error("no test ran")]
    NoTestRan,

    #[error(transparent)]
    Debug(#[from] zxforge_debug::Error),
    #[error("cannot read a command: {}", reason(.0))]
    Stdin(io::Error),
    #[error("`{}` must end in .{}", .0.display(), .1.extensions()[0])]
    Misnamed(PathBuf, Kind),

    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("cannot draw the window: {0}")]
    Drawing(minifb::Error),
    #[error("cannot watch for changes: {0}")]
    Watching(#[from] notify::Error),
}

/// Why a file is not written.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("two outputs have that name")]
    Twice,
    #[error("it is also an input")]
    Input,
    #[error("it is not an ordinary file")]
    Special,
    #[error("it is read-only")]
    ReadOnly,
    #[error("a link leads it out of `{}`", .0.display())]
    Outside(PathBuf),
    #[error("its links go round in a circle")]
    LinkLoop,
    #[error("{}", reason(.0))]
    System(#[from] io::Error),
}

impl Failure {
    /// The user has been told already.
    pub const REPORTED: Self = Self::Project(zxforge_project::Error::Reported);

    /// Whether it is the command line that makes no sense.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Project(error) if error.is_usage())
    }

    /// What the user has yet to be told.
    pub fn into_diagnostic(self) -> Option<Diagnostic> {
        let hint = match self {
            Self::Project(zxforge_project::Error::Reported) => return None,
            Self::Project(error) => return Some(error.into()),
            Self::Roms(ref error) => error.hint(),
            Self::SeveralFiles => {
                Some("an editor can change them all, through `zxforge lsp`".into())
            }
            Self::Exists(_) => Some("name a new folder".into()),
            Self::Differs(_) => Some("choose another folder, or replace it with `--force`".into()),
            Self::NoDisplay => {
                Some("`zxforge run` needs none, and gives the screen as text or as a PNG".into())
            }
            _ => None,
        };
        Some(Diagnostic { hint, ..Diagnostic::error(self) })
    }
}

fn either(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("`{}`", path.display())).collect::<Vec<_>>().join(" or ")
}
