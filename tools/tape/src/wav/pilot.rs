//! Finds the tone before a Spectrum's block, and follows it to its end.

use super::ReadError;
use super::audio::{Audio, Track, best, follow};
use crate::Timing;
use std::collections::VecDeque;
use std::f64::consts::TAU;

pub(super) const ROM: Timing = Timing::rom(0);

/// The cycles that are listened to at a time.
const CYCLES: usize = 16;

/// A tone, at the start of one of its high pulses.
#[derive(Clone, Copy)]
pub(super) struct Pilot {
    pub channel: usize,
    pub time: f64,
    /// The length of one pulse.
    pub pulse: f64,
    pub amplitude: f64,
}

impl Pilot {
    /// The tone at `time`, on the channel where it is clearest, if there is one.
    pub fn find(audio: &Audio, time: f64) -> Option<Self> {
        const PURE_ENOUGH: f64 = 0.6;
        let pulses = (-9..=10).map(|step| f64::from(ROM.pilot) * (1.0 + 0.018 * f64::from(step)));
        let trials = audio.channels().flat_map(|channel| {
            let trial = move |pulse| ((channel, pulse), purity(audio.track(channel), time, pulse));
            pulses.clone().map(trial)
        });
        let ((channel, pulse), _) = best(trials).filter(|&(_, purity)| purity > PURE_ENOUGH)?;
        // The phase is surest in the middle of what was heard.
        let (first, second) = audio.track(channel).tone(time, 2.0 * pulse, CYCLES);
        let time = time + (second.atan2(first) / TAU + (CYCLES / 2) as f64) * 2.0 * pulse;
        Some(Self { channel, time, pulse, amplitude: first.hypot(second) })
    }

    /// The tone at each of the cycles around its end, unless it is too short to be a pilot.
    pub fn follow(mut self, audio: &mut Audio) -> Result<Option<Vec<Self>>, ReadError> {
        const FEWEST_CYCLES: usize = 40;
        const LAST_CYCLES: usize = 8;
        let mut trail = VecDeque::new();
        let mut strength = 1.0;
        while strength > 0.45 && (0.7..1.4).contains(&self.speed()) && audio.reach(self.time)? {
            if trail.len() == FEWEST_CYCLES {
                trail.pop_front();
            }
            trail.push_back(self);
            let (fit, late) = audio.track(self.channel).tone(self.time, 2.0 * self.pulse, 1);
            let error = (late / self.amplitude).clamp(-1.0, 1.0) * self.pulse / 2.0;
            follow(&mut strength, (fit / self.amplitude).min(1.2), 0.3);
            follow(&mut self.amplitude, fit.hypot(late), 0.02);
            self.time += 2.0 * self.pulse + 0.3 * error;
            self.pulse += 0.008 * error;
        }
        let is_long = trail.len() == FEWEST_CYCLES;
        Ok(is_long.then(|| trail.split_off(FEWEST_CYCLES - LAST_CYCLES).into()))
    }

    /// How long its pulses are, beside the ROM's.
    pub fn speed(self) -> f64 {
        self.pulse / f64::from(ROM.pilot)
    }
}

/// How much of the signal's power is in a tone of this pulse: 1 for all of it.
fn purity(track: Track, time: f64, pulse: f64) -> f64 {
    let mut quarters = track.slots(time, pulse / 2.0);
    let (mut first, mut second, mut power) = (0.0, 0.0, 0.0);
    for _ in 0..CYCLES {
        // Differences half a cycle apart are deaf to hum and to an offset.
        let [a, b, c, d] = [(); 4].map(|()| quarters.next().unwrap_or(0.0));
        first += a - c;
        second += b - d;
        power += (a - c).powi(2) + (b - d).powi(2);
    }
    // Silence with an offset has a power made of rounding errors.
    (first * first + second * second) / (power * CYCLES as f64 + 1e-9)
}
