//! Blocks to PZX. The levels are a [`Player`]'s own, so the file cannot sound otherwise.

use super::chunk::{self, Data, HIGH, ONLY_48K, Run, VERSION};
use super::text;
use crate::{Bits, Block, Level, Loss, Player, Pulse, Tape, Timing, WriteError, Written, zx8x};
use std::collections::BTreeSet;
use std::iter::{Peekable, from_fn};

/// The longest pulse or pause.
const LONGEST: u32 = HIGH - 1;

/// Makes a file of all that a tape plays, with its loops and calls spelt out.
pub fn write(tape: &Tape) -> Result<Written, WriteError> {
    if tape.is_too_long_to_play() {
        return Err(WriteError::PlaysTooLong);
    }
    let order = tape.play_order().blocks;
    let mut writer = Writer::default();
    if !matches!(order.first().map(|&first| &tape.blocks[first]), Some(Block::ArchiveInfo(_))) {
        writer.chunk(chunk::HEADER, &VERSION);
    }
    let mut is_played = vec![false; tape.blocks.len()];
    let mut all_pulses = Player::new(tape.clone()).placed_pulses().peekable();
    for (position, index) in order.into_iter().enumerate() {
        let block = &tape.blocks[index];
        let own = from_fn(|| all_pulses.next_if(|&(at, _)| at == position).map(|(_, pulse)| pulse));
        // A stop starts with an edge, unless there is silence already.
        let is_stop = matches!(block, Block::Pause(0) | Block::StopIf48K);
        let own = own.filter(|pulse| !is_stop || pulse.level != Level::Silent);
        writer.signal(block, &mut own.peekable());
        // Notes in a loop could make a file of any size.
        let is_repeat = std::mem::replace(&mut is_played[index], true);
        if !is_repeat || is_stop {
            writer.instruction(block);
        }
    }
    let loss = |(index, block): (usize, &Block)| match block {
        Block::Select(_) | Block::Other { .. } => Some(Loss::Notes),
        _ => (block.has_signal() && !is_played[index]).then(|| Loss::Signal(index, block.kind())),
    };
    let losses: BTreeSet<_> = tape.blocks.iter().enumerate().filter_map(loss).collect();
    Ok(Written { bytes: writer.file, losses: losses.into_iter().collect() })
}

#[derive(Default)]
struct Writer {
    file: Vec<u8>,
}

impl Writer {
    fn chunk(&mut self, tag: &[u8], body: &[u8]) {
        self.file.extend([tag, &(body.len() as u32).to_le_bytes(), body].concat());
    }

    fn instruction(&mut self, block: &Block) {
        match block {
            Block::Pause(0) => self.chunk(chunk::STOP, &[0, 0]),
            Block::StopIf48K => self.chunk(chunk::STOP, &ONLY_48K.to_le_bytes()),
            Block::Text(note) | Block::GroupStart(note) | Block::Message { text: note, .. } => {
                self.chunk(chunk::BROWSE_POINT, &text::to_utf8(note));
            }
            Block::ArchiveInfo(entries) => {
                self.chunk(chunk::HEADER, &[&VERSION[..], &text::write_info(entries)].concat());
            }
            _ => {}
        }
    }

    /// Writes the pulses that a block plays, with its bits as data if they can be.
    fn signal(&mut self, block: &Block, pulses: &mut Peekable<impl Iterator<Item = Pulse>>) {
        if let Some((before, mut data)) = as_data(block) {
            self.pulses(pulses.take(before));
            data.starts_high = pulses.peek().is_some_and(|first| first.level.is_high());
            pulses.take(data.pulse_count() as usize).for_each(drop);
            let closing = pulses.next_if(|pulse| pulse.level != Level::Silent);
            data.tail = closing.map_or(0, |pulse| pulse.t_states as u16);
            self.chunk(chunk::DATA, &data.to_body());
        }
        self.pulses(pulses);
    }

    fn pulses(&mut self, pulses: impl Iterator<Item = Pulse>) {
        let mut pulses = merged(pulses).peekable();
        while pulses.peek().is_some() {
            let mut runs = Runs::default();
            while let Some(pulse) = pulses.next_if(|pulse| pulse.level != Level::Silent) {
                runs.hold(pulse);
            }
            if let Some(last) = runs.last {
                last.write(&mut runs.body);
                self.chunk(chunk::PULSES, &runs.body);
            }
            if let Some(pause) = pulses.next() {
                self.chunk(chunk::PAUSE, &pause.t_states.to_le_bytes());
            }
        }
    }
}

/// The body of a chunk of pulses.
#[derive(Default)]
struct Runs {
    body: Vec<u8>,
    /// It may yet grow, so it is not in the body.
    last: Option<Run>,
    next_is_high: bool,
}

impl Runs {
    fn hold(&mut self, pulse: Pulse) {
        if pulse.level.is_high() != self.next_is_high {
            self.push(0);
        }
        self.push(pulse.t_states);
    }

    fn push(&mut self, t_states: u32) {
        self.next_is_high = !self.next_is_high;
        match &mut self.last {
            Some(run) if run.t_states == t_states && run.count < Run::MOST_PULSES => run.count += 1,
            last => {
                if let Some(ended) = last.replace(Run { t_states, count: 1 }) {
                    ended.write(&mut self.body);
                }
            }
        }
    }
}

/// One pulse for each stretch at one level, unless that is longer than the [`LONGEST`].
fn merged(pulses: impl Iterator<Item = Pulse>) -> impl Iterator<Item = Pulse> {
    let mut pulses = pulses.peekable();
    let stretches = from_fn(move || {
        let level = pulses.peek()?.level;
        let alike = from_fn(|| pulses.next_if(|pulse| pulse.level == level));
        Some((level, alike.map(|pulse| u64::from(pulse.t_states)).sum::<u64>()))
    });
    stretches.flat_map(|(level, whole)| {
        let starts = (0..whole).step_by(LONGEST as usize);
        starts.map(move |done| Pulse { level, t_states: (whole - done).min(LONGEST.into()) as u32 })
    })
}

/// A block's bits, if it has some and plays every pulse of them, and how many pulses come first.
fn as_data(block: &Block) -> Option<(usize, Data)> {
    let pairs = |zero, one| [vec![zero; 2], vec![one; 2]];
    let spectrum = |Timing { pilot, pilot_pulses, sync, zero, one }, bits| {
        let tone = if pilot == 0 { 0 } else { usize::from(pilot_pulses) };
        (tone + sync.iter().filter(|&&pulse| pulse > 0).count(), pairs(zero, one), bits)
    };
    let zx8x = |bytes: Vec<u8>| {
        (0, [false, true].map(|bit| zx8x::bit_pulses(bit).collect()), Bits::from(bytes))
    };
    let (before, symbols, bits) = match block {
        Block::Standard { data, .. } => spectrum(Timing::rom(*data.first()?), data.clone().into()),
        Block::Turbo { timing, data, .. } => spectrum(*timing, data.clone()),
        Block::PureData { zero, one, data, .. } => (0, pairs(*zero, *one), data.clone()),
        Block::Zx81 { name, image, .. } => zx8x([zx8x::name_on_tape(name), image].concat()),
        Block::Zx80 { image, .. } => zx8x(image.clone()),
        _ => return None,
    };
    let is_played =
        !symbols.concat().contains(&0) && !bits.bytes.is_empty() && bits.used_in_last > 0;
    is_played.then_some((before, Data { starts_high: false, symbols, bits, tail: 0 }))
}
