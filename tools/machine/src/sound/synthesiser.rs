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
    /// Starts listening, for `rate` samples a second.
    pub fn new(machine: &mut Machine, rate: u32) -> Self {
        machine.take_sound();
        let time = machine.now() * u64::from(rate);
        Self {
            rate,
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
        let (clock_hz, mut samples) = (machine.clock_hz(), Vec::new());
        for (t, change) in machine.take_sound() {
            self.play_until(t, clock_hz, &mut samples);
            self.apply(change, clock_hz);
        }
        self.play_until(machine.now(), clock_hz, &mut samples);
        samples
    }

    /// Catches up without making the samples.
    pub fn skip(&mut self, machine: &mut Machine) {
        for (_, change) in machine.take_sound() {
            self.apply(change, machine.clock_hz());
        }
        self.time = machine.now() * u64::from(self.rate);
        (self.sample_start, self.speaker_time) = (self.time, 0);
    }

    fn apply(&mut self, change: Change, clock_hz: u32) {
        match change {
            Change::Speaker(is_out) => self.speaker_is_out = is_out,
            Change::Ay { register, value } => self.chip(clock_hz).write_register(register, value),
        }
    }

    fn chip(&mut self, clock_hz: u32) -> &mut AymPrecise {
        let (frequency, rate) = ((clock_hz / ay::DIVIDER) as usize, self.rate as usize);
        self.ay.get_or_insert_with(|| {
            Box::new(AymBackend::new(SoundChip::AY, AyMode::Mono, frequency, rate))
        })
    }

    fn play_until(&mut self, t: u64, clock_hz: u32, samples: &mut Vec<f32>) {
        let (end, length) = (t * u64::from(self.rate), u64::from(clock_hz));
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
