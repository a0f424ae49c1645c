//! What can go wrong, and what to do about it.

use std::path::PathBuf;
use zxforge_model::Model;

/// Why a ROM cannot be had.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Error {
    #[error("the {0}'s ROM is not on this computer")]
    Missing(Model),
    #[error("`{}` holds no ROM that zxforge knows", .0.display())]
    Unknown(PathBuf),
    #[error("`{}` is not the size of a ROM for the {model}", .path.display())]
    WrongSize { path: PathBuf, model: Model },
    #[error("`{}` is the ROM of the {owner}, not of the {model}", .path.display())]
    OtherMachine { path: PathBuf, owner: Model, model: Model },
    #[error("cannot use `{}`: {source}", .path.display())]
    Disk { path: PathBuf, source: std::io::Error },
    #[error("there is no data folder to keep ROMs in")]
    NoFolder,
    #[error("cannot get `{file_name}`: {reason}")]
    Fetch { file_name: &'static str, reason: String },
}

impl Error {
    /// What the user can do.
    pub fn hint(&self) -> Option<String> {
        const ADD: &str = "import your own copy with `zxforge roms add PATH`";
        match self {
            Self::Missing(Model::Zx80) => Some(format!("run `zxforge roms fetch zx80`, or {ADD}")),
            Self::Missing(_) => Some(format!("run `zxforge roms fetch`, or {ADD}")),
            Self::Unknown(_) => Some("to run any other image, give its file to `--rom`".into()),
            Self::NoFolder => Some("name one in `ZXFORGE_ROMS`".into()),
            Self::Fetch { .. } => Some(format!("check the network and try again, or {ADD}")),
            Self::WrongSize { .. } | Self::OtherMachine { .. } | Self::Disk { .. } => None,
        }
    }

    pub(crate) fn disk(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |source| Self::Disk { path: path.into(), source }
    }
}
