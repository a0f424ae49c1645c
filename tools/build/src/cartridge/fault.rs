//! What there can be to say about a cartridge, in the user's words.

use crate::cargo::Vessel;
use std::ops::Range;
use zxforge_media::cartridge::{Header, Start};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, Severity};

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the {0} takes no cartridges")]
    NoSlot(Model),
    #[error("there is nothing to put in the cartridge")]
    Empty,
    #[error("a {} starts one program, and the recipe has {}", .0, .1.len())]
    SeveralPrograms(Vessel, Vec<String>),
    #[error("the recipe has no program called `{1}`")]
    NoSuchProgram(Vessel, String, Vec<String>),
    #[error("none of the recipe's code has a symbol `{0}`")]
    NoSuchSymbol(String),
    #[error("`{1}` does nothing for a {0} of these files")]
    Idle(Vessel, &'static str),
    #[error("a {0} carries only a program, and code and screens with ordinary headers")]
    NotCarried(Vessel),
    #[error("this file is used where it lies in a cartridge, so nothing else can hold it")]
    NotForTape,
    #[error("the LOAD in line {1} is left out, since the {0} does its work")]
    LoadSkipped(Vessel, u16),

    #[error("code from {} to {} cannot be put in RAM", .place.start, .place.end - 1)]
    BadPlace { vessel: Vessel, place: Range<usize>, in_use: Range<usize> },
    #[error("a RAMTOP of {0} leaves BASIC no room")]
    OverRamtop(u16),
    #[error("the files are {size} bytes, and the cartridge has room for {room}")]
    TooLarge { size: usize, room: usize },
    #[error("there are too many files for one cartridge")]
    TooManyFiles,
    #[error("the cartridge needs 32768 to 40959 for what copies the other files into RAM")]
    LauncherDisplaced,
    #[error("the LROS header at 0 would start, and the other files would never be copied into RAM")]
    TwoHeaders,
    #[error(
        "a cartridge cannot run code at {0}, so it copies the code into RAM and calls it there"
    )]
    CopiedToRam(u16),

    #[error("this file goes past the end of memory")]
    PastEnd,
    #[error("two files lie at {0} in the cartridge")]
    Overlap(usize),
    #[error("line {0} has DEF FN, which does not work in a program that stays in the cartridge")]
    DefFn(u16),
    #[error("a program that stays in the cartridge starts at its first line, and has no variables")]
    NotFromTop,
    #[error(
        "a program that stays in the cartridge must be in the DOCK bank, after 8 free bytes at 32768"
    )]
    NoRoomForBasicHeader,
    #[error("the code has no header for the ROM to find, and leaves no room for one")]
    NoRoomForHeader,
    #[error("nothing in the DOCK bank can be started")]
    NoEntry,
    #[error("the code runs in the cartridge's ROM, from {}, and is given an {} header", .0.entry, kind(*.0))]
    HeaderMade(Header),
    #[error("the code is to start at {stated}, but its own header says {header}")]
    TwoEntries { stated: u16, header: u16 },
    #[error("the cartridge starts at {0}, where it pages in nothing of its own")]
    EntryOutside(u16),
    #[error("the header pages out 24576 to 32767, where the stack is")]
    HidesStack,
    #[error("what the cartridge has from 24576 to 32767 is not paged in, since the stack is there")]
    BehindStack,
    #[error("the AROS header names language {0}, and the ROM knows 1 for BASIC and 2 for code")]
    UnknownLanguage(u8),
    #[error("the AROS header reserves {0} bytes, so BASIC's program overwrites its channels")]
    TooLittleReserved(u16),
    #[error("the header does not page in all of the cartridge: it leaves out {}", chunks(*.0))]
    NotPagedIn(u8),
    #[error(
        "the code takes the ROM's place with interrupts on, and has nothing at 56 to serve them"
    )]
    NoInterruptHandler,
    #[error("this stores to {0}, which is ROM in the cartridge")]
    StoreInRom(u16),

    #[error("the cartridge's chunks are unpacked, but they will be written in the usual order")]
    Reordered,
}

impl Fault {
    pub fn severity(&self) -> Severity {
        match self {
            Self::LoadSkipped(..)
            | Self::CopiedToRam(_)
            | Self::HeaderMade(_)
            | Self::NotPagedIn(_) => Severity::Note,
            Self::TooLittleReserved(_)
            | Self::BehindStack
            | Self::NoInterruptHandler
            | Self::StoreInRom(_)
            | Self::Reordered => Severity::Warning,
            _ => Severity::Error,
        }
    }

    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::NoSlot(_) => "only `machine = \"ts2068\"` does".into(),
            Self::SeveralPrograms(vessel, names) | Self::NoSuchProgram(vessel, _, names)
                if !names.is_empty() =>
            {
                format!("`program` in `[{vessel}]` picks one of `{}`", names.join("`, `"))
            }
            Self::NotCarried(_) => "`zxforge unpack` makes such files of a tape".into(),
            Self::NotForTape => "write only `dck` and `rom`, or leave out `cartridge`".into(),
            Self::LoadSkipped(vessel, _) => {
                format!("choose with `skip_loads = true` or `false` in `[{vessel}]`")
            }
            Self::BadPlace { vessel, in_use, .. } => {
                let other_way = match vessel {
                    Vessel::Cartridge => "",
                    Vessel::Snapshot => "; `savesna` makes a snapshot that needs no BASIC",
                };
                let (first, last) = (in_use.start, in_use.end - 1);
                format!("RAM starts at 16384, and {first} to {last} is in use{other_way}")
            }
            Self::DefFn(_) | Self::NotFromTop => {
                "leave out `cartridge`, and the program is copied into RAM".into()
            }
            Self::NoRoomForHeader => {
                "start it at 5 or at 32776, or in a recipe set `header = false` in `[cartridge]`"
                    .into()
            }
            Self::NoEntry => "set `header = false` in `[cartridge]`, if that is meant".into(),
            Self::EntryOutside(_) | Self::HidesStack | Self::NotPagedIn(_) => {
                "in a header's fifth byte, a clear bit pages in that chunk of 8K".into()
            }
            Self::TooLittleReserved(_) => "add 21 to the header's last word".into(),
            Self::NoInterruptHandler => "start it with `di`".into(),
            Self::StoreInRom(_) => {
                "keep variables in RAM, or let a recipe's `outputs = [\"dck\"]` copy the code there"
                    .into()
            }
            _ => return None,
        })
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        crate::problem::Problem::from(fault).into()
    }
}

fn kind(header: Header) -> &'static str {
    if header.start == Start::Lros { "LROS" } else { "AROS" }
}

fn chunks(bits: u8) -> String {
    let numbers: Vec<_> = (0..8).filter(|n| bits >> n & 1 == 1).map(|n| n.to_string()).collect();
    format!("chunk{} {}", if numbers.len() == 1 { "" } else { "s" }, numbers.join(", "))
}
