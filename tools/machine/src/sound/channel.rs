//! The notes of one channel of the AY chip.

use super::notes::{LOWEST_HZ, SHORTEST_NOTE, edge_notes, note};
use super::{Change, Note, Voice, ay};
use std::ops::Range;

/// In a volume register.
const USES_ENVELOPE: u8 = 0x10;

/// What one channel is set to play.
struct Channel {
    number: usize,
    registers: [u8; 16],
    envelope_start: u64,
}

/// A sound that goes on by itself.
struct Steady {
    /// In T-states, unless it is only noise.
    period: Option<u64>,
    /// When it falls silent, if nothing more is written.
    until: u64,
}

impl Channel {
    fn word(&self, register: usize) -> u64 {
        u64::from(u16::from_le_bytes([self.registers[register], self.registers[register + 1]]))
            .max(1)
    }

    fn volume(&self) -> u8 {
        self.registers[ay::VOLUMES + self.number]
    }

    /// With neither tone nor noise, what comes out is the volume itself.
    fn is_bare(&self) -> bool {
        self.registers[ay::MIXER] >> self.number & 0o11 == 0o11
    }

    fn sound(&self, clock_hz: u32) -> Option<Steady> {
        let has_tone = self.registers[ay::MIXER] >> self.number & 1 == 0;
        let period = has_tone.then(|| 16 * self.word(2 * self.number) * u64::from(ay::DIVIDER));
        let sweep = 256 * self.word(ay::ENVELOPE_PERIOD) * u64::from(ay::DIVIDER);
        let shape = (self.volume() >= USES_ENVELOPE).then_some(self.registers[ay::ENVELOPE_SHAPE]);
        let buzz = |period: u64| {
            let is_audible = period <= u64::from(clock_hz / LOWEST_HZ);
            is_audible.then_some(Steady { period: Some(period), until: u64::MAX })
        };
        match (self.is_bare(), shape) {
            // A sawtooth, and a triangle.
            (true, Some(8 | 12)) => buzz(sweep),
            (true, Some(10 | 14)) => buzz(2 * sweep),
            (true, _) => None,
            // One sweep, and then silence.
            (false, Some(0..=7 | 9 | 15)) => {
                Some(Steady { period, until: self.envelope_start + sweep })
            }
            (false, _) => (self.volume() > 0).then_some(Steady { period, until: u64::MAX }),
        }
    }
}

pub(super) fn ay_notes(
    changes: &[(u64, Change)],
    number: u8,
    end: u64,
    clock_hz: u32,
) -> Vec<Note> {
    let mut channel = Channel { number: number.into(), registers: [0; 16], envelope_start: 0 };
    let mut sounds: Vec<(Option<u64>, Range<u64>)> = Vec::new();
    // A program that plays samples works a bare channel's volume as it would the beeper.
    let (mut turns, mut was_rising) = (Vec::new(), false);
    let next_times = changes.iter().skip(1).map(|&(t, _)| t).chain([end]);
    for (&(t, change), next) in changes.iter().zip(next_times) {
        let old_volume = channel.volume();
        if let Change::Ay { register, value } = change {
            channel.registers[usize::from(register)] = value;
            if usize::from(register) == ay::ENVELOPE_SHAPE {
                channel.envelope_start = t;
            }
        }
        if channel.is_bare() && channel.volume() != old_volume {
            let is_rising = channel.volume() > old_volume;
            turns.extend((std::mem::replace(&mut was_rising, is_rising) != is_rising).then_some(t));
        }
        let Some(Steady { period, until }) = channel.sound(clock_hz) else { continue };
        let during = t..next.min(until);
        match sounds.last_mut() {
            _ if during.is_empty() => {}
            Some((its_period, last)) if *its_period == period && last.end == t => {
                last.end = during.end;
            }
            _ => sounds.push((period, during)),
        }
    }
    let voice = Voice::Ay(number);
    let steady = sounds
        .iter()
        .map(|(period, during)| note(voice, period.map(|period| period as f64), during, clock_hz));
    steady
        .filter(|note| note.seconds >= SHORTEST_NOTE)
        .chain(edge_notes(voice, &turns, clock_hz))
        .collect()
}
