//! What is said about a job that goes on, in the user's words.

use crate::choice::Guess;
use crate::clock;
use crate::compile::machine_of_compiled;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;
use zxforge_asm::Fitting;
use zxforge_inspect::Place;
use zxforge_machine::Report;
use zxforge_media::audio::Lost;
use zxforge_media::cartridge::DckError;
use zxforge_media::{Kind, snapshot};
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, Severity, Span};
use zxtape::{ImageError, Loss, wav};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Remark<'a> {
    #[error("`{}` is read as a .{} file, which is what it holds", .0.display(), .1)]
    Misnamed(&'a Path, &'static str),
    #[error("`{}` is taken, of the {} files in the archive", .0.display(), .1)]
    TakenFromArchive(&'a Path, usize),
    #[error("`{}` is read as BASIC, since its name does not say what it is", .0.display())]
    TakenAsBasic(&'a Path),
    #[error("`{}` is taken to be for the {model}, {}", .path.display(), reason(*.guess))]
    Guessed { path: &'a Path, model: Computer, guess: Guess, kind: Kind },
    #[error("`{}` is checked for the {}, which it names, and not for the {}", .0.display(), .1, .2)]
    NamesAnotherMachine(&'a Path, Model, Model),
    #[error("`{}` may be for the {other}; on the {model} it would have {count} more warning{}", .path.display(), if *.count == 1 { "" } else { "s" })]
    FaultsOnOneMachine { path: &'a Path, model: Model, other: Model, count: usize },
    #[error("`--raw` does nothing unless the input is a recording or a .csw file")]
    RawIsIdle,
    #[error("the audio options do nothing unless the output is a .wav or .csw file")]
    AudioOptionsAreIdle,
    #[error("`--bits` does nothing for a .csw file, which holds no samples")]
    DepthIsIdle,
    #[error("`--fit` does nothing unless the input is a .png file")]
    FitIsIdle,
    #[error("`--from` does nothing without a tape")]
    WindingIsIdle,
    #[error("`--real-tape` does nothing without a tape")]
    RealTapeIsIdle,
    #[error("`--ram` does nothing unless the code goes on a tape")]
    RamIsIdle,
    #[error("`--name` does nothing, since the output holds no name")]
    NameIsIdle,
    #[error("`--autostart` does nothing unless the output is a tape")]
    AutostartIsIdle,
    #[error("`--block` does nothing unless the input is a tape, a cartridge or a snapshot")]
    BlockIsIdle,
    #[error("this is the whole file with its header, so no byte is at its address in the machine")]
    WholeCartridge(String),
    #[error("`{option}` does nothing for `{}`, which is {kind}", .path.display())]
    OptionIsIdle { option: &'static str, path: &'a Path, kind: Kind },
    #[error("`--ram` does nothing for `{}`, which names no machine", .0.display())]
    RamHasNoMachine(&'a Path),

    #[error("`--compile` does nothing for `{}`, which has no BASIC to compile", .0.display())]
    NothingToCompile(&'a Path),
    #[error("this program is compiled, for the {}, and these lines only start its code", machine_of_compiled(*.0))]
    Compiled(Model),
    #[error("`{}` is compiled for the {}, and will not run on any other machine", .0.display(), machine_of_compiled(*.1))]
    CompiledForAnother(&'a Path, Model),

    #[error("`{}` has no lines of BASIC", .0.display())]
    NoLines(&'a Path),
    #[error("the source writes the start of a DCK file for itself, but {0}")]
    DamagedDck(DckError),
    #[error("the source makes no bytes")]
    NoBytes,
    #[error("as in sjasmplus, the bytes are in source order, and `org` leaves no gap")]
    SourceOrder,
    #[error("the source makes several tapes, and this one is written")]
    OneOfSeveralTapes(Span),
    #[error("this tape gets the format of its extension, where sjasmplus writes a TAP file")]
    NotTap(Span),
    #[error("as in sjasmplus, the blocks go after those that `{}` already holds", .0.display())]
    AddedToTape(&'a Path),
    #[error("`--entry` does nothing unless a loader is made for the code")]
    EntryIsIdle,

    #[error("`{}` was taken on {machine}, and is read as a snapshot of a {ours}", .path.display())]
    StandsIn { path: &'a Path, machine: &'static str, ours: Computer },
    #[error("`{}` was taken with {}, which is left out", .0.display(), .1)]
    WithoutHardware(&'a Path, &'static str),
    #[error("in `{}`, {}", .0.display(), .1)]
    NotInSnapshot(&'a Path, snapshot::Loss),
    #[error(
        "the user-defined graphics are left blank, where sjasmplus gives them the ROM's letters"
    )]
    BlankGraphics(Span),
    #[error("the source has written over BASIC's stack, so the stack is put in the screen")]
    StackInScreen(Span),
    #[error("this snapshot gets the format of its extension, where sjasmplus writes an SNA file")]
    NotSna(Span),
    #[error("the source makes several snapshots, and this one is taken")]
    OneOfSeveralSnapshots(Span),
    #[error("`{0}` does nothing for a snapshot")]
    IdleForSnapshot(&'static str),
    #[error("`{0}` does nothing for a cartridge")]
    IdleForCartridge(&'static str),
    #[error("`{}` has no header to say where it goes, so it is put at 0, as a Spectrum's ROM is", .0.display())]
    EpromAtZero(&'a Path),

    #[error("in `{}`, {}", .0.display(), .1)]
    Lost(&'a Path, Loss),
    #[error("at {} Hz, `{}` has too few samples for this tape's pulses", .1, .0.display())]
    TooFewSamples(&'a Path, u32),

    #[error("`{}` is damaged: {}", .0.display(), .1)]
    DamagedProgram(&'a Path, ImageError),
    #[error("in `{}`, only the lines can be read: {}", .0.display(), .1)]
    OddProgram(&'a Path, ImageError),
    #[error("a TZXDuino plays only the first of the {} programs in `{}`, and so do most MaxDuinos", .1, .0.display())]
    OnlyFirstPlays(&'a Path, usize),
    #[error("the program's lines are irregular from byte {0} on")]
    IrregularLines(usize),
    #[error("the variables are irregular from byte {0} on")]
    IrregularVariables(usize),
    #[error("this is the first of {count} programs")]
    FirstProgram { count: usize, choices: String },
    #[error("this is the first of the blocks of code: {0}")]
    FirstBlock(String),
    #[error("`--keep-damaged` converts what can be read")]
    CouldKeepDamaged,

    #[error("{0}")]
    Fitted(Fitting),
    #[error("this is the first of {0} screens")]
    FirstScreen(usize),
    #[error("in `{}`, the cells that flash are still", .0.display())]
    FlashIsLost(&'a Path),

    #[error("`{}` is damaged: {}", .0.display(), .1)]
    DamagedAudio(&'a Path, Lost),
    #[error("the block from {} is damaged: {damage}", times(.time))]
    DamagedBlock { time: &'a Range<Duration>, damage: wav::Damage, is_fast: bool },
    #[error("no data was found after the header from {}", times(.0))]
    LoneHeader(&'a Range<Duration>),
    #[error("the sound from {} is no block that can be read", times(.0))]
    UnreadSound(&'a Range<Duration>),
    #[error("the bits of the block from {} are all alike, and whether they are 0 or 1 is a guess", times(.0))]
    GuessedBits(&'a Range<Duration>),
    #[error("no block was found in `{}`", .0.display())]
    NothingHeard(&'a Path),
    #[error("{good} of {found} blocks are good")]
    SomeBlocksGood { good: usize, found: usize },

    #[error("the program wants to load more, and the tape has ended")]
    TapeEnded,
    #[error("the program stopped with {0}")]
    Stopped(Report, Option<&'a Place>),
    #[error("the program crashed: {0}")]
    Crashed(&'a str),
}

impl Remark<'_> {
    fn severity(&self) -> Severity {
        match self {
            Self::Lost(_, loss) if !loss.affects_loading() => Severity::Note,
            Self::Misnamed(..)
            | Self::TakenAsBasic(_)
            | Self::TakenFromArchive(..)
            | Self::Compiled(_)
            | Self::Fitted(_)
            | Self::FirstScreen(_)
            | Self::WholeCartridge(_)
            | Self::FlashIsLost(_)
            | Self::Guessed { .. }
            | Self::NamesAnotherMachine(..)
            | Self::FaultsOnOneMachine { .. }
            | Self::OneOfSeveralTapes(_)
            | Self::OneOfSeveralSnapshots(_)
            | Self::AddedToTape(_)
            | Self::FirstProgram { .. }
            | Self::FirstBlock(_)
            | Self::EpromAtZero(_)
            | Self::OnlyFirstPlays(..)
            | Self::CouldKeepDamaged
            | Self::SomeBlocksGood { .. } => Severity::Note,
            Self::RawIsIdle
            | Self::AudioOptionsAreIdle
            | Self::DepthIsIdle
            | Self::FitIsIdle
            | Self::WindingIsIdle
            | Self::RealTapeIsIdle
            | Self::RamIsIdle
            | Self::NameIsIdle
            | Self::AutostartIsIdle
            | Self::BlockIsIdle
            | Self::OptionIsIdle { .. }
            | Self::RamHasNoMachine(_)
            | Self::NotTap(_)
            | Self::EntryIsIdle
            | Self::StandsIn { .. }
            | Self::WithoutHardware(..)
            | Self::NotInSnapshot(..)
            | Self::BlankGraphics(_)
            | Self::StackInScreen(_)
            | Self::NotSna(_)
            | Self::IdleForSnapshot(_)
            | Self::IdleForCartridge(_)
            | Self::NothingToCompile(_)
            | Self::CompiledForAnother(..)
            | Self::NoLines(_)
            | Self::NoBytes
            | Self::DamagedDck(_)
            | Self::SourceOrder
            | Self::Lost(..)
            | Self::TooFewSamples(..)
            | Self::OddProgram(..)
            | Self::IrregularLines(_)
            | Self::IrregularVariables(_)
            | Self::UnreadSound(_)
            | Self::GuessedBits(_)
            | Self::TapeEnded => Severity::Warning,
            Self::DamagedProgram(..)
            | Self::DamagedAudio(..)
            | Self::DamagedBlock { .. }
            | Self::LoneHeader(_)
            | Self::NothingHeard(_)
            | Self::Crashed(_)
            | Self::Stopped(..) => Severity::Error,
        }
    }

    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::Guessed { kind: Kind::Basic, .. } => {
                "`-m` or a line `#machine …` names another".into()
            }
            Self::FaultsOnOneMachine { model, .. } => format!("`-m {}` shows them", model.id()),
            Self::CompiledForAnother(..) => "compile the original again for this one".into(),
            Self::Guessed { .. } => "`-m` names another".into(),
            Self::OptionIsIdle { kind: Kind::Recipe, .. } => {
                "a recipe has keys of its own for how its sources are read".into()
            }
            Self::OneOfSeveralTapes(_) => "without `-o`, all of them are".into(),
            Self::AddedToTape(_) => "`emptytap` in the source starts the tape afresh".into(),
            Self::NotInSnapshot(..) => "a .szx file holds all of a machine".into(),
            Self::BlankGraphics(_) => "`zxforge roms fetch` gets the ROM that has them".into(),
            Self::StackInScreen(_) => "set SP first of all, or give `device` another RAMTOP".into(),
            Self::TooFewSamples(..) => "choose a higher rate".into(),
            Self::FirstProgram { choices, .. } => format!("`--program` picks one of {choices}"),
            Self::FirstScreen(_) => "`zxforge unpack` writes each".into(),
            Self::WholeCartridge(choices) => format!("`--block` picks one of {choices}"),
            Self::FirstBlock(_) => "`--block` picks another".into(),
            Self::UnreadSound(_) => {
                "`convert --raw` keeps any loader's signal in a .tzx file".into()
            }
            Self::GuessedBits(_) => "a .tzx file keeps its pulses, and so loads either way".into(),
            Self::DamagedBlock { is_fast: true, damage: wav::Damage::Checksum, .. } => {
                "a fast loader may have a check of its own: `--keep-damaged` keeps its block".into()
            }
            Self::OnlyFirstPlays(..) => {
                "`convert --program` writes one to a file of its own".into()
            }
            Self::SomeBlocksGood { .. } => "`--keep-damaged` keeps the others too".into(),
            Self::Stopped(_, Some(place)) => format!("that is {place}: {}", place.text),
            _ => return None,
        })
    }
}

impl From<Remark<'_>> for Diagnostic {
    fn from(remark: Remark) -> Self {
        let span = match remark {
            Remark::OneOfSeveralTapes(span)
            | Remark::NotTap(span)
            | Remark::BlankGraphics(span)
            | Remark::StackInScreen(span)
            | Remark::NotSna(span)
            | Remark::OneOfSeveralSnapshots(span) => Some(span),
            _ => None,
        };
        Self { hint: remark.hint(), span, ..Self::new(remark.severity(), remark) }
    }
}

fn reason(guess: Guess) -> &'static str {
    match guess {
        Guess::FromSigns => "by the look of its BASIC",
        Guess::Usual => "since nothing in it names a machine",
    }
}

fn times(time: &Range<Duration>) -> String {
    format!("{} to {}", clock(time.start), clock(time.end))
}
