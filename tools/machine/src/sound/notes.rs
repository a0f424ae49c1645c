//! Changes of sound as notes, each with a pitch and a length.

use super::{Change, ay};
use std::ops::Range;

/// The lowest note that the beeper is heard to play. Slower edges are clicks.
const LOWEST_HZ: u32 = 20;
const FEWEST_EDGES: usize = 6;
/// In seconds. Less is chance on the beeper, or a state on the way to another on the AY.
const SHORTEST_NOTE: f64 = 0.003;
const SHORTEST_NOISE: f64 = 0.01;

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

/// Edges that come steadily are a tone, and a crowd of others is noise.
fn beeper_notes(changes: &[(u64, Change)], clock_hz: u32) -> Vec<Note> {
    let is_edge = |&(t, change): &(u64, Change)| matches!(change, Change::Speaker(_)).then_some(t);
    let edges: Vec<u64> = changes.iter().filter_map(is_edge).collect();
    let longest_period = u64::from(clock_hz / LOWEST_HZ);
    let t_states = |seconds: f64| (seconds * f64::from(clock_hz)) as u64;
    let (mut notes, mut strays, mut rest) = (Vec::new(), Vec::new(), &edges[..]);
    while let [first, ..] = *rest {
        let count = steady_edges(rest, longest_period);
        let length = rest[count - 1] - first;
        if count < FEWEST_EDGES || length < t_states(SHORTEST_NOTE) {
            strays.push(first);
            rest = &rest[1..];
            continue;
        }
        let half = length as f64 / (count - 1) as f64;
        notes.push(note(
            Voice::Beeper,
            Some(2.0 * half),
            &(first..first + length + half as u64),
            clock_hz,
        ));
        rest = &rest[count..];
    }
    let crowds = strays.chunk_by(|a, b| b - a < t_states(SHORTEST_NOTE));
    let noises = crowds.map(|crowd| crowd[0]..crowd[crowd.len() - 1]);
    let long_enough = noises.filter(|noise| noise.end - noise.start >= t_states(SHORTEST_NOISE));
    notes.extend(long_enough.map(|noise| note(Voice::Beeper, None, &noise, clock_hz)));
    notes
}

/// How many of the edges keep to one pitch. Contention makes a cycle waver, and a player's own work
/// can hold up an edge by a part of a cycle, so it is the pitch over several that must stay true.
fn steady_edges(edges: &[u64], longest_period: u64) -> usize {
    const SPAN: usize = 8;
    let is_near = |a: u64, b: u64, fraction: u64| a.abs_diff(b) <= b / fraction;
    let [first, _, third, ..] = *edges else { return 1 };
    let period = third - first;
    let keeps_pitch = |&index: &usize| {
        period <= longest_period
            && is_near(edges[index] - edges[index - 2], period, 4)
            && (index < SPAN
                || is_near(edges[index] - edges[index - SPAN], edges[SPAN] - first, 20))
    };
    (2..edges.len()).take_while(keeps_pitch).last().map_or(1, |last| last + 1)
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
    notes.filter(|note| note.seconds >= SHORTEST_NOTE).collect()
}
