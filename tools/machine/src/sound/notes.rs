//! Changes of sound as notes, each with a pitch and a length.

use super::{Change, ay};
use std::ops::Range;

/// The lowest note that the beeper is heard to play. Slower edges are clicks.
const LOWEST_HZ: u32 = 20;
const FEWEST_EDGES: usize = 4;
/// A program sets the AY's registers one by one. Shorter states than this are only on the way.
const SHORTEST_AY_NOTE: f64 = 0.003;

/// What makes a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// The loudspeaker bit.
    Beeper,
    /// A channel of the AY chip, 0 to 2.
    Ay(u8),
}

/// A sound at one pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// What played it.
    pub voice: Voice,
    /// Its pitch, unless it is noise.
    pub hz: Option<f64>,
    /// When it began, in seconds since power-on.
    pub start: f64,
    /// How long it lasted.
    pub seconds: f64,
}

/// The notes in `changes`, which run up to the T-state `end`, in the order of their starts.
pub fn notes(changes: &[(u64, Change)], end: u64, clock_hz: u32) -> Vec<Note> {
    let mut notes = beeper_notes(changes, clock_hz);
    notes.extend((0..3).flat_map(|channel| ay_notes(changes, channel, end, clock_hz)));
    notes.sort_by(|a, b| a.start.total_cmp(&b.start));
    notes
}

fn note(voice: Voice, period: Option<f64>, during: &Range<u64>, clock_hz: u32) -> Note {
    let clock = f64::from(clock_hz);
    let (start, seconds) =
        (during.start as f64 / clock, (during.end - during.start) as f64 / clock);
    Note { voice, hz: period.map(|period| clock / period), start, seconds }
}

/// A note is a run of cycles within a few percent of the first. Contention makes them waver.
fn beeper_notes(changes: &[(u64, Change)], clock_hz: u32) -> Vec<Note> {
    let is_edge = |&(t, change): &(u64, Change)| matches!(change, Change::Speaker(_)).then_some(t);
    let edges: Vec<u64> = changes.iter().filter_map(is_edge).collect();
    let (mut notes, mut rest) = (Vec::new(), &edges[..]);
    while let [first, _, third, ..] = *rest {
        let period = third - first;
        let steady = |cycle: &&[u64]| (cycle[2] - cycle[0]).abs_diff(period) <= period / 32 + 16;
        let count = rest.windows(3).take_while(steady).count() + 2;
        if count < FEWEST_EDGES || period > u64::from(clock_hz / LOWEST_HZ) {
            rest = &rest[1..];
            continue;
        }
        let half = (rest[count - 1] - first) as f64 / (count - 1) as f64;
        notes.push(note(
            Voice::Beeper,
            Some(2.0 * half),
            &(first..rest[count - 1] + half as u64),
            clock_hz,
        ));
        rest = &rest[count..];
    }
    notes
}

/// What one channel of the AY is set to play.
struct Channel {
    number: usize,
    registers: [u8; 16],
    envelope_start: u64,
}

impl Channel {
    fn word(&self, register: usize) -> u64 {
        u64::from(u16::from_le_bytes([self.registers[register], self.registers[register + 1]]))
            .max(1)
    }

    /// When it falls silent, if nothing more is written.
    fn audible_until(&self) -> u64 {
        const USES_ENVELOPE: u8 = 0x10;
        let both_off = self.registers[ay::MIXER] >> self.number & 0o11 == 0o11;
        let envelope_ends_low = matches!(self.registers[ay::ENVELOPE_SHAPE], 0..=7 | 9 | 15);
        match self.registers[ay::VOLUMES + self.number] {
            volume if both_off || volume == 0 => 0,
            USES_ENVELOPE.. if envelope_ends_low => {
                self.envelope_start + 256 * self.word(ay::ENVELOPE_PERIOD) * u64::from(ay::DIVIDER)
            }
            _ => u64::MAX,
        }
    }

    /// The tone's period in T-states, unless there is only noise.
    fn period(&self) -> Option<u64> {
        let has_tone = self.registers[ay::MIXER] >> self.number & 1 == 0;
        has_tone.then(|| 16 * self.word(2 * self.number) * u64::from(ay::DIVIDER))
    }
}

fn ay_notes(changes: &[(u64, Change)], number: u8, end: u64, clock_hz: u32) -> Vec<Note> {
    let mut channel = Channel { number: number.into(), registers: [0; 16], envelope_start: 0 };
    let mut sounds: Vec<(Option<u64>, Range<u64>)> = Vec::new();
    let next_times = changes.iter().skip(1).map(|&(t, _)| t).chain([end]);
    for (&(t, change), next) in changes.iter().zip(next_times) {
        if let Change::Ay { register, value } = change {
            channel.registers[usize::from(register)] = value;
            if usize::from(register) == ay::ENVELOPE_SHAPE {
                channel.envelope_start = t;
            }
        }
        let during = t..next.min(channel.audible_until());
        match sounds.last_mut() {
            _ if during.is_empty() => {}
            Some((period, last)) if *period == channel.period() && last.end == t => {
                last.end = during.end;
            }
            _ => sounds.push((channel.period(), during)),
        }
    }
    let notes = sounds.iter().map(|(period, during)| {
        note(Voice::Ay(number), period.map(|period| period as f64), during, clock_hz)
    });
    notes.filter(|note| note.seconds >= SHORTEST_AY_NOTE).collect()
}
