//! Decides whether a block whose bits are all alike is of zeros or of ones. Its checksum cannot
//! tell, and it has no bit of the other kind to compare them with.

use super::{Found, Reading, is_near};
use crate::timing::rom;
use crate::{Block, Timing};

/// How many places away a block is still a neighbour. One block may have several readings.
const REACH: usize = 8;
/// How closely a pulse must agree with a known one, each as a share of its tone's.
const AGREEMENT: f64 = 0.04;
/// A bit's pulse is more likely a 1 from this share of the tone's.
pub(super) const SHORTEST_ONE: f64 = 0.55;

/// The pulses of such a block.
#[derive(Clone, Copy)]
struct Alike {
    pilot: u16,
    pulse: u16,
}

struct Verdict {
    is_one: bool,
    is_sure: bool,
}

impl Alike {
    fn of(block: &Block) -> Option<Self> {
        let Block::Turbo { timing, data, .. } = block else { return None };
        let pulse = if only_bit(&data.bytes)? { timing.one } else { timing.zero };
        Some(Self { pilot: timing.pilot, pulse })
    }

    /// The nearest of the `neighbours` that has such a pulse decides. Failing that the ROM does,
    /// if it would take the tone, and else the tone's pitch.
    fn judge<'a>(self, neighbours: impl Iterator<Item = &'a Block>) -> Verdict {
        let mut timings = neighbours.filter_map(timing_of_both_bits);
        if let Some(is_one) = timings.find_map(|timing| self.bit_in(timing)) {
            return Verdict { is_one, is_sure: true };
        }
        let is_one = if rom::PILOT.contains(&self.pilot) {
            self.pulse > rom::THRESHOLD
        } else {
            f64::from(self.pulse) > SHORTEST_ONE * f64::from(self.pilot)
        };
        Verdict { is_one, is_sure: self.bit_in(Timing::rom(0)) == Some(is_one) }
    }

    /// The bit that it would be with this timing, on a tape whose speed may drift.
    fn bit_in(self, timing: Timing) -> Option<bool> {
        let speed = f64::from(timing.pilot) / f64::from(self.pilot);
        let agrees = |pulse: u16| is_near(speed * f64::from(self.pulse), pulse.into(), AGREEMENT);
        let bit = [(false, timing.zero), (true, timing.one)].into_iter().find(|it| agrees(it.1));
        bit.filter(|_| is_near(speed, 1.0, 0.15)).map(|(bit, _)| bit)
    }

    fn rewrite(self, block: &mut Block, is_one: bool) {
        if let Block::Turbo { timing, data, .. } = block
            && only_bit(&data.bytes) != Some(is_one)
        {
            data.bytes.fill(if is_one { 0xFF } else { 0 });
            (timing.zero, timing.one) = if is_one {
                (self.pulse / 2, self.pulse)
            } else {
                (self.pulse, self.pulse.saturating_mul(2))
            };
        }
    }
}

/// Gives each such reading its likelier bit. The `readings` are in order of time.
pub(super) fn decide(readings: &mut [Reading]) {
    for at in 0..readings.len() {
        let Some(alike) = Alike::of(&readings[at].block) else { continue };
        let own = &readings[at].time;
        let is_apart = |it: &Reading| it.time.end <= own.start || own.end <= it.time.start;
        let good = around(readings, at).filter(|it| is_apart(it) && it.damage(None).is_none());
        let verdict = alike.judge(good.map(|it| &it.block));
        alike.rewrite(&mut readings[at].block, verdict.is_one);
    }
}

/// Whether the block at this place is good, but might as well have been its own inverse.
pub(crate) fn is_guess(found: &[Found], at: usize) -> bool {
    let good = around(found, at).filter(|it| it.damage.is_none()).map(|it| &it.block);
    found[at].damage.is_none()
        && Alike::of(&found[at].block).is_some_and(|alike| !alike.judge(good).is_sure)
}

/// The nearest first.
fn around<T>(all: &[T], at: usize) -> impl Iterator<Item = &T> {
    let places = (1..=REACH).flat_map(move |away| [at.checked_sub(away), Some(at + away)]);
    places.filter_map(|place| all.get(place?))
}

fn timing_of_both_bits(block: &Block) -> Option<Timing> {
    match block {
        Block::Turbo { timing, data, .. } if only_bit(&data.bytes).is_none() => Some(*timing),
        _ => None,
    }
}

fn only_bit(bytes: &[u8]) -> Option<bool> {
    let first = *bytes.first().filter(|byte| matches!(byte, 0 | 0xFF))?;
    bytes.iter().all(|&byte| byte == first).then_some(first != 0)
}
