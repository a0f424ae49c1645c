//! Turns a decimal into five bytes by the same steps as a ROM, and so with the same errors.

use super::calculator::{Real, TooBig, ZERO};

/// Whose arithmetic made a program's hidden numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    Zx48,
    Ts2068,
    Zx81,
    Ts1500,
    /// No ROM's: the nearest value, which is what most cross tools store.
    Nearest,
}

impl Rounding {
    pub const ALL: [Self; 5] = [Self::Zx48, Self::Ts2068, Self::Zx81, Self::Ts1500, Self::Nearest];

    pub fn id(self) -> &'static str {
        match self {
            Self::Zx48 => "zx48",
            Self::Ts2068 => "ts2068",
            Self::Zx81 => "zx81",
            Self::Ts1500 => "ts1500",
            Self::Nearest => "nearest",
        }
    }
}

/// A rounding on a machine, which may have a short form for whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arithmetic {
    pub rounding: Rounding,
    pub short_form: bool,
}

impl Arithmetic {
    /// The bytes for a well-formed literal, such as `1.5e-3`. Any part may be empty.
    pub fn read(self, literal: &str) -> Result<[u8; 5], TooBig> {
        // Most literals are small whole numbers, which every ROM gets right.
        if let Ok(whole) = literal.parse() {
            return Ok(self.exact(whole));
        }
        let (mantissa, power) = literal.split_once(['e', 'E']).unwrap_or((literal, ""));
        let negative = power.starts_with('-');
        let power = digits(power).fold(0, |sum, digit| (sum * 10 + u32::from(digit)).min(9999));
        let value = match self.rounding {
            Rounding::Nearest => {
                let sign = if negative { "-" } else { "" };
                return self.nearest(format!("0{mantissa}e{sign}{power}").parse().or(Err(TooBig))?);
            }
            Rounding::Zx48 | Rounding::Ts2068 => {
                self.scale_by_squares(self.mantissa(mantissa)?, power, negative)
            }
            Rounding::Zx81 | Rounding::Ts1500 => {
                self.scale_in_steps(self.mantissa(mantissa)?, power, negative)
            }
        };
        value.map(Real::bytes)
    }

    /// The bytes for a whole number.
    pub fn exact(self, whole: u16) -> [u8; 5] {
        self.whole(whole).bytes()
    }

    /// The bytes nearest to a value.
    pub fn nearest(self, value: f64) -> Result<[u8; 5], TooBig> {
        let size = value.abs();
        if !size.is_finite() {
            return Err(TooBig);
        }
        if self.short_form && size.fract() == 0.0 && size <= 65535.0 {
            let [low, high, sign, _] = (value as i32).to_le_bytes();
            return Ok([0, sign, low, high, 0]);
        }
        let bits = size.to_bits();
        let mut bytes = Real::round((bits >> 52) as i32 - 894, bits << 11 | 1 << 63)?.bytes();
        if value < 0.0 && bytes[0] != 0 {
            bytes[1] |= 0x80;
        }
        Ok(bytes)
    }

    fn mantissa(self, text: &str) -> Result<Real, TooBig> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let ten = self.whole(10);
        let mut value = ZERO;
        for digit in digits(whole) {
            value = value.times(ten)?.plus(self.whole(digit))?;
        }
        let mut weight = self.whole(1);
        for digit in digits(fraction) {
            weight = self.scale(weight, ten, true)?;
            value = value.plus(self.whole(digit).times(weight)?)?;
        }
        Ok(value)
    }

    /// The Spectrum uses 10, 10², 10⁴… for the bits of the power.
    fn scale_by_squares(self, mut value: Real, mut power: u32, down: bool) -> Result<Real, TooBig> {
        let mut factor = self.whole(10);
        loop {
            if power & 1 == 1 {
                value = self.scale(value, factor, down)?;
            }
            power >>= 1;
            if power == 0 {
                return Ok(value);
            }
            factor = factor.times(factor)?;
        }
    }

    /// The ZX81 uses 10⁷ while it can, then 10.
    fn scale_in_steps(self, mut value: Real, mut power: u32, down: bool) -> Result<Real, TooBig> {
        while power > 0 && value != ZERO {
            let step = if power >= 7 { 7 } else { 1 };
            value = self.scale(value, Real::float(10u32.pow(step)), down)?;
            power -= step;
        }
        Ok(value)
    }

    fn scale(self, value: Real, factor: Real, down: bool) -> Result<Real, TooBig> {
        let timex = matches!(self.rounding, Rounding::Ts2068 | Rounding::Ts1500);
        if down { value.over(factor, timex) } else { value.times(factor) }
    }

    fn whole(self, value: u16) -> Real {
        if self.short_form { Real::Small(value) } else { Real::float(value.into()) }
    }
}

fn digits(text: &str) -> impl Iterator<Item = u16> {
    text.bytes().filter(u8::is_ascii_digit).map(|digit| (digit - b'0').into())
}
