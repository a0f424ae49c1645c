//! Everything that the assembler has to say, worded in one place.

mod words;

pub use words::{Choice, Departure, Failure, Habit, Lacks, Quantity, Relation, Room, Wanted};

use crate::Dialect;
use crate::device::Guard;
use crate::picture::{Fitting, PictureError};
use crate::zx0::WrongLength;
use std::path::PathBuf;
use zxforge_source::{Diagnostic, ReadError, Severity, Span};

/// The result of carrying out part of a statement.
pub type Step<T = ()> = Result<T, Fault>;

/// A problem and its place. It is boxed, to keep success cheap.
#[derive(Clone, Debug)]
pub struct Fault(pub Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub problem: Problem,
    pub span: Span,
    pub related: Vec<(Span, Relation)>,
}

impl Fault {
    /// Adds another place that matters, if there is one.
    pub fn with(mut self, span: Option<Span>, why: Relation) -> Self {
        self.0.related.extend(span.map(|span| (span, why)));
        self
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Problem {
    #[error("expected {wanted}, found `{found}`")]
    Unexpected { wanted: Wanted, found: String },
    #[error("expected {0} here")]
    Missing(Wanted),
    #[error("this string never ends")]
    EndlessString,
    #[error("this comment never ends")]
    EndlessComment,
    #[error("`{0}` is not a number")]
    BadNumber(String),
    #[error("`\\{0}` is not a valid escape here")]
    BadEscape(char),
    #[error("`\\{0}` is not an escape in this dialect, so the backslash is kept")]
    KeptEscape(char),
    #[error("`\\{0:o}` does not fit in a byte, so its low 8 bits are used")]
    WrappedEscape(u32),
    #[error("the character set has no `{0}`")]
    NotInCharset(char),
    #[error("`{0}` is stored as {count} bytes of UTF-8", count = .0.len_utf8())]
    StoredAsUtf8(char),
    #[error("a string of {0} characters cannot be used as a number here")]
    StringAsNumber(usize),
    #[error("`{found}` is not {what}")]
    BadChoice { found: String, what: Choice },

    #[error("unknown instruction `{name}`")]
    UnknownOperation { name: String, near: Option<String>, could_be_label: bool },
    #[error("`{0}` cannot take these operands")]
    BadOperands(&'static str),
    #[error("`{0}` cannot take these operands")]
    FakeInstruction(&'static str),
    #[error("`{0}` cannot read memory here, so this is a plain number")]
    BracketsIgnored(&'static str),
    #[error("this is two instructions in sjasmplus: `{0} a`, and then the other operand")]
    TwoInstructions(&'static str),
    #[error("`{0}` is a label here, because it is in the first column")]
    KeywordAsLabel(String),
    #[error("`{name}` is a label here, and nothing uses it")]
    LoneLabel { name: String, near: Option<String> },
    #[error("`{0}` is not supported")]
    Lacking(String),
    #[error("`{0}` is skipped: zxforge does not do that")]
    Skipped(String),
    #[error(transparent)]
    Departure(#[from] Departure),
    #[error(transparent)]
    Habit(#[from] Habit),
    #[error("`{0}` needs a `device`")]
    NeedsDevice(String),
    #[error("`savesna` is skipped: {0}")]
    NoSnapshot(Lacks),
    #[error("this source is to go in page {0} of a 128K Spectrum, and is for another device")]
    NoSuchPage(u8),
    #[error("the last slot comes before the first")]
    SlotsOutOfOrder,
    #[error("the file has {count} bytes, which is more than its size of {size}")]
    OverSize { count: usize, size: usize },
    #[error("`opt pop` has no `opt push` before it")]
    NothingPushed,

    /// `within` starts the full names that are in scope, and the log fills in `near`.
    #[error("`{name}` is not defined")]
    Undefined { name: String, within: String, near: Option<String> },
    #[error("the register `{0}` cannot be used here")]
    RegisterAsValue(String),
    #[error("`{0}` is also a register, which is what it means as an operand")]
    RegisterAsName(String),
    #[error("`{0}` is defined twice")]
    Duplicate(String),
    #[error("`{0}` is used before it is set, and has more than one value")]
    ReadTooEarly(String),
    #[error("`{0}` needs a name before it")]
    NeedsLabel(String),
    #[error("`{first}` depends on itself: {way}", first = .0[0], way = way_round(.0))]
    Cycle(Vec<String>),
    #[error("this value depends on itself, through the addresses that it moves")]
    LayoutCycle,
    #[error("the value of `{0}` never settles")]
    Unsettled(String),
    #[error("`{0}` has no size: only a label or a structure has one")]
    NoSize(String),
    #[error("this value depends on itself")]
    Unknowable,

    #[error("division by zero")]
    DivisionByZero,
    #[error("the result is too large to compute")]
    Overflow,
    #[error("assemblers disagree on what `not` does to this value")]
    AmbiguousNot,
    #[error("in pasmo this minus sign applies to the whole sum after it")]
    WideMinus,
    #[error("{value} does not fit in {what}")]
    Truncated { value: i64, what: Room },
    #[error("{what} must be from {min} to {max}, and this is {value}")]
    OutOfRange { what: Quantity, value: i64, min: i64, max: i64 },
    #[error("the target is {0} bytes away, and a relative jump reaches from -128 to 127")]
    TooFar(i64),
    #[error("there is no unbroken run of instructions from ${0:04X} to ${1:04X}")]
    Untimed(i64, i64),

    #[error("this overwrites the code at ${0:04X}")]
    Overlap(u16),
    #[error("the list has {given} bytes, and the space has room for {room}")]
    ListCut { given: usize, room: usize },
    #[error("this goes past the end of memory at $FFFF")]
    PastMemory,
    #[error("this goes past the end of {} at ${last:04X}", if *.guard == Guard::NextPage { "the last page" } else { "its slot" })]
    PastSlot { last: i64, guard: Guard },
    #[error("`org` inside `phase` moves only the address that the code runs at")]
    OrgInPhase,
    #[error("`org` cannot be used inside a region")]
    OrgInRegion,
    #[error("{} outgrows its region: it takes {used} bytes, and has room for {size}",
        .name.as_ref().map_or("the code".into(), |name| format!("`{name}`")))]
    Outgrown { name: Option<String>, used: i64, size: i64 },
    #[error("this comes after `end`, so it is not assembled")]
    AfterEnd,

    #[error("this `{0}` has no `{1}`")]
    Unclosed(String, &'static str),
    #[error("`{0}` has no `{openers}` before it", openers = .1.join("` or `"))]
    Unopened(String, &'static [&'static str]),
    #[error("`{0}` cannot be inside another")]
    Nested(String),
    #[error("`{0}` comes after `else`")]
    AfterElse(String),
    #[error("`{name}` takes {wanted} argument{s}, and is given {given}", s = if *.wanted == 1 { "" } else { "s" })]
    ArgumentCount { name: String, wanted: usize, given: usize },
    #[error("there is no field left for this value")]
    TooManyValues,

    #[error("cannot read `{0}`: {1}")]
    Unreadable(String, ReadError),
    #[error("there is no `{written}`, so `{}` is read, whose letters differ only in case", .found.display())]
    OtherCase { written: String, found: PathBuf },
    #[error("`{}` is read, and not the other `{written}` that is in the current folder", .found.display())]
    Namesake { written: String, found: PathBuf },
    #[error("`include <machine>` needs to know the machine")]
    NoMachine,
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("`{0}` is an option of `incpng` alone")]
    OnlyForPng(String),
    #[error("{0}")]
    Fitted(Fitting),
    #[error(transparent)]
    Zx0(WrongLength),

    #[error("assertion failed: {0}")]
    Assertion(Failure),
    #[error("{1}")]
    Said(Severity, String),
    #[error("this is read as {} source", .0.title())]
    Recognised(Dialect),
    #[error("there are more messages, which are left out")]
    LeftOut,

    #[error("includes, macros and loops are nested more than {0} deep")]
    TooDeep(usize),
    #[error("brackets are nested more than {0} deep")]
    TooManyBrackets(usize),
    #[error("the source expands to more than the limit of 10 million lines")]
    TooLong,
    #[error("the source expands to far more than any program can hold")]
    TooMuch,
    #[error("so many sizes wait for each other that they have not settled in {0} passes")]
    TooManyPasses(u32),
    #[error("a name is longer than the limit of {0} characters")]
    LongName(usize),
    #[error("there are more than the limit of {0} parameters")]
    TooManyParameters(usize),
}

impl Problem {
    #[cold]
    pub fn at(self, span: Span) -> Fault {
        Fault(Box::new(Details { problem: self, span, related: Vec::new() }))
    }

    /// A `lenient` dialect allows what its sources rely on.
    pub fn severity(&self, lenient: bool) -> Severity {
        match self {
            Self::Said(severity, _) => *severity,
            Self::Recognised(_) | Self::Fitted(_) | Self::LeftOut => Severity::Note,
            Self::KeptEscape(_)
            | Self::WrappedEscape(_)
            | Self::StoredAsUtf8(_)
            | Self::BracketsIgnored(_)
            | Self::TwoInstructions(_)
            | Self::KeywordAsLabel(_)
            | Self::LoneLabel { .. }
            | Self::Skipped(_)
            | Self::NoSnapshot(_)
            | Self::PastSlot { guard: Guard::Warning, .. }
            | Self::Departure(_)
            | Self::Habit(_)
            | Self::NothingPushed
            | Self::OtherCase { .. }
            | Self::Namesake { .. }
            | Self::RegisterAsName(_)
            | Self::AfterEnd
            | Self::WideMinus => Severity::Warning,
            Self::Truncated { .. }
            | Self::Overlap(_)
            | Self::ListCut { .. }
            | Self::OrgInPhase
            | Self::NoSize(_)
            | Self::ReadTooEarly(_)
                if lenient =>
            {
                Severity::Warning
            }
            _ => Severity::Error,
        }
    }

    pub fn diagnostic(&self, severity: Severity) -> Diagnostic {
        Diagnostic { hint: self.hint(), ..Diagnostic::new(severity, self) }
    }

    /// What to try.
    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::UnknownOperation { near: Some(near), .. }
            | Self::Undefined { near: Some(near), .. }
            | Self::LoneLabel { near: Some(near), .. } => {
                format!("did you mean `{near}`?")
            }
            Self::UnknownOperation { name, could_be_label: true, .. } => {
                format!("if it is a label, write `{name}:`")
            }
            Self::BadChoice { what: Choice::Slot(last), .. } => {
                format!("choose from 0 to {last}, or give the address at which one starts")
            }
            Self::BadChoice { what, .. } => format!("choose from {}", what.right_ones()),
            Self::Recognised(dialect) => format!(
                "`--dialect {dialect}` says so without this note, and `--dialect zxforge` overrules it"
            ),
            _ => self.fixed_hint()?.to_owned(),
        })
    }

    fn fixed_hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::BadEscape(_) => "write `\\\\` for a backslash, or use single quotes",
            Self::StoredAsUtf8(_) => {
                "`charset spectrum` or `charset zx81` gives the machine's own code"
            }
            Self::FakeInstruction(_) => {
                "`--dialect sjasmplus` would make several instructions of it, unless `opt` forbids that"
            }
            Self::BracketsIgnored(_) => "remove the brackets, or load through `a` or `hl`",
            Self::KeywordAsLabel(_) => "indent it to run it, or add a colon to keep the label",
            Self::AmbiguousNot => "write `~` to invert its bits, or `!` to test it for zero",
            Self::WideMinus => "add brackets to show what is meant",
            Self::Truncated { .. } => "mask it, as in `value & $FF`, if the rest is not wanted",
            Self::OtherCase { .. } => {
                "spell it as the file is named, so that it is found everywhere"
            }
            Self::Picture(PictureError::WrongColour { .. }) => {
                "the option `fit` changes such cells to the nearest that can be shown"
            }
            Self::NeedsDevice(_) => "write `device zxspectrum128`, or name the machine with `-m`",
            Self::TooFar(_) => "`jp` reaches any address",
            Self::NoMachine => "name it with `-m`, or write `include <zx81>` or the like",
            Self::TooDeep(_) => "does a macro or a file use itself without end?",
            _ => return None,
        })
    }
}

/// How many members of a cycle are named.
pub const LONGEST_CYCLE_SHOWN: usize = 10;

fn way_round(cycle: &[String]) -> String {
    let shown = cycle.iter().take(LONGEST_CYCLE_SHOWN).map(String::as_str);
    let gap = (cycle.len() > LONGEST_CYCLE_SHOWN).then_some("…");
    shown.chain(gap).chain([cycle[0].as_str()]).collect::<Vec<_>>().join(" -> ")
}
