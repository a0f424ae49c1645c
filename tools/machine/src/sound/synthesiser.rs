//! Changes of sound as samples.

use super::{Change, ay};
use crate::Machine;
use aym::{AyMode, AymBackend, AymPrecise, SoundChip};

const BEEPER_LEVEL: f64 = 0.45;
const AY_LEVEL: f64 = 0.3;
/// Like a loudspeaker, the output drifts back to rest. This is the corner frequency.
const DRIFT_HZ: f64 = 20.0;

/// Listens to one machine.
pub struct Synthesiser {
    rate: u32,
    clock_hz: u32,
    /// Made at the first write to it, because it is slow and most programs never use it.
    ay: Option<Box<AymPrecise>>,
    /// Times are in T-states multiplied by the rate, so that samples fall on whole numbers.
    time: u64,
    sample_start: u64,
    speaker_is_out: bool,
    /// How long the speaker has been out during this sample.
    speaker_time: u64,
    rest: f64,
}

impl Synthesiser {
    /// Starts listening to a machine that no [`Watcher`](crate::Watcher) listens to, for `rate`
    /// samples a second.
    pub fn new(machine: &mut Machine, rate: u32) -> Self {
        machine.take_sound();
        Self::starting_now(machine, rate)
    }

    /// Starts at a machine's time, to be given its changes with [`Synthesiser::play`].
    pub fn starting_now(machine: &Machine, rate: u32) -> Self {
        let time = machine.now() * u64::from(rate);
        Self {
            rate,
            clock_hz: machine.clock_hz(),
            ay: None,
            time,
            sample_start: time,
            speaker_is_out: false,
            speaker_time: 0,
            rest: 0.0,
        }
    }

    /// The samples, from -1 to 1, since the last call.
    pub fn samples(&mut self, machine: &mut Machine) -> Vec<f32> {
        self.play(&machine.take_sound(), machine.now())
    }

    /// The samples from where the last call ended to the T-state `until`, with these changes on
    /// the way.
    pub fn play(&mut self, changes: &[(u64, Change)], until: u64) -> Vec<f32> {
        let mut samples = Vec::new();
        for &(t, change) in changes {
            self.play_until(t, &mut samples);
            self.apply(change);
        }
        self.play_until(until, &mut samples);
        samples
    }

    /// Catches up without making the samples.
    pub fn skip(&mut self, machine: &mut Machine) {
        for (_, change) in machine.take_sound() {
            self.apply(change);
        }
        self.time = machine.now() * u64::from(self.rate);
        (self.sample_start, self.speaker_time) = (self.time, 0);
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Speaker(is_out) => self.speaker_is_out = is_out,
            Change::Ay { register, value } => self.chip().write_register(register, value),
        }
    }

    fn chip(&mut self) -> &mut AymPrecise {
        let (frequency, rate) = ((self.clock_hz / ay::DIVIDER) as usize, self.rate as usize);
        self.ay.get_or_insert_with(|| {
            Box::new(AymBackend::new(SoundChip::AY, AyMode::Mono, frequency, rate))
        })
    }

    fn play_until(&mut self, t: u64, samples: &mut Vec<f32>) {
        let (end, length) = (t * u64::from(self.rate), u64::from(self.clock_hz));
        while self.time < end {
            let next = end.min(self.sample_start + length);
            self.speaker_time += if self.speaker_is_out { next - self.time } else { 0 };
            self.time = next;
            if next == self.sample_start + length {
                self.sample_start = next;
                samples.push(self.sample(length));
            }
        }
    }

    fn sample(&mut self, length: u64) -> f32 {
        let beeper = std::mem::take(&mut self.speaker_time) as f64 / length as f64;
        let ay = self.ay.as_mut().map_or(0.0, |ay| ay.next_sample().left);
        let level = beeper * BEEPER_LEVEL + ay * AY_LEVEL;
        self.rest += (level - self.rest) * std::f64::consts::TAU * DRIFT_HZ / f64::from(self.rate);
        (level - self.rest) as f32
    }
}
