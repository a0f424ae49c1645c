//! Why a step fails.

mod late;
mod mismatch;

pub(crate) use late::{Goal, Late, Whereabouts};
pub(crate) use mismatch::{GoldenFault, Mismatch};

use crate::Unavailable;
use std::fmt::Display;
use std::path::PathBuf;
use zxforge_debug::variables::VariableError;
use zxforge_debug::{Crash, Stoppage};
use zxforge_inspect::{NoSuchProgram, Place};
use zxforge_machine::{
    CartridgeError, LoadError, Report, Setup, SetupError, TypingError, Untypeable,
};
use zxforge_model::Computer;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the check failed")]
    Mismatch(Box<Mismatch>),
    #[error("the time ran out")]
    Late(Box<Late>),
    #[error("the program stopped with {0}")]
    Stopped(Stop),
    #[error("the program crashed: {}", .0.symptom)]
    Crashed(Box<Crash>),
    #[error("that is no number of times or frames: it must be from 1 to 65535")]
    NoTimes,
    #[error("those keys are not down")]
    NotHeld,
    #[error("a frame is measured from a routine: put a `wait routine` before this")]
    NoRoutine,
    #[error("a {0} has no interrupt at the start of a frame")]
    NoFrameInterrupt(Computer),
    #[error("`{}` is of a {}, and this test is on a {}", .0.display(), described(*.1), described(*.2))]
    OtherMachine(PathBuf, Setup, Setup),
    #[error("a saved state is a whole machine, so it is loaded alone and as it is")]
    StateWithOptions,
    #[error("another step has saved a different picture as `{}`; `{{machine}}` and `{{round}}` in a name tell them apart", .0.display())]
    PictureTwice(PathBuf),
    #[error("there is no machine yet: `load` a program first, or name one with `machine`")]
    NoMachine,
    #[error("the sources have no name `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    UnknownName(String, Option<String>),
    #[error(transparent)]
    Variable(#[from] VariableError),
    #[error("{0} does not fit in a byte")]
    NotAByte(f64),
    #[error("{0} does not fit in a word")]
    NotAWord(f64),
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("this comes to a number that is too big")]
    NotANumber,
    #[error("the program has no line {0}{hint}", hint = .1.map(|next| format!("; the next is {next}")).unwrap_or_default())]
    NoSuchLine(u16, Option<u16>),
    #[error("a copy of no bytes proves nothing")]
    EmptyCopy,
    #[error("a snapshot goes on from where it was, and has no tape to wind, play or leave unrun")]
    NoTapeInSnapshot,
    #[error("page {0} cannot be switched in for the call, since the stack is at 49152 or above")]
    StackInPage(u8),
    #[error("no routine has been called: put a `call` or a `wait routine` before this")]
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
    AddOn(#[from] zxforge_model::AddOnError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    NoSuchProgram(#[from] NoSuchProgram),
    #[error(transparent)]
    Cartridge(#[from] CartridgeError),
    #[error(transparent)]
    State(#[from] zxforge_machine::StateError),
    #[error(transparent)]
    NoSuchPage(#[from] zxforge_machine::NoSuchPage),
    #[error(transparent)]
    Untypeable(#[from] Untypeable),
    #[error(transparent)]
    Typing(TypingError),
}

/// A report, and the source of its line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}{place}", place = at(.1.as_ref()))]
pub(crate) struct Stop(pub Report, pub Option<Place>, pub Option<Box<Stoppage>>);

impl Fault {
    /// Where the program was, on several lines or none.
    pub fn details(&self) -> String {
        match self {
            Self::Crashed(crash) => crash.details(),
            Self::Stopped(stop) => stop.details(),
            Self::Late(late) => late.details(),
            Self::Mismatch(mismatch) => match &**mismatch {
                Mismatch::Report { actual: Some(stop), .. } => stop.details(),
                _ => String::new(),
            },
            _ => String::new(),
        }
    }

    /// What was expected and what there was, if it is a matter of that.
    pub fn sides(&self) -> Option<(String, String)> {
        match self {
            Self::Mismatch(mismatch) => Some(mismatch.sides()),
            Self::Late(late) => Some(late.sides()),
            _ => None,
        }
    }
}

impl Stop {
    fn details(&self) -> String {
        self.2.as_ref().map(ToString::to_string).unwrap_or_default()
    }
}

fn described(setup: Setup) -> String {
    format!("{} with {}K at {} Hz", setup.computer(), setup.ram, setup.hz)
}

fn at(place: Option<&Place>) -> String {
    place.map(|place| format!(", at {place}")).unwrap_or_default()
}

fn did_you_mean(near: Option<&str>) -> String {
    near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}

pub(crate) type Checked<T = ()> = Result<T, Fault>;

/// Fails unless `holds`.
pub(crate) fn ensure(holds: bool, mismatch: Mismatch) -> Checked {
    if holds { Ok(()) } else { Err(Fault::Mismatch(mismatch.into())) }
}

/// Items with commas between them.
fn listed(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The first `most` items with commas between them, and a count of the rest.
fn first_of(items: impl ExactSizeIterator<Item: Display>, most: usize) -> String {
    match (items.len().saturating_sub(most), listed(items.take(most))) {
        (0, all) => all,
        (more, first) => format!("{first}, and {more} more"),
    }
}
