//! Why a debugger cannot do what it is asked.

use crate::variables::VariableError;
use zxforge_machine::{TypingError, Untypeable};

/// A result whose error leaves the debugger as it was.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A bad command, expression or location.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Error {
    #[error("expected {wanted}{}", if found.is_empty() { String::new() } else { format!(", not `{found}`") })]
    Expected { wanted: &'static str, found: String },
    #[error("this expression is nested too deeply")]
    TooDeep,
    #[error("there is no register, symbol or variable `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    UnknownName(String, Option<String>),
    #[error("the sources have no name `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    UnknownSymbol(String, Option<String>),
    #[error(transparent)]
    Variable(#[from] VariableError),
    #[error("this takes one number, and is given {0}")]
    NotANumber(&'static str),
    #[error("{0} is not a whole number")]
    NotWhole(f64),
    #[error("{0} does not fit in a byte")]
    NotAByte(f64),
    #[error("{0} does not fit in a word")]
    NotAWord(f64),
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("this comes to a number that is too big")]
    TooBig,
    #[error("only a register, a flag, memory or a variable can be set{}", .0.as_ref().map(|name| format!("; for what `{name}` holds, write `byte {name}` or `word {name}`")).unwrap_or_default())]
    NotAssignable(Option<String>),
    #[error("${0:04X} is not RAM")]
    NotRam(u16),
    #[error("a string can change its length only at the start of a statement")]
    MidStatement,
    #[error("a compiled program's number can be set only at the start of a statement")]
    MidCompiledStatement,

    #[error("no source is called `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    UnknownFile(String, Option<String>),
    #[error("`{0}` may be {1}")]
    AmbiguousFile(String, String),
    #[error("`{0}` has no instruction or statement from line {1} on")]
    NothingAtLine(String, usize),
    #[error("the program has no line {0}{hint}", hint = .1.map(|next| format!("; the next is {next}")).unwrap_or_default())]
    NoSuchLine(u16, Option<u16>),
    #[error("line {0} has no statement {1}")]
    NoSuchStatement(u16, u8),
    #[error("`{0}` is a register; to watch the memory that it points to, write `*{0}`")]
    WatchedRegister(String),
    #[error("`{0}` is true or false, and not a place; a condition goes after a place and `if`")]
    ConditionAsPlace(String),
    #[error("{1} bytes from ${0:04X} are not all in memory")]
    BadLength(u16, usize),
    #[error("there is no breakpoint {0}")]
    NoSuchBreakpoint(u32),
    #[error("there is no breakpoint at {0}")]
    NoBreakpointAt(String),
    #[error("there is no frame {0}")]
    NoSuchFrame(usize),
    #[error("the program is not in a subroutine")]
    NoCaller,
    #[error("there has been no crash in the history that is remembered")]
    NoCrash,
    #[error("the CPU is halted with interrupts off, so it can go only backwards")]
    HaltedForGood,
    #[error("the program is still running, so a command cannot be typed")]
    StillRunning,
    #[error("there is no source or BASIC here; `disassemble` shows the code")]
    NothingToList,

    #[error("there is no command `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    UnknownCommand(String, Option<String>),
    #[error("`{0}` may be {1}")]
    AmbiguousCommand(String, String),
    #[error(transparent)]
    Untypeable(#[from] Untypeable),
    #[error(transparent)]
    Typing(#[from] TypingError),
    #[error(transparent)]
    Key(#[from] zxforge_machine::UnknownKey),
}

impl Error {
    pub(crate) fn expected(wanted: &'static str, found: &str) -> Self {
        Self::Expected { wanted, found: found.trim().chars().take(40).collect() }
    }
}

pub(crate) fn did_you_mean(near: Option<&str>) -> String {
    near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}
