//! A deck that runs fast or slow.

use zxtape::{Block, Generalized, Symbol, SymbolTable, Tape, Timing};

/// A tape, played `speed` times as fast as it should be.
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
            Block::Zx81 { name, image, .. } => {
                return zx81_signal([name, image].concat(), pause_ms, scale);
            }
            other => panic!("{other:?}"),
        };
        let [pilot, zero, one] = [timing.pilot, timing.zero, timing.one].map(scale);
        let timing = Timing { pilot, zero, one, sync: timing.sync.map(scale), ..timing };
        Block::Turbo { timing, data, pause_ms }
    });
    blocks.collect()
}

/// A bit is four cycles or nine, and the last of them ends in a gap.
fn zx81_signal(data: Vec<u8>, pause_ms: u16, scale: impl Fn(u16) -> u16) -> Block {
    const STARTS_HIGH: u8 = 3;
    let symbols = [4, 9].map(|cycles| {
        let pulses = [530, 520].into_iter().cycle().take(2 * cycles - 1).chain([4689]).map(&scale);
        Symbol { flags: STARTS_HIGH, slots: pulses.chain(std::iter::repeat(0)).take(18).collect() }
    });
    Block::Generalized(Generalized {
        pause_ms,
        pilot_symbols: SymbolTable::default(),
        pilot: Vec::new(),
        data_symbols: SymbolTable { width: 18, size: 2, symbols: symbols.into() },
        data_length: 8 * data.len() as u32,
        data,
    })
}
