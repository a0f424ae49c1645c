//! TZX block 18: a recording kept as the lengths of its pulses.

use crate::{CLOCK_HZ, Fault};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use nom::Parser;
use nom::number::complete::{le_u8, le_u16, le_u24, le_u32};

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
