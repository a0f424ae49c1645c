//! Joins tapes, and cuts them.

use crate::{Block, CLOCK_HZ, Item, Tape};
use std::time::Duration;

impl Tape {
    /// Adds the blocks of another tape, after at least the usual pause.
    pub fn append(&mut self, next: Self) {
        let last_pause = self.blocks.iter().rev().find_map(|block| match *block {
            Block::Pause(pause_ms) => Some(pause_ms),
            _ => block.has_signal().then(|| block.pause_ms().unwrap_or(0)),
        });
        if last_pause.is_some_and(|pause_ms| pause_ms < Block::USUAL_PAUSE_MS) {
            self.blocks.push(Block::Pause(Block::USUAL_PAUSE_MS));
        }
        self.blocks.extend(next.blocks);
        self.tzx_revision = self.tzx_revision.max(next.tzx_revision);
    }

    /// The tape from an item of its [`contents`](Self::contents) on, which may start in the middle
    /// of a recording.
    #[must_use]
    pub fn wound_to(&self, item: &Item) -> Self {
        let (index, delay) = item.start;
        let mut blocks = self.blocks.get(index..).unwrap_or_default().to_vec();
        match blocks.first_mut() {
            Some(Block::Direct { t_states_per_sample, samples, .. }) => {
                let byte = Duration::from_secs(8 * u64::from(*t_states_per_sample)) / CLOCK_HZ;
                let passed = delay.div_duration_f64(byte) as usize;
                samples.bytes.drain(..passed.min(samples.bytes.len()));
            }
            Some(Block::Csw(recording)) => *recording = recording.after(delay),
            _ => {}
        }
        Self { blocks, tzx_revision: self.tzx_revision }
    }
}
