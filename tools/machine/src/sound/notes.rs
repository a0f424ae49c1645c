//! Changes of sound as notes, each with a pitch and a length.

use super::Change;
use super::channel::ay_notes;
use std::ops::Range;

/// The lowest note that the beeper is heard to play. Slower edges are clicks.
pub(super) const LOWEST_HZ: u32 = 20;
const FEWEST_EDGES: usize = 6;
/// In seconds. Less is chance on the beeper, or a state on the way to another on the AY.
pub(super) const SHORTEST_NOTE: f64 = 0.003;
const SHORTEST_HISS: f64 = 0.01;
const SHORTEST_RATTLE: f64 = 0.05;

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
    let is_edge = |&(t, change): &(u64, Change)| matches!(change, Change::Speaker(_)).then_some(t);
    let edges: Vec<u64> = changes.iter().filter_map(is_edge).collect();
    let mut notes = edge_notes(Voice::Beeper, &edges, clock_hz);
    notes.extend((0..3).flat_map(|channel| ay_notes(changes, channel, end, clock_hz)));
    notes.sort_by(|a, b| a.start.total_cmp(&b.start));
    notes
}

pub(super) fn note(voice: Voice, period: Option<f64>, during: &Range<u64>, clock_hz: u32) -> Note {
    let clock = f64::from(clock_hz);
    let (start, seconds) =
        (during.start as f64 / clock, (during.end - during.start) as f64 / clock);
    Note { voice, hz: period.map(|period| clock / period), start, seconds }
}

/// Edges that come steadily are a tone, and a crowd of others is noise.
pub(super) fn edge_notes(voice: Voice, edges: &[u64], clock_hz: u32) -> Vec<Note> {
    let longest_period = u64::from(clock_hz / LOWEST_HZ);
    let (mut notes, mut strays, mut rest) = (Vec::new(), Vec::new(), edges);
    while let [first, ..] = *rest {
        let count = steady_edges(rest, longest_period);
        let length = rest[count - 1] - first;
        if count < FEWEST_EDGES || length < t_states(SHORTEST_NOTE, clock_hz) {
            strays.push(first);
            rest = &rest[1..];
            continue;
        }
        notes.extend(noises(voice, &std::mem::take(&mut strays), clock_hz));
        let half = length as f64 / (count - 1) as f64;
        notes.push(note(voice, Some(2.0 * half), &(first..first + length + half as u64), clock_hz));
        rest = &rest[count..];
    }
    notes.extend(noises(voice, &strays, clock_hz));
    notes
}

/// The noises in edges that keep to no pitch: a hiss where they crowd together, or else a rattle,
/// such as an interrupt handler makes with a few in each frame.
fn noises(voice: Voice, edges: &[u64], clock_hz: u32) -> Vec<Note> {
    let crowds = |edges: &[u64], widest_gap: f64, shortest: f64| -> Vec<Note> {
        let crowds = edges.chunk_by(|a, b| b - a < t_states(widest_gap, clock_hz));
        let crowds = crowds.filter(|crowd| crowd.len() >= FEWEST_EDGES);
        let noises =
            crowds.map(|crowd| note(voice, None, &(crowd[0]..crowd[crowd.len() - 1]), clock_hz));
        noises.filter(|noise| noise.seconds >= shortest).collect()
    };
    let widest_gap = 1.0 / f64::from(LOWEST_HZ);
    let in_run = |run| match crowds(run, SHORTEST_NOTE, SHORTEST_HISS) {
        hisses if hisses.is_empty() => crowds(run, widest_gap, SHORTEST_RATTLE),
        hisses => hisses,
    };
    edges.chunk_by(|a, b| b - a < t_states(widest_gap, clock_hz)).flat_map(in_run).collect()
}

fn t_states(seconds: f64, clock_hz: u32) -> u64 {
    (seconds * f64::from(clock_hz)) as u64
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
