//! BASIC's variables and arrays, read and written where they lie in memory.

use crate::error::did_you_mean;
use crate::family::Family;
use crate::slots;
use std::ops::Range;
use zxforge_basic::{Contents, StoredNumber, Variable, encode_number, read_variables, typed_line};
use zxforge_machine::{Machine, NoRoom};
use zxforge_model::Model;
use zxforge_source::nearest;

/// Why a variable cannot be read or set.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum VariableError {
    #[error("the program has no variable `{0}`{hint}", hint = did_you_mean(.1.as_deref()))]
    Unknown(String, Option<String>),
    #[error("`{name}` has no such element: its size is {}", dimensions.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))]
    Subscript { name: String, dimensions: Vec<usize> },
    #[error("`{0}` holds numbers, not text")]
    HoldsNumbers(String),
    #[error("`{0}` holds text, which goes in quotes")]
    HoldsText(String),
    #[error("that takes {wanted} numbers, and {given} are given")]
    WrongCount { wanted: usize, given: usize },
    #[error("that takes {wanted} characters, and {given} are given")]
    WrongLength { wanted: usize, given: usize },
    #[error("{0} does not fit in this machine's numbers")]
    NotStorable(f64),
    #[error(
        "the compiled code counts on `{0}` not being {1} here; the program can be given that value when it is not compiled"
    )]
    NotAdmitted(String, f64),
    #[error("{0}")]
    BadText(String),
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

type Result<T = ()> = std::result::Result<T, VariableError>;

/// A variable, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selector {
    name: String,
    subscripts: Option<Vec<u16>>,
    slice_end: Option<u16>,
}

/// What a [`Selector`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Held {
    Numbers(Vec<StoredNumber>),
    /// The offset counts from the start of the variables. Only a whole simple string can grow.
    Text {
        offset: usize,
        codes: Vec<u8>,
        can_grow: bool,
    },
}

/// All that the machine has, wherever the ROM or compiled code keeps them.
pub fn all(machine: &Machine) -> Vec<Variable> {
    let area = machine.variables_area();
    let mut all =
        read_variables(machine.model(), &machine.peek_bytes(area.start, area.len())).found;
    slots::merge(&mut all, machine);
    all
}

/// A variable's name, with brackets for an array of numbers, which may share a number's name.
pub fn spelt(variable: &Variable) -> String {
    let is_array = matches!(variable.contents, Contents::Numbers { .. });
    format!("{}{}", variable.name, if is_array { "()" } else { "" })
}

/// The machine's codes for text as it is written between the quotes of a source.
pub fn codes(model: Model, text: &str) -> Result<Vec<u8>> {
    let piece = |piece| match typed_line(model, &format!("PRINT \"{piece}\"")) {
        Ok(line) => Ok(line[2..line.len() - 1].to_vec()),
        Err(error) => Err(VariableError::BadText(error.message)),
    };
    let pieces = text.split('"').map(piece).collect::<Result<Vec<_>>>()?;
    Ok(pieces.join(&Family::of(model).quote))
}

/// The lowest subscript of a variable.
pub fn first_subscript(model: Model, name: &str) -> usize {
    if name.ends_with('$') { 1 } else { Family::of(model).first_subscript }
}

impl Selector {
    /// With brackets and no `subscripts` in them, it is a whole array. A `slice_end` makes the last
    /// subscript the start of a slice.
    pub fn new(name: &str, subscripts: Option<Vec<u16>>, slice_end: Option<u16>) -> Self {
        Self { name: name.into(), subscripts, slice_end }
    }

    /// What it holds.
    pub fn find(&self, machine: &Machine) -> Result<Held> {
        self.find_among(&all(machine), machine.model())
    }

    pub(crate) fn find_among(&self, all: &[Variable], model: Model) -> Result<Held> {
        let is_array = self.subscripts.is_some() && !self.name.ends_with('$');
        let wanted = format!("{}{}", self.name, if is_array { "()" } else { "" });
        let Some(found) = all.iter().find(|it| spelt(it).eq_ignore_ascii_case(&wanted)) else {
            let names: Vec<_> = all.iter().map(spelt).collect();
            let near = nearest(&wanted, names.iter().map(String::as_str)).map(str::to_owned);
            return Err(VariableError::Unknown(wanted, near));
        };
        Ok(match &found.contents {
            Contents::Number(value) | Contents::Counter { value, .. } => {
                Held::Numbers(vec![*value])
            }
            Contents::Numbers { dimensions, values } => {
                Held::Numbers(values[self.elements(model, dimensions)?].to_vec())
            }
            Contents::Text { dimensions, offset, codes } => {
                let is_simple = dimensions.is_empty();
                let length = [codes.len()];
                let part = self.elements(model, if is_simple { &length } else { dimensions })?;
                Held::Text {
                    offset: offset + part.start,
                    codes: codes[part].to_vec(),
                    can_grow: is_simple && self.subscripts.is_none(),
                }
            }
        })
    }

    /// The elements that the subscripts pick. Fewer subscripts than dimensions pick a whole row.
    fn elements(&self, model: Model, dimensions: &[usize]) -> Result<Range<usize>> {
        let outside =
            || VariableError::Subscript { name: self.name.clone(), dimensions: dimensions.into() };
        let index = |subscript: u16, size: usize| {
            let index = usize::from(subscript).checked_sub(first_subscript(model, &self.name));
            index.filter(|&index| index < size).ok_or_else(outside)
        };
        let (mut picked, mut sizes) = (0..dimensions.iter().product(), dimensions.iter());
        let mut subscripts = self.subscripts.iter().flatten().peekable();
        while let Some(&subscript) = subscripts.next() {
            let size = *sizes.next().ok_or_else(outside)?;
            let first = index(subscript, size)?;
            let last = match (self.slice_end, subscripts.peek()) {
                (Some(end), None) => {
                    Some(index(end, size)?).filter(|&last| last >= first).ok_or_else(outside)?
                }
                _ => first,
            };
            let stride = picked.len() / size;
            picked = picked.start + first * stride..picked.start + (last + 1) * stride;
        }
        Ok(picked)
    }

    /// Its numbers, of which it must have `count`.
    pub fn numbers(&self, machine: &Machine, count: usize) -> Result<Vec<StoredNumber>> {
        match self.find(machine)? {
            Held::Numbers(stored) if stored.len() == count => Ok(stored),
            Held::Numbers(stored) => {
                Err(VariableError::WrongCount { wanted: stored.len(), given: count })
            }
            text @ Held::Text { .. } => Err(self.wrong_kind(&text)),
        }
    }

    /// Its characters.
    pub fn text(&self, machine: &Machine) -> Result<Vec<u8>> {
        match self.find(machine)? {
            Held::Text { codes, .. } => Ok(codes),
            numbers @ Held::Numbers(_) => Err(self.wrong_kind(&numbers)),
        }
    }

    /// Where compiled code keeps it, if it is a simple number.
    pub(crate) fn slot(&self, machine: &Machine) -> Option<Range<u16>> {
        slots::of(&self.name, machine).filter(|_| self.subscripts.is_none())
    }

    /// Gives each of its numbers a value, or else none.
    pub fn set_numbers(&self, machine: &mut Machine, values: &[f64]) -> Result {
        let stored = self.numbers(machine, values.len())?;
        let is_first =
            |slot: Range<u16>| stored.iter().any(|it| address(machine, it.offset) == slot.start);
        let model =
            if self.slot(machine).is_some_and(is_first) { slots::MODEL } else { machine.model() };
        let name = all(machine)
            .into_iter()
            .map(|it| it.name)
            .find(|it| it.eq_ignore_ascii_case(&self.name));
        let name = name.unwrap_or_default();
        let encode = |&value| {
            let bytes = encode_number(model, value).ok_or(VariableError::NotStorable(value))?;
            let is_admitted = machine.admits(&name, self.subscripts.is_some(), value);
            is_admitted
                .then_some(bytes)
                .ok_or_else(|| VariableError::NotAdmitted(name.clone(), value))
        };
        let encoded = values.iter().map(encode).collect::<Result<Vec<_>>>()?;
        for (stored, bytes) in stored.iter().zip(encoded) {
            machine.poke(address(machine, stored.offset), &bytes);
        }
        Ok(())
    }

    /// Whether [`Selector::set_text`] would move other variables, which BASIC allows only at the
    /// start of a statement or while it waits for a key.
    pub fn would_move_others(&self, machine: &Machine, new: &[u8]) -> bool {
        let held = self.find(machine);
        matches!(held, Ok(Held::Text { codes, can_grow: true, .. }) if codes.len() != new.len())
    }

    /// Gives it these codes.
    pub fn set_text(&self, machine: &mut Machine, new: &[u8]) -> Result {
        let held = self.find(machine)?;
        let Held::Text { offset, codes: old, can_grow } = &held else {
            return Err(self.wrong_kind(&held));
        };
        if !can_grow && new.len() != old.len() {
            return Err(VariableError::WrongLength { wanted: old.len(), given: new.len() });
        }
        let start = address(machine, *offset);
        machine.splice_variables(start..start.wrapping_add(old.len() as u16), new)?;
        if *can_grow && Family::of(machine.model()).strings_have_lengths {
            machine.poke(start.wrapping_sub(2), &(new.len() as u16).to_le_bytes());
        }
        if new.len() != old.len() {
            slots::refresh_descriptors(&all(machine), machine);
        }
        Ok(())
    }

    fn wrong_kind(&self, held: &Held) -> VariableError {
        match held {
            Held::Numbers(_) => VariableError::HoldsNumbers(self.name.clone()),
            Held::Text { .. } => VariableError::HoldsText(self.name.clone()),
        }
    }
}

impl Held {
    /// Where its values lie.
    pub(crate) fn addresses(&self, machine: &Machine) -> Range<u16> {
        let (offset, length) = match self {
            Self::Numbers(numbers) => {
                let size = encode_number(machine.model(), 0.0).map_or(0, |bytes| bytes.len());
                (numbers.first().map_or(0, |first| first.offset), numbers.len() * size)
            }
            Self::Text { offset, codes, .. } => (*offset, codes.len()),
        };
        address(machine, offset)..address(machine, offset + length)
    }
}

fn address(machine: &Machine, offset: usize) -> u16 {
    machine.variables_area().start.wrapping_add(offset as u16)
}
