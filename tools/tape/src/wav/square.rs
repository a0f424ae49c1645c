//! Keeps a recording as its levels, whatever they mean.

use super::ReadError;
use super::audio::{Audio, best};
use super::riff::Samples;
use crate::decode::{MILLISECOND, follow, pack};
use crate::{Block, CLOCK_HZ, Tape};
use std::io::Read;

/// The samples that are read at a time.
const BATCH: usize = 4096;
/// Well within what a block's length field can count.
const BLOCK_BYTES: usize = 8 << 20;

/// What a machine's EAR socket does: it blocks an offset, and ignores small changes.
#[derive(Clone, Default)]
struct Comparator {
    offset: Option<f64>,
    swing: f64,
    high: bool,
}

impl Comparator {
    fn hear(&mut self, sample: f64, t_states: f64) -> bool {
        let offset = self.offset.get_or_insert(sample);
        follow(offset, sample, t_states / (6.0 * MILLISECOND));
        let signal = sample - *offset;
        follow(&mut self.swing, signal.abs(), t_states / (25.0 * MILLISECOND));
        if signal.abs() > 0.2 * self.swing + 1e-4 {
            self.high = signal > 0.0;
        }
        self.high
    }
}

/// Reads a WAV file's louder channel as direct recordings. Any loader can play those, fast ones
/// too, but nothing is checked or cleaned up.
pub fn square(mut input: impl Read) -> Result<Tape, ReadError> {
    let samples = Samples::open(&mut input)?;
    // Rounding this changes the speed a little, where resampling would move the edges.
    let step = f64::from(CLOCK_HZ) / f64::from(samples.format.rate);
    let mut audio = Audio::new(samples);
    let mut ears = vec![Comparator::default(); audio.channels().len()];
    let mut bytes = Vec::new();
    let mut time = 0.0;
    while audio.reach(time)? {
        let count = BATCH.min(((audio.end() - time) / step) as usize);
        let heard = ears.iter_mut().enumerate().map(|(channel, ear)| {
            let samples = audio.track(channel).slots(time, step).take(count);
            (samples.map(|sample| ear.hear(sample, step)).collect::<Vec<_>>(), ear.swing)
        });
        bytes.extend(best(heard).map(|(levels, _)| pack(&levels)).unwrap_or_default());
        time += BATCH as f64 * step;
    }
    let blocks = bytes.chunks(BLOCK_BYTES).map(|bytes| Block::Direct {
        t_states_per_sample: step.round() as u16,
        samples: bytes.to_vec().into(),
        pause_ms: 0,
    });
    Ok(blocks.collect())
}
