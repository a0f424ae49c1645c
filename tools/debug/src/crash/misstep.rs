//! The things that a program can do wrong, and the words for them.

use crate::Spot;
use std::fmt;
use zxforge_inspect::Place;
use zxforge_machine::Statement;

/// Something that may be the cause of a crash.
#[derive(Clone, Debug)]
pub(super) struct Misstep {
    /// The moment just before it.
    pub time: u64,
    pub slip: Slip,
}

/// Who did something.
#[derive(Clone, Debug)]
pub(super) enum Doer {
    Code(Spot),
    /// The ROM, for a statement.
    Basic(Statement, Option<Place>),
    /// The ROM, for this call of the program's.
    RomFor(Spot),
    Rom(Spot),
    Tape,
    Interrupt,
}

/// An address, with its name.
pub(super) type Named = String;

#[derive(Clone, Debug)]
pub(super) enum Slip {
    /// A return through a word that was pushed as data.
    PushedReturn {
        by: Spot,
        to: Named,
        pusher: Doer,
    },
    /// A return through an address that had been written over.
    SpoiltReturn {
        by: Spot,
        to: Named,
        writer: Doer,
    },
    /// A return after the routine's own address had been taken.
    LostReturn {
        by: Spot,
        to: Named,
        taker: Spot,
    },
    /// A return with SP somewhere else than at the routine's own address.
    MisplacedReturn {
        by: Spot,
        to: Named,
        mover: Spot,
    },
    FellThrough {
        last: Spot,
    },
    Went {
        by: Spot,
        to: Named,
    },
    /// The ROM went there, as for USR.
    Basic {
        by: Doer,
        to: Named,
    },
    /// In mode 2, by the vector at `vector`, to where there is no code.
    BadVector {
        vector: u16,
        to: Named,
    },
    UsrIntoRom {
        by: Doer,
        to: u16,
    },
    /// A block instruction ran on into what it names.
    Overran {
        by: Spot,
        what: &'static str,
    },
    Interrupted {
        to: Named,
    },
    RanChangedCode {
        at: Named,
        writer: Doer,
        was_stack: bool,
    },
    StackOverrun {
        by: Doer,
        sp: u16,
    },
    StackGrew {
        by: Doer,
        what: String,
        calls: usize,
    },
    ChangedHlAlt {
        by: Spot,
    },
    InterruptsOff {
        by: Doer,
    },
    TookRegister {
        by: Spot,
        register: &'static str,
    },
    EnabledInterrupts {
        by: Spot,
    },
    SpoiltDisplay {
        by: Doer,
        address: u16,
        damage: &'static str,
    },
}

impl Slip {
    /// The instruction, if it is a return that went wrong.
    pub fn bad_return(&self) -> Option<&Spot> {
        match self {
            Self::PushedReturn { by, .. }
            | Self::SpoiltReturn { by, .. }
            | Self::LostReturn { by, .. }
            | Self::MisplacedReturn { by, .. }
            | Self::ChangedHlAlt { by } => Some(by),
            _ => None,
        }
    }

    /// Whether it is worth a mention beside a report or a time-out, which may have any cause.
    pub fn is_telling(&self) -> bool {
        self.bad_return().is_some()
            || matches!(
                self,
                Self::BadVector { .. } | Self::Overran { .. } | Self::StackGrew { .. }
            )
    }

    pub fn is_against_picture(&self) -> bool {
        matches!(
            self,
            Self::TookRegister { .. } | Self::EnabledInterrupts { .. } | Self::SpoiltDisplay { .. }
        )
    }
}

impl fmt::Display for Doer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Code(spot) => spot.fmt(f),
            Self::Basic(statement, Some(place)) => write!(f, "{statement}, at {place},"),
            Self::Basic(statement, None) => statement.fmt(f),
            Self::Rom(spot) => write!(f, "the ROM, at ${:04X},", spot.address),
            Self::RomFor(call) => write!(f, "the ROM, for {call},"),
            Self::Tape => f.write_str("a block from the tape"),
            Self::Interrupt => f.write_str("an interrupt"),
        }
    }
}

impl fmt::Display for Misstep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.slip {
            Slip::PushedReturn { by, to, pusher } => {
                write!(f, "{by} went to {to}, which no CALL pushed; it was pushed ")?;
                match pusher {
                    Doer::Code(Spot { place: Some(place), text, .. }) => {
                        write!(f, "at {place}, by `{text}`")
                    }
                    other => write!(f, "by {}", other.to_string().trim_end_matches(',')),
                }
            }
            Slip::SpoiltReturn { by, to, writer } => {
                write!(f, "{by} went to {to}, as {writer} had written over its return address")
            }
            Slip::LostReturn { by, to, taker } => {
                write!(f, "{by} went to {to}, as {taker} had taken its return address")
            }
            Slip::MisplacedReturn { by, to, mover } => {
                write!(f, "{by} went to {to}, as {mover} had moved the stack")
            }
            Slip::FellThrough { last } => write!(f, "no RET or jump follows {last}"),
            Slip::Went { by, to } => write!(f, "{by} went to {to}"),
            Slip::Basic { by, to } => write!(f, "{by} went to {to}"),
            Slip::BadVector { vector, to } => write!(
                f,
                "an interrupt in mode 2 took its address from ${vector:04X} and ${:04X}, and went to {to}, where there is no handler",
                vector.wrapping_add(1)
            ),
            Slip::UsrIntoRom { by, to } => {
                write!(f, "{by} called USR {to}, which is no known routine of this ROM")
            }
            Slip::Overran { by, what } => write!(f, "{by} ran on into {what}"),
            Slip::InterruptsOff { by: Doer::Interrupt } => f.write_str(
                "an interrupt turned them off, and its handler did not turn them on again with EI",
            ),
            Slip::Interrupted { to } => write!(f, "an interrupt went to {to}"),
            Slip::RanChangedCode { at, writer, was_stack: true } => {
                write!(f, "the stack had grown into the code at {at}, where {writer} pushed a word")
            }
            Slip::RanChangedCode { at, writer, .. } => {
                write!(f, "{writer} had written over the code at {at}")
            }
            Slip::StackOverrun { by, sp } => {
                write!(f, "{by} pushed a word over it, with SP at ${sp:04X}")
            }
            Slip::StackGrew { by, what, calls } => {
                write!(
                    f,
                    "the stack had grown into {what}, where {by} pushed a word at a depth of {calls} calls"
                )
            }
            Slip::ChangedHlAlt { by } => {
                write!(f, "{by} went back to BASIC with HL' changed, which USR must keep")
            }
            Slip::InterruptsOff { by } => write!(f, "{by} turned them off"),
            Slip::TookRegister { by, register } => {
                write!(f, "{by} changed {register}, with which the ROM makes the picture")
            }
            Slip::EnabledInterrupts { by } => {
                write!(f, "{by} let in the interrupts that are meant to end the picture's lines")
            }
            Slip::SpoiltDisplay { by, address, damage } => {
                write!(f, "{by} {damage}, at ${address:04X}")
            }
        }
    }
}
