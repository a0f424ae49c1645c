//! The ROMs' arithmetic, as far as reading a literal needs it: nothing here is negative.

/// A result above 1.7E38.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooBig;

/// A number on the calculator's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Real {
    /// The Spectrum's short form for whole numbers, and zero on every machine.
    Small(u16),
    /// `mantissa` × 2^(`exponent` − 160), with the mantissa's top bit set.
    Float { exponent: u8, mantissa: u32 },
}

pub(super) const ZERO: Real = Real::Small(0);

impl Real {
    /// A whole number in the long form.
    pub fn float(whole: u32) -> Self {
        match whole.leading_zeros() {
            32 => ZERO,
            zeros => Self::Float { exponent: 160 - zeros as u8, mantissa: whole << zeros },
        }
    }

    pub fn bytes(self) -> [u8; 5] {
        match self {
            Self::Small(whole) => [0, 0, whole as u8, (whole >> 8) as u8, 0],
            Self::Float { exponent, mantissa } => {
                let [top, b, c, d] = mantissa.to_be_bytes();
                [exponent, top & 0x7F, b, c, d]
            }
        }
    }

    pub fn plus(self, other: Self) -> Result<Self, TooBig> {
        if let (Self::Small(a), Self::Small(b)) = (self, other) {
            return Ok(Self::whole(u32::from(a) + u32::from(b)));
        }
        let (a, b) = (self.parts(), other.parts());
        let ((exponent, larger), (lower, smaller)) = (a.max(b), a.min(b));
        let aligned = match exponent - lower {
            shift @ 0..=32 => ((smaller << 1 >> shift) + 1) >> 1,
            _ => 0,
        };
        Self::round(exponent + 1, (larger + aligned) << 31)
    }

    pub fn times(self, other: Self) -> Result<Self, TooBig> {
        if let (Self::Small(a), Self::Small(b)) = (self, other) {
            return Ok(Self::whole(u32::from(a) * u32::from(b)));
        }
        let ((left, a), (right, b)) = (self.parts(), other.parts());
        Self::round(left + right - 128, a * b)
    }

    /// Sinclair's ROMs mean to work out 34 bits of a quotient, but jump to the wrong place for
    /// the last, and so always get 0. Timex mended the jump.
    pub fn over(self, divisor: Self, last_bit: bool) -> Result<Self, TooBig> {
        let ((left, a), (right, b)) = (self.parts(), divisor.parts());
        let quotient = (u128::from(a) << 33).checked_div(u128::from(b)).ok_or(TooBig)? as u64;
        let quotient = if last_bit { quotient } else { quotient & !1 };
        Self::round(left - right + 129, quotient << 30)
    }

    fn whole(value: u32) -> Self {
        u16::try_from(value).map_or(Self::float(value), Self::Small)
    }

    fn parts(self) -> (i32, u64) {
        match self {
            ZERO => (0, 0),
            Self::Small(whole) => Self::float(whole.into()).parts(),
            Self::Float { exponent, mantissa } => (exponent.into(), mantissa.into()),
        }
    }

    /// Rounds a 64-bit mantissa half up.
    pub fn round(exponent: i32, wide: u64) -> Result<Self, TooBig> {
        const HALF: u32 = 1 << 31;
        let zeros = wide.leading_zeros();
        let exponent = exponent - zeros as i32;
        if wide == 0 || exponent < 0 {
            return Ok(ZERO);
        }
        if exponent == 0 {
            return Ok(Self::Float { exponent: 1, mantissa: HALF });
        }
        let (exponent, mantissa) = match u32::try_from(((wide << zeros >> 31) + 1) >> 1) {
            Ok(mantissa) => (exponent, mantissa),
            Err(_) => (exponent + 1, HALF),
        };
        Ok(Self::Float { exponent: u8::try_from(exponent).or(Err(TooBig))?, mantissa })
    }
}
