//! A window of a few seconds that slides along a recording.
//!
//! Times here are in T-states from the start, with fractions.

use super::ReadError;
use super::edges::Edges;
use super::riff::Samples;
use crate::decode::{MILLISECOND, Reading};
use crate::{CLOCK_HZ, Family};
use std::ops::Range;

/// How often the recording is listened to between blocks.
pub(super) const STEP: f64 = 100.0 * MILLISECOND;

/// How far a decoder may look on from the time that it has reached, and back.
const AHEAD: f64 = 800.0 * MILLISECOND;
const BEHIND: f64 = 3000.0 * MILLISECOND;

pub(super) struct Audio<'a> {
    samples: Samples<'a>,
    /// For each channel, the sum of all samples before each frame, so that any mean is two looks.
    sums: Vec<Vec<f64>>,
    /// The frame that the sums start at.
    first: usize,
    frames_per_t_state: f64,
    has_ended: bool,
    /// For each channel, if they are being timed.
    edges: Vec<Edges>,
    /// For each step so far.
    loudness: Vec<f64>,
}

/// One channel of the window. Beyond the window, it is silent.
#[derive(Clone, Copy)]
pub(super) struct Track<'a> {
    sums: &'a [f64],
    first: f64,
    frames_per_t_state: f64,
}

impl<'a> Audio<'a> {
    pub fn new(samples: Samples<'a>) -> Self {
        Self {
            sums: vec![vec![0.0]; samples.format.channels],
            first: 0,
            frames_per_t_state: f64::from(samples.format.rate) / f64::from(CLOCK_HZ),
            has_ended: false,
            edges: Vec::new(),
            loudness: Vec::new(),
            samples,
        }
    }

    /// Has the edges of all that the window passes over decoded.
    pub fn time_edges(&mut self, family: Option<Family>) {
        let step = self.frames_per_t_state.recip();
        self.edges = self.channels().map(|_| Edges::new(family, step)).collect();
    }

    /// What the edges gave, on any channel, and where they had the rhythm of bits.
    pub fn read_by_edges(&mut self) -> (Vec<Reading>, Vec<Range<f64>>) {
        let (mut all_readings, mut all_bits) = (Vec::new(), Vec::new());
        for (readings, bits) in self.edges.drain(..).map(Edges::finish) {
            all_readings.extend(readings);
            all_bits.extend(bits);
        }
        (all_readings, all_bits)
    }

    /// For each [`STEP`] so far, the level of the loudest channel at the pitches that tapes use.
    pub fn loudness(&self) -> &[f64] {
        &self.loudness
    }

    /// Whether there is no sound at all in the step from `time`, as in audio that a program wrote.
    pub fn is_silent(&self, time: f64) -> bool {
        let steps = self.loudness.get((time / STEP) as usize..).and_then(<[f64]>::first_chunk);
        steps.is_some_and(|steps: &[f64; 2]| steps.iter().all(|&level| level < 1e-6))
    }

    /// Slides the window to `time`, and says whether the recording gets that far.
    pub fn reach(&mut self, time: f64) -> Result<bool, ReadError> {
        while !self.has_ended && self.end() < time + AHEAD {
            self.extend()?;
        }
        Ok(time < self.end())
    }

    /// The time of the last sample that has been read.
    pub fn end(&self) -> f64 {
        (self.first + self.sums[0].len() - 1) as f64 / self.frames_per_t_state
    }

    pub fn channels(&self) -> Range<usize> {
        0..self.sums.len()
    }

    pub fn track(&self, channel: usize) -> Track<'_> {
        let (first, frames_per_t_state) = (self.first as f64, self.frames_per_t_state);
        Track { sums: &self.sums[channel], first, frames_per_t_state }
    }

    fn extend(&mut self) -> Result<(), ReadError> {
        let kept = ((BEHIND + AHEAD) * self.frames_per_t_state) as usize;
        if self.sums[0].len() > 2 * kept {
            self.sums.iter_mut().for_each(|sums| drop(sums.drain(..kept)));
            self.first += kept;
        }
        let batch: Vec<f64> = self.samples.batch()?.collect();
        self.has_ended = batch.is_empty();
        let channels = self.sums.len();
        let of_channel = |channel| batch.iter().copied().skip(channel).step_by(channels);
        for (channel, sums) in self.sums.iter_mut().enumerate() {
            let mut sum = sums[sums.len() - 1];
            sums.extend(of_channel(channel).map(|sample| {
                sum += sample;
                sum
            }));
        }
        for (channel, edges) in self.edges.iter_mut().enumerate() {
            edges.hear(of_channel(channel));
        }
        while let time = self.loudness.len() as f64 * STEP
            && time + STEP < self.end()
        {
            let levels = self.channels().map(|channel| self.track(channel).loudness(time));
            self.loudness.push(levels.fold(0.0, f64::max));
        }
        Ok(())
    }
}

impl Track<'_> {
    /// The area under the signal from `start`, for `length`.
    pub fn area(self, start: f64, length: f64) -> f64 {
        self.area_before(start + length) - self.area_before(start)
    }

    /// The mean of the signal from `start`, for `length`.
    pub fn mean(self, start: f64, length: f64) -> f64 {
        self.area(start, length) / length
    }

    /// The means of slots of one `length`, from `start` on.
    pub fn slots(self, start: f64, length: f64) -> impl Iterator<Item = f64> {
        (1..).scan(self.area_before(start), move |before, slot| {
            let after = self.area_before(start + f64::from(slot) * length);
            Some((after - std::mem::replace(before, after)) / length)
        })
    }

    /// How well one cycle, high and then low for `half` each, fits at `start`: its amplitude.
    pub fn cycle(self, start: f64, half: f64) -> f64 {
        (self.mean(start, half) - self.mean(start + half, half)) / 2.0
    }

    /// The two components of a tone over some cycles: that which is high in the first half of
    /// each, and that which is a quarter later.
    pub fn tone(self, start: f64, period: f64, cycles: usize) -> (f64, f64) {
        let mut quarters = self.slots(start, period / 4.0);
        let (mut first, mut second) = (0.0, 0.0);
        for _ in 0..cycles {
            let [a, b, c, d] = [(); 4].map(|()| quarters.next().unwrap_or(0.0));
            first += a + b - c - d;
            second += b + c - d - a;
        }
        (first / (4 * cycles) as f64, second / (4 * cycles) as f64)
    }

    /// The amplitude of a tone over some cycles, whatever its phase.
    pub fn strength(self, start: f64, period: f64, cycles: usize) -> f64 {
        let (first, second) = self.tone(start, period, cycles);
        first.hypot(second)
    }

    fn loudness(self, time: f64) -> f64 {
        const HALF_CYCLE: f64 = 900.0;
        const LOOKS: u8 = 100;
        let starts = (0..LOOKS).map(|look| time + f64::from(look) * STEP / f64::from(LOOKS));
        starts.map(|start| self.cycle(start, HALF_CYCLE).abs()).sum()
    }

    fn area_before(self, time: f64) -> f64 {
        let frame = (time * self.frames_per_t_state - self.first).max(0.0);
        let whole = frame as usize;
        let sum = match self.sums.get(whole..) {
            Some([before, after, ..]) => before + (after - before) * (frame - whole as f64),
            _ => self.sums[self.sums.len() - 1],
        };
        sum / self.frames_per_t_state
    }
}

/// The item that scores highest, with its score.
pub(super) fn best<T>(scored: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    scored.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b))
}
