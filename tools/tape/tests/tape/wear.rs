//! What forty years, a cheap deck and a sound card do to a tape.

use std::f64::consts::TAU;
use std::io::Cursor;
use zxtape::{CLOCK_HZ, Level, Player, Tape};

#[derive(Clone, Copy, Debug)]
pub struct Wear {
    pub rate: u32,
    /// 8, 16 or 24, or 32 for floats.
    pub bits: u16,
    /// What each channel gets of the signal. Less than zero inverts it.
    pub gains: &'static [f64],
    pub offset: f64,
    /// White noise, as a share of the loudest channel's signal before it is dulled.
    pub hiss: f64,
    /// 50 Hz, likewise.
    pub hum: f64,
    /// Two poles at this frequency take the treble away.
    pub treble_hz: f64,
    /// One pole at this frequency takes the bass.
    pub bass_hz: f64,
    pub speed: f64,
    /// How far the speed swings, about twice a second. A third as much flutter comes with it.
    pub wow: f64,
    /// From this second to that, this share of the signal is left.
    pub dropout: (f64, f64, f64),
    /// From this second to that, the treble is lost from this frequency, as when the tape lifts.
    pub lift: (f64, f64, f64),
    pub seed: u64,
}

/// How long a flaw in the tape takes to pass the head's gap.
const FADE_SECONDS: f64 = 0.005;

pub const NONE: Wear = Wear {
    rate: 44_100,
    bits: 16,
    gains: &[0.5],
    offset: 0.0,
    hiss: 0.0,
    hum: 0.0,
    treble_hz: 16_000.0,
    bass_hz: 0.0,
    speed: 1.0,
    wow: 0.0,
    dropout: (0.0, 0.0, 1.0),
    lift: (0.0, 0.0, 0.0),
    seed: 1,
};

/// A worn but ordinary cassette.
pub const USUAL: Wear = Wear {
    gains: &[-0.1],
    offset: 0.05,
    hiss: 0.1,
    hum: 0.2,
    treble_hz: 3500.0,
    bass_hz: 100.0,
    speed: 1.04,
    wow: 0.01,
    ..NONE
};

impl Wear {
    /// A WAV file of the tape.
    pub fn record(self, tape: &Tape) -> Vec<u8> {
        let is_float = self.bits == 32;
        let spec = hound::WavSpec {
            channels: self.gains.len() as u16,
            sample_rate: self.rate,
            bits_per_sample: self.bits,
            sample_format: if is_float {
                hound::SampleFormat::Float
            } else {
                hound::SampleFormat::Int
            },
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        let mut random = fastrand::Rng::with_seed(self.seed);
        let loudest = self.gains.iter().fold(0.0, |most, gain| gain.abs().max(most));
        let full_scale = 2_f64.powi(i32::from(self.bits) - 1) - 1.0;
        for (time, signal) in self.dull(self.play(tape)) {
            let (from, to, left) = self.dropout;
            let depth = ((time - from).min(to - time) / FADE_SECONDS).clamp(0.0, 1.0);
            let signal = signal * (1.0 - depth * (1.0 - left));
            let hum = self.hum * (TAU * 50.0 * time).sin();
            for gain in self.gains {
                let bell = (0..3).map(|_| 2.0 * random.f64() - 1.0).sum::<f64>();
                let sample = gain * signal + loudest * (self.hiss * bell + hum) + self.offset;
                if is_float {
                    writer.write_sample(sample as f32).unwrap();
                } else {
                    writer
                        .write_sample((sample.clamp(-1.0, 1.0) * full_scale).round() as i32)
                        .unwrap();
                }
            }
        }
        writer.finalize().unwrap();
        file.into_inner()
    }

    /// The time and the mean level of each sample, after a second of silence.
    fn play(self, tape: &Tape) -> impl Iterator<Item = (f64, f64)> {
        let mut pulses = Player::new(tape.clone()).pulses();
        let (mut level, mut left) = (0.0, f64::from(CLOCK_HZ));
        (0..).map_while(move |sample| {
            let time = f64::from(sample) / f64::from(self.rate);
            let swing = (TAU * 1.7 * time).sin() + (TAU * 11.0 * time).sin() / 3.0;
            let span =
                self.speed * (1.0 + self.wow * swing) * f64::from(CLOCK_HZ) / f64::from(self.rate);
            let (mut wanted, mut area) = (span, 0.0);
            while left < wanted {
                (area, wanted) = (area + level * left, wanted - left);
                let pulse = pulses.next()?;
                left = pulse.t_states.into();
                level = match pulse.level {
                    Level::Low => -1.0,
                    Level::High => 1.0,
                    Level::Silent => 0.0,
                };
            }
            left -= wanted;
            Some((time, (area + level * wanted) / span))
        })
    }

    fn dull(self, samples: impl Iterator<Item = (f64, f64)>) -> impl Iterator<Item = (f64, f64)> {
        let share = |hz: f64| 1.0 - (-TAU * hz / f64::from(self.rate)).exp();
        let (from, to, lifted_hz) = self.lift;
        let [usual, lifted, bass] = [self.treble_hz, lifted_hz, self.bass_hz].map(share);
        let (mut first, mut second, mut slow) = (0.0, 0.0, 0.0);
        samples.map(move |(time, sample)| {
            let treble = if (from..to).contains(&time) { lifted } else { usual };
            first += (sample - first) * treble;
            second += (first - second) * treble;
            slow += (second - slow) * bass;
            (time, second - slow)
        })
    }
}
