//! Hears a ZX80's or ZX81's bits.
//!
//! Every bit starts with a burst. Where a 0's burst has already ended, a 1's is still going. Where
//! a 1's has ended, the bit after a 0 has begun.

use super::audio::{Audio, Track, best};
use crate::zx8x::{HIGH, LOW};

/// Distances in cycles of the burst: what is looked at in one go, and where the looks start.
const LOOK: u8 = 3;
const LOOKS: [f64; 4] = [-3.4, 0.1, 4.1, 8.4];
/// Where the next bit may start, after a 0 and after a 1.
const NEXT_BIT: [(f64, f64); 2] = [(6.2, 10.2), (11.0, 15.6)];

/// How much is made of the two things that tell a burst from a gap. One is its pitch. The other is
/// its mean level, which outlives the pitch on a dull tape but has a polarity.
#[derive(Clone, Copy)]
struct Sense {
    pitch: f64,
    level: f64,
}

const SENSES: [Sense; 5] = [
    Sense { pitch: 1.0, level: 0.0 },
    Sense { pitch: 1.0, level: 1.0 },
    Sense { pitch: 1.0, level: -1.0 },
    Sense { pitch: 0.0, level: 1.0 },
    Sense { pitch: 0.0, level: -1.0 },
];

/// A way of listening.
#[derive(Clone, Copy)]
pub(super) struct Ear {
    pub channel: usize,
    sense: Sense,
    pub cycle: f64,
}

/// What is heard around the start of a bit.
#[derive(Clone, Copy)]
pub(super) struct Bit {
    pub time: f64,
    gap: f64,
    burst: f64,
    /// A burst in a 1, and a gap in a 0.
    later: f64,
    /// The opposite, unless this is the last bit.
    last: f64,
}

impl Bit {
    pub fn contrast(self) -> f64 {
        self.burst - self.gap
    }

    /// Above zero for a 1.
    pub fn lean(self) -> f64 {
        (2.0 * self.later - self.last - f64::midpoint(self.burst, self.gap)) / 3.0
    }
}

impl Ear {
    /// The best way to listen at `time`, if bits can be heard there.
    pub fn find(audio: &Audio, time: f64) -> Option<Self> {
        const AUDIBLE: f64 = 3.6;
        let trial = |speeds: &[f64], bits| {
            let ways = audio.channels().flat_map(|channel| SENSES.map(|sense| (channel, sense)));
            let ears = ways.filter_map(|(channel, sense)| {
                let tuned = speeds.iter().map(|speed| {
                    let ear = Self { channel, sense, cycle: speed * f64::from(HIGH + LOW) };
                    let (clarity, contrast) = ear.clarity(audio.track(channel), time, bits);
                    ((ear, clarity), contrast * contrast * clarity)
                });
                best(tuned).map(|(ear_and_clarity, _)| ear_and_clarity)
            });
            let audible: Vec<_> = ears.filter(|&(_, clarity)| clarity > AUDIBLE).collect();
            let (clearest, most) = best(audible.iter().copied())?;
            // An ear for both signs can do without one for a moment.
            let for_both = audible.into_iter().filter(|&(ear, clarity)| {
                ear.sense.pitch * ear.sense.level != 0.0 && clarity > 0.55 * most
            });
            Some(best(for_both).map_or(clearest, |(ear, _)| ear))
        };
        trial(&[0.94, 1.06], 16)?;
        trial(&[0.88, 0.91, 0.94, 0.97, 1.0, 1.03, 1.06, 1.09, 1.12], 96)
    }

    /// The same, but deaf to pitch.
    pub fn for_level(self) -> Self {
        Self { sense: Sense { pitch: 0.0, level: 1.0 }, ..self }
    }

    fn level(self, track: Track, time: f64) -> f64 {
        let Sense { pitch, level } = self.sense;
        let (first, second) =
            if pitch > 0.0 { track.tone(time, self.cycle, LOOK.into()) } else { (0.0, 0.0) };
        pitch * (first * first + second * second).sqrt()
            + level * track.mean(time, f64::from(LOOK) * self.cycle)
    }

    /// The bit whose burst rises most clearly between two distances from `time`.
    fn bit_within(self, track: Track, time: f64, (from, to): (f64, f64)) -> Bit {
        const STEPS_IN_A_CYCLE: f64 = 3.0;
        let level = |time, cycles| self.level(track, time + cycles * self.cycle);
        let starts = (0..=((to - from) * STEPS_IN_A_CYCLE) as u32)
            .map(|step| time + (from + f64::from(step) / STEPS_IN_A_CYCLE) * self.cycle);
        let rises = starts.map(|start| (start, level(start, 0.0) - level(start, -f64::from(LOOK))));
        self.bit_at(track, best(rises).map_or(time, |(start, _)| start))
    }

    pub fn bit_at(self, track: Track, time: f64) -> Bit {
        let [gap, burst, later, last] =
            LOOKS.map(|cycles| self.level(track, time + cycles * self.cycle));
        Bit { time, gap, burst, later, last }
    }

    pub fn bits(self, track: Track<'_>, first: Bit) -> impl Iterator<Item = Bit> {
        std::iter::successors(Some(first), move |bit| Some(self.bit_after(track, *bit)))
    }

    pub fn bit_after(self, track: Track, bit: Bit) -> Bit {
        self.bit_within(track, bit.time, NEXT_BIT[usize::from(bit.lean() > 0.0)])
    }

    /// How far the contrast of some bits stands above their scatter, and that contrast.
    pub fn clarity(self, track: Track, time: f64, count: usize) -> (f64, f64) {
        let first = self.bit_within(track, time, (0.0, NEXT_BIT[1].1));
        let bits: Vec<Bit> = self.bits(track, first).take(count).collect();
        let mean = |of: &dyn Fn(&Bit) -> f64| bits.iter().map(of).sum::<f64>() / count as f64;
        let contrast = mean(&|bit| bit.contrast());
        let scatter = mean(&|bit| {
            (bit.contrast() - contrast).powi(2) + (2.0 * bit.lean().abs() - contrast).powi(2)
        });
        (contrast / (scatter / 2.0 + 1e-10).sqrt(), contrast)
    }

    /// The first bit of a signal that begins between two times.
    pub fn first_bit(self, track: Track, from: f64, to: f64, contrast: f64) -> Option<Bit> {
        let span = f64::from(LOOK);
        let starts = (0..).map(|step| from + f64::from(step) * span * self.cycle);
        let rises = starts.take_while(|&start| start < to).filter_map(|start| {
            let rough = self.bit_within(track, start, (0.0, span));
            (rough.contrast() > 0.5 * contrast)
                .then(|| self.bit_within(track, rough.time, (0.0, span)))
        });
        let is_strong = |bit: Bit| bit.contrast() > 0.4 * contrast;
        { rises }.find(|&first| self.bits(track, first).take(8).all(is_strong))
    }
}
