//! Finds runs of equal pulses.

use super::{follow, is_near};
use std::ops::Range;

/// The ROM wants 512, but other loaders make do with far fewer.
pub(super) const FEWEST_PULSES: usize = 64;

/// A run of cycles of one length. The halves of a cycle need not be equal.
pub(super) struct Tone {
    pub pulses: Range<usize>,
    /// The mean length of a pulse.
    pub pulse: f64,
}

impl Tone {
    /// The first in `pulses[from..]`.
    pub fn find(pulses: &[f32], from: usize) -> Option<Self> {
        let (mut start, mut usual) = (from, 0.0);
        for at in from + 1..=pulses.len() {
            let this = cycle(pulses, at - 1);
            if let Some(this) = this.filter(|&this| is_near(this, usual, 0.12)) {
                follow(&mut usual, this, 0.1);
            } else if at - start >= FEWEST_PULSES {
                let pulse = total(&pulses[start..at]) / (at - start) as f64;
                return Some(Self { pulses: start..at, pulse });
            } else {
                (start, usual) = (at - 1, this?);
            }
        }
        None
    }
}

/// The length of the two pulses from `at`.
pub(super) fn cycle(pulses: &[f32], at: usize) -> Option<f64> {
    pulses.get(at..at + 2).map(total)
}

pub(super) fn total(pulses: &[f32]) -> f64 {
    pulses.iter().copied().map(f64::from).sum()
}
