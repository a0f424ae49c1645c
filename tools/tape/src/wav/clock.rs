//! Learns how long a Spectrum block's bits are, and keeps in step with them.
//!
//! Where a 0 has gone low, a 1 is still high. Where the bit after a 0 has begun, a 1 is low. So the
//! first of those stretches less the second tells them apart, whatever the offset.

use super::audio::{Track, best};
use super::pilot::{Pilot, Trail};
use crate::Timing;

const ROM: Timing = Timing::rom(0);
/// The lengths of a 1 that are tried, in zeros.
const RATIOS: [f64; 6] = [1.5, 1.65, 1.82, 2.0, 2.2, 2.45];
/// How much better than the usual proportions others must fit.
const ADVANTAGE: f64 = 0.025;
/// How far the data is listened to, in pulses of the tone. A header takes about 160.
const TO_LEARN: f64 = 160.0;
/// Equal bits fit as well upside down, so this must see past a flag and a header's type.
const TO_SYNCHRONISE: f64 = 80.0;

/// Where the next bit starts.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub time: f64,
    /// The pulse of a 0.
    pub zero: f64,
    /// The length of a 1, in zeros.
    ratio: f64,
    /// 1 if bits start high, or -1.
    polarity: f64,
}

/// A bit that has been heard.
#[derive(Clone, Copy)]
pub(super) struct Bit {
    pub is_one: bool,
    pub pulse: f64,
    pub amplitude: f64,
}

/// The pulse of a 0, and that of a 1.
#[derive(Clone, Copy)]
struct Lengths(f64, f64);

impl Lengths {
    /// Those that fit the signal after a tone best.
    fn learn(track: Track, trail: &Trail) -> Option<Self> {
        let tone = trail.tone();
        // Bits fall into step by themselves, so their lengths can be judged before their start.
        let (start, span) = (trail.end() - 5.0 * tone.pulse, TO_LEARN * tone.pulse);
        let fit = |Self(zero, one): Self| {
            let clock = |polarity| Clock { time: start, zero, ratio: one / zero, polarity };
            let [up, down] =
                [1.0, -1.0].map(|way| clock(way).fit(track, start + span, tone.amplitude));
            up.max(down) / (span * tone.amplitude)
        };
        let best_of = |all: Vec<Self>| best(all.into_iter().map(|lengths| (lengths, fit(lengths))));

        let zero = tone.pulse * f64::from(ROM.zero) / f64::from(ROM.pilot);
        let roms = Self(zero, 2.0 * zero);
        let fit_of_roms = ADVANTAGE + fit(roms);
        if fit_of_roms > 0.75 && best_of(roms.around(&[0.96, 1.0, 1.04]))?.1 <= fit_of_roms {
            return Some(roms);
        }
        let ones = std::iter::successors(Some(0.9 * tone.pulse), |one| Some(one / 1.04));
        let ones = ones.take_while(|&one| one > 0.22 * tone.pulse);
        let (rough, _) =
            best_of(ones.flat_map(|one| RATIOS.map(|ratio| Self(one / ratio, one))).collect())?;
        let (learnt, best_fit) = best_of(rough.around(&[0.97, 0.985, 1.0, 1.015, 1.03]))?;
        let as_tone = vec![Self(tone.pulse / 2.0, tone.pulse), Self(tone.pulse, 2.0 * tone.pulse)];
        if best_of(as_tone)?.1 > best_fit {
            return None;
        }
        // Bits that are all alike say nothing of the other kind, nor of which kind they are.
        let Self(zero, one) = learnt;
        let as_zeros = (one < 0.5 * tone.pulse).then_some(Self(one, 2.0 * one));
        let mut usual =
            [Some(roms), as_zeros, Some(Self(zero, 2.0 * zero)), Some(Self(one / 2.0, one))]
                .into_iter()
                .flatten();
        usual.find(|&usual| ADVANTAGE + fit(usual) >= best_fit).or(Some(learnt))
    }

    /// Each of its two lengths, times each of the `factors`.
    fn around(self, factors: &[f64]) -> Vec<Self> {
        factors
            .iter()
            .flat_map(|a| factors.iter().map(move |b| Self(a * self.0, b * self.1)))
            .collect()
    }
}

impl Clock {
    /// The clock at the first bit after a tone, and the sync pulses before that.
    ///
    /// There is none if the tone was a run of equal bits, or if it only goes on.
    pub fn after(track: Track, trail: &Trail) -> Option<(Self, [f64; 2])> {
        Self::synchronise(track, trail, Lengths::learn(track, trail)?)
    }

    /// The pulse of a 1.
    pub fn one(self) -> f64 {
        self.zero * self.ratio
    }

    pub fn bit(self, track: Track) -> Bit {
        let (zero, one) = (self.zero, self.one());
        let mean = |from: f64, to: f64| track.mean(self.time + from, to - from);
        let lean = mean(zero, one.min(2.0 * zero))
            - mean(one.max(2.0 * zero), (2.0 * one).min(3.0 * zero));
        let is_one = self.polarity * lean > 0.0;
        let pulse = if is_one { one } else { zero };
        Bit { is_one, pulse, amplitude: self.polarity * track.cycle(self.time, pulse) }
    }

    /// Steps over a bit, and leans towards where its two edges really were.
    pub fn advance(&mut self, track: Track, pulse: f64, amplitude: f64) {
        let across = |edge: f64| track.area(edge - self.zero / 2.0, self.zero);
        let late = self.polarity * (across(self.time + pulse) - across(self.time + 2.0 * pulse));
        let error = (late / (4.0 * amplitude)).clamp(-self.zero / 2.0, self.zero / 2.0);
        self.time += 2.0 * pulse + 0.3 * error;
        self.zero += 0.008 * error;
    }

    /// The clock after the sync pulses, wherever those make most sense of the end of the tone.
    fn synchronise(
        track: Track,
        trail: &Trail,
        Lengths(zero, one): Lengths,
    ) -> Option<(Self, [f64; 2])> {
        let Pilot { pulse, amplitude, time: mut previous, .. } = trail.tone();
        let sync = ROM.sync.map(|sync| f64::from(sync) * pulse / f64::from(ROM.pilot));
        let horizon = trail.end() + TO_SYNCHRONISE * pulse;
        let cycles = trail.last_cycles.iter();
        let edges = cycles.flat_map(|at| [(at.time, 1.0), (at.time + at.pulse, -1.0)]);
        let mut trials = Vec::new();
        let mut tone_fit = 0.0;
        for (edge, polarity) in edges {
            let offset = track.mean(edge - 2.0 * pulse, 2.0 * pulse);
            let area = |start, length| track.area(start, length) - offset * length;
            tone_fit -= polarity * area(previous, edge - previous);
            previous = edge;
            // A worn tape delays some pitches more than others.
            for delay in [-0.3, -0.15, 0.0, 0.15, 0.3].map(|share| share * zero.max(sync[1])) {
                let start = edge + delay;
                let sync_fit = area(edge, delay + sync[0]) - area(start + sync[0], sync[1]);
                let clock =
                    Self { time: start + sync[0] + sync[1], zero, ratio: one / zero, polarity };
                let bits_fit = clock.fit(track, horizon, amplitude);
                trials.push(((clock, sync), tone_fit + polarity * sync_fit + bits_fit));
            }
        }
        best(trials).map(|(clock, _)| clock)
    }

    /// The area that bits from here explain, up to `horizon`.
    fn fit(mut self, track: Track, horizon: f64, usual: f64) -> f64 {
        let mut fit = 0.0;
        while self.time < horizon {
            let Bit { pulse, amplitude, .. } = self.bit(track);
            fit += amplitude * (2.0 * pulse).min(horizon - self.time);
            self.advance(track, pulse, usual);
        }
        fit
    }
}
