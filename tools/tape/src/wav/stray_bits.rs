//! Notices a Spectrum's bits by their rhythm alone, so that a block with no tone is not missed.

use crate::decode::{follow, is_near};
use std::ops::Range;

/// Clicks and hiss do not keep to two lengths for this many cycles.
const FEWEST_BITS: usize = 32;
/// With fewer of either kind, it is a tone with a flaw.
const FEWEST_OF_A_KIND: usize = 3;
/// From a fast loader's 0 to a slow one's 1.
const CYCLES: Range<f64> = 500.0..7000.0;
/// How much longer a 1 is than a 0.
const RATIOS: Range<f64> = 1.35..5.5;

/// Is given a signal's edges one by one.
#[derive(Default)]
pub(super) struct StrayBits {
    /// It is not known which pulses pair up, so the edges go to each of these in turn.
    runs: [Run; 2],
    turn: usize,
    heard: Vec<Range<f64>>,
}

/// Cycles that have at most two lengths.
#[derive(Default)]
struct Run {
    time: Range<f64>,
    lengths: [f64; 2],
    counts: [usize; 2],
}

impl StrayBits {
    pub fn edge(&mut self, time: f64) {
        self.turn ^= 1;
        let run = &mut self.runs[self.turn];
        let cycle = time - run.time.end;
        if let Some(kind) = run.kind_of(cycle) {
            run.counts[kind] += 1;
            follow(&mut run.lengths[kind], cycle, if run.counts[kind] == 1 { 1.0 } else { 0.2 });
            run.time.end = time;
        } else {
            let ended = std::mem::replace(run, Run { time: time..time, ..Run::default() });
            self.heard.extend(ended.bits());
        }
    }

    /// Where there were bits, in blocks or not.
    pub fn finish(self) -> impl Iterator<Item = Range<f64>> {
        self.heard.into_iter().chain(self.runs.into_iter().filter_map(Run::bits))
    }
}

impl Run {
    /// Which of the lengths a cycle has, or is the first to have.
    fn kind_of(&self, cycle: f64) -> Option<usize> {
        if !CYCLES.contains(&cycle) {
            return None;
        }
        let first = self.lengths[0];
        let known = self.lengths.iter().position(|&usual| is_near(cycle, usual, 0.18));
        known.or_else(|| match self.counts {
            [0, _] => Some(0),
            [_, 0] => RATIOS.contains(&(cycle.max(first) / cycle.min(first))).then_some(1),
            _ => None,
        })
    }

    fn bits(self) -> Option<Range<f64>> {
        let [first, second] = self.counts;
        (first + second >= FEWEST_BITS && first.min(second) >= FEWEST_OF_A_KIND)
            .then_some(self.time)
    }
}
