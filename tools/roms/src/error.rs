//! What can go wrong, and what to do about it.

use std::path::PathBuf;
use zxforge_model::{Computer, Model};

/// Why a ROM cannot be had.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Error {
    #[error("{}", FirmwareError::Missing((*.0).into()))]
    Missing(Model),
    #[error("`{}` holds no ROM that zxforge knows", .0.display())]
    Unknown(PathBuf),
    #[error("{}", FirmwareError::WrongSize(path.clone(), (*.model).into()))]
    WrongSize { path: PathBuf, model: Model },
    #[error("{}", FirmwareError::OtherMachine(path.clone(), (*.owner).into(), (*.model).into()))]
    OtherMachine { path: PathBuf, owner: Model, model: Model },
    #[error("cannot use `{}`: {source}", .path.display())]
    Disk { path: PathBuf, source: std::io::Error },
    #[error("there is no data folder to keep ROMs in")]
    NoFolder,
    #[error("cannot get `{file_name}`: {reason}")]
    Fetch { file_name: &'static str, reason: String },
}

/// Why a machine cannot be given its ROM.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
#[non_exhaustive]
pub enum FirmwareError {
    #[error("the {0}'s ROM is not on this computer")]
    Missing(Computer),
    #[error("`{}` is not the size of a ROM for the {}", .0.display(), .1)]
    WrongSize(PathBuf, Computer),
    #[error("`{}` is the ROM of the {}, not of the {}", .0.display(), .1, .2)]
    OtherMachine(PathBuf, Computer, Computer),
    #[error(transparent)]
    Other(#[from] Error),
}

impl FirmwareError {
    /// What the user can do.
    pub fn hint(&self) -> Option<String> {
        match self {
            Self::Missing(computer) => Error::Missing(computer.model()).hint(),
            Self::Other(error) => error.hint(),
            Self::WrongSize(..) | Self::OtherMachine(..) => None,
        }
    }
}

impl From<FirmwareError> for Error {
    fn from(error: FirmwareError) -> Self {
        match error {
            FirmwareError::Missing(computer) => Self::Missing(computer.model()),
            FirmwareError::WrongSize(path, its) => Self::WrongSize { path, model: its.model() },
            FirmwareError::OtherMachine(path, owner, its) => {
                Self::OtherMachine { path, owner: owner.model(), model: its.model() }
            }
            FirmwareError::Other(error) => error,
        }
    }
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
