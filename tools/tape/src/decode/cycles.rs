//! Learns how long a Spectrum block's two kinds of bit are, and reads them from its pulses.

use super::alike::SHORTEST_ONE;
use super::tone::{Tone, cycle, total};
use super::{PATIENCE, follow, is_near, pack};
use crate::Packet;
use crate::timing::rom;

pub(crate) const MOST_BITS: usize = 8 * 0x1_0002;
/// This many cycles in a row that suit no bit are the next block's tone.
const STRAYS_OF_A_TONE: usize = 16;
/// As a whole cycle.
const ROMS_LONGEST_ZERO: f64 = 2.0 * rom::THRESHOLD as f64;

/// The lengths of a block's cycles.
#[derive(Clone, Copy)]
pub(super) struct Cycles {
    tone: f64,
    /// A 0, and a 1.
    bits: [f64; 2],
}

pub(super) struct Bits {
    pub values: Vec<bool>,
    /// Those whose length was far from the usual.
    strays: Vec<usize>,
    /// The mean lengths that they had.
    pub cycles: Cycles,
}

impl Cycles {
    /// Learns from the first bytes that have both kinds of bit, after a tone of this pulse.
    pub fn learn(data: &[f32], pilot: f64) -> Option<Self> {
        let tone = 2.0 * pilot;
        let spanning = |seen: &[f64], before: [f64; 2]| {
            let widen = |[low, high]: [f64; 2], &it: &f64| [it.min(low), it.max(high)];
            Self { tone, bits: seen.iter().fold(before, widen) }
        };
        let mut seen: Vec<f64> = Vec::new();
        let mut span = spanning(&[], [f64::INFINITY, 0.0]);
        for pulses in data.chunks_exact(16).take(MOST_BITS / 8) {
            let byte: [f64; 8] = std::array::from_fn(|bit| total(&pulses[2 * bit..][..2]));
            if span.are_distinct() || byte.iter().any(|&cycle| cycle > 1.7 * tone) {
                break;
            }
            span = spanning(&byte, span.bits);
            seen.extend(byte);
        }
        if span.are_distinct() {
            let of_kind = |bit| mean(seen.iter().copied().filter(|&cycle| span.bit(cycle) == bit));
            return Some(Self { tone, bits: [of_kind(false)?, of_kind(true)?] });
        }
        let only = mean(seen.into_iter())?;
        let is_one =
            only > if span.tone_suits_rom() { ROMS_LONGEST_ZERO } else { SHORTEST_ONE * tone };
        Some(Self { tone, bits: if is_one { [only / 2.0, only] } else { [only, 2.0 * only] } })
    }

    /// The pulse of a 0, and of a 1.
    pub fn pulses(self) -> [f64; 2] {
        self.bits.map(|cycle| cycle / 2.0)
    }

    pub fn tone_suits_rom(self) -> bool {
        self.tone > 0.95 * 2.0 * f64::from(*rom::PILOT.start())
    }

    /// Whether they are two kinds of bit, and not one that wavers.
    pub fn are_distinct(self) -> bool {
        let [zero, one] = self.bits;
        one > 1.4 * zero || self.tone_suits_rom() && (zero..one).contains(&ROMS_LONGEST_ZERO)
    }

    /// Whether either kind is within a `share` of the tone's cycle.
    pub fn sound_like_tone(self, share: f64) -> bool {
        self.bits.iter().any(|&cycle| is_near(cycle, self.tone, share))
    }

    /// Reads bits until the signal stops, or turns into something else.
    pub fn read(mut self, data: &[f32]) -> Bits {
        let mut bits = Bits { values: Vec::new(), strays: Vec::new(), cycles: self };
        let mut lengths = Vec::new();
        let mut strays_in_a_row = 0;
        for halves in data.chunks_exact(2).take(MOST_BITS) {
            // A block's last pulse often has no edge to end it.
            let is_open = !self.could_be_bit(total(halves)) && bits.values.len() % 8 == 7;
            let length = if is_open { 2.0 * f64::from(halves[0]) } else { total(halves) };
            if !self.could_be_bit(length) {
                break;
            }
            let bit = self.bit(length);
            if self.is_stray(length) {
                bits.strays.push(bits.values.len());
                strays_in_a_row += 1;
            } else {
                follow(&mut self.bits[usize::from(bit)], length, 0.05);
                strays_in_a_row = 0;
            }
            bits.values.push(bit);
            lengths.push(length);
            if strays_in_a_row == STRAYS_OF_A_TONE {
                bits.values.truncate(bits.values.len() - STRAYS_OF_A_TONE);
                break;
            } else if is_open || bits.strays.len() > STRAYS_OF_A_TONE + bits.values.len() / 8 {
                break;
            }
        }
        for (kind, usual) in [false, true].into_iter().zip(&mut bits.cycles.bits) {
            let of_kind = lengths.iter().zip(&bits.values).filter(|&(_, &bit)| bit == kind);
            *usual = mean(of_kind.map(|(&length, _)| length)).unwrap_or(*usual);
        }
        bits
    }

    /// Whether bits like these soon come again, before any new tone.
    pub fn resume_in(self, after: &[f32]) -> bool {
        const CONVINCING_BITS: usize = 24;
        let mut elapsed = 0.0;
        let is_soon = |pulse: &&f32| {
            elapsed += f64::from(**pulse);
            elapsed < PATIENCE
        };
        let mut soon = &after[..after.iter().take_while(is_soon).count()];
        let is_bit = |cycle, share| self.bits.iter().any(|&usual| is_near(cycle, usual, share));
        if let Some(next) = Tone::find(soon, 0)
            && (is_near(2.0 * next.pulse, self.tone, 0.05) || !is_bit(2.0 * next.pulse, 0.07))
        {
            soon = &soon[..next.pulses.start];
        }
        // It is not known which pulses pair up.
        (0..2).any(|first| {
            let cycles = (first..).step_by(2).map_while(|at| cycle(soon, at));
            let mut runs = cycles.scan(0, |run, cycle| {
                *run = if is_bit(cycle, 0.2) { *run + 1 } else { 0 };
                Some(*run)
            });
            runs.any(|run| run >= CONVINCING_BITS)
        })
    }

    fn bit(self, length: f64) -> bool {
        length > f64::midpoint(self.bits[0], self.bits[1])
    }

    fn could_be_bit(self, length: f64) -> bool {
        let [zero, one] = self.bits;
        (0.5 * zero..1.7 * one).contains(&length)
    }

    /// Whether a cycle is far from the usual length of its bit, or more like the tone.
    fn is_stray(self, length: f64) -> bool {
        let ([zero, one], usual) = (self.bits, self.bits[usize::from(self.bit(length))]);
        let allowed = (0.35 * (one - zero)).min(0.18 * one).max(0.1 * usual);
        let error = (length - usual).abs();
        error > allowed || !is_near(usual, self.tone, 0.06) && (length - self.tone).abs() < error
    }
}

impl Bits {
    /// How many there are in whole bytes.
    fn whole(&self) -> usize {
        self.values.len() - self.values.len() % 8
    }

    /// How many strays there are among the last `count` bits of the whole bytes. The very last is
    /// let off, as it runs into whatever follows.
    pub fn strays_in_last(&self, count: usize) -> usize {
        let last = self.whole().saturating_sub(count)..self.whole().saturating_sub(1);
        self.strays.iter().filter(|stray| last.contains(stray)).count()
    }

    /// Whether a true bit follows the last whole byte. A signal may ring as it dies away, but not
    /// in time with the bits.
    pub fn has_spare(&self) -> bool {
        self.whole() < self.values.len() && !self.strays.contains(&self.whole())
    }

    /// Where a 1 sounds like the tone, the next block's tone is read as a long run of them. Unless
    /// all that was read makes one good block, it ends where such a run starts, if it adds up there.
    pub fn end_before_tone(&mut self) {
        const TONE: [u8; 31] = [0xFF; rom::PILOT_PULSES as usize / 16 - 1];
        let bytes = pack(&self.values);
        if self.strays.is_empty() && !self.has_spare() && Packet(&bytes).is_intact() {
            return;
        }
        let parities = bytes.iter().scan(0, |parity, byte| {
            *parity ^= byte;
            Some(*parity)
        });
        let mut ends = (1..).zip(parities).skip(1).filter(|&(_, parity)| parity == 0);
        if let Some((end, _)) = ends.find(|&(end, _)| bytes[end..].starts_with(&TONE)) {
            self.values.truncate(8 * end);
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
