//! The signal of each kind of block, a short phrase at a time so that none is ever held whole.

use crate::{Bits, Block, CLOCK_HZ, Generalized, Polarity, SymbolTable, Tape, Timing, zx8x};
use std::iter::Sum;
use std::time::Duration;

pub(crate) const MILLISECOND: u32 = CLOCK_HZ / 1000;

/// One thing that a player does. Lengths are in T-states.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stroke {
    Pulse(Polarity, u32),
    /// A millisecond at the opposite level, which gives the last pulse an end.
    Close,
    Silence(u32),
    /// Gives the next pulse this level.
    Prepare {
        high: bool,
    },
    /// Gives the next pulse the level of the last.
    Hold,
    Stop {
        only_48k: bool,
    },
}

/// Strokes that are played `times` over.
#[derive(Clone, Debug, Default)]
pub(crate) struct Phrase {
    pub strokes: Vec<Stroke>,
    pub times: u32,
}

/// How much signal there is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub t_states: u64,
    pub strokes: u64,
}

impl Phrase {
    /// Becomes phrase number `index` of a block, unless the block has ended.
    pub fn load(&mut self, block: &Block, index: usize) -> bool {
        self.strokes.clear();
        self.times = 1;
        // Phrase 0 is empty in the blocks that have no pilot tone, so that all count alike.
        if self.signal(block, index).is_some() {
            return true;
        }
        let just_ended = index > 0 && Self::default().signal(block, index - 1).is_some();
        if just_ended {
            self.ending(block);
        }
        just_ended
    }

    fn signal(&mut self, block: &Block, index: usize) -> Option<()> {
        match block {
            Block::Standard { data, .. } => {
                self.spectrum(Timing::rom(data.first().copied().unwrap_or(0xFF)), data, 8, index)?;
            }
            Block::Turbo { timing, data, .. } => {
                self.spectrum(*timing, &data.bytes, data.used_in_last, index)?;
            }
            Block::Generalized(block) if index > 0 => self.generalized(block, index - 1)?,
            Block::Tone { pulse, count } if index == 0 => self.tone(*pulse, *count),
            Block::Pulses(pulses) if index == 0 => self.edges(pulses.iter().copied()),
            _ if index == 0 => {}
            Block::PureData { zero, one, data: Bits { bytes, used_in_last }, .. } => {
                self.data([*zero, *one], bits(bytes, *used_in_last, index - 1)?);
            }
            Block::Direct { t_states_per_sample, samples, .. } => {
                let levels = bits(&samples.bytes, samples.used_in_last, index - 1)?;
                let polarities =
                    levels.map(|high| if high { Polarity::High } else { Polarity::Low });
                let length = u32::from(*t_states_per_sample);
                self.strokes.extend(polarities.map(|polarity| Stroke::Pulse(polarity, length)));
            }
            Block::Csw(recording) => {
                self.edges([recording.t_states(*recording.runs().get(index - 1)?)]);
            }
            Block::Zx81 { name, image, .. } => {
                let mut bytes = zx8x::name_on_tape(name).iter().chain(image);
                self.zx8x(*bytes.nth(index - 1)?);
            }
            Block::Zx80 { image, .. } => self.zx8x(*image.get(index - 1)?),
            _ => return None,
        }
        Some(())
    }

    /// What follows a block's signal, or all that a block without one does.
    fn ending(&mut self, block: &Block) {
        match *block {
            Block::Zx81 { pause_ms, .. } | Block::Zx80 { pause_ms, .. } => {
                // The last bit ends in its own gap, where one more edge would be noise.
                self.strokes.push(Stroke::Silence(u32::from(pause_ms) * MILLISECOND));
            }
            Block::Pause(0) => {
                self.strokes.extend([Stroke::Close, Stroke::Stop { only_48k: false }]);
            }
            Block::StopIf48K => {
                self.strokes.extend([Stroke::Close, Stroke::Stop { only_48k: true }]);
            }
            Block::Pause(pause_ms) => self.pause(pause_ms),
            Block::SetLevel { high } => self.strokes.push(Stroke::Prepare { high }),
            Block::Direct { pause_ms: 0, .. } | Block::Csw(crate::Csw { pause_ms: 0, .. }) => {
                self.strokes.push(Stroke::Hold);
            }
            _ => self.pause(block.pause_ms().unwrap_or(0)),
        }
    }

    fn pause(&mut self, milliseconds: u16) {
        if let Some(rest) = u32::from(milliseconds).checked_sub(1) {
            self.strokes.extend([Stroke::Close, Stroke::Silence(rest * MILLISECOND)]);
        }
    }

    fn edges(&mut self, lengths: impl IntoIterator<Item = impl Into<u32>>) {
        let pulses = lengths.into_iter().map(|t| Stroke::Pulse(Polarity::Opposite, t.into()));
        self.strokes.extend(pulses);
    }

    fn tone(&mut self, pulse: u16, count: u16) {
        self.edges([pulse]);
        self.times = count.into();
    }

    fn data(&mut self, lengths: [u16; 2], bits: impl Iterator<Item = bool>) {
        self.edges(bits.flat_map(|bit| [lengths[usize::from(bit)]; 2]));
    }

    fn spectrum(&mut self, timing: Timing, bytes: &[u8], last: u8, index: usize) -> Option<()> {
        match index {
            0 => self.tone(timing.pilot, timing.pilot_pulses),
            1 => self.edges(timing.sync),
            _ => self.data([timing.zero, timing.one], bits(bytes, last, index - 2)?),
        }
        Some(())
    }

    fn zx8x(&mut self, byte: u8) {
        self.strokes.push(Stroke::Prepare { high: true });
        self.edges((0..8).rev().flat_map(|bit| zx8x::bit_pulses(byte >> bit & 1 == 1)));
    }

    fn generalized(&mut self, block: &Generalized, index: usize) -> Option<()> {
        let (table, symbol, times) = run(block, index)?;
        self.times = times;
        if let Some(symbol) = table.symbols.get(symbol)
            && let Some((&first, rest)) = symbol.pulses().split_first()
        {
            self.strokes.push(Stroke::Pulse(symbol.polarity(), first.into()));
            self.edges(rest.iter().copied());
        }
        Some(())
    }

    fn extent(&self) -> Extent {
        let length = |stroke: &Stroke| match *stroke {
            Stroke::Pulse(_, t_states) | Stroke::Silence(t_states) => u64::from(t_states),
            Stroke::Close => MILLISECOND.into(),
            _ => 0,
        };
        let t_states = self.strokes.iter().map(length).sum();
        Extent { t_states, strokes: self.strokes.len() as u64 }.times(self.times)
    }
}

/// The bits that count in byte number `index`.
fn bits(bytes: &[u8], used_in_last: u8, index: usize) -> Option<impl Iterator<Item = bool>> {
    let byte = *bytes.get(index)?;
    let used = if index + 1 == bytes.len() { used_in_last.min(8) } else { 8 };
    Some((0..used).map(move |bit| byte << bit & 0x80 != 0))
}

/// Run number `index` of the pilot tone and then the data: its alphabet, symbol and length.
fn run(block: &Generalized, index: usize) -> Option<(&SymbolTable, usize, u32)> {
    if let Some(&(symbol, times)) = block.pilot.get(index) {
        return Some((&block.pilot_symbols, symbol.into(), times.into()));
    }
    let (symbol, times) = block.data_run(index - block.pilot.len())?;
    Some((&block.data_symbols, symbol.into(), times))
}

impl Extent {
    fn times(self, times: u32) -> Self {
        let scale = |count: u64| count.saturating_mul(times.into());
        Self { t_states: scale(self.t_states), strokes: scale(self.strokes) }
    }

    pub fn duration(self) -> Duration {
        Duration::from_secs(self.t_states) / CLOCK_HZ
    }
}

impl Sum for Extent {
    fn sum<I: Iterator<Item = Self>>(extents: I) -> Self {
        extents.fold(Self::default(), |sum, extent| Self {
            t_states: sum.t_states.saturating_add(extent.t_states),
            strokes: sum.strokes.saturating_add(extent.strokes),
        })
    }
}

impl Block {
    /// How long it plays, with its pause.
    pub fn duration(&self) -> Duration {
        self.extent().duration()
    }

    fn extent(&self) -> Extent {
        let mut phrase = Phrase { strokes: Vec::new(), times: 1 };
        let Self::Generalized(block) = self else {
            return (0..).map_while(|at| phrase.load(self, at).then(|| phrase.extent())).sum();
        };
        // A bit here can stand for 255 pulses, so each symbol is measured once and not played.
        let [pilot, data] = [&block.pilot_symbols, &block.data_symbols].map(|table| {
            let extents = table.symbols.iter().map(|symbol| Extent {
                t_states: symbol.pulses().iter().copied().map(u64::from).sum(),
                strokes: symbol.pulses().len() as u64,
            });
            extents.collect::<Vec<_>>()
        });
        let runs = (0..).map_while(|at| {
            let (_, symbol, times) = run(block, at)?;
            let extents = if at < block.pilot.len() { &pilot } else { &data };
            let once = extents.get(symbol).copied().unwrap_or_default();
            Some(Extent { strokes: once.strokes.max(1), ..once }.times(times))
        });
        phrase.ending(self);
        runs.chain([phrase.extent()]).sum()
    }
}

impl Tape {
    /// How long it plays, with its loops and pauses.
    pub fn duration(&self) -> Duration {
        self.extent().duration()
    }

    pub(crate) fn extent(&self) -> Extent {
        let extents: Vec<Extent> = self.blocks.iter().map(Block::extent).collect();
        self.play_order().blocks.into_iter().map(|index| extents[index]).sum()
    }
}
