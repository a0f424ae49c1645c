//! What `import` says that it did, or could not do, in the user's words.

use crate::error::Error;
use crate::notation::Notation;
use zxforge_model::Computer;
use zxforge_source::{Diagnostic, Severity};

/// Rows of the page count from 1.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Notice {
    #[error("removed the `>` of quoted rows")]
    Unquoted,
    #[error("replaced curly quotes, dashes or special spaces with plain ones")]
    Straightened,
    #[error("kept {} of BASIC, and dropped {} of prose around them", lines(*kept), lines(*dropped))]
    DroppedProse { kept: usize, dropped: usize },
    #[error("the rows were cut at {0} columns")]
    Cut(usize),
    #[error("line {line}: joined {rows} wrapped rows")]
    Joined { line: u16, rows: usize },
    #[error("line {0}: {1}")]
    Repaired(u16, Repair),
    #[error("the listing is for the {0}")]
    Machine(Computer),
    #[error("the listing is in {0} notation")]
    Notation(Notation),

    #[error("left out another listing of {}, at row {row} of the page", lines(*length))]
    OtherListing { length: usize, row: usize, place: usize },
    #[error("dropped row {row} of the page from inside the listing: `{start}`")]
    DroppedRow { row: usize, start: String },
    #[error("line {line}: a string was wrapped, and is taken to have {} before `{before}`", gap(*spaces))]
    GuessedSpaces { line: u16, spaces: usize, before: String },
    #[error("the listing suits several machines, and is taken to be for the {0}")]
    GuessedMachine(Computer),
    #[error("`#` in the strings seems to stand for a space")]
    Hashes,
    #[error("lower-case letters in `PRINT` strings seem to stand for UDGs")]
    Udgs,
    #[error("`--print-udgs` is only for zmakebas notation on a Spectrum or a TS2068")]
    NoUdgs,
    #[error("the listing holds control codes, which are written as escapes such as `\\{{27}}`")]
    ControlCodes,
    #[error("line {0} needs mending: {1}")]
    NeedsMending(u16, Error),
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Repair {
    #[error("removed the Oliger disk slash")]
    DiskSlash,
    #[error("made its comment start with `//`")]
    Comment,
    #[error("read `#` as a space")]
    Hashes,
    #[error("read lower-case letters as UDGs")]
    Udgs,
}

fn lines(count: usize) -> String {
    format!("{count} line{}", if count == 1 { "" } else { "s" })
}

fn gap(spaces: usize) -> String {
    match spaces {
        0 => "no space".into(),
        1 => "one space".into(),
        _ => format!("{spaces} spaces"),
    }
}

impl Notice {
    fn severity(&self) -> Severity {
        match self {
            Self::Unquoted
            | Self::Straightened
            | Self::DroppedProse { .. }
            | Self::Cut(_)
            | Self::Joined { .. }
            | Self::Repaired(..)
            | Self::Machine(_)
            | Self::Notation(_) => Severity::Note,
            _ => Severity::Warning,
        }
    }

    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::OtherListing { place, .. } => format!("`--listing {place}` takes that one"),
            Self::GuessedSpaces { .. } => "the page does not show that: check the string".into(),
            Self::GuessedMachine(_) => "`-m` names another".into(),
            Self::Hashes => "if so, import the page again with `--hash-spaces`".into(),
            Self::Udgs => "if so, import the page again with `--print-udgs`".into(),
            _ => return None,
        })
    }
}

impl From<Notice> for Diagnostic {
    fn from(notice: Notice) -> Self {
        Self { hint: notice.hint(), ..Self::new(notice.severity(), notice) }
    }
}
