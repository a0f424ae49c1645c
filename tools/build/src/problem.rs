//! What can be wrong with a recipe or an image, in the user's words.

use crate::cartridge::Fault;
use crate::compiling::LEAST_RAM;
use crate::package::PackageError;
use crate::pages::PageFault;
use crate::{NameError, family_of};
use std::ops::Range;
use std::path::PathBuf;
use zxforge_asm::{Fitting, PictureError, zx0};
use zxforge_media::{Kind, Purpose, snapshot};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, ReadError, Severity, Span};

const BACKSLASH_HINT: &str =
    "between double quotes `\\` starts an escape: use single quotes, or `/` in a path";

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Problem {
    /// In another crate's words.
    #[error("{0}")]
    Worded(String),
    /// In the TOML parser's words, with the line that it stopped in.
    #[error("{message}")]
    NotToml { message: String, line: String },
    #[error("`{0}` is about the whole tape, but here it is part of the table above it")]
    MisplacedKey(String),
    #[error("unknown key `{key}`")]
    UnknownKey { key: String, choices: Vec<&'static str> },
    #[error("`{key}` should be {expected}")]
    WrongValue { key: String, expected: String },
    #[error("the recipe does not say which machine it is for")]
    NoMachine,
    #[error(transparent)]
    AddOn(#[from] zxforge_model::AddOnError),
    #[error("the recipe has no files")]
    NoFiles,
    #[error("the recipe has no outputs")]
    NoOutputs,
    #[error("this path has a control character in it")]
    EscapeInPath,
    #[error("`{}` is not a recipe", .0.display())]
    NotRecipe(PathBuf, Kind),
    #[error("`{}` is {}, not a tape image", .0.display(), .1)]
    NotImage(PathBuf, Kind),
    #[error("`{}` is damaged: {}", .0.display(), .1)]
    Damaged(PathBuf, zxtape::ReadError),
    #[error("in `{}`, {}", .0.display(), .1)]
    BadFlow(PathBuf, zxtape::FlowError),
    /// It `is_roms` if the ROM would load the block, and so refuse it.
    #[error("block {number}{} has a wrong checksum", offset.map(|at| format!(", at offset {at},")).unwrap_or_default())]
    WrongChecksum { number: usize, offset: Option<usize>, is_roms: bool },
    #[error("{count} blocks in all have wrong checksums")]
    WrongChecksums { count: usize, is_roms: bool },
    #[error("what block {number} carries is damaged: {damage}")]
    DamagedSignal { number: usize, damage: zxtape::wav::Damage },
    #[error("the tape has too many pulses, or plays for too long, to be decoded")]
    TooLongToDecode,
    #[error(
        "the bits that block {0} carries are all alike, and whether they are 0 or 1 is a guess"
    )]
    GuessedBits(usize),
    #[error("the program cannot be taken apart: {1}")]
    Salvaged(String, zxtape::ImageError),
    #[error("the files are not those of `{}` now, so they are saved as ordinary blocks", .0.display())]
    NotOriginal(PathBuf),
    #[error("the sound in `{}` that is no data is left out", .0.display())]
    SoundLeftOut(PathBuf),
    #[error("the tape is too odd to take apart, and is kept whole")]
    KeptWhole,
    #[error("there is no turbo loader for the {0}")]
    NoTurbo(Model),
    #[error("a file needs exactly one of the keys {}", quoted(.0))]
    NoKind(&'static [&'static str]),
    #[error("`{0}` is not a kind of tape that can be written for the {1}")]
    WrongOutput(String, Model),
    #[error("the {1} cannot load a file of the kind `{0}`")]
    WrongKind(&'static str, Model),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    Unreadable(PathBuf, ReadError),
    #[error("cannot tell which machine `{}` is for", .0.display())]
    UnknownMachine(PathBuf),
    #[error("`{}` is for the {}, not the {}", .0.display(), .1, .2)]
    WrongMachine(PathBuf, zxtape::Family, Model),

    #[error("the program has no label `{name}`")]
    NoSuchLabel { name: String, nearest: Option<String> },
    #[error("`{0}` has one value in `{1}` and another in `{2}`, so BASIC cannot use it")]
    Ambiguous(String, String, String),
    #[error("the code starts at {found}, not at {wanted}")]
    WrongOrigin { found: u16, wanted: u16 },
    #[error("the code is not at {address}, the address that it was assembled for")]
    RemMisplaced { name: String, address: u16 },
    #[error("the code is {length} bytes, which is {} over its limit", length - limit)]
    OverLimit { length: usize, limit: usize },
    #[error("this image lies over its system variables, so the recipe cannot set its parts")]
    Overlaid,
    #[error("these bytes need an `address` to load at")]
    NoAddress,
    #[error("a screen is 6912 bytes, or a PNG of 256 by 192 pixels, and this is {0} bytes")]
    NotScreen(usize),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("{0}")]
    Fitted(Fitting),
    #[error("`fit` does nothing unless the screen is a PNG")]
    FitIsIdle,
    #[error(transparent)]
    Zx0(#[from] zx0::WrongLength),
    #[error("a turbo tape holds only programs, and code and screens with ordinary headers")]
    NotForTurbo,
    #[error("there is no room for the turbo loader beside these files and the stack")]
    NoRoomForLoader,
    #[error("line {line} loads `{name}` at {address}, which is not the file's own address")]
    LoadsElsewhere { line: u16, name: String, address: u16 },
    #[error("the LOAD in line {0} is left out, since the turbo loader does its work")]
    LoadSkipped(u16),
    #[error("the program is {0} bytes too large for the turbo loader to unpack it in this RAM")]
    NoRoomToUnpack(usize),
    #[error("a RAMTOP of {ramtop} is past the end of {ram}K of RAM")]
    RamtopPastRam { ramtop: u16, ram: u8 },
    #[error("the program is so short that it would load sooner without the turbo loader")]
    TurboIsSlower,
    #[error(transparent)]
    Cartridge(#[from] Fault),
    #[error(transparent)]
    Page(#[from] PageFault),
    #[error(transparent)]
    Snapshot(#[from] snapshot::WriteError),
    #[error("the code loads over 23296 to 23551, where 128 BASIC keeps what it needs to run")]
    OverSystemOf128k,
    #[error("`[{0}]` does nothing for any of the recipe's outputs")]
    IdleTable(&'static str),
    #[error("there is no code to put in the snapshot")]
    EmptySnapshot,
    #[error("there is no room in the snapshot for the {0} bytes that start the program")]
    NoRoomToStart(usize),
    #[error(transparent)]
    Package(#[from] PackageError),

    #[error("the {0}'s BASIC cannot be compiled")]
    NoCompiler(Model),
    #[error("a compiled program needs {LEAST_RAM}K of RAM, and this {1} has {0}K")]
    TooLittleRam(u8, Model),
    #[error("`{0}` is compiled already")]
    CompiledAlready(String),
    #[error("`{0}` starts by itself at an address that is no line's, so it cannot be compiled")]
    StartsOutsideLines(String),
    #[error("a compiled program runs in RAM, so it cannot be resident in a cartridge")]
    CompiledResident,
    #[error("compiling would move the code in the REM from {0}")]
    RemMoved(u16),
    #[error("a program among these blocks is kept as it is, and is not compiled")]
    NotCompiled,
    #[error("no program that is compiled has a line {0} to pace")]
    NoLineToPace(u16),
    #[error("no program can start at line {0}: each has an autostart already, or ends before that")]
    NothingToStart(u16),
    #[error(
        "compiled, the program is {length} bytes in place of {original}, and ends at {end}, which leaves no room under a RAMTOP of {ramtop}"
    )]
    CompiledOverRamtop { length: usize, original: usize, end: usize, ramtop: u16 },

    #[error("`{name}` at {} overlaps {what} at {}", addresses(.place), addresses(.other))]
    Overlap {
        name: String,
        place: Range<usize>,
        what: Obstacle,
        other: Range<usize>,
        owner: Option<Span>,
    },
    #[error("the program ends at {end}, which leaves no room under a RAMTOP of {ramtop}")]
    OverRamtop { end: usize, ramtop: u16 },
}

/// What code can run into.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("the ROM")]
    Rom,
    #[error("the system variables")]
    System,
    #[error("the program")]
    Program,
    #[error("the compiled program, of {0} bytes,")]
    Compiled(usize),
    #[error("the stack")]
    Stack,
    #[error("the end of memory")]
    End,
    #[error("`{0}`")]
    File(String),
}

impl Problem {
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic::from(self).at(span)
    }

    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::UnknownKey { key, choices } => {
                match zxforge_source::nearest(key, choices.iter().copied()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the keys here are {}", quoted(choices)),
                }
            }
            Self::NotToml { line, .. } if line.contains('\\') => BACKSLASH_HINT.into(),
            Self::NotToml { line, .. } if line.contains('$') => {
                "in a recipe, a hexadecimal number is written as `0x8000`".into()
            }
            Self::Salvaged(name, _) => {
                format!("its lines are in `{name}`, which the recipe does not use")
            }
            Self::EscapeInPath => BACKSLASH_HINT.into(),
            Self::MisplacedKey(_) => "move it to the top, beside `machine`".into(),
            Self::NoOutputs => "name a format, or leave the key out".into(),
            Self::NotImage(_, kind) if kind.is_audio() => {
                "`zxforge convert` makes an image of it".into()
            }
            Self::NotRecipe(_, kind) | Self::NotImage(_, kind) => kind.advice().into(),
            Self::WrongOutput(_, model) => {
                let tapes = Purpose::RecipeOutput.endings(Some(family_of(*model)));
                let has_slot = *model == zxforge_media::cartridge::MODEL;
                let others = match family_of(*model) {
                    _ if has_slot => ", or .dck, .rom, .z80 or .szx",
                    zxtape::Family::Spectrum => ", or .sna, .z80 or .szx",
                    _ => "",
                };
                format!("choose from {tapes}{others}")
            }
            Self::NoMachine => "start it with a line such as `machine = \"ts2068\"`".into(),
            Self::NoFiles => "add `[[file]]` and, under it, `basic = \"game.bas\"`".into(),
            Self::WrongKind(..) => "put the bytes in a REM, with `rem` and `incbin`".into(),
            Self::UnknownMachine(_) => "name one with `-m`".into(),
            Self::NoSuchLabel { nearest, .. } => format!("did you mean `@{}`?", nearest.as_ref()?),
            Self::WrongOrigin { .. } => "change its `org`, or leave that out".into(),
            Self::RemMisplaced { name, .. } => {
                format!("make `REM \\{{CODE {name}}}` the program's first line")
            }
            Self::Picture(PictureError::WrongColour { .. }) => {
                "`fit = true` changes such cells to the nearest that can be shown".into()
            }
            Self::NoRoomForLoader => "leave about 500 bytes of memory free, anywhere".into(),
            Self::LoadsElsewhere { .. } => "give the file that `address`".into(),
            Self::LoadSkipped(_) => {
                "choose with `skip_loads = true` or `false` in `[turbo]`".into()
            }
            Self::NoRoomToUnpack(_) => {
                "leave out `[turbo]`, or give it more `ram`, of which only the first 16K counts"
                    .into()
            }
            Self::OverSystemOf128k => "move it, or build it for `-m zx48`".into(),
            Self::NoCompiler(_) => "the ZX81, the TS2068 and the Spectrums have a compiler".into(),
            Self::TooLittleRam(..) => {
                format!("give it `--ram {LEAST_RAM}K`, or `ram = {LEAST_RAM}` in a recipe")
            }
            Self::CompiledAlready(_) => "compile the program that it was made from".into(),
            Self::CompiledResident => "leave out `cartridge`, and it is copied to RAM".into(),
            Self::RemMoved(_) => "make that REM the program's first line".into(),
            Self::CompiledOverRamtop { .. } => "give its CLEAR a higher address".into(),
            Self::Overlap { what: Obstacle::Compiled(_), .. } => "load the code higher".into(),
            Self::Cartridge(fault) => fault.hint()?,
            Self::Page(fault) => fault.hint()?.into(),
            Self::Snapshot(error) => error.hint()?.into(),
            Self::Package(error) => error.hint()?,
            Self::Overlap { what: Obstacle::Stack, place, .. } => {
                format!("put `CLEAR {}` in the program, before its LOAD", place.start - 1)
            }
            Self::Overlap { what: Obstacle::Rom, .. } => "give it an `org` or an `address`".into(),
            Self::Overlap { .. } | Self::OverRamtop { .. } => {
                "if that is meant, add `unchecked = true`".into()
            }
            _ => return None,
        })
    }
}

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        let severity = match problem {
            Problem::Cartridge(ref fault) => fault.severity(),
            Problem::LoadSkipped(_)
            | Problem::TurboIsSlower
            | Problem::NotOriginal(_)
            | Problem::Fitted(_) => Severity::Note,
            Problem::BadFlow(..)
            | Problem::KeptWhole
            | Problem::NotCompiled
            | Problem::FitIsIdle
            | Problem::IdleTable(_)
            | Problem::OverSystemOf128k
            | Problem::TooLongToDecode
            | Problem::GuessedBits(_)
            | Problem::Salvaged(..)
            | Problem::SoundLeftOut(_)
            | Problem::WrongChecksum { is_roms: false, .. }
            | Problem::WrongChecksums { is_roms: false, .. } => Severity::Warning,
            _ => Severity::Error,
        };
        let related = match problem {
            Problem::Overlap { owner: Some(span), .. } => vec![(span, "that is this file".into())],
            _ => Vec::new(),
        };
        Self { hint: problem.hint(), related, ..Self::new(severity, problem) }
    }
}

fn quoted(words: &[&str]) -> String {
    words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

fn addresses(range: &Range<usize>) -> String {
    match range.len() {
        0 | 1 => range.start.to_string(),
        _ => format!("{} to {}", range.start, range.end - 1),
    }
}
