//! Reads a ZX80's or ZX81's program by the shapes of its bits, and judges each, as no checksum will.

use super::ReadError;
use super::audio::{Audio, Track};
use super::ear::{Bit, Ear};
use super::fade::Heard;
use crate::decode::{Ending, MILLISECOND, PATIENCE, Reading, follow, program};

const MOST_BITS: usize = 8 * 0xC100;

/// Reads the program that can be heard at `time` and did not begin before `earliest`.
///
/// Gives the time to go on from, and the program unless the bits make none.
pub(super) fn read(
    audio: &mut Audio,
    ear: Ear,
    earliest: f64,
    time: f64,
) -> Result<(f64, Option<Reading>), ReadError> {
    let (track, well_within) = (audio.track(ear.channel), time + 100.0 * MILLISECOND);
    let (_, mut usual) = ear.clarity(track, well_within, 32);
    let Some(mut bit) = ear.first_bit(track, earliest, well_within, usual) else {
        return Ok((time, None));
    };
    let start = bit.time;
    let mut heard = Heard::starting_at(start);
    let (mut calls, mut rhythm) = (Calls::default(), Rhythm::default());
    let mut second_opinion = SecondOpinion::new(ear, track, bit);
    let mut is_out_of_step = false;
    while bit.time - heard.solid.1 < PATIENCE
        && heard.bits.len() < MOST_BITS
        && audio.reach(bit.time)?
    {
        let track = audio.track(ear.channel);
        heard.push(bit.lean() > 0.0, bit.contrast() / usual, bit.time);
        if heard.solid.0 == heard.bits.len() {
            follow(&mut usual, bit.contrast(), 0.02);
        }
        let is_confirmed = second_opinion.confirms(track, bit);
        // What comes before the first bit is no ordinary gap.
        if heard.bits.len() > 1 {
            calls.note(bit.lean() / usual);
            if is_out_of_step || calls.is_close(bit.lean() / usual) && !is_confirmed {
                heard.distrust(bit.time);
            }
        }
        let next = ear.bit_after(track, bit);
        is_out_of_step = rhythm.is_broken(bit, (next.time - bit.time) / ear.cycle);
        bit = next;
    }
    let (solid, end) = heard.solid;
    let reading = program(&heard.bits, solid).map(|(block, loaded_bits)| Reading {
        start,
        time: start..end,
        block,
        doubt: heard.doubt_within(loaded_bits),
        is_exact: false,
        ending: if solid == loaded_bits { Ending::Clean } else { Ending::Ragged },
    });
    Ok((end, reading))
}

/// How clearly bits have been told apart.
struct Calls {
    /// How far a 0 leans, and a 1.
    usual: [f64; 2],
    variance: f64,
}

impl Default for Calls {
    fn default() -> Self {
        Self { usual: [0.5; 2], variance: 0.0 }
    }
}

impl Calls {
    fn note(&mut self, lean: f64) {
        let usual = &mut self.usual[usize::from(lean > 0.0)];
        follow(&mut self.variance, (lean.abs() - *usual).powi(2), 0.01);
        follow(usual, lean.abs(), 0.1);
    }

    fn is_close(&self, lean: f64) -> bool {
        lean.abs() < self.variance.sqrt().max(0.03)
    }

    /// Whether a lean is too large to be chance, and about as large as usual.
    fn is_sure(&self, lean: f64) -> bool {
        lean.abs() > (2.0 * self.variance.sqrt()).max(0.5 * self.usual[usize::from(lean > 0.0)])
    }
}

/// How long bits last. After a wrong one, the next is not where it should be.
#[derive(Default)]
struct Rhythm {
    /// For a 0 and a 1, how many there have been, and their usual length in cycles.
    usual: [(f64, f64); 2],
    variance: f64,
}

impl Rhythm {
    fn is_broken(&mut self, bit: Bit, cycles: f64) -> bool {
        let (count, usual) = &mut self.usual[usize::from(bit.lean() > 0.0)];
        let error = cycles - *usual;
        *count += 1.0;
        follow(usual, cycles, count.recip().max(0.05));
        let is_broken = *count > 32.0 && error.abs() > (8.0 * self.variance.sqrt()).max(2.0);
        if *count > 4.0 {
            follow(&mut self.variance, error * error, 0.02);
        }
        is_broken
    }
}

/// Listens to the mean level alone, which lasts through a moment of lost treble.
struct SecondOpinion {
    ear: Ear,
    /// Less than zero if bursts are low.
    usual_contrast: f64,
    calls: Calls,
}

impl SecondOpinion {
    fn new(ear: Ear, track: Track, first: Bit) -> Self {
        const BITS: usize = 32;
        let by_level = ear.for_level();
        let bits = ear.bits(track, first).take(BITS);
        let total: f64 = bits.map(|bit| by_level.bit_at(track, bit.time).contrast()).sum();
        // It has to earn trust.
        let calls = Calls { variance: 1.0, ..Calls::default() };
        Self { ear: by_level, usual_contrast: total / BITS as f64, calls }
    }

    /// Whether it is sure of the same value for a bit.
    fn confirms(&mut self, track: Track, bit: Bit) -> bool {
        let own = self.ear.bit_at(track, bit.time);
        let (strength, lean) =
            (own.contrast() / self.usual_contrast, own.lean() / self.usual_contrast);
        follow(&mut self.usual_contrast, own.contrast(), 0.02);
        let agrees = (lean > 0.0) == (bit.lean() > 0.0);
        let is_sure = (0.5..2.0).contains(&strength) && self.calls.is_sure(lean);
        self.calls.note(lean.clamp(-2.0, 2.0));
        agrees && is_sure
    }
}
