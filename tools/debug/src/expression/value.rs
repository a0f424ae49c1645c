//! What an expression comes to.

use crate::{Error, Result};
use std::cmp::Ordering;
use std::fmt;
use zxforge_basic::spell_text;
use zxforge_model::Model;

/// The machines keep 32 bits of a fraction, and their ROMs misread the last one or two.
const PRECISION: f64 = 1e-9;

/// A value. A whole number displays in decimal and in hexadecimal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number. Truth is 1 or 0.
    Number(f64),
    /// An array, or a row of one.
    Numbers(Vec<f64>),
    /// A string, in a machine's codes.
    Text(Model, Vec<u8>),
}

impl Value {
    pub(crate) fn number(&self) -> Result<f64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Numbers(_) => Err(Error::NotANumber("an array")),
            Self::Text(..) => Err(Error::NotANumber("text")),
        }
    }

    /// A whole number of one or two bytes, which may be given with a sign.
    pub fn integer(&self, bytes: usize) -> Result<u16> {
        let (number, count) = (self.number()?, if bytes == 1 { 256.0 } else { 65536.0 });
        if number.fract() == 0.0 && (-count / 2.0..count).contains(&number) {
            Ok(number.rem_euclid(count) as u16)
        } else {
            Err(if bytes == 1 { Error::NotAByte(number) } else { Error::NotAWord(number) })
        }
    }

    pub(super) fn compare(&self, other: &Self) -> Result<Ordering> {
        if let (Self::Text(_, ours), Self::Text(_, theirs)) = (self, other) {
            return Ok(ours.cmp(theirs));
        }
        let (ours, theirs) = (self.number()?, other.number()?);
        let has_fraction = ours.fract() != 0.0 && theirs.fract() != 0.0;
        let is_near = has_fraction && (ours - theirs).abs() <= ours.abs() * PRECISION;
        Ok(ours.partial_cmp(&theirs).filter(|_| !is_near).unwrap_or(Ordering::Equal))
    }

    /// As BASIC would print it.
    pub fn plain(&self) -> String {
        match self {
            Self::Number(number) => decimal(*number),
            Self::Numbers(all) => all.iter().map(|&it| decimal(it)).collect::<Vec<_>>().join(", "),
            Self::Text(model, codes) => spell_text(*model, codes),
        }
    }
}

/// To no more digits than a machine holds.
fn decimal(number: f64) -> String {
    let digits = if number.fract() == 0.0 { 10 } else { 8 };
    let rounded: f64 = format!("{number:.digits$e}").parse().unwrap_or(number);
    let is_plain = rounded == 0.0 || (1e-5..1e11).contains(&rounded.abs());
    if is_plain { (rounded + 0.0).to_string() } else { format!("{rounded:E}") }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plain = self.plain();
        match *self {
            Self::Text(..) => write!(f, "\"{plain}\""),
            Self::Number(number) if number.fract() == 0.0 => match number as i64 {
                whole @ 0..=0xFF => write!(f, "{plain} (${whole:02X})"),
                whole @ -0x8000..=0xFFFF => write!(f, "{plain} (${:04X})", whole as u16),
                whole @ 0..=0xFFFF_FFFF => write!(f, "{plain} (${whole:X})"),
                _ => f.write_str(&plain),
            },
            _ => f.write_str(&plain),
        }
    }
}

impl From<u16> for Value {
    fn from(word: u16) -> Self {
        Self::Number(word.into())
    }
}

impl From<bool> for Value {
    fn from(is_so: bool) -> Self {
        u16::from(is_so).into()
    }
}
