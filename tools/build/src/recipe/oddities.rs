//! The keys that only an unusual tape needs. `unpack` writes them, so that nothing is lost.

use super::Context;
use super::fields::{At, Either, Fields};
use crate::problem::Problem;
use std::collections::BTreeMap;
use std::path::PathBuf;
use zxtape::{FileKind, Part, Setting, SystemVariable, Timing, Zx8x};

/// What a recipe calls something that a system variable can point into.
pub(crate) fn part_name(part: Part) -> &'static str {
    match part {
        Part::Program => "PROGRAM",
        Part::Display => "D_FILE",
        Part::Variables => "VARS",
        Part::End => "E_LINE",
    }
}

/// How a Spectrum's file differs from what the ROM would save.
#[derive(Default)]
pub(crate) struct Framing {
    /// The flag of a block that has no header.
    pub flag: Option<u8>,
    pub kind: Option<FileKind>,
    pub length: Option<u16>,
    pub parameters: [Option<u16>; 2],
    pub header: Signal,
    /// An image of what lies between the header and the data.
    pub between: Option<At<PathBuf>>,
    pub data: Signal,
}

/// How one block differs.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Signal {
    pub checksum: Option<u8>,
    pub pause_ms: Option<u16>,
    pub timing: Option<Timing>,
    /// Bytes after the checksum, which the ROM does not listen to.
    pub tail: Vec<u8>,
}

/// How a ZX80's or ZX81's memory differs from a fresh machine's.
#[derive(Default)]
pub(crate) struct Memory {
    pub system: BTreeMap<&'static str, Setting>,
    pub display: Option<Display>,
    pub spare: Option<At<PathBuf>>,
    pub pause_ms: Option<u16>,
}

pub(crate) enum Display {
    /// Blank, with all 32 columns of each row, as a ZX81 with enough RAM keeps it.
    Expanded,
    File(At<PathBuf>),
}

impl Framing {
    pub(super) fn read(fields: &mut Fields, context: Context) -> Self {
        let data = Signal::read(fields);
        if let Some(flag) = fields.get("flag") {
            return Self { flag: Some(flag), data, ..Self::default() };
        }
        let kind = |number: u8| FileKind::ALL.get(usize::from(number)).copied();
        let read_header = |fields: &mut Fields| Self {
            kind: fields.checked("type", "0, 1, 2 or 3", kind),
            length: fields.get("length"),
            parameters: [fields.get("parameter1"), fields.get("parameter2")],
            header: Signal::read(fields),
            between: context.file(fields, "followed_by"),
            ..Self::default()
        };
        Self { data, ..fields.table("header", read_header).unwrap_or_default() }
    }
}

impl Signal {
    fn read(fields: &mut Fields) -> Self {
        let timing = |pulses: Vec<u16>| {
            let [pilot, pilot_pulses, first, second, zero, one] = pulses.try_into().ok()?;
            Some(Timing { pilot, pilot_pulses, sync: [first, second], zero, one })
        };
        let expected = "six numbers: [pilot, pilot pulses, sync, sync, zero, one]";
        Self {
            checksum: fields.get("checksum"),
            pause_ms: fields.get("pause"),
            timing: fields.checked("timing", expected, timing),
            tail: fields.get("tail").unwrap_or_default(),
        }
    }
}

impl Display {
    pub fn expanded() -> Vec<u8> {
        const NEWLINE: [u8; 1] = [0x76];
        [&NEWLINE[..], &[&[0; 32][..], &NEWLINE].concat().repeat(24)].concat()
    }
}

/// A number, an address such as `VARS+5`, or the bytes of a buffer.
type Written = Either<u16, Either<String, Vec<u8>>>;

impl Memory {
    pub(super) fn read(fields: &mut Fields, context: Context, machine: Zx8x) -> Self {
        let display = (machine == Zx8x::Zx81).then(|| fields.at::<String>("display")).flatten();
        let display = display.map(|name| match name.value.as_str() {
            "expanded" => Display::Expanded,
            _ => Display::File(name.map(|name| zxforge_source::beside(context.path, &name))),
        });
        let mut system = BTreeMap::new();
        for (key, value) in fields.pairs::<Written>("system") {
            match setting(machine, key, value.value) {
                Ok((name, setting)) => drop(system.insert(name, setting)),
                Err(problem) => fields.refuse(problem, value.span),
            }
        }
        let (spare, pause_ms) = (context.file(fields, "spare"), fields.get("pause"));
        Self { system, display, spare, pause_ms }
    }
}

fn setting(machine: Zx8x, key: String, value: Written) -> Result<(&'static str, Setting), Problem> {
    // These say where the parts are, so they are never set by hand.
    let is_free = |variable: &&SystemVariable| {
        !matches!((machine, variable.name), (_, "VARS" | "E_LINE") | (Zx8x::Zx81, "D_FILE"))
    };
    let variables = || machine.system_variables().iter().filter(is_free);
    let Some(variable) = variables().find(|variable| variable.name == key) else {
        let choices = variables().map(|variable| variable.name).collect();
        return Err(Problem::UnknownKey { key, choices });
    };
    let setting = match value {
        Either::First(number) => {
            (variable.size > 1 || number <= 0xFF).then_some(Setting::Number(number))
        }
        Either::Second(Either::First(text)) => pointer(&text).filter(|_| variable.size == 2),
        Either::Second(Either::Second(bytes)) => {
            (bytes.len() <= variable.size).then_some(Setting::Bytes(bytes))
        }
    };
    let expected = match variable.size {
        1 => "a number up to 255".into(),
        2 => "a number, or an address such as \"VARS+5\"".into(),
        size => format!("a list of up to {size} bytes"),
    };
    Ok((variable.name, setting.ok_or(Problem::WrongValue { key, expected })?))
}

fn pointer(text: &str) -> Option<Setting> {
    let (name, offset) = text.split_once('+').unwrap_or((text, "0"));
    let parts = [Part::Program, Part::Display, Part::Variables, Part::End];
    let part = parts.into_iter().find(|&part| part_name(part) == name.trim())?;
    Some(Setting::In(part, offset.trim().parse().ok()?))
}
