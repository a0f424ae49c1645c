//! Reads a ZX80's or ZX81's program.
//!
//! Every bit starts with a burst. Where a 0's burst has already ended, a 1's is still going. Where
//! a 1's has ended, the bit after a 0 has begun.

use super::ReadError;
use super::audio::{Audio, MILLISECOND, Track, best, follow};
use super::fade::{Heard, pack};
use super::recover::{Damage, Found, duration};
use crate::zx8x::{HIGH, LOW, recognise};
use crate::{Block, RomData, Zx8x};

/// The longest dropout that a program survives.
const PATIENCE: f64 = 400.0 * MILLISECOND;
const MOST_BITS: usize = 8 * 0xC100;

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
    channel: usize,
    sense: Sense,
    cycle: f64,
}

/// What is heard around the start of a bit.
#[derive(Clone, Copy)]
struct Bit {
    time: f64,
    gap: f64,
    burst: f64,
    /// A burst in a 1, and a gap in a 0.
    later: f64,
    /// The opposite, unless this is the last bit.
    last: f64,
}

impl Bit {
    fn contrast(self) -> f64 {
        self.burst - self.gap
    }

    /// Above zero for a 1.
    fn lean(self) -> f64 {
        (2.0 * self.later - self.last - f64::midpoint(self.burst, self.gap)) / 3.0
    }
}

/// How clearly bits have been told apart. With no checksum, only a close call shows a wrong one.
struct Calls {
    /// How far a 0 leans, and a 1.
    usual: [f64; 2],
    variance: f64,
}

impl Calls {
    fn is_close(&mut self, lean: f64) -> bool {
        let usual = &mut self.usual[usize::from(lean > 0.0)];
        follow(&mut self.variance, (lean.abs() - *usual).powi(2), 0.01);
        follow(usual, lean.abs(), 0.1);
        lean.abs() < self.variance.sqrt().max(0.03)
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
            best(ears).filter(|&(_, clarity)| clarity > AUDIBLE).map(|(ear, _)| ear)
        };
        trial(&[0.94, 1.06], 16)?;
        trial(&[0.88, 0.91, 0.94, 0.97, 1.0, 1.03, 1.06, 1.09, 1.12], 96)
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
        let time = best(rises).map_or(time, |(start, _)| start);
        let [gap, burst, later, last] = LOOKS.map(|cycles| level(time, cycles));
        Bit { time, gap, burst, later, last }
    }

    fn bits(self, track: Track<'_>, first: Bit) -> impl Iterator<Item = Bit> {
        std::iter::successors(Some(first), move |bit| Some(self.bit_after(track, *bit)))
    }

    fn bit_after(self, track: Track, bit: Bit) -> Bit {
        self.bit_within(track, bit.time, NEXT_BIT[usize::from(bit.lean() > 0.0)])
    }

    /// How far the contrast of some bits stands above their scatter, and that contrast.
    fn clarity(self, track: Track, time: f64, count: usize) -> (f64, f64) {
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
    fn first_bit(self, track: Track, from: f64, to: f64, contrast: f64) -> Option<Bit> {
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

    /// Reads the program that can be heard at `time` and did not begin before `earliest`.
    ///
    /// Gives the time to go on from, and the program unless the bits make none.
    pub fn read(
        self,
        audio: &mut Audio,
        earliest: f64,
        time: f64,
    ) -> Result<(f64, Option<Found>), ReadError> {
        let track = audio.track(self.channel);
        let (_, mut usual) = self.clarity(track, time + 100.0 * MILLISECOND, 32);
        let Some(mut bit) = self.first_bit(track, earliest, time + 100.0 * MILLISECOND, usual)
        else {
            return Ok((time, None));
        };
        let start = bit.time;
        let mut heard = Heard::starting_at(start);
        let mut calls = Calls { usual: [0.5; 2], variance: 0.0 };
        while bit.time - heard.solid.1 < PATIENCE
            && heard.bits.len() < MOST_BITS
            && audio.reach(bit.time)?
        {
            heard.push(bit.lean() > 0.0, bit.contrast() / usual, bit.time);
            if heard.solid.0 == heard.bits.len() {
                follow(&mut usual, bit.contrast(), 0.02);
            }
            if heard.bits.len() > 1 && calls.is_close(bit.lean() / usual) {
                heard.distrust(bit.time);
            }
            bit = self.bit_after(audio.track(self.channel), bit);
        }
        let end = heard.solid.1;
        let time = duration(start)..duration(end);
        Ok((end, program(&heard).map(|(block, damage)| Found { time, block, damage })))
    }
}

/// Makes a program of the bits, allowing for one missed or a few imagined at the start.
fn program(heard: &Heard) -> Option<(Block, Option<Damage>)> {
    let shifts = [(0, &[][..]), (0, &[true]), (0, &[false])].into_iter();
    let readings =
        shifts.chain((1..8).map(|skipped| (skipped, &[][..]))).filter_map(|(skip, add)| {
            let mut bytes = pack(&[add, heard.bits.get(skip..)?].concat());
            bytes.truncate(Heard::whole_bytes((heard.solid.0 + add.len()).saturating_sub(skip)));
            let (machine, image, block) = match recognise(&bytes)? {
                RomData::Zx81 { name, image } => {
                    (Zx8x::Zx81, image, Block::zx81(name, image.to_vec()))
                }
                _ => (Zx8x::Zx80, &bytes[..], Block::zx80(bytes.clone())),
            };
            let (expected, found) = (machine.claimed_length(image)?.ok()?, image.len());
            let likeness = machine.likeness(image);
            let loaded_bits = 8 * (bytes.len() - found + expected.min(found));
            let damage = match heard.doubt_within(loaded_bits - add.len() + skip) {
                Some(time) => Some(Damage::Dropout(duration(time))),
                None if found < expected => Some(Damage::Short { expected, found }),
                None => (likeness < 2).then_some(Damage::Inconsistent),
            };
            Some((std::cmp::Reverse(likeness), block, damage))
        });
    readings.min_by_key(|&(likeness, ..)| likeness).map(|(_, block, damage)| (block, damage))
}
