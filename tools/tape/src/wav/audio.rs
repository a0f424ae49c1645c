//! A window of a few seconds that slides along a recording.
//!
//! Times here are in T-states from the start, with fractions.

use super::ReadError;
use super::riff::Samples;
use crate::CLOCK_HZ;

pub(super) const MILLISECOND: f64 = CLOCK_HZ as f64 / 1000.0;

/// How far a decoder may look on from the time that it has reached, and back.
const AHEAD: f64 = 500.0 * MILLISECOND;
const BEHIND: f64 = 3000.0 * MILLISECOND;

pub(super) struct Audio<'a> {
    samples: Samples<'a>,
    /// For each channel, the sum of all samples before each frame, so that any mean is two looks.
    sums: Vec<Vec<f64>>,
    /// The frame that the sums start at.
    first: usize,
    frames_per_t_state: f64,
    has_ended: bool,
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
            samples,
        }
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

    pub fn channels(&self) -> std::ops::Range<usize> {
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
        let batch = self.samples.batch()?;
        self.has_ended = batch.len() == 0;
        for (sample, channel) in batch.zip((0..self.sums.len()).cycle()) {
            let sums = &mut self.sums[channel];
            sums.push(sums[sums.len() - 1] + sample);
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

/// Moves a running average a `share` of the way to a new value.
pub(super) fn follow(average: &mut f64, value: f64, share: f64) {
    *average += (value - *average) * share;
}
