//! TZX block 18: a recording kept as the lengths of its pulses.

use crate::{CLOCK_HZ, Fault};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use nom::Parser;
use nom::number::complete::{le_u8, le_u16, le_u24, le_u32};
use std::time::Duration;

/// How far the recordings of one tape may inflate, in bytes. Two hours of tape need less.
pub(crate) const INFLATION_LIMIT: usize = 32 << 20;

const ID: u8 = 0x18;
const RUN_LENGTHS: u8 = 1;
const DEFLATED_RUN_LENGTHS: u8 = 2;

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
        let stored = [&[low, middle, high, DEFLATED_RUN_LENGTHS], &count, &deflate(&runs)[..]];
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
        let runs = match compression {
            RUN_LENGTHS => runs(data),
            DEFLATED_RUN_LENGTHS => match decompress_to_vec_zlib_with_limit(data, *allowance) {
                Ok(inflated) => {
                    *allowance = allowance.saturating_sub(inflated.len());
                    runs(&inflated)
                }
                Err(error) if error.status == TINFLStatus::HasMoreOutput => {
                    return Err(Fault::InflatesTooFar);
                }
                Err(_) => None,
            },
            _ => None,
        };
        let runs = runs.filter(|_| rate > 0).ok_or(Fault::malformed(ID))?;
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

fn deflate(runs: &[u32]) -> Vec<u8> {
    const LEVEL: u8 = 6;
    let mut bytes = Vec::with_capacity(runs.len());
    for &run in runs {
        match u8::try_from(run) {
            Ok(short @ 1..) => bytes.push(short),
            _ => bytes.extend([0].into_iter().chain(run.to_le_bytes())),
        }
    }
    compress_to_vec_zlib(&bytes, LEVEL)
}

/// A run is one byte, or a zero and then four.
fn runs(mut data: &[u8]) -> Option<Vec<u32>> {
    let mut runs = Vec::new();
    while let Some((&short, rest)) = data.split_first() {
        data = rest;
        if short == 0 {
            let (long, rest) = data.split_first_chunk()?;
            runs.push(u32::from_le_bytes(*long));
            data = rest;
        } else {
            runs.push(short.into());
        }
    }
    Some(runs)
}
