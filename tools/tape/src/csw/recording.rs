//! TZX block 18: a recording kept as the lengths of its pulses.

use super::runs;
use crate::{CLOCK_HZ, Fault};
use nom::Parser;
use nom::number::complete::{le_u8, le_u16, le_u24, le_u32};
use std::time::Duration;

const ID: u8 = 0x18;

/// A "compressed square wave".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Csw {
    /// The silence after it.
    pub pause_ms: u16,
    rate: u32,
    runs: Vec<u32>,
    /// All that follows the pause in the file, since deflating again might give other bytes.
    stored: Vec<u8>,
}

impl Csw {
    /// Samples in a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The length of each pulse, in samples.
    pub fn runs(&self) -> &[u32] {
        &self.runs
    }

    /// A recording with no pause after it. The `rate` fits in 24 bits.
    pub(crate) fn new(rate: u32, runs: Vec<u32>) -> Self {
        let [low, middle, high, _] = rate.to_le_bytes();
        let count = (runs.len() as u32).to_le_bytes();
        let stored = [&[low, middle, high, runs::DEFLATED], &count, &runs::deflate(&runs)[..]];
        Self { pause_ms: 0, rate, stored: stored.concat(), runs }
    }

    /// The same without the whole cycles that end within `delay`.
    pub(crate) fn after(&self, delay: Duration) -> Self {
        let mut left = (delay * CLOCK_HZ).as_secs();
        let is_passed = |&&run: &&u32| {
            left.checked_sub(self.t_states(run).into()).inspect(|&rest| left = rest).is_some()
        };
        let cycles = self.runs.iter().take_while(is_passed).count() / 2;
        Self { pause_ms: self.pause_ms, ..Self::new(self.rate, self.runs[2 * cycles..].to_vec()) }
    }

    /// Reads what follows the block's length, and takes what it inflates from `allowance`.
    pub(crate) fn read(body: &[u8], allowance: &mut usize) -> Result<Self, Fault> {
        let malformed = |_: nom::Err<()>| Fault::malformed(ID);
        let (stored, pause_ms) = le_u16(body).map_err(malformed)?;
        let (data, (rate, compression, _count)) =
            (le_u24, le_u8, le_u32).parse(stored).map_err(malformed)?;
        let runs = match runs::read(data, compression, allowance) {
            (runs, None) if rate > 0 => runs,
            (_, Some((_, fault @ Fault::InflatesTooFar))) => return Err(fault),
            _ => return Err(Fault::malformed(ID)),
        };
        Ok(Self { pause_ms, rate, runs, stored: stored.to_vec() })
    }

    pub(crate) fn to_body(&self) -> Vec<u8> {
        [&self.pause_ms.to_le_bytes()[..], &self.stored].concat()
    }

    pub(crate) fn t_states(&self, samples: u32) -> u32 {
        let rate = u64::from(self.rate);
        let exact = (u64::from(samples) * u64::from(CLOCK_HZ) + rate / 2) / rate;
        exact.try_into().unwrap_or(u32::MAX)
    }
}
