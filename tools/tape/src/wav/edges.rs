//! Finds the edges of one channel, and has them decoded.

use super::stray_bits::StrayBits;
use crate::Family;
use crate::decode::{Decoder, MILLISECOND, Reading, follow};
use std::ops::Range;

/// How long the top and the bottom of the wave are remembered.
const MEMORY: f64 = 10.0 * MILLISECOND;
/// How far past the middle the signal must go, as a share of the distance from bottom to top.
const HYSTERESIS: f64 = 0.12;
/// Below a 16-bit sample's step.
const SMALLEST_SWING: f64 = 1e-5;

pub(super) struct Edges {
    decoder: Decoder,
    bits: StrayBits,
    /// The time from one sample to the next.
    step: f64,
    time: f64,
    /// The last sample, and the bottom and the top of the wave.
    levels: Option<[f64; 3]>,
}

impl Edges {
    pub fn new(family: Option<Family>, step: f64) -> Self {
        Self {
            decoder: Decoder::new(family),
            bits: StrayBits::default(),
            step,
            time: 0.0,
            levels: None,
        }
    }

    pub fn hear(&mut self, samples: impl Iterator<Item = f64>) {
        let forgetting = self.step / MEMORY;
        for sample in samples {
            let [last, mut bottom, mut top] = self.levels.unwrap_or([sample; 3]);
            follow(&mut bottom, sample, forgetting);
            follow(&mut top, sample, forgetting);
            (bottom, top) = (
                if sample < bottom { sample } else { bottom },
                if sample > top { sample } else { top },
            );
            let away = if self.decoder.is_high() { -1.0 } else { 1.0 };
            let limit =
                f64::midpoint(bottom, top) + away * (HYSTERESIS * (top - bottom) + SMALLEST_SWING);
            if away * (sample - limit) > 0.0 {
                let since = ((sample - limit) / (sample - last)).clamp(0.0, 1.0);
                let time = self.time + (0.5 - since) * self.step;
                self.decoder.edge(time);
                self.bits.edge(time);
            }
            self.levels = Some([sample, bottom, top]);
            self.time += self.step;
        }
    }

    /// What was read, and where there were bits, whether they were read or not.
    pub fn finish(self) -> (Vec<Reading>, impl Iterator<Item = Range<f64>>) {
        (self.decoder.finish(), self.bits.finish())
    }
}
