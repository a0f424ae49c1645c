//! Numbers that are likely to find a fault.

use super::bare::Number;
use fastrand::Rng;

/// The small form, of anything from -65536 to 65535.
pub fn small(value: i32) -> Number {
    let [low, high, sign, _] = value.to_le_bytes();
    [0, sign, low, high, 0]
}

fn assembled(exponent: u8, is_negative: bool, mantissa: u32) -> Number {
    let [top, b, c, d] = mantissa.to_be_bytes();
    [exponent, top & 0x7F | u8::from(is_negative) << 7, b, c, d]
}

fn mantissa_of([_, top, b, c, d]: Number) -> u32 {
    u32::from_be_bytes([top | 0x80, b, c, d])
}

/// The floating form, cut to 32 bits and held within range.
pub fn float(value: f64) -> Number {
    if value == 0.0 {
        return [0; 5];
    }
    let bits = value.to_bits();
    let exponent = (bits >> 52 & 0x7FF).saturating_sub(1022 - 128).clamp(1, 255);
    assembled(exponent as u8, value < 0.0, (bits >> 21) as u32)
}

pub fn value_of(number: Number) -> f64 {
    match number {
        [0, sign, low, high, _] => i32::from_le_bytes([low, high, sign, sign]).into(),
        [exponent, top, ..] => {
            let magnitude = f64::from(mantissa_of(number)) * 2_f64.powi(i32::from(exponent) - 160);
            if top < 0x80 { magnitude } else { -magnitude }
        }
    }
}

fn signed(rng: &mut Rng, magnitude: f64) -> f64 {
    if rng.u8(..3) == 0 { -magnitude } else { magnitude }
}

/// A whole number of any length up to `bits`.
pub fn whole(rng: &mut Rng, bits: u32) -> u32 {
    let mask = u32::MAX >> (32 - rng.u32(1..=bits));
    match rng.u8(..8) {
        0 => mask,
        1 => mask / 2 + 1,
        _ => rng.u32(..) & mask,
    }
}

/// Mantissas with runs of zeros and of ones, through which carries go.
fn mantissa(rng: &mut Rng) -> u32 {
    match rng.u8(..8) {
        0 => whole(rng, 32),
        1 => !whole(rng, 32),
        2 => rng.u32(..) << rng.u32(..32),
        3 => !(rng.u32(..) << rng.u32(..32)),
        4 => u32::from_be_bytes([(); 4].map(|()| [0, 0xFF, 0x80, rng.u8(..)][rng.usize(..4)])),
        _ => rng.u32(..),
    }
}

/// A number a few last places away.
fn nudged(rng: &mut Rng, value: f64) -> Number {
    float(value * (1.0 + f64::from(rng.i8(-3..=3)) / 2_f64.powi(32)))
}

/// A number such as programs have: one that uses its whole mantissa, from 1/16 to 16.
pub fn ordinary(rng: &mut Rng) -> Number {
    assembled(rng.u8(0x7D..=0x84), false, rng.u32(..))
}

pub fn any(rng: &mut Rng) -> Number {
    let magnitude = match rng.u8(..16) {
        0..=2 => {
            let magnitude = whole(rng, 16).into();
            return small(signed(rng, magnitude) as i32);
        }
        3 => return small([0, 0, 1, -1, 65535, -65535, -65536, -256][rng.usize(..8)]),
        4 => return assembled(rng.u8(1..), rng.bool(), mantissa(rng)),
        5 => {
            let exponent = if rng.bool() { rng.u8(1..36) } else { rng.u8(252..) };
            return assembled(exponent, rng.bool(), mantissa(rng));
        }
        6 | 7 => return assembled(rng.u8(0x78..0xA3), rng.bool(), mantissa(rng)),
        8 | 9 => return assembled(rng.u8(0x7D..0x84), rng.bool(), mantissa(rng)),
        10 | 11 => {
            let magnitude = whole(rng, 32).into();
            return float(signed(rng, magnitude));
        }
        12 => f64::from(whole(rng, 18)) / 2.0,
        13 => 65536.0 + f64::from(rng.i8(-6..=6)) / 4.0,
        14 => [1.0, 0.999_999_995, 1.000_000_05][rng.usize(..3)] * 10_f64.powi(rng.i32(-38..=38)),
        _ => f64::from(whole(rng, 28) * 10 + 5) * 10_f64.powi(rng.i32(-14..6)),
    };
    let value = signed(rng, magnitude);
    nudged(rng, value)
}

/// Two numbers, which are often nearly equal, nearly a multiple one of the other, or such that a
/// product or a quotient is at the end of the range.
pub fn pair(rng: &mut Rng) -> [Number; 2] {
    let first = any(rng);
    let value = value_of(first);
    let limit = 2_f64.powi(if rng.bool() { rng.i32(126..=128) } else { rng.i32(-130..=-127) });
    let related = match rng.u8(..16) {
        0 | 1 => value,
        2 => -value,
        3 | 4 => value * f64::from(whole(rng, 17)),
        5 => limit * value,
        6 if value != 0.0 => limit / value,
        7 => {
            let words = [(); 2].map(|()| f64::from(whole(rng, 16)));
            return words.map(|word| small(signed(rng, word) as i32));
        }
        8 if rng.bool() => return [first; 2],
        8 | 9 => return [32, 20].map(|bits| float(whole(rng, bits).into())),
        10 => {
            let mut both = [first, small(whole(rng, 8) as i32)];
            rng.shuffle(&mut both);
            return both;
        }
        _ => return [first, any(rng)],
    };
    let second = nudged(rng, related);
    if rng.bool() { [first, second] } else { [second, first] }
}
