//! A check that did not hold, with what it wanted and what it found.

use super::{Stop, first_of, listed};
use crate::script::{COLOURS, Colouring, Comparison, Position, SoundCheck};
use std::path::PathBuf;
use zxforge_inspect::photo::Difference;
use zxforge_machine::sound::{Note, Voice};
use zxforge_source::ReadError;

/// How many to name in a message.
const MOST_ADDRESSES: usize = 8;
const MOST_NOTES: usize = 12;

#[derive(Clone, Debug)]
pub(crate) enum Mismatch {
    Text { text: String, present: bool, found: Option<Position> },
    TextAt { text: String, present: bool, at: Position, actual: String },
    Colours { wanted: Vec<Colouring>, actual: Vec<Colouring> },
    Border { wanted: u8, actual: u8 },
    Golden { path: PathBuf, fault: GoldenFault, written: Option<PathBuf> },
    Numbers { comparison: Comparison, wanted: Vec<f64>, actual: Vec<f64> },
    Strings { comparison: Comparison, wanted: String, actual: String },
    NotRam { address: u16 },
    Memory { address: u16, comparison: Comparison, wanted: Vec<u16>, actual: Vec<u16> },
    Copy { copy: u16, original: u16, offset: u16, wanted: u8, actual: u8 },
    Report { code: Option<char>, line: Option<u16>, actual: Option<Stop> },
    Notes { wanted: SoundCheck, heard: Vec<Note>, goes_on: bool },
    SoundLength { wanted: SoundCheck, seconds: Option<f64>, goes_on: bool },
    Register { name: &'static str, comparison: Comparison, wanted: u16, actual: u16 },
    NotPreserved { name: &'static str, old: u16, new: u16 },
    Flag { name: &'static str, wanted: bool },
    Interrupts { wanted: bool },
    TStates { comparison: Comparison, wanted: f64, actual: u64 },
    Writes { some_allowed: bool, strays: Vec<(u16, Option<String>)> },
}

/// Why a screen is not its golden one.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum GoldenFault {
    #[error("there is no such file; `--update` makes it")]
    Missing,
    #[error(transparent)]
    Unreadable(ReadError),
    #[error(transparent)]
    Differs(Difference),
    #[error("another test makes that file, and {0}")]
    Conflict(Difference),
}

impl Mismatch {
    pub fn sides(&self) -> (String, String) {
        (self.expected(), self.actual())
    }

    fn expected(&self) -> String {
        let operator = |comparison: &Comparison| match comparison.sign {
            "=" => String::new(),
            sign => format!("{sign} "),
        };
        match self {
            Self::Text { text, present, .. } => format!("{}\"{text}\" on the screen", no(*present)),
            Self::TextAt { text, present, at: (row, column), .. } => {
                format!("{}\"{text}\" at {row},{column}", no(*present))
            }
            Self::Colours { wanted, .. } => colourings(wanted),
            Self::Border { wanted, .. } => format!("a {} border", colour(*wanted)),
            Self::Golden { path, .. } => format!("the screen in `{}`", path.display()),
            Self::Numbers { comparison, wanted, .. } => operator(comparison) + &listed(wanted),
            Self::Strings { comparison, wanted, .. } => {
                format!("{}\"{wanted}\"", operator(comparison))
            }
            Self::NotRam { address } => format!("RAM at {address}"),
            Self::Memory { address, comparison, wanted, .. } => {
                format!("{}{} at {address}", operator(comparison), listed(wanted))
            }
            Self::Copy { copy, original, offset, wanted, .. } => {
                format!("{wanted} at {copy}+{offset}, as at {original}+{offset}")
            }
            Self::Report { code: None, .. } => "a program that is still running".into(),
            Self::Report { code: Some(code), line: None, .. } => format!("report {code}"),
            Self::Report { code: Some(code), line: Some(line), .. } => {
                format!("report {code} in line {line}")
            }
            Self::Notes { wanted, .. } | Self::SoundLength { wanted, .. } => sound(*wanted),
            Self::Register { name, comparison, wanted, .. } => {
                format!("{name} {} {}", comparison.sign, both_ways(*wanted))
            }
            Self::NotPreserved { name, old, .. } => format!("{name} to stay {}", both_ways(*old)),
            Self::Flag { name, wanted } => format!("flag {name} {}", set_or_clear(*wanted)),
            Self::Interrupts { wanted } => format!("interrupts {}", on_or_off(*wanted)),
            Self::TStates { comparison, wanted, .. } => {
                format!("T-states {} {wanted}", comparison.sign)
            }
            Self::Writes { some_allowed: true, .. } => "no other writes".into(),
            Self::Writes { some_allowed: false, .. } => "no writes".into(),
        }
    }

    fn actual(&self) -> String {
        match self {
            Self::Text { found: None, .. } => "it is not there".into(),
            Self::Text { found: Some((row, column)), .. } => format!("it is at {row},{column}"),
            Self::TextAt { actual, .. } | Self::Strings { actual, .. } => format!("\"{actual}\""),
            Self::Colours { actual, .. } => colourings(actual),
            Self::Border { actual, .. } => colour(*actual).into(),
            Self::Golden { fault, written: None, .. } => fault.to_string(),
            Self::Golden { fault, written: Some(written), .. } => {
                format!("{fault} (see `{}`)", written.display())
            }
            Self::Numbers { actual, .. } => listed(actual),
            Self::NotRam { .. } => "it cannot be written".into(),
            Self::Memory { actual, .. } => listed(actual),
            Self::Copy { actual, .. } => actual.to_string(),
            Self::Report { actual: None, .. } => "no report".into(),
            Self::Report { actual: Some(report), .. } => report.to_string(),
            Self::Notes { heard, .. } if heard.is_empty() => "silence".into(),
            Self::Notes { heard, goes_on, .. } => {
                let is_ay = |heard: &Note| heard.voice != Voice::Beeper;
                let notes = heard.iter().map(|it| note(it.hz, Some(it.seconds), Some(is_ay(it))));
                first_of(notes, MOST_NOTES) + unfinished(*goes_on)
            }
            Self::SoundLength { seconds: None, .. } => "silence".into(),
            Self::SoundLength { seconds: Some(seconds), goes_on, .. } => {
                format!("{seconds:.3} s{}", unfinished(*goes_on))
            }
            Self::Register { actual: value, .. } | Self::NotPreserved { new: value, .. } => {
                both_ways(*value)
            }
            Self::Flag { wanted, .. } => set_or_clear(!wanted).into(),
            Self::Interrupts { wanted } => on_or_off(!wanted).into(),
            Self::TStates { actual, .. } => actual.to_string(),
            Self::Writes { strays, .. } => {
                let named = strays.iter().map(|(address, label)| match label {
                    Some(label) => format!("{address} ({label})"),
                    None => address.to_string(),
                });
                format!("it wrote to {}", first_of(named, MOST_ADDRESSES))
            }
        }
    }
}

fn no(is_so: bool) -> &'static str {
    if is_so { "" } else { "no " }
}

fn unfinished(goes_on: bool) -> &'static str {
    if goes_on { ", and it was still sounding when the time ran out" } else { "" }
}

fn set_or_clear(is_set: bool) -> &'static str {
    if is_set { "set" } else { "clear" }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn both_ways(value: u16) -> String {
    format!("{value} (${value:02X})")
}

fn colour(number: u8) -> &'static str {
    COLOURS[usize::from(number)]
}

fn colourings(colourings: &[Colouring]) -> String {
    listed(colourings.iter().map(|&colouring| match colouring {
        Colouring::Ink(number) => format!("ink {}", colour(number)),
        Colouring::Paper(number) => format!("paper {}", colour(number)),
        Colouring::Bright(is_on) => format!("{}bright", no(is_on)),
        Colouring::Flash(is_on) => format!("{}flash", no(is_on)),
        Colouring::Inverse(is_on) => format!("{}inverse", no(is_on)),
    }))
}

fn sound(check: SoundCheck) -> String {
    match check {
        SoundCheck::Silence => "silence".into(),
        SoundCheck::Length(comparison, length) => {
            format!("a sound that lasts {} {} s", comparison.sign, length.as_secs_f64())
        }
        SoundCheck::Note { hz, length, on_ay } => {
            note(hz, length.map(|length| length.as_secs_f64()), on_ay)
        }
    }
}

fn note(hz: Option<f64>, seconds: Option<f64>, on_ay: Option<bool>) -> String {
    let pitch = hz.map_or("noise".into(), |hz| format!("{hz:.0} Hz"));
    let length = seconds.map(|seconds| format!(" for {seconds:.3} s")).unwrap_or_default();
    let voice = on_ay.map_or("", |on_ay| if on_ay { " on the AY" } else { " on the beeper" });
    format!("{pitch}{length}{voice}")
}
