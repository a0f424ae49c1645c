//! Everything that can be wrong with a source, in the user's words.

use crate::keyword::Type;
use crate::notation::Notation;
use crate::source::DirectiveName;
use std::fmt;
use std::ops::Range;
use zxforge_model::Computer;
use zxforge_source::{Diagnostic, FileId, MAX_FILE_BYTES, ReadError, Span};

pub(crate) const MAX_BRACKETS: usize = 256;
pub(crate) const MAX_INCLUDE_DEPTH: usize = 64;
pub(crate) const MAX_ERRORS: usize = 1000;
pub(crate) const MAX_EXPANDED_LINES: usize = 10_000_000;
pub(crate) const MAX_PROGRAM_BYTES: usize = 65535;
pub(crate) const MAX_STATEMENTS: usize = 127;
pub(crate) const MAX_TUNES: usize = 8;
pub(crate) const LAST_LINE: u16 = 9999;

/// What the grammar was looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Wanted {
    #[error("`{0}`")]
    Keyword(&'static str),
    #[error("`{}`", char::from(*.0))]
    Symbol(u8),
    #[error("a command")]
    Command,
    #[error("a digit")]
    Digit,
    #[error("the end of the line")]
    EndOfLine,
    #[error("the end of the statement")]
    EndOfStatement,
    #[error("`GO TO`, `CONTINUE` or `RESET`")]
    ErrorHandler,
    #[error("an expression")]
    Expression,
    #[error("a letter")]
    Letter,
    #[error("a numeric array")]
    NumericArray,
    #[error("an operator")]
    Operator,
    #[error("a simple numeric variable")]
    SimpleVariable,
    #[error("a number, a string or a name")]
    Term,
    #[error("a variable")]
    Variable,
    #[error("a whole number, as the ZX80 has no others")]
    WholeNumber,
}

/// What must have a name of one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Named {
    #[error("an array")]
    Array,
    #[error("a loop's variable")]
    Counter,
    #[error("a function")]
    Function,
    #[error("a parameter")]
    Parameter,
    #[error("a string")]
    String,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Number { "a number" } else { "a string" })
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error("expected {0}")]
    Expected(Wanted),
    #[error("expected {wanted}, found {}", describe(found))]
    Unexpected { wanted: Wanted, found: String },
    #[error("unknown command `{name}`")]
    UnknownCommand { name: String, nearest: Option<&'static str> },
    #[error("an assignment needs `LET`")]
    MissingLet,
    #[error("`{keyword}` is a keyword of the {owner}, which the {model} does not have")]
    ForeignKeyword { keyword: &'static str, owner: Computer, model: Computer },
    #[error("{0}: this is {1} BASIC, not {2} BASIC")]
    ForeignLine(Box<Self>, Computer, Computer),
    #[error("{0}: this line needs Interface 1")]
    NeedsInterface1(Box<Self>),
    #[error("the keyword `{0}` cannot stand here")]
    MisplacedKeyword(&'static str),
    #[error("expected {wanted}, but this is {found}")]
    WrongType { wanted: Type, found: Type },
    #[error("this slash is for the Oliger disk system, and the ROM refuses it")]
    DiskSlash,
    #[error("this operator does not work on strings")]
    TextOperator,
    #[error("the name of {0} must be a single letter")]
    LongName(Named),
    #[error("`{0}` does not start a comment here")]
    ForeignComment(&'static str),
    #[error("this string has no closing quote")]
    OpenString,
    #[error("code {0} would end the string early")]
    EndsString(u8),
    #[error("code {0} would end the line early")]
    EndsLine(u8),
    #[error("byte {offset} of `{name}` is {code}, which would end the line on a ZX80")]
    BlockEndsLine { name: String, offset: usize, code: u8 },
    #[error("this number is out of the machine's range")]
    OutOfRange,
    #[error("brackets are nested more than {MAX_BRACKETS} deep")]
    TooDeep,
    #[error("a line can hold no more than {MAX_STATEMENTS} statements")]
    TooManyStatements,
    #[error("`PLAY` takes no more than {MAX_TUNES} strings")]
    TooManyTunes,
    #[error("the {1} has no character `{0}`")]
    NoCharacter(String, Computer),
    #[error("unknown escape `{0}`")]
    UnknownEscape(String),
    #[error("`{0}` cannot stand here")]
    MisplacedEscape(String),
    #[error("`{0}` looks like {1} notation")]
    ForeignNotation(String, Notation),
    #[error("{0} notation is not for the {1}")]
    WrongNotation(Notation, Computer),

    #[error("`@{name}` is not defined")]
    Undefined { name: String, nearest: Option<String> },
    #[error("no block of code is named `{0}`")]
    UnknownBlock(String),
    #[error("`@{0}` is defined twice")]
    Redefined(String, Span),
    #[error("`@{0}` is defined in terms of itself, or through too many other constants")]
    Circular(String),
    #[error("division by zero")]
    DivisionByZero,

    #[error("this looks like a page with a listing in it, not a listing")]
    Page,
    #[error("found no numbered lines of BASIC")]
    NoListing,
    #[error("there is no listing {wanted}: the page has {found}")]
    NoSuchListing { wanted: usize, found: usize },
    #[error("this line has no number")]
    MissingNumber,
    #[error("line numbers end at {0}")]
    LineNumberTooHigh(u16),
    #[error("line {0} comes after line {1}")]
    OutOfOrder(u16, u16, Option<Span>),
    #[error("there are two lines numbered {0}")]
    DuplicateLine(u16, Span),
    #[error("the program is larger than {MAX_PROGRAM_BYTES} bytes")]
    TooLarge,

    #[error("the constants come to more than {} MiB", MAX_FILE_BYTES >> 20)]
    TooManyConstants,
    #[error("stopped after {MAX_ERRORS} errors")]
    TooManyErrors,

    #[error("`#{}` takes {}", .0.spelling(), argument_of(*.0))]
    BadDirective(DirectiveName),
    #[error("cannot read `{0}`: {1}")]
    Unreadable(String, ReadError),
    #[error("`{0}` includes itself")]
    IncludesItself(String),
    #[error("includes are nested more than {MAX_INCLUDE_DEPTH} deep")]
    IncludesTooDeep,
    #[error("the source expands to more than {MAX_EXPANDED_LINES} lines")]
    TooManyLines,
}

impl Error {
    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::UnknownCommand { name, .. }
                if ["PLAY", "SPECTRUM"].iter().any(|known| name.eq_ignore_ascii_case(known)) =>
            {
                "this is a keyword of the 128K Spectrum, whose BASIC is not supported".into()
            }
            Self::UnknownCommand { nearest: Some(nearest), .. } => {
                format!("did you mean `{nearest}`?")
            }
            Self::Undefined { name, nearest } => match nearest {
                Some(nearest) => format!("did you mean `@{nearest}`?"),
                None => format!("`@{name}:` labels a line, and `@{name} = 1` defines a constant"),
            },
            Self::Unexpected { wanted, found } => return unexpected_hint(*wanted, found),
            Self::ForeignKeyword { owner, .. } | Self::ForeignLine(_, owner, _) => {
                format!("if the program is for the {owner}, use `-m {}`", owner.id())
            }
            Self::ForeignNotation(text, _) if text == "#" => {
                "`--notation zxtext2p` reads `#` as `£`; `zxforge import --hash-spaces` as a space"
                    .into()
            }
            Self::ForeignNotation(_, notation) => {
                format!(
                    "say which is meant, with `--notation {notation}` or `#notation {notation}`"
                )
            }
            _ => self.fixed_hint()?.into(),
        })
    }

    fn fixed_hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::Page => "`zxforge import PAGE -o PROGRAM.bas` takes the listing out",
            Self::NoListing => "paste the whole page, with each line's number at its start",
            Self::UnknownCommand { .. } => {
                "a statement starts with a keyword; `--lenient` keeps an add-on's commands"
            }
            Self::OutOfRange => {
                "numbers go up to 1.7E38, `BIN` to 16 digits, and a ZX80's to 32767"
            }
            Self::ForeignComment(_) => {
                "`//` starts one that is not stored, and `REM` one that is; `zxforge import` converts them"
            }
            Self::NeedsInterface1(_) => "a line `#addon interface1` accepts its statements",
            Self::MissingLet => "put `LET` before the name",
            Self::DiskSlash => "remove it to use a tape, as `zxforge import` does",
            Self::MisplacedKeyword(_) => "it is taken for a variable only if the program sets one",
            Self::WrongType { wanted: Type::Number, .. } => {
                "`VAL`, `CODE` and `LEN` make a number from a string"
            }
            Self::WrongType { .. } => "`STR$` and `CHR$` make a string from a number",
            Self::LongName(_) => "only a simple numeric variable can have a longer name",
            Self::OpenString => "if the line was wrapped, join it, or end its first part with `\\`",
            Self::BlockEndsLine { .. } => "avoid `halt`, and that byte in any operand or address",
            Self::NoCharacter(..) => "any code can be written as `\\{n}`",
            Self::UnknownEscape(_) => "`\\{n}` is the code n, from 0 to 255",
            Self::UnknownBlock(_) => "a recipe names its blocks, and so does `--code NAME=FILE`",
            Self::MissingNumber => {
                "if it is the rest of a wrapped line, `zxforge import` joins those"
            }
            Self::LineNumberTooHigh(_) => "`1+1` before a line numbers from there in steps of 1",
            Self::OutOfOrder(..) | Self::DuplicateLine(..) => {
                "put the lines in order, or keep them as they are with `#lines unchecked`"
            }
            Self::BadDirective(_) => "if this is a comment, start it with `//`",
            _ => return None,
        })
    }

    /// Whether another machine's grammar might accept the line.
    pub fn is_grammatical(&self) -> bool {
        matches!(self, Self::Unexpected { .. } | Self::LongName(_) | Self::WrongType { .. })
    }

    /// Whether the line could be right for an add-on, which extends the ROM's commands.
    pub fn is_excusable(&self) -> bool {
        !matches!(
            self,
            Self::Undefined { .. }
                | Self::UnknownCommand { .. }
                | Self::ForeignKeyword { .. }
                | Self::MissingLet
        )
    }

    /// Another place that matters.
    fn related(&self) -> Option<(Span, String)> {
        match *self {
            Self::Redefined(_, first) => Some((first, "it is also defined here".into())),
            Self::DuplicateLine(number, place) | Self::OutOfOrder(_, number, Some(place)) => {
                Some((place, format!("this is line {number}")))
            }
            _ => None,
        }
    }

    pub fn nowhere(self) -> Diagnostic {
        let (hint, related) = (self.hint(), Vec::from_iter(self.related()));
        Diagnostic { hint, related, ..Diagnostic::error(self) }
    }

    pub fn about(self, range: Range<u32>) -> Box<Fault> {
        Box::new(Fault { error: self, range })
    }

    pub fn at(self, span: Span) -> Diagnostic {
        self.nowhere().at(span)
    }
}

fn unexpected_hint(wanted: Wanted, found: &str) -> Option<String> {
    Some(match (wanted, found) {
        (Wanted::Symbol(b')'), _) => "check that each `(` has its `)`".into(),
        (Wanted::Symbol(_) | Wanted::Keyword(_), "") => {
            format!("the line stops short: add {wanted}")
        }
        (Wanted::Symbol(_) | Wanted::Keyword(_), _) => format!("put {wanted} before `{found}`"),
        (_, "") => "if the line was wrapped, join it, or end its first part with `\\`".into(),
        (Wanted::Command, _) if found.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("a jump is written in full: `GO TO {found}`")
        }
        (_, ")") => "check that each `)` has its `(`".into(),
        (Wanted::EndOfLine, ":") => "this machine takes one statement on a line".into(),
        (Wanted::EndOfLine, _) => "an operator, or a `;` between items, may be missing".into(),
        (Wanted::EndOfStatement, _) => {
            "an operator, a `;` between items or a `:` between statements may be missing".into()
        }
        _ => return None,
    })
}

fn argument_of(directive: DirectiveName) -> &'static str {
    match directive {
        DirectiveName::AddOn => "`interface1`",
        DirectiveName::Autostart => "a line number or a label",
        DirectiveName::Bytes => "pairs of hex digits",
        DirectiveName::Include => "a file name in quotes",
        DirectiveName::Lines => "`unchecked`",
        DirectiveName::Machine => "zx80, zx81, ts1000, ts2068 or zx48",
        DirectiveName::Notation => "zmakebas, zxtext2p or bas2tap",
        DirectiveName::Numbers => "zx48, ts2068, zx81, ts1500 or nearest",
        DirectiveName::Pace => "a number above 0",
    }
}

fn describe(found: &str) -> String {
    if found.is_empty() { "the end of the line".into() } else { format!("`{found}`") }
}

/// An error, and the bytes of the file that it is about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub error: Error,
    pub range: Range<u32>,
}

impl Fault {
    pub fn in_file(self, file: FileId) -> Diagnostic {
        self.error.at(Span { file, start: self.range.start, end: self.range.end })
    }
}
