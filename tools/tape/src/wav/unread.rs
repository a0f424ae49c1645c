//! Finds the sound in a recording that is no block.

use super::audio::STEP;
use crate::CLOCK_HZ;
use crate::decode::{Found, duration};
use std::ops::Range;
use std::time::Duration;

/// Other sound is let pass unless it is too long to be a click or a knock.
const FEWEST_STEPS: usize = 20;
/// Bits are an echo if their step has less than this share of a block's level. They may fill
/// only a little of it.
const FAINTEST_BITS: f64 = 1.0 / 16.0;

/// Where there is one of the `tones`, `bits`, or sound about as loud as the blocks, but no block.
/// `loudness` has the level of each step.
pub(super) fn stretches(
    loudness: &[f64],
    tones: &[Range<f64>],
    bits: &[Range<f64>],
    found: &[Found],
) -> Vec<Range<Duration>> {
    let steps = |time: Range<f64>| {
        let end = ((time.end / STEP).ceil() as usize).min(loudness.len());
        ((time.start / STEP) as usize).min(end)..end
    };
    let t_states = |time: Duration| time.as_secs_f64() * f64::from(CLOCK_HZ);
    let blocks = || {
        found.iter().map(|it| steps(t_states(it.time.start) - STEP / 2.0..t_states(it.time.end)))
    };
    let loudest = |steps: Range<usize>| loudness[steps].iter().copied().fold(0.0, f64::max);
    let quietest_block = blocks().map(loudest).fold(f64::INFINITY, f64::min);

    let mut is_signal = vec![false; loudness.len()];
    for tone in tones.iter().filter(|tone| tone.end - tone.start > STEP && !found.is_empty()) {
        is_signal[steps(tone.clone())].fill(true);
    }
    for step in bits.iter().cloned().flat_map(steps) {
        is_signal[step] |= loudness[step] > FAINTEST_BITS * quietest_block;
    }
    let mut is_noise: Vec<bool> = loudness
        .iter()
        .zip(&is_signal)
        .map(|(&level, &signal)| signal || level > quietest_block / 2.0)
        .collect();
    blocks().for_each(|block| is_noise[block].fill(false));

    let mut joined: Vec<Range<usize>> = Vec::new();
    for step in (0..is_noise.len()).filter(|&step| is_noise[step]) {
        match joined.last_mut() {
            Some(last) if step <= last.end + 1 => last.end = step + 1,
            _ => joined.push(step..step + 1),
        }
    }
    joined.retain(|noise| noise.len() > FEWEST_STEPS || is_signal[noise.clone()].contains(&true));
    let time = |step: usize| duration(step as f64 * STEP);
    joined.into_iter().map(|noise| time(noise.start)..time(noise.end)).collect()
}
