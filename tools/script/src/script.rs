//! What a script says.

use crate::expression::Expression;
use std::cmp::Ordering;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;
use zxforge_debug::registers::Register;
use zxforge_machine::{Keys, Loading};
use zxforge_model::{AddOns, Computer};
use zxforge_source::Span;

/// A script that has been read without error.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) path: PathBuf,
    /// Every test runs on each. Without any, the program that is loaded decides.
    pub(crate) machines: Vec<Target>,
    /// What comes before the first test. It runs once, and each test starts from a copy.
    pub(crate) shared: Vec<Step>,
    pub(crate) tests: Vec<Test>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub computer: Computer,
    pub ram: Option<u8>,
    pub hz: Option<u8>,
    pub add_ons: AddOns,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.computer.id())?;
        self.ram.map_or(Ok(()), |ram| write!(f, " {ram}K"))?;
        self.hz.map_or(Ok(()), |hz| write!(f, " {hz}Hz"))?;
        self.add_ons.iter().try_for_each(|add_on| write!(f, " {}", add_on.id()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: String,
    pub span: Span,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub span: Span,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Load(Load),
    Type(String),
    Command(String),
    Press {
        keys: Keys,
        duration: Duration,
        at_once: bool,
    },
    /// These keys, or else all.
    Release(Option<Keys>),
    Repeat(Expression, Vec<Step>),
    Print(Vec<Item>),
    Screenshot(PathBuf),
    Limit(Duration),
    Wait(Awaited, Option<Duration>),
    Set(Setting),
    Call {
        routine: Expression,
        registers: Vec<(&'static Register, Expression)>,
        limit: Option<Duration>,
    },
    Expect(Check),
}

impl Action {
    /// Whether it says what the program should do, and not only when to go on.
    pub fn is_check(&self) -> bool {
        match self {
            Self::Expect(_) => true,
            Self::Wait(awaited, _) => {
                !matches!(awaited, Awaited::Input | Awaited::Report | Awaited::Frames(_))
            }
            Self::Repeat(_, steps) => steps.iter().any(|step| step.action.is_check()),
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Load {
    /// Several are the parts of one tape.
    pub paths: Vec<PathBuf>,
    pub from: Option<String>,
    pub loading: Loading,
    pub run: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Awaited {
    Text {
        text: String,
        present: bool,
    },
    /// With how many times.
    Line(Expression, usize),
    Routine(Expression, usize),
    Frames(Expression),
    Condition(Condition),
    Input,
    Report,
}

/// Something that can be checked, or waited for.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Variable(Variable, Comparison, Value),
    Memory(Memory, Comparison),
    Register(&'static Register, Comparison, Expression),
}

/// Something to print.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Text(String),
    /// With how it is written.
    Value(String, Printable),
}

#[derive(Clone, Debug)]
pub(crate) enum Printable {
    Variable(Variable),
    /// With its width.
    Memory(usize, Expression),
    Register(&'static Register),
    Time(Stretch),
}

/// A stretch of time to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stretch {
    /// A routine, from its start to its return.
    Routine,
    /// The work from here until the CPU is here again.
    Frame,
    /// From the television frame's interrupt to here.
    IntoFrame,
}

#[derive(Clone, Debug)]
pub(crate) enum Setting {
    Variable(Variable, Value),
    Memory(Memory),
    Seed(Expression),
}

/// Bytes or words at an address.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// 1 or 2.
    pub width: usize,
    pub address: Expression,
    pub values: Vec<Expression>,
}

/// A BASIC variable, or a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    /// With no subscripts in its brackets, it is a whole array.
    pub subscripts: Option<Vec<Expression>>,
    /// Makes the last subscript the start of a slice of a string.
    pub slice_end: Option<Expression>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Numbers(Vec<Expression>),
    /// As between the quotes of a BASIC source.
    Text(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Check {
    Screen(ScreenCheck),
    Condition(Condition),
    TStates(Stretch, Comparison, Expression),
    Restart,
    Copy { copy: Expression, original: Expression, length: Expression },
    Report { code: Option<char>, line: Option<Expression> },
    Sound(SoundCheck),
    Call(CallCheck),
}

#[derive(Clone, Debug)]
pub(crate) enum ScreenCheck {
    Text {
        text: String,
        present: bool,
        at: Option<Position>,
    },
    Colours {
        at: Position,
        wanted: Vec<Colouring>,
    },
    Border(u8),
    /// With the first and the last cell, if it is of a part of the screen.
    Golden(PathBuf, Option<[Position; 2]>),
}

/// Row and column, from 0, as for PRINT AT.
pub(crate) type Position = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colouring {
    Ink(u8),
    Paper(u8),
    Bright(bool),
    Flash(bool),
    Inverse(bool),
}

pub(crate) const COLOURS: [&str; 8] =
    ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];

#[derive(Clone, Copy, Debug)]
pub(crate) enum SoundCheck {
    /// No pitch means noise.
    Note {
        hz: Option<f64>,
        length: Option<Duration>,
        on_ay: Option<bool>,
    },
    /// From the start of the first note to the end of the last.
    Length(Comparison, Duration),
    Silence,
}

/// About the last `call`, or the routine that was last waited for.
#[derive(Clone, Debug)]
pub(crate) enum CallCheck {
    Flag {
        name: &'static str,
        mask: u8,
        set: bool,
    },
    Interrupts(bool),
    Preserved(Vec<&'static Register>),
    /// The first and last address of each area.
    WritesOnly(Vec<(Expression, Expression)>),
}

/// An operator, and the orderings that it accepts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub sign: &'static str,
    accepts: fn(Ordering) -> bool,
}

impl Comparison {
    /// Longer spellings come first.
    pub const ALL: [Self; 8] = [
        Self { sign: "==", accepts: Ordering::is_eq },
        Self { sign: "!=", accepts: Ordering::is_ne },
        Self { sign: "<=", accepts: Ordering::is_le },
        Self { sign: ">=", accepts: Ordering::is_ge },
        Self { sign: "<>", accepts: Ordering::is_ne },
        Self { sign: "<", accepts: Ordering::is_lt },
        Self { sign: ">", accepts: Ordering::is_gt },
        Self { sign: "=", accepts: Ordering::is_eq },
    ];

    /// Whether it asks only if two things are the same, and not which is greater.
    pub fn is_about_equality(self) -> bool {
        self.accepts(Ordering::Less) == self.accepts(Ordering::Greater)
    }

    /// For pairs of values. They differ if any pair does, but one is less only if every pair is.
    pub fn accepts_all(self, mut orderings: impl Iterator<Item = Ordering>) -> bool {
        if self.is_about_equality() {
            self.accepts(orderings.find(|it| it.is_ne()).unwrap_or(Ordering::Equal))
        } else {
            orderings.all(|ordering| self.accepts(ordering))
        }
    }

    pub fn accepts(self, ordering: Ordering) -> bool {
        (self.accepts)(ordering)
    }
}
