//! Finds the blocks in a signal by timing its edges, as a machine does.
//!
//! Times here are in T-states from the start of the signal.

mod alike;
mod cycles;
mod found;
mod reading;
mod spectrum;
mod tone;
mod zx8x;

pub(crate) use alike::is_guess;
pub(crate) use cycles::MOST_BITS;
pub use found::{Damage, Found};
pub(crate) use found::{duration, settle};
pub(crate) use reading::{Ending, Reading, pack};
pub(crate) use zx8x::program;

use crate::{CLOCK_HZ, Family};

pub(crate) const MILLISECOND: f64 = CLOCK_HZ as f64 / 1000.0;

/// A signal that comes back within this time had a dropout, and had not ended.
pub(crate) const PATIENCE: f64 = 400.0 * MILLISECOND;

/// Other sound in a tone is a flaw up to this length. Any more could be a block.
pub(crate) const LONGEST_FLAW: f64 = 30.0 * MILLISECOND;

/// Is given a signal's edges one by one, and reads the blocks that they make.
pub(crate) struct Decoder {
    spectrum: Option<spectrum::Window>,
    /// One for each polarity.
    zx8x: Vec<zx8x::Bursts>,
    readings: Vec<Reading>,
    last_edge: f64,
    is_high: bool,
}

impl Decoder {
    /// The ZX80 and ZX81 share a signal, so either as the `family` finds the programs of both.
    pub fn new(family: Option<Family>) -> Self {
        let (spectrum, zx8x) = match family {
            None => (true, true),
            Some(Family::Spectrum) => (true, false),
            Some(Family::Zx80 | Family::Zx81) => (false, true),
        };
        Self {
            spectrum: spectrum.then(spectrum::Window::default),
            zx8x: if zx8x { [true, false].map(zx8x::Bursts::new).into() } else { Vec::new() },
            readings: Vec::new(),
            last_edge: 0.0,
            is_high: false,
        }
    }

    /// The level since the last edge. A signal starts low.
    pub fn is_high(&self) -> bool {
        self.is_high
    }

    /// Notes that the level changes at `time`.
    pub fn edge(&mut self, time: f64) {
        if let Some(window) = &mut self.spectrum {
            window.push((time - self.last_edge) as f32, &mut self.readings);
        }
        for bursts in &mut self.zx8x {
            bursts.push(self.is_high, self.last_edge..time, &mut self.readings);
        }
        (self.last_edge, self.is_high) = (time, !self.is_high);
    }

    /// All that was read. One stretch of the signal may have been read in several ways.
    pub fn finish(mut self) -> Vec<Reading> {
        // The last level is held for ever, which ends any block.
        self.edge(self.last_edge + PATIENCE);
        self.edge(self.last_edge + PATIENCE);
        if let Some(window) = self.spectrum {
            window.finish(&mut self.readings);
        }
        self.readings
    }
}

/// Moves a running average a `share` of the way to a new value.
pub(crate) fn follow(average: &mut f64, value: f64, share: f64) {
    *average += (value - *average) * share;
}

/// Whether a length is within a `share` of another.
pub(crate) fn is_near(length: f64, other: f64, share: f64) -> bool {
    (length - other).abs() <= share * other
}
