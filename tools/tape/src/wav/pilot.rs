//! Finds the tone before a Spectrum's block, and follows it to its end.

use super::ReadError;
use super::audio::{Audio, Track, best};
use crate::decode::{LONGEST_FLAW, MILLISECOND, PATIENCE, follow, is_near};
use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::ops::Range;

/// The pulses that are listened for: all that the ROM takes, and those of fast loaders.
const PULSES: Range<f64> = 540.0..3500.0;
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

/// The end of a tone.
pub(super) struct Trail {
    /// The tone at each of the cycles around there. There is at least one.
    pub last_cycles: Vec<Pilot>,
    /// How many cycles it had.
    pub cycles: usize,
}

impl Pilot {
    /// The tone at `time`, on the channel where it is clearest, if there is one.
    pub fn find(audio: &Audio, time: f64) -> Option<Self> {
        let clearest = audio.channels().filter_map(|channel| {
            let track = audio.track(channel);
            let (pulse, purity) = pitch(track, time)?;
            Some((Self { channel, time, pulse, amplitude: 0.0 }.locked(track, CYCLES), purity))
        });
        best(clearest).map(|(pilot, _)| pilot)
    }

    /// Takes the phase and the amplitude of the next cycles. They are surest in the middle.
    fn locked(self, track: Track, cycles: usize) -> Self {
        let (first, second) = track.tone(self.time, 2.0 * self.pulse, cycles);
        let time = self.time + (second.atan2(first) / TAU + (cycles / 2) as f64) * 2.0 * self.pulse;
        Self { time, amplitude: first.hypot(second), ..self }
    }

    /// When it began, if that was after `earliest`.
    pub fn beginning(self, track: Track, earliest: f64) -> f64 {
        let period = 2.0 * self.pulse;
        let earliest = earliest.max(self.time - 300.0 * MILLISECOND);
        let mut time = self.time;
        while time - period > earliest
            && track.strength(time - 2.0 * period, period, 2) > 0.6 * self.amplitude
        {
            time -= period;
        }
        time - period / 2.0
    }

    /// Follows it until it is lost. Gives nothing if the recording ends before it starts.
    pub fn follow(mut self, audio: &mut Audio) -> Result<Option<Trail>, ReadError> {
        const LAST_CYCLES: usize = 8;
        let (first_pulse, mut strength, mut cycles) = (self.pulse, 1.0, 0);
        let mut trail = VecDeque::new();
        while strength > 0.45 && is_near(self.pulse, first_pulse, 0.3) && audio.reach(self.time)? {
            if trail.len() == LAST_CYCLES {
                trail.pop_front();
            }
            trail.push_back(self);
            cycles += 1;
            let (fit, late) = audio.track(self.channel).tone(self.time, 2.0 * self.pulse, 1);
            let error = (late / self.amplitude).clamp(-1.0, 1.0) * self.pulse / 2.0;
            follow(&mut strength, (fit / self.amplitude).min(1.2), 0.3);
            follow(&mut self.amplitude, fit.hypot(late), 0.02);
            self.time += 2.0 * self.pulse + 0.3 * error;
            self.pulse += 0.008 * error;
        }
        Ok((cycles > 0).then(|| Trail { last_cycles: trail.into(), cycles }))
    }
}

impl Trail {
    /// The tone, from before its end could have disturbed it.
    pub fn tone(&self) -> Pilot {
        self.last_cycles[0]
    }

    /// When it was known to be lost.
    pub fn end(&self) -> f64 {
        self.last_cycles[self.last_cycles.len() - 1].time
    }

    /// The same tone, if it soon comes back.
    pub fn resumption(&self, track: Track) -> Option<Pilot> {
        const LOOK: usize = 4;
        let tone = self.tone();
        let times = (0..).map(|step| self.end() + f64::from(step) * tone.pulse);
        let mut other_sound = 0.0;
        let mut times = times.take_while(|&time| {
            let is_loud = track.cycle(time, 0.4 * tone.pulse).abs() > 0.2 * tone.amplitude;
            other_sound += if is_loud { tone.pulse } else { 0.0 };
            time < self.end() + PATIENCE && other_sound < LONGEST_FLAW
        });
        let time = times.find(|&time| {
            let (purity, amplitude) = purity(track, time, tone.pulse, LOOK);
            purity > 0.85 && amplitude > 0.3 * tone.amplitude
        })?;
        Some(Pilot { time, ..tone }.locked(track, LOOK))
    }
}

/// The pulse of the tone at `time`, and its purity, if there is one.
pub(super) fn pitch(track: Track, time: f64) -> Option<(f64, f64)> {
    const PURE_ENOUGH: f64 = 0.6;
    const GLANCE: usize = 5;
    let rough = std::iter::successors(Some(PULSES.start), |pulse| Some(pulse * 1.055));
    let likely = rough
        .take_while(|&pulse| pulse < PULSES.end)
        .filter(|&pulse| purity(track, time, pulse, GLANCE).0 > PURE_ENOUGH);
    let tones =
        likely.flat_map(|pulse| [pulse / 1.018, pulse, pulse * 1.018]).filter_map(|pulse| {
            let (purity, amplitude) = purity(track, time, pulse, CYCLES);
            (purity > PURE_ENOUGH).then_some(((pulse, purity), amplitude))
        });
    // A tone is as pure at a third of its pitch, but weaker.
    best(tones).map(|(tone, _)| tone)
}

/// How much of the signal's power is in a tone of this pulse, with 1 for all, and its amplitude.
fn purity(track: Track, time: f64, pulse: f64, cycles: usize) -> (f64, f64) {
    let mut quarters = track.slots(time, pulse / 2.0);
    let (mut first, mut second, mut power) = (0.0, 0.0, 0.0);
    for _ in 0..cycles {
        // Differences half a cycle apart are deaf to hum and to an offset.
        let [a, b, c, d] = [(); 4].map(|()| quarters.next().unwrap_or(0.0));
        first += a - c;
        second += b - d;
        power += (a - c).powi(2) + (b - d).powi(2);
    }
    let (in_tone, cycles) = (first * first + second * second, cycles as f64);
    // Silence with an offset has a power made of rounding errors.
    (in_tone / (power * cycles + 1e-9), (in_tone / 8.0).sqrt() / cycles)
}
