//! What is allowed but probably not meant, in the user's words.

use crate::source::DirectiveName;
use crate::syntax::Statement;
use zxforge_model::Computer;
use zxforge_source::{Diagnostic, Severity, Span};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Warning {
    #[error("curly quotes are read as straight ones")]
    CurlyQuotes,
    #[error("lower-case letters are stored as inverse video, as in zmakebas")]
    InverseVideo,
    #[error("this is left out: a source holds a program, but no variables or screen")]
    SavedState,
    #[error("the source is for the {0}, but is being built for the {1}")]
    OtherMachine(Computer, Computer),
    #[error("this is taken for a comment, but looks like `#{}`", .0.spelling())]
    NearMiss(DirectiveName),
    #[error("this is not obeyed, since a later line names another start")]
    Overruled,
    #[error("this is not obeyed, since it is not the last `#pace` before a line")]
    IdlePace,
    #[error("this is not obeyed, since the {0} cannot read such numbers")]
    ForeignNumbers(Computer),
    #[error("the editor accepts this, but the machine ignores it")]
    Ignored,

    #[error("there is no line {target} or later: the last is {last}")]
    PastEnd { target: u16, last: u16 },
    #[error("there is no line {line} to start at, so the program will {}", instead(*landing))]
    MissingAutostart { line: u16, landing: Option<u16> },
    #[error("`{name}` is never set")]
    NeverSet { name: String, nearest: Option<String> },
    #[error("the array `{0}` has no `DIM`")]
    NeverDimensioned(String),
    #[error("`NEXT {0}` has no `FOR {0}` before it")]
    NextWithoutFor(String),
    #[error("this jump leaves the subroutine at line {entry} for good{}", likewise(others))]
    LeavesSubroutine { entry: u16, others: Vec<u16> },
    #[error("the program needs {needed} bytes{with}, but a {model} with {ram}K has {free} free{}",
        under(*ramtop))]
    TooLarge {
        needed: usize,
        free: usize,
        with: Extra,
        model: Computer,
        ram: u8,
        ramtop: Option<u16>,
    },
    #[error("this leaves no room for the program, which ends at {0}")]
    ClearTooLow(usize),
    #[error("`CLEAR` takes an address from 0 to 65535")]
    ClearOutOfRange,
    #[error("this moves the machine's stack into the code that was loaded at {0}")]
    ClearIntoCode(usize),
    #[error("this loads over the machine's stack at {stack}{}", condition(*room))]
    OverStack { start: usize, stack: usize, room: Option<usize>, movable: bool },
    #[error("the screen, which follows the program, lies across 32768, and that crashes a ZX81")]
    ScreenAcrossHalf { short_by: usize },
    #[error("the screen, which follows the program, goes past 49151, and that crashes a ZX81")]
    ScreenTooHigh { over_by: usize },
    #[error("128 BASIC has no UDG {0}, and prints `{1}` here")]
    LostUdg(char, &'static str),
}

/// What is counted with a program's lines.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Extra {
    #[error("")]
    Nothing,
    #[error(" with its variables")]
    Variables,
    #[error(" with its arrays")]
    Arrays,
}

fn example(directive: DirectiveName) -> &'static str {
    match directive {
        DirectiveName::AddOn => "interface1",
        DirectiveName::Autostart => "10",
        DirectiveName::Bytes => "80FF",
        DirectiveName::Include => "\"name.bas\"",
        DirectiveName::Lines => "unchecked",
        DirectiveName::Machine | DirectiveName::Numbers => "zx48",
        DirectiveName::Notation => "bas2tap",
        DirectiveName::Pace => "12.5",
    }
}

fn instead(landing: Option<u16>) -> String {
    landing.map_or("not run".into(), |line| format!("start at line {line}"))
}

fn under(ramtop: Option<u16>) -> String {
    ramtop.map_or(String::new(), |ramtop| format!(" after `CLEAR {ramtop}`"))
}

fn likewise(lines: &[u16]) -> String {
    let numbers: Vec<_> = lines.iter().map(u16::to_string).collect();
    match numbers.len() {
        0 => String::new(),
        1 => format!(", and so does the one in line {}", numbers[0]),
        _ => format!(", and so do those in lines {}", numbers.join(", ")),
    }
}

fn condition(room: Option<usize>) -> String {
    room.map_or(String::new(), |room| format!(", if the code is longer than {room} bytes"))
}

impl Warning {
    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::InverseVideo => {
                "`--notation zxtext2p` stores capitals; `--notation zmakebas` ends this note".into()
            }
            Self::NearMiss(name) => {
                format!(
                    "write it as `#{} {}`; if it is a comment, start it with `//`",
                    name.spelling(),
                    example(*name)
                )
            }
            Self::PastEnd { .. } => "the program will end here, with no error report".into(),
            Self::NeverSet { nearest: Some(nearest), .. } => format!("did you mean `{nearest}`?"),
            Self::NeverSet { .. } | Self::NeverDimensioned(_) => {
                "unless it is saved with the program, this stops with report 2".into()
            }
            Self::LeavesSubroutine { .. } => {
                "each time, a return address stays on the stack until memory runs out".into()
            }
            Self::TooLarge { model, ram, .. }
                if model.ram_sizes().iter().any(|size| size > ram) =>
            {
                "if the machine has more, say so with `--ram`".into()
            }
            Self::ScreenAcrossHalf { short_by } => {
                format!("make the program {short_by} bytes longer, as with a `REM`")
            }
            Self::ScreenTooHigh { over_by } => format!("make the program {over_by} bytes shorter"),
            Self::LostUdg(..) => "use one of the UDGs from A to S".into(),
            Self::OverStack { start, movable: true, .. } | Self::ClearIntoCode(start) => {
                format!("move the stack first, with `CLEAR {}`", start.saturating_sub(1))
            }
            _ => return None,
        })
    }

    pub fn at(self, span: Span) -> Diagnostic {
        self.at_any(Some(span))
    }

    /// Points at a statement, or names it if it has no source.
    pub fn about(self, statement: Statement) -> Diagnostic {
        let mut warning = self.at_any(statement.span());
        if warning.span.is_none() {
            let (line, number) = (statement.line().number(), statement.number());
            warning.message = format!("line {line}, statement {number}: {}", warning.message);
        }
        warning
    }

    pub fn at_any(self, span: Option<Span>) -> Diagnostic {
        let is_note = matches!(self, Self::CurlyQuotes | Self::InverseVideo);
        let severity = if is_note { Severity::Note } else { Severity::Warning };
        Diagnostic { hint: self.hint(), span, ..Diagnostic::new(severity, self) }
    }
}
