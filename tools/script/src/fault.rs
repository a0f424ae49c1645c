//! Why a step fails.

use crate::Unavailable;
use std::fmt::Display;
use zxforge_inspect::NoSuchProgram;
use zxforge_machine::{CartridgeError, LoadError, NoRoom, Report, SetupError, Untypeable};

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the check failed")]
    Mismatch { expected: String, actual: String },
    #[error("the time ran out")]
    Late { expected: String, actual: String },
    #[error("the program stopped with {0}")]
    Stopped(Report),
    #[error("there is no machine yet: `load` a program first, or name one with `machine`")]
    NoMachine,
    #[error("the sources have no name `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    UnknownName(String, Option<String>),
    #[error("the program has no variable `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    UnknownVariable(String, Option<String>),
    #[error("`{name}` has no such element: its size is {size}")]
    Subscript { name: String, size: String },
    #[error("`{0}` holds {1}")]
    WrongKind(String, &'static str),
    #[error("that takes {wanted} {unit}, and {given} are given")]
    WrongLength { wanted: usize, given: usize, unit: &'static str },
    #[error("{0} does not fit in {1}")]
    OutOfRange(f64, &'static str),
    #[error("no routine has been called: put a `call` before this")]
    NoCall,
    #[error("the screen has no row {0}, column {1}")]
    OffScreen(usize, usize),
    #[error("{0}")]
    Basic(String),
    #[error(transparent)]
    Unavailable(#[from] Unavailable),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    NoSuchProgram(#[from] NoSuchProgram),
    #[error(transparent)]
    Cartridge(#[from] CartridgeError),
    #[error(transparent)]
    Untypeable(#[from] Untypeable),
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

fn did_you_mean(near: Option<&str>) -> String {
    near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}

pub(crate) type Checked<T = ()> = Result<T, Fault>;

/// Fails unless `holds`.
pub(crate) fn ensure(holds: bool, expected: impl Display, actual: impl Display) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Fault::Mismatch { expected: expected.to_string(), actual: actual.to_string() })
    }
}

/// Items with commas between them.
pub(crate) fn listed(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
