//! A deck that runs fast or slow.

use zxtape::{Block, Tape, Timing};

/// A Spectrum's tape, played `speed` times as fast as it should be.
pub fn at_speed(tape: &Tape, speed: f64) -> Tape {
    let scale = |length: u16| (f64::from(length) / speed).round() as u16;
    let blocks = tape.blocks.iter().cloned().map(|block| {
        let pause_ms = scale(block.pause_ms().unwrap());
        let (timing, data) = match block {
            Block::Standard { data, .. } => (Timing::rom(data[0]), data.into()),
            Block::Turbo { timing, data, .. } => (timing, data),
            Block::Direct { t_states_per_sample, samples, .. } => {
                return Block::Direct {
                    t_states_per_sample: scale(t_states_per_sample),
                    samples,
                    pause_ms,
                };
            }
            other => panic!("{other:?}"),
        };
        let [pilot, zero, one] = [timing.pilot, timing.zero, timing.one].map(scale);
        let timing = Timing { pilot, zero, one, sync: timing.sync.map(scale), ..timing };
        Block::Turbo { timing, data, pause_ms }
    });
    blocks.collect()
}
