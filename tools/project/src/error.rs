//! What stops a job, in the user's words.

use std::path::PathBuf;
use zxforge_asm::PictureError;
use zxforge_build::package::PackageError;
use zxforge_build::{NameError, family_of};
use zxforge_inspect::NoSuchProgram;
use zxforge_machine::{CartridgeError, LoadError, SetupError, StateError, TypingError, Untypeable};
use zxforge_media::cartridge::DckError;
use zxforge_media::{Kind, Purpose, screen, snapshot};
use zxforge_model::{AddOnError, Computer, Model, RamError};
use zxforge_source::{Diagnostic, ReadError, Span};
use zxtape::{Family, Loss, WriteError};

/// What an operation gives.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a job could not go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
#[non_exhaustive]
pub enum Error {
    /// The reasons are among the messages, and there is no need to show this.
    #[error("there are errors, shown above")]
    Reported,

    #[error("cannot read `{}`: {}", .0.display(), .1)]
    Unreadable(PathBuf, ReadError),
    #[error("`{}` is {kind}, not {}", .path.display(), .purpose.wanted())]
    WrongKind { path: PathBuf, kind: Kind, purpose: Purpose },
    #[error("no file in `{}` is {}", .path.display(), .purpose.wanted())]
    NoMember { path: PathBuf, purpose: Purpose, all: Vec<PathBuf> },
    #[error("it is not clear which file in `{}` is meant", .path.display())]
    SeveralMembers { path: PathBuf, choices: Vec<PathBuf> },
    #[error("there is no recipe in {} or in `tapes` under it", folder(.0))]
    NoRecipe(PathBuf),
    #[error("it is not clear what to run")]
    NothingToRun { recipes: Vec<PathBuf> },
    #[error("`{}` is {}, so it cannot be a part of a tape", .0.display(), .1)]
    NotPartOfTape(PathBuf, Kind),
    #[error("`-o` names one file, and there are {0} recipes")]
    OneOutputForMany(usize),

    #[error("cannot tell which machine `{}` is for", .path.display())]
    UnknownMachine { path: PathBuf, likely: Option<Computer> },
    #[error("`{}` is for the {family}, not the {model}", .path.display())]
    WrongMachine { path: PathBuf, family: Family, model: Model },
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Ram(#[from] RamError),
    #[error(transparent)]
    AddOn(#[from] AddOnError),
    #[error("{1}")]
    SetupOfGuess(PathBuf, SetupError),

    #[error("nothing says what to write")]
    NoOutput,
    #[error("cannot tell what to write to `{}`", .0.display())]
    UnknownOutput(PathBuf, Purpose),
    #[error("the {model} cannot load a file like `{}`", .path.display())]
    WrongOutput { path: PathBuf, model: Model, purpose: Purpose },
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Unwritable(PathBuf, WriteError),
    #[error("`{}` would not load: {}", .0.display(), .1)]
    WouldNotLoad(PathBuf, Loss),
    #[error("`{}` can hold one file, and the tape has {}", .0.display(), .1)]
    NotOneFile(PathBuf, usize),
    #[error("a source can write only inside the current folder")]
    ExportOutside(Span),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Package(#[from] PackageError),
    #[error("cannot start at `{0}`: it is neither a line number nor a label")]
    NoSuchLine(String),

    #[error("`{}` holds no BASIC program", .0.display())]
    NoProgram(PathBuf),
    #[error("`{}` is compiled already", .0.display())]
    CompiledAlready(PathBuf),
    #[error("`{}` has no BASIC that can be compiled", .0.display())]
    NothingToCompile(PathBuf),
    #[error("`{}` has no program `{wanted}`", .path.display())]
    NoSuchProgram { path: PathBuf, wanted: String, choices: String },
    #[error("`{}` holds no screen", .0.display())]
    NoScreen(PathBuf),
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    NotScreen(PathBuf, screen::WrongSize),
    #[error("`{}` has {} bytes, and a screen that LOAD shows has {size}", .0.display(), .1, size = screen::SIZE)]
    NotOrdinaryScreen(PathBuf, usize),
    #[error("cannot make a screen of `{}`: {}", .0.display(), .1)]
    Picture(PathBuf, PictureError),
    #[error("`{}` has no code", .0.display())]
    NoCode(PathBuf),
    #[error("`{}` has no block {wanted}, only {choices}", .path.display())]
    NoSuchBlock { path: PathBuf, wanted: usize, choices: String },
    #[error("the entry {entry} is outside the code")]
    EntryOutside { entry: u16, length: usize, origin: u16 },
    #[error("{length} bytes at {origin} go past the end of memory")]
    PastEnd { length: usize, origin: u16 },

    #[error("cannot read `{}`: {}", .0.display(), .1)]
    NotCartridge(PathBuf, DckError),
    #[error("cannot use `{}`: {}", .0.display(), .1)]
    Cartridge(PathBuf, CartridgeError),
    #[error("cannot write `{}`: an EPROM holds only a cartridge's DOCK bank, which must have contents", .0.display())]
    NotForEprom(PathBuf),
    #[error("only one EPROM's image, of up to 64K and not all erased, converts to a cartridge")]
    NotEprom,
    #[error("`{}` is a second cartridge, and the machine has one socket", .0.display())]
    SecondCartridge(PathBuf),
    #[error("in a script, a recipe's cartridge needs a `load` of its own, before that of the tape")]
    CartridgeAmongParts,
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    NotSnapshot(PathBuf, snapshot::ReadError),
    #[error("`{}` is a snapshot of a {own}, and a {asked} cannot go on from it", .path.display())]
    SnapshotOfAnother { path: PathBuf, own: Computer, asked: Computer },
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    UnwritableSnapshot(PathBuf, snapshot::WriteError),
    #[error("a snapshot is converted by itself, and there are {0} files")]
    SnapshotAmongMany(usize),
    #[error("`{}` is a snapshot, of which no tape can be made", .0.display())]
    SnapshotOnTape(PathBuf),
    #[error("`{}` cannot hold code that is in several pages at the same address", .0.display())]
    PagesInBareBytes(PathBuf),
    #[error("`{}` is not a saved state: {}", .0.display(), .1)]
    NotState(PathBuf, serde_json::Error),
    #[error("cannot restore `{}`: {}", .0.display(), .1)]
    State(PathBuf, StateError),
    #[error(transparent)]
    Winding(#[from] NoSuchProgram),
    /// In the words of the host, which knows where it looked.
    #[error("{}", .0.message)]
    NoRom(Box<Diagnostic>),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("in `{command}`: {}", .fault.message)]
    BadCommand { command: String, fault: Box<Diagnostic> },
    #[error(transparent)]
    Untypeable(#[from] Untypeable),
    #[error(transparent)]
    NotTyped(TypingError),
    #[error(transparent)]
    Debug(#[from] zxforge_debug::Error),
    #[error("`{}` is not the whole state of a machine", .0.display())]
    NotResumable(PathBuf),
    #[error("the program is still running, so the next command cannot be typed")]
    StillRunning,
}

impl Error {
    /// Whether it is the request that makes no sense, whatever is in the files.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Self::NothingToRun { .. }
                | Self::OneOutputForMany(_)
                | Self::SnapshotAmongMany(_)
                | Self::UnknownMachine { .. }
                | Self::Setup(_)
                | Self::Ram(_)
                | Self::AddOn(_)
                | Self::SetupOfGuess(..)
                | Self::NoOutput
                | Self::UnknownOutput(..)
                | Self::WrongOutput { .. }
                | Self::Name(_)
                | Self::Untypeable(_)
        )
    }

    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::WrongKind { kind, purpose, .. } => wrong_kind_hint(*kind, *purpose),
            Self::NoMember { all, .. } if !all.is_empty() => format!("it holds {}", some_of(all)),
            Self::SeveralMembers { choices, .. } => format!("name one of {}", some_of(choices)),
            Self::Picture(_, PictureError::WrongColour { .. }) => {
                "`--fit` changes such cells to the nearest that can be shown".into()
            }
            Self::NotPartOfTape(path, Kind::SavedState) => {
                format!("`--state {}` takes the other files as its sources", path.display())
            }
            Self::NoRecipe(_) => "name one, or start a project with `zxforge new`".into(),
            Self::NothingToRun { recipes } if recipes.is_empty() => {
                "name a machine with `-m`, or a file".into()
            }
            Self::NothingToRun { recipes } => {
                let names: Vec<_> = recipes.iter().map(|path| path.display().to_string()).collect();
                format!("name a machine with `-m`, or a file, such as one of {}", names.join(", "))
            }
            Self::OneOutputForMany(_) => "name one recipe".into(),
            Self::UnknownMachine { likely: Some(model), .. } => {
                format!("it would suit `-m {0}`, or a first line `#machine {0}`", model.id())
            }
            Self::UnknownMachine { .. } => "name it with `-m`".into(),
            Self::SetupOfGuess(path, _) => {
                format!("that machine is only a guess for `{}`: name one with `-m`", path.display())
            }
            Self::NoOutput => "name a file with `-o`".into(),
            Self::UnknownOutput(_, purpose) => format!("end its name in {}", purpose.endings(None)),
            Self::WrongOutput { model, purpose, .. } => {
                format!("end its name in {}", purpose.endings(Some(family_of(*model))))
            }
            Self::Unwritable(_, WriteError::NothingFits(_)) => {
                "a .tzx or a .wav file holds any signal".into()
            }
            Self::WouldNotLoad(..) => "a .tzx or a .wav file holds any tape".into(),
            Self::UnwritableSnapshot(_, error) => error.hint()?.into(),
            Self::SnapshotOnTape(_) => {
                "`zxforge list` gets its BASIC out, and `zxforge disasm` its code".into()
            }
            Self::PagesInBareBytes(_) => {
                "write a tape or a snapshot, or each page to a file with `savebin` or `savedev`"
                    .into()
            }
            Self::NotEprom => "a recipe with `outputs = [\"dck\"]` makes one of any files, and \
                               `zxforge unpack` makes a recipe of a tape"
                .into(),
            Self::CompiledAlready(_) => "compile the program that it was made from".into(),
            Self::NotOneFile(..) => "`zxforge unpack` writes each".into(),
            Self::ExportOutside(_) => "name the file with `-o`".into(),
            Self::Package(error) => Diagnostic::from(error.clone()).hint?,
            Self::NoSuchProgram { choices, .. } => format!("`--program` picks one of {choices}"),
            Self::EntryOutside { length, origin, .. } => {
                format!("the code is {length} bytes at {origin}")
            }
            Self::NoRom(fault) | Self::BadCommand { fault, .. } => fault.hint.clone()?,
            Self::NotTyped(TypingError::NotAsked { .. }) => {
                "if it is only slow, allow more `--seconds` than that".into()
            }
            Self::Load(LoadError::TooLarge { .. }) => {
                "if the machine has more, say so with `--ram`".into()
            }
            Self::StillRunning => "allow more `--seconds`, or answer it with `--keys` alone".into(),
            _ => return None,
        })
    }

    fn span(&self) -> Option<Span> {
        if let Self::ExportOutside(span) = *self { Some(span) } else { None }
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        Self { hint: error.hint(), span: error.span(), ..Self::error(error) }
    }
}

fn wrong_kind_hint(kind: Kind, purpose: Purpose) -> String {
    match (kind, purpose) {
        (_, Purpose::Disassemble) => {
            format!("{}; `--org` takes any file as bare bytes", kind.advice())
        }
        (_, Purpose::Snapshot) if Purpose::Run.takes(kind) => {
            "`zxforge run --snapshot` makes a snapshot of anything that runs".into()
        }
        (Kind::UnknownText | Kind::UnknownBytes, _) => {
            format!("this takes {}", purpose.described())
        }
        _ => kind.advice().into(),
    }
}

fn some_of(paths: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 20;
    let named = paths.iter().take(MOST_NAMED).map(|path| format!("`{}`", path.display()));
    let rest = (paths.len() > MOST_NAMED).then(|| format!("and {} more", paths.len() - MOST_NAMED));
    named.chain(rest).collect::<Vec<_>>().join(", ")
}

fn folder(path: &std::path::Path) -> String {
    if path == std::path::Path::new(".") {
        "this folder".into()
    } else {
        format!("`{}`", path.display())
    }
}
