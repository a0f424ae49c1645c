//! Collects bits, and tells the end of a block from a dropout in it.

use crate::decode::follow;

/// Bits that are this weak, several in a row, were guessed and not heard.
const LOST: f64 = 0.08;

#[derive(Default)]
pub(super) struct Heard {
    pub bits: Vec<bool>,
    /// The number of bits up to the last that was strong, and the time at which that one ended.
    pub solid: (usize, f64),
    /// The first bit that cannot be trusted, and its time.
    doubt: Option<(usize, f64)>,
    recent_strength: f64,
    lost_in_a_row: usize,
}

impl Heard {
    pub fn starting_at(time: f64) -> Self {
        Self { solid: (0, time), recent_strength: 1.0, ..Self::default() }
    }

    /// Adds a bit that ends at `time`. Its `strength` is 1 if it is as loud as usual.
    pub fn push(&mut self, bit: bool, strength: f64, time: f64) {
        self.bits.push(bit);
        follow(&mut self.recent_strength, strength.clamp(0.0, 1.2), 0.15);
        if strength > 0.5 && self.recent_strength > 0.6 {
            self.solid = (self.bits.len(), time);
        }
        self.lost_in_a_row = if strength < LOST { self.lost_in_a_row + 1 } else { 0 };
        if self.lost_in_a_row >= 4 {
            self.distrust(time);
        }
    }

    /// Marks the last bit as a guess.
    pub fn distrust(&mut self, time: f64) {
        self.doubt.get_or_insert((self.bits.len(), time));
    }

    /// The time of the first guess among the first `bits`.
    pub fn doubt_within(&self, bits: usize) -> Option<f64> {
        self.doubt.filter(|&(count, _)| count <= bits).map(|(_, time)| time)
    }

    /// The whole bytes that are solid, allowing for a weak bit or two at the end.
    pub fn whole_bytes(&self) -> usize {
        (self.solid.0 + 2) / 8
    }
}
