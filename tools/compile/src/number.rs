//! Numbers as compiled code holds them.

use std::fmt;
use zxforge_basic::{decode_number, encode_number};
use zxforge_model::Model;

/// The largest that has the small form.
pub(crate) const LARGEST_SMALL: i32 = 65535;

/// Five bytes, in either of a Spectrum's forms, whatever the machine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Number(pub [u8; 5]);

impl Number {
    pub const PI: Self = Self([0x82, 0x49, 0x0F, 0xDA, 0xA2]);
    /// What dividing a number by itself gives.
    pub const FLOATING_ONE: Self = Self([0x81, 0, 0, 0, 0]);

    pub fn small(value: i32) -> Self {
        let [low, high, sign, _] = value.to_le_bytes();
        Self([0, sign, low, high, 0])
    }

    /// The nearest to a value, in the small form if it can be.
    pub fn nearest(value: f64) -> Option<Self> {
        encode_number(Model::Zx48, value)?.try_into().ok().map(Self)
    }

    /// A whole number in the floating form, which zero does not have.
    pub fn floating(value: i32) -> Option<Self> {
        let bytes = encode_number(Model::Zx81, value.into()).filter(|_| value != 0)?;
        bytes.try_into().ok().map(Self)
    }

    pub fn value(self) -> f64 {
        decode_number(Model::Zx48, &self.0).unwrap_or_default()
    }

    /// Its value, if it has the small form.
    pub fn as_small(self) -> Option<i32> {
        self.as_whole().filter(|&value| self == Self::small(value))
    }

    /// Its value, if that could have the small form.
    pub fn as_whole(self) -> Option<i32> {
        let value = self.value();
        (value.fract() == 0.0 && value.abs() <= LARGEST_SMALL.into()).then_some(value as i32)
    }

    pub fn negated(self) -> Option<Self> {
        match (self.as_small(), self.0) {
            (Some(value), _) => Some(Self::small(-value)),
            (None, [0, ..]) => None,
            (None, [exponent, top, b, c, d]) => Some(Self([exponent, top ^ 0x80, b, c, d])),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.as_small() {
            Some(value) => write!(f, "{value}"),
            None => write!(f, "{:?}", self.value() as f32),
        }
    }
}
