//! Chooses among the readings of a signal, and makes a tape's blocks of them.

use super::{MILLISECOND, Reading, alike};
use crate::{Block, CLOCK_HZ, Packet};
use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

/// Blocks with no pause between them seem to share a few pulses.
const SLACK: f64 = 15.0 * MILLISECOND;

/// A block in a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// Where it is.
    pub time: Range<Duration>,
    /// Its bytes, as they were heard.
    pub block: Block,
    /// What is wrong with them.
    pub damage: Option<Damage>,
}

/// Why a block cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// A Spectrum's block does not add up.
    #[error("its checksum is wrong")]
    Checksum,
    /// It is shorter than its header or its system variables say.
    #[error("it ends after {found} of its {expected} bytes")]
    Short {
        /// The bytes that it should have.
        expected: usize,
        /// The bytes that were heard.
        found: usize,
    },
    /// Some bits could only be guessed, first at this time.
    #[error("its signal is lost at {:.2} s", .0.as_secs_f64())]
    Dropout(Duration),
    /// It is not what its header or its system variables describe. One of them is wrong, though
    /// no checksum shows which.
    #[error("it is not what its header or its system variables describe")]
    Inconsistent,
}

impl Found {
    /// The size of the next block, if this is a good header.
    pub(crate) fn announces(&self) -> Option<usize> {
        let header = self.block.packet()?.header().filter(|_| self.damage.is_none())?;
        Some(header.packet_size())
    }
}

pub(crate) fn duration(time: f64) -> Duration {
    Duration::try_from_secs_f64(time / f64::from(CLOCK_HZ)).unwrap_or_default()
}

/// The best reading of each stretch of the signal, in order.
pub(crate) fn settle(mut readings: Vec<Reading>) -> Vec<Found> {
    readings.sort_by(|a, b| a.time.start.total_cmp(&b.time.start));
    alike::decide(&mut readings);
    let mut waiting = VecDeque::from(readings);
    let mut found: Vec<Found> = Vec::new();
    let mut taken = 0.0..0.0;
    while let Some(rivals) = next_rivals(&mut waiting) {
        // What another reading heard as part of its tone was a flaw in that.
        let tone = rivals.iter().map(|rival| rival.start).fold(f64::INFINITY, f64::min);
        let is_flaw = |last: &mut Found| {
            let is_short = last.block.packet().is_some_and(|it| it.0.len() < Packet::HEADER_SIZE);
            last.damage.is_some_and(|damage| damage != Damage::Inconsistent)
                && is_short
                && last.time.end > duration(tone + SLACK)
        };
        while found.pop_if(is_flaw).is_some() {}
        let announced = found.last().and_then(Found::announces);
        let Some(best) = best(rivals, announced) else { break };
        let damage = best.damage(announced);
        // A damaged block may have been read on into a good one.
        let is_better = damage.is_none() && found.last().is_none_or(|last| last.damage.is_some());
        if is_better || !overlaps(&best.time, &taken) {
            let time = duration(best.start)..duration(best.time.end);
            found.push(Found { time, block: best.block, damage });
            taken = best.time;
        }
    }
    // A guess keeps the timing that was measured, so that it plays as it was heard, right or wrong.
    let known: Vec<_> = (0..found.len()).filter(|&at| !alike::is_guess(&found, at)).collect();
    for at in known {
        standardize(&mut found[at]);
    }
    keep_pauses(&mut found);
    found
}

/// Takes the first reading, and those of the same stretch.
fn next_rivals(waiting: &mut VecDeque<Reading>) -> Option<Vec<Reading>> {
    let first = waiting.pop_front()?;
    let mut shared = first.time.clone();
    let mut rivals = vec![first];
    while let Some(next) = waiting.pop_front_if(|next| overlaps(&next.time, &shared)) {
        shared.end = shared.end.min(next.time.end);
        rivals.push(next);
    }
    Some(rivals)
}

fn overlaps(later: &Range<f64>, earlier: &Range<f64>) -> bool {
    later.start < earlier.end
}

fn best(mut rivals: Vec<Reading>, announced: Option<usize>) -> Option<Reading> {
    let is_good = |reading: &Reading| reading.damage(announced).is_none();
    // The first part of a block adds up once in 256 times.
    let is_part = |reading: &Reading| {
        let goes_on = |other: &Reading| {
            other.bytes().strip_prefix(reading.bytes()).is_some_and(|rest| rest.len() > 1)
        };
        rivals.iter().any(|other| goes_on(other) && is_good(other))
    };
    let merit = |reading| (is_good(reading), !is_part(reading), reading.is_exact);
    let index =
        (0..rivals.len()).rev().max_by_key(|&at| (merit(&rivals[at]), rivals[at].bytes().len()))?;
    Some(rivals.swap_remove(index))
}

/// A timing that is near the ROM's was meant to be the ROM's.
fn standardize(found: &mut Found) {
    if let Block::Turbo { timing, data, .. } = &mut found.block
        && timing.is_near_standard()
    {
        let data = std::mem::take(&mut data.bytes);
        found.block = Block::Standard { data, pause_ms: Block::USUAL_PAUSE_MS };
    }
}

/// A fast loader may count on the time between blocks, so pauses beside its blocks are measured.
fn keep_pauses(found: &mut [Found]) {
    let is_fast = |found: &Found| matches!(found.block, Block::Turbo { .. });
    for index in 0..found.len() {
        let pause_ms = match &found[index..] {
            [this, next, ..] if is_fast(this) || is_fast(next) => {
                let pause = next.time.start.saturating_sub(this.time.end);
                pause.as_millis().try_into().unwrap_or(u16::MAX)
            }
            _ => Block::USUAL_PAUSE_MS,
        };
        found[index].block = found[index].block.clone().with_pause(pause_ms);
    }
}
