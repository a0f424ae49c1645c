//! Everything that the compiler has to say, worded in one place.

use zxforge_basic::syntax::{Statement, Tree};
use zxforge_model::Computer;
use zxforge_source::{Diagnostic, Severity};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("there is no compiler for the {0}")]
    Machine(Computer),
    #[error("a compiled program needs 16K of RAM, and this machine has {0}K")]
    TooLittleRam(u8),
    #[error("the program has no lines to compile")]
    Empty,
    #[error("the line's stated length is not its length, so the ROM may run it differently")]
    FalseLength,
    #[error("the variables that were saved with the program are damaged")]
    DamagedVariables,
    #[error("{0} needs the program's lines, and a compiled program has none")]
    NeedsLines(&'static str),
    #[error("CONTINUE goes on from wherever the machine last stopped, which compiled code cannot")]
    Continue,
    #[error("the ROM would not understand this statement, and it may change the program's course")]
    Nonsense,
    #[error("a number here has no value stored after its digits")]
    NoHiddenNumber,
    #[error("SCREEN$ makes the ROM lose the other numbers of a FOR")]
    StrayInFor,
    #[error("the ROM takes line {0} to mean the last command that was typed")]
    JumpToCommand(i32),
    #[error("this POKE to {address} changes line {line} of the program itself")]
    EditsItself { address: i32, line: u16 },
    #[error("this POKE to {0} steers the interpreter, which is not what runs a compiled program")]
    Steers(&'static str),
    #[error("this reads {0} to find the program's own lines, and a compiled program has none")]
    ReadsItself(&'static str),
    #[error(
        "address {address} is inside the compiled program or its variables, which take {start} to {end}"
    )]
    InsideCode { address: i32, start: u16, end: u32 },
    #[error(
        "the compiled program does not fit: it takes {code} bytes, where the BASIC took {basic}, \
         and its variables at least {variables}, but there are {room} below {below}"
    )]
    DoesNotFit { code: u32, basic: u32, variables: u32, room: u32, below: String },
    #[error("a line's pace must be from 0.1 to 500 times a second, not {0}")]
    Pace(f64),
    #[error("there is no line {0} to hold to a pace")]
    NoLineToPace(u16),
    #[error("the compiler has made code that does not assemble: {0}")]
    Internal(String),

    #[error("the ROM would not understand this statement, so it is left for an add-on to run")]
    LeftToAddOn,
    #[error("the {0} bytes after the program's last line are left out")]
    Leftovers(usize),
    #[error(
        "the program has no autostart, so it starts with RUN, which clears its saved variables"
    )]
    VariablesCleared,
    #[error(
        "the saved variables have an end mark too many. The ROM cannot find any that are made after \
         it, though compiled code finds its numbers"
    )]
    VariablesEnded,
    #[error("{0} gives the compiled program's figure, which is not the interpreted one's")]
    OtherFigure(&'static str),
    #[error("the machine code that this calls is taken not to look at BASIC's variables or lines")]
    UnknownCode,
    #[error(
        "the machine code seems to look at BASIC's variables. They are brought up to date for it, \
         but may not be in the order that the interpreter would have made them"
    )]
    SeesVariables,
    #[error(
        "no frames pass in FAST, and the program has no SLOW, so a pace is not kept after this"
    )]
    PaceInFast,
    #[error(
        "the ROM takes the address of a stray string that SCREEN$ leaves for a number here, and that \
         address differs in a compiled program"
    )]
    StrayAsNumber,
    #[error(
        "the compiled program leaves only {0} bytes for strings, simple numbers and the ROM's own \
         use, and may stop with report 4"
    )]
    ScantRoom(u32),
    #[error("VERIFY of a compiled program can fail, since some of its bytes change as it runs")]
    Verify,
    #[error("the program that this saves cannot start itself, as the line could be any of many")]
    UnknownEntry,
    #[error("if `{0}` has been saved in the middle of its loop, this NEXT stops with report 1")]
    SavedLoop(String),
    #[error(
        "if STR$ is given a fraction here, the ROM spoils the FOR, and this stops with report A"
    )]
    StrictText,
    #[error(
        "if ON ERR catches an error in this FN, the ROM goes on taking `{0}` to be its argument, \
         and compiled code does not"
    )]
    LingeringArgument(String),
}

impl Problem {
    fn severity(&self) -> Severity {
        match self {
            Self::LeftToAddOn
            | Self::OtherFigure(_)
            | Self::Leftovers(_)
            | Self::VariablesCleared
            | Self::VariablesEnded
            | Self::UnknownCode
            | Self::SeesVariables
            | Self::PaceInFast
            | Self::ScantRoom(_)
            | Self::StrayAsNumber
            | Self::Verify
            | Self::UnknownEntry
            | Self::SavedLoop(_)
            | Self::LingeringArgument(_)
            | Self::StrictText => Severity::Warning,
            _ => Severity::Error,
        }
    }

    fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::Machine(_) => "the ZX81, the TS1000, the TS2068 and the Spectrums have one",
            Self::TooLittleRam(_) => "give it 16K or more",
            Self::Continue => "use GO TO",
            Self::VariablesCleared => {
                "to keep them, give `compile` an `--autostart`, or the recipe an `autostart`"
            }
            Self::StrayInFor | Self::StrayAsNumber => "put it in a variable first",
            Self::EditsItself { .. } => "only the text of a REM can be changed",
            Self::InsideCode { .. } => "use memory higher up, and CLEAR below it",
            Self::Internal(_) => "this is a fault in zxforge; please report it, with the program",
            Self::UnknownCode => "put the code on the same tape, and the compiler will look at it",
            _ => return None,
        })
    }

    pub fn nowhere(self) -> Diagnostic {
        Diagnostic { hint: self.hint().map(Into::into), ..Diagnostic::new(self.severity(), self) }
    }

    /// The same, about the statement that has this index.
    pub fn at(self, tree: &Tree, statement: usize) -> Diagnostic {
        let diagnostic = self.nowhere();
        let Some(statement) = tree.statements().nth(statement) else { return diagnostic };
        let message = format!("{}: {}", place_of(statement), diagnostic.message);
        Diagnostic { message, span: statement.span(), ..diagnostic }
    }
}

fn place_of(statement: Statement) -> String {
    match (statement.line().number(), statement.number()) {
        (line, 1) => format!("line {line}"),
        (line, number) => format!("line {line}, statement {number}"),
    }
}
