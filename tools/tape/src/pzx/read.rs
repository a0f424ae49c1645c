//! PZX to blocks: the plainest that have the same signal.

use super::SIGNATURE;
use super::chunk::{Chunk, Data, Run};
use crate::csw::INFLATION_LIMIT;
use crate::signal::MILLISECOND;
use crate::{
    Bits, Block, CLOCK_HZ, Csw, Damaged, Fault, Generalized, Symbol, SymbolTable, Tape, Timing,
    zx8x,
};
use std::iter::repeat_n;

/// More runs than one of TZX's blocks can list are kept as a recording.
const MOST_RUNS: usize = 255;

/// Reads a file. A tone with its sync, its bits and its pause becomes one block, as in a TZX file.
pub fn read(file: &[u8]) -> Result<Tape, Damaged> {
    if !file.starts_with(SIGNATURE) {
        return Err(Damaged::new(Tape::default(), 0, Fault::NotSigned("PZX")));
    }
    let mut reader = Reader {
        rest: file,
        blocks: Vec::new(),
        next_is_high: Some(false),
        allowance: INFLATION_LIMIT,
    };
    while !reader.rest.is_empty() {
        let offset = file.len() - reader.rest.len();
        if let Err(fault) = reader.translate_next() {
            return Err(Damaged::new(Tape::from_iter(reader.blocks), offset, fault));
        }
    }
    Ok(Tape::from_iter(reader.blocks))
}

struct Reader<'a> {
    rest: &'a [u8],
    blocks: Vec<Block>,
    /// The level that a player would give the next pulse, if that is known.
    next_is_high: Option<bool>,
    /// How many more pulses may be spelt out.
    allowance: usize,
}

impl Reader<'_> {
    fn translate_next(&mut self) -> Result<(), Fault> {
        if self.blocks.len() >= Tape::MOST_BLOCKS {
            return Err(Fault::TooManyBlocks);
        }
        match Chunk::take(&mut self.rest)? {
            Chunk::Pulses(runs) => {
                let (high, runs) = without_flip(&runs);
                let with_data = self.take_if(|next| match next {
                    Chunk::Data(data) => Some((after_tone(high, runs, &data)?, data)),
                    _ => None,
                });
                match with_data {
                    Some((block, data)) => self.data(high, block, &data),
                    None => self.pulses(high, runs),
                }
            }
            Chunk::Data(data) => match without_tone(&data) {
                Some(block) => self.data(data.starts_high, block, &data),
                None => self.spell_out(&data),
            },
            Chunk::Pause { high, t_states } => self.pause(high, t_states),
            Chunk::Other(block) => {
                if let Some(Block::Pause(_) | Block::StopIf48K) = block {
                    self.next_is_high = Some(false);
                }
                self.blocks.extend(block);
                Ok(())
            }
        }
    }

    /// Takes the next chunk, if it is sound and something can be made of it.
    fn take_if<T>(&mut self, make: impl FnOnce(Chunk) -> Option<T>) -> Option<T> {
        let mut rest = self.rest;
        make(Chunk::take(&mut rest).ok()?).inspect(|_| self.rest = rest)
    }

    /// Adds the block of some data, with its tail and any pause after it.
    fn data(&mut self, starts_high: bool, block: Block, data: &Data) -> Result<(), Fault> {
        let sets_own_levels =
            matches!(block, Block::Direct { .. } | Block::Zx80 { .. } | Block::Zx81 { .. });
        if !sets_own_levels {
            self.start(starts_high);
        }
        // A block's pause starts with an edge that is held for a millisecond, which is its tail.
        let tail = u32::from(data.tail);
        let is_only_edge = tail <= MILLISECOND;
        let pause_ms = self.take_if(|next| match next {
            Chunk::Pause { t_states: t_states @ MILLISECOND.., .. } if is_only_edge => {
                u16::try_from(milliseconds(tail + t_states)).ok()
            }
            _ => None,
        });
        let is_ended = block.packet().is_some() && is_only_edge && tail > 0;
        if let Some(pause_ms) = pause_ms.or(is_ended.then_some(1)) {
            self.blocks.push(block.with_pause(pause_ms));
            self.next_is_high = Some(false);
            return Ok(());
        }
        let ends_high = data.starts_high != (data.pulse_count() % 2 == 1);
        self.next_is_high = (!sets_own_levels).then_some(ends_high);
        self.blocks.push(block);
        self.pulse(ends_high, tail)
    }

    /// For bits whose pulses no block can describe.
    fn spell_out(&mut self, data: &Data) -> Result<(), Fault> {
        let pulses = data.spelt().flatten().chain([&data.tail]).map(|&pulse| pulse.into());
        self.recording(data.starts_high, data.pulse_count() + 1, pulses)
    }

    /// The level of a long pause is of no importance, and a short one may be part of a signal.
    fn pause(&mut self, high: bool, t_states: u32) -> Result<(), Fault> {
        let is_pause =
            |block: &Block| matches!(block, Block::Pause(_)) || block.pause_ms() > Some(0);
        let adds_to_pause = !high && self.blocks.last().is_some_and(is_pause);
        if t_states <= u16::MAX.into() && !adds_to_pause {
            return self.pulse(high, t_states);
        }
        let (whole, longest) = (milliseconds(t_states), u32::from(u16::MAX));
        let parts = (0..whole).step_by(longest as usize).map(|done| longest.min(whole - done));
        self.blocks.extend(parts.map(|part| Block::Pause(part as u16)));
        self.next_is_high = Some(false);
        Ok(())
    }

    fn pulse(&mut self, high: bool, t_states: u32) -> Result<(), Fault> {
        self.pulses(high, (t_states > 0).then_some(Run { t_states, count: 1 }).as_slice())
    }

    fn pulses(&mut self, starts_high: bool, runs: &[Run]) -> Result<(), Fault> {
        let count = pulse_count(runs);
        if runs.len() > MOST_RUNS || runs.iter().any(|run| run.t_states > u16::MAX.into()) {
            let pulses = runs.iter().flat_map(|run| repeat_n(run.t_states, run.count.into()));
            return self.recording(starts_high, count, pulses);
        }
        if count > 0 {
            self.start(starts_high);
            self.next_is_high = Some(starts_high != (count % 2 == 1));
        }
        let blocks = runs.chunk_by(|a, b| a.count == 1 && b.count == 1).map(|runs| match *runs {
            [Run { t_states, count: count @ 2.. }] => Block::Tone { pulse: t_states as u16, count },
            _ => Block::Pulses(runs.iter().map(|run| run.t_states as u16).collect()),
        });
        self.blocks.extend(blocks);
        Ok(())
    }

    fn recording(
        &mut self,
        starts_high: bool,
        count: u64,
        pulses: impl Iterator<Item = u32>,
    ) -> Result<(), Fault> {
        let left = usize::try_from(count).ok().and_then(|count| self.allowance.checked_sub(count));
        self.allowance = left.ok_or(Fault::InflatesTooFar)?;
        self.start(starts_high);
        self.blocks.push(Block::Csw(Csw::new(CLOCK_HZ, pulses.collect())));
        self.next_is_high = None;
        Ok(())
    }

    fn start(&mut self, high: bool) {
        self.blocks.extend((self.next_is_high != Some(high)).then_some(Block::SetLevel { high }));
    }
}

fn milliseconds(t_states: u32) -> u32 {
    (t_states + MILLISECOND / 2) / MILLISECOND
}

fn pulse_count(runs: &[Run]) -> u64 {
    runs.iter().map(|run| u64::from(run.count)).sum()
}

/// Whether pulses start high, and the runs after those that only say so.
fn without_flip(runs: &[Run]) -> (bool, &[Run]) {
    match runs {
        [Run { t_states: 0, count }, rest @ ..] => (count % 2 == 1, rest),
        _ => (false, runs),
    }
}

/// The lengths of a 0's and of a 1's pulses, if each is two equal ones as in the Spectrum's ROM.
fn halves(data: &Data) -> Option<[u16; 2]> {
    let half = |pulses: &[u16]| (pulses.len() == 2 && pulses[0] == pulses[1]).then(|| pulses[0]);
    Some([half(&data.symbols[0])?, half(&data.symbols[1])?])
}

/// One block for a tone, two sync pulses and the bits that go on from them.
fn after_tone(starts_high: bool, runs: &[Run], data: &Data) -> Option<Block> {
    let (tone, sync) = runs.split_first()?;
    let (&[first @ Run { count: 1, .. }, second @ Run { count: 1, .. }]
    | &[first @ second @ Run { count: 2, .. }]) = sync
    else {
        return None;
    };
    let length = |run: Run| u16::try_from(run.t_states).ok();
    let ([zero, one], sync) = (halves(data)?, [length(first)?, length(second)?]);
    let timing = Timing { pilot: length(*tone)?, pilot_pulses: tone.count, sync, zero, one };
    let (flag, bits) = (*data.bits.bytes.first()?, data.bits.clone());
    let is_standard = timing == Timing::rom(flag)
        && bits.used_in_last == 8
        && bits.bytes.len() <= u16::MAX.into();
    let goes_on = data.starts_high == (starts_high != (tone.count % 2 == 1));
    goes_on.then_some(if is_standard {
        Block::Standard { data: bits.bytes, pause_ms: 0 }
    } else {
        Block::Turbo { timing, data: bits, pause_ms: 0 }
    })
}

/// A block for bits alone, unless pulses of no length give them a shape that none has.
fn without_tone(data: &Data) -> Option<Block> {
    let bits = data.bits.clone();
    if let Some([zero, one]) = halves(data) {
        return Some(Block::PureData { zero, one, data: bits, pause_ms: 0 });
    }
    if let (&[sample, 0], &[0, other]) = (&data.symbols[0][..], &data.symbols[1][..])
        && sample == other
    {
        let flip = if data.starts_high { 0xFF } else { 0 };
        let samples = Bits { bytes: bits.bytes.iter().map(|byte| byte ^ flip).collect(), ..bits };
        return Some(Block::Direct { t_states_per_sample: sample, samples, pause_ms: 0 });
    }
    let is_zx8x = |bit: bool| zx8x::bit_pulses(bit).eq(data.symbols[usize::from(bit)].clone());
    if is_zx8x(false) && is_zx8x(true) && data.starts_high && bits.used_in_last == 8 {
        return Some(zx8x::from_generalized(zx8x::to_generalized(bits.bytes, 0)));
    }
    let width = data.symbols[0].len().max(data.symbols[1].len());
    let symbol = |pulses: &Vec<u16>| {
        let slots = pulses.iter().copied().chain(repeat_n(0, width - pulses.len())).collect();
        (!pulses.contains(&0)).then_some(Symbol { flags: 0, slots })
    };
    let symbols = data.symbols.iter().map(symbol).collect::<Option<_>>()?;
    Some(Block::Generalized(Generalized {
        pause_ms: 0,
        pilot_symbols: SymbolTable::default(),
        pilot: Vec::new(),
        data_symbols: SymbolTable { width: width as u8, size: 2, symbols },
        data_length: data.bit_count(),
        data: bits.bytes,
    }))
}
