//! Numbers as the machines store them.

mod calculator;
mod rounding;

pub(crate) use rounding::{Arithmetic, Rounding};

use crate::dialect::{Dialect, Numbers};
use zxforge_model::Model;

impl Arithmetic {
    /// The machine's own, unless another rounding is asked for.
    pub fn new(dialect: &Dialect, rounding: Option<Rounding>) -> Self {
        let (own, short_form) = match dialect.numbers {
            Numbers::Floating { own, short_form, .. } => (own, short_form),
            Numbers::Whole => (Rounding::Nearest, false),
        };
        Self { rounding: rounding.unwrap_or(own), short_form }
    }
}

/// The bytes in which a machine keeps the nearest number that it has: two on the ZX80, else five.
///
/// There are none for a value out of range, nor for a fraction on the ZX80.
pub fn encode_number(model: Model, value: f64) -> Option<Vec<u8>> {
    let dialect = Dialect::of(model);
    if dialect.numbers == Numbers::Whole {
        let fits = value.fract() == 0.0 && (-32768.0..=32767.0).contains(&value);
        return fits.then(|| (value as i16).to_le_bytes().to_vec());
    }
    Arithmetic::new(dialect, None).nearest(value).ok().map(Vec::from)
}

/// The value of the number that `bytes` start with, if there are enough of them.
pub fn decode_number(model: Model, bytes: &[u8]) -> Option<f64> {
    Some(match Dialect::of(model).numbers {
        Numbers::Whole => i16::from_le_bytes(*bytes.first_chunk()?).into(),
        Numbers::Floating { short_form, .. } => value(*bytes.first_chunk()?, short_form),
    })
}

pub(crate) fn value(bytes: [u8; 5], short_form: bool) -> f64 {
    match bytes {
        [0, 0, low, high, _] if short_form => u16::from_le_bytes([low, high]).into(),
        [0, _, low, high, _] if short_form => i32::from_le_bytes([low, high, 0xFF, 0xFF]).into(),
        [0, ..] => 0.0,
        [exponent, top, b, c, d] => {
            let mantissa = f64::from(u32::from_be_bytes([top | 0x80, b, c, d]));
            let size = mantissa * 2f64.powi(i32::from(exponent) - 160);
            if top < 0x80 { size } else { -size }
        }
    }
}

/// A value as a literal, in no more digits than five bytes can tell apart.
pub(crate) fn decimal(value: f64) -> String {
    let digits = if value.fract() == 0.0 { 9 } else { 8 };
    let rounded: f64 = format!("{value:.digits$e}").parse().unwrap_or(value);
    if rounded == 0.0 {
        "0".into()
    } else if (1e-5..1e10).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:E}")
    }
}
