//! What can be known of a number.

use crate::number::{LARGEST_SMALL, Number};
use std::fmt;

/// The bounds that a growing range is stretched to, so that it soon stops growing.
const THRESHOLDS: [i32; 12] = [-65535, -32767, -4095, -255, -1, 0, 1, 63, 255, 4095, 32767, 65535];

/// The values that a number may have, or the lengths that a text may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Range {
    /// None yet.
    Empty,
    /// An integer in the small form, from the first to the second.
    Small(i32, i32),
    /// An integer of any size, in either form.
    Whole,
    Any,
}

impl Range {
    pub const TRUTH: Self = Self::Small(0, 1);
    pub const BYTE: Self = Self::Small(0, 255);
    pub const WORD: Self = Self::Small(0, 65535);

    pub fn just(value: i32) -> Self {
        Self::Small(value, value)
    }

    pub fn of(number: Number) -> Self {
        match number.as_small() {
            Some(value) => Self::just(value),
            None if number.value().fract() == 0.0 => Self::Whole,
            None => Self::Any,
        }
    }

    /// The results of small operands, which overflow into floating point.
    pub fn spanning(values: impl IntoIterator<Item = i64>) -> Self {
        let each = values.into_iter().map(|value| match i32::try_from(value) {
            Ok(value) if value.abs() <= LARGEST_SMALL => Self::just(value),
            _ => Self::Whole,
        });
        each.fold(Self::Empty, Self::join)
    }

    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Empty, only) | (only, Self::Empty) => only,
            (Self::Small(a, b), Self::Small(c, d)) => Self::Small(a.min(c), b.max(d)),
            (Self::Any, _) | (_, Self::Any) => Self::Any,
            _ => Self::Whole,
        }
    }

    /// Stretches each bound that has moved since `before`.
    pub fn widened_from(self, before: Self) -> Self {
        let (Self::Small(low, high), Self::Small(old_low, old_high)) = (self, before) else {
            return self;
        };
        let below = THRESHOLDS.into_iter().rfind(|&it| it <= low).filter(|_| low < old_low);
        let above = THRESHOLDS.into_iter().find(|&it| it >= high).filter(|_| high > old_high);
        Self::Small(below.unwrap_or(low), above.unwrap_or(high))
    }

    /// The part that is within bounds. Only a small range can be narrowed.
    pub fn within(self, lowest: i32, highest: i32) -> Self {
        match self {
            Self::Small(low, high) if low.max(lowest) > high.min(highest) => Self::Empty,
            Self::Small(low, high) => Self::Small(low.max(lowest), high.min(highest)),
            other => other,
        }
    }

    pub fn bounds(self) -> Option<(i32, i32)> {
        match self {
            Self::Small(low, high) => Some((low, high)),
            _ => None,
        }
    }

    pub fn only(self) -> Option<i32> {
        self.bounds().filter(|(low, high)| low == high).map(|(only, _)| only)
    }

    pub fn is_small(self) -> bool {
        self.bounds().is_some()
    }

    pub fn is_inside(self, lowest: i32, highest: i32) -> bool {
        self.bounds().is_some_and(|(low, high)| lowest <= low && high <= highest)
    }

    /// Whether it may have a value from `lowest` to `highest`.
    pub fn meets(self, lowest: i32, highest: i32) -> bool {
        self.within(lowest, highest) != Self::Empty
    }

    pub fn is_byte(self) -> bool {
        self.is_inside(0, 255)
    }

    /// Whether eight bits tell its values apart.
    pub fn is_narrow(self) -> bool {
        self.bounds().is_some_and(|(low, high)| high - low <= 255)
    }

    pub fn is_unsigned(self) -> bool {
        self.is_inside(0, LARGEST_SMALL)
    }

    pub fn is_signed(self) -> bool {
        self.is_inside(-32767, 32767)
    }

    /// Whether sixteen bits tell its values apart, taken one way or the other.
    pub fn is_word(self) -> bool {
        self.is_unsigned() || self.is_signed()
    }

    pub fn is_negative(self) -> bool {
        self.is_inside(-LARGEST_SMALL, -1)
    }

    /// The result of adding, subtracting or multiplying, whose extremes are at the corners.
    pub fn combined(self, other: Self, operation: fn(i64, i64) -> i64) -> Self {
        match (self, other) {
            (Self::Small(a, b), Self::Small(c, d)) => Self::spanning(
                [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operation(x.into(), y.into())),
            ),
            _ => self.join(other).join(Self::Whole),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        self.combined(other, |a, b| a + b)
    }

    pub fn minus(self, other: Self) -> Self {
        self.combined(other, |a, b| a - b)
    }

    /// Whether the library can divide it by `divisor` as words.
    pub fn divides_as_word(self, divisor: Self) -> bool {
        self.is_unsigned() && divisor.is_unsigned()
            || self.is_signed() && divisor.is_inside(1, 32767)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Empty => write!(f, "nothing"),
            Self::Small(low, high) if low == high => write!(f, "{low}"),
            Self::Small(low, high) => write!(f, "{low} to {high}"),
            Self::Whole => write!(f, "whole"),
            Self::Any => write!(f, "any"),
        }
    }
}
