//! Reads the Spectrum's scheme at any speed: a tone, a short pulse, any pulse, and then a cycle for
//! each bit, which is longer for a 1.

use super::cycles::{Bits, Cycles, MOST_BITS};
use super::tone::{self, Tone, cycle, total};
use super::{Ending, LONGEST_FLAW, Reading, is_near, pack};
use crate::timing::rom;
use crate::{Block, Packet, Timing};

/// The pulses that must follow a tone for its block to be whole, and its end to be seen.
const LOOK_AHEAD: usize = 2 * MOST_BITS + 0x1_0000;

/// The pulses that are still to be read.
#[derive(Default)]
pub(super) struct Window {
    pulses: Vec<f32>,
    /// When the first began.
    time: f64,
}

impl Window {
    pub fn push(&mut self, pulse: f32, readings: &mut Vec<Reading>) {
        self.pulses.push(pulse);
        if self.pulses.len() == 2 * LOOK_AHEAD {
            self.read(LOOK_AHEAD, readings);
        }
    }

    pub fn finish(mut self, readings: &mut Vec<Reading>) {
        self.read(self.pulses.len(), readings);
    }

    /// Reads the blocks whose tones end before the pulse `limit`, and forgets what is done with.
    fn read(&mut self, limit: usize, readings: &mut Vec<Reading>) {
        let pulses = &self.pulses[..];
        let mut done = 0;
        // The last tone, if it led to no block.
        let mut broken: Option<Pilot> = None;
        loop {
            let next = Tone::find(pulses, done);
            let start = next.as_ref().map_or(limit, |tone| tone.pulses.start.min(limit)).max(done);
            let Some(tone) = next.filter(|tone| tone.pulses.end < limit) else {
                // A tone that is longer than any block could count is kept only in part.
                let start = start.max(limit.saturating_sub(u16::MAX.into()));
                self.time += total(&pulses[done..start]);
                self.pulses.drain(..start);
                return;
            };
            let mut began = self.time + total(&pulses[done..start]);
            self.time += total(&pulses[done..tone.pulses.end]);
            done = tone.pulses.end;
            if let Some(before) = broken.take()
                && began - before.ended < LONGEST_FLAW
                && is_near(before.pulse, tone.pulse, 0.05)
            {
                began = before.began;
            }
            let pilot = Pilot { pulse: tone.pulse, began, ended: self.time };
            if let Some((reading, length)) = pilot.block(&pulses[done..]) {
                (self.time, done) = (self.time + total(&pulses[done..][..length]), done + length);
                readings.push(reading);
            } else {
                broken = Some(pilot);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Pilot {
    pulse: f64,
    began: f64,
    ended: f64,
}

impl Pilot {
    /// The block in the pulses that follow the tone, and how many of them it takes.
    ///
    /// The tone may have ended in a flaw, with too little of it left to be found again. So each
    /// pulse that could be the sync is tried.
    fn block(self, pulses: &[f32]) -> Option<(Reading, usize)> {
        let is_tone =
            |at: usize| cycle(pulses, at).is_some_and(|it| is_near(it, 2.0 * self.pulse, 0.1));
        let follows_tone = |at: usize| at == 0 || at >= 4 && is_tone(at - 4) && is_tone(at - 2);
        let syncs = (0..pulses.len().min(2 * tone::FEWEST_PULSES))
            .filter(|&at| f64::from(pulses[at]) < 0.65 * self.pulse && follows_tone(at));
        let mut blocks = syncs.filter_map(|sync| self.block_at(pulses, sync));
        let is_sure = |(reading, _): &(Reading, usize)| {
            reading.is_exact && Packet(reading.bytes()).is_intact()
        };
        let first = blocks.next()?;
        if first.0.is_exact || first.0.damage(None).is_none() {
            return Some(first);
        }
        blocks.find(is_sure).or(Some(first))
    }

    fn block_at(self, pulses: &[f32], sync: usize) -> Option<(Reading, usize)> {
        let data = pulses.get(sync + 2..)?;
        let cycles = Cycles::learn(data, self.pulse)?;
        let bits = self.bits(cycles, data)?;
        let bytes = pack(&bits.values);
        let (length, after) = (sync + 2 + 16 * bytes.len(), &data[2 * bits.values.len()..]);
        let time_of = |pulse: usize| self.ended + total(&pulses[..pulse]);
        let doubt = cycles.resume_in(after).then(|| time_of(length));
        let strays = bits.strays_in_last(usize::MAX);
        let is_exact = doubt.is_none() && strays == 0 && !bits.has_spare();
        let ending = self.ending(&bits, after);
        // Spare bits and then silence are no flaw in a tone, which would go on.
        let falls_silent = after.iter().take(3).any(|&pulse| f64::from(pulse) > LONGEST_FLAW);
        let is_whole = falls_silent && strays == 0 && Packet(&bytes).is_intact();
        let is_too_little =
            bytes.len() < Packet::HEADER_SIZE && ending != Ending::Clean && !is_whole;
        if !is_exact && (strays > bytes.len() || is_too_little || cycles.sound_like_tone(0.15)) {
            return None;
        }
        let syncs = [pulses[sync].into(), pulses[sync + 1].into()];
        let tone = self.ended - self.began;
        let timing = Timing::measured(self.pulse, tone, syncs, bits.cycles.pulses());
        let block = Block::Turbo { timing, data: bytes.into(), pause_ms: 0 };
        let time = time_of(sync + 2)..time_of(length);
        let reading = Reading { start: self.began, time, block, doubt, is_exact, ending };
        (!reading.is_flaw()).then_some((reading, length))
    }

    /// Where a 1 sounds like the tone, so do a flaw in a tone and a block's own run of ones. Such
    /// bits are taken only if the ROM would take them, and they add up.
    fn bits(self, cycles: Cycles, data: &[f32]) -> Option<Bits> {
        if !cycles.sound_like_tone(0.06) {
            return Some(cycles.read(data)).filter(|bits| bits.cycles.are_distinct());
        }
        let is_long = self.ended - self.began > 0.99 * f64::from(rom::PILOT_PULSES) * self.pulse;
        let mut bits = (is_long && cycles.tone_suits_rom()).then(|| cycles.read(data))?;
        bits.end_before_tone();
        let bytes = pack(&bits.values);
        let is_only_tone = bytes.iter().take(32).all(|&byte| byte == 0xFF);
        (Packet(&bytes).is_intact() && !is_only_tone).then_some(bits)
    }

    fn ending(self, bits: &Bits, after: &[f32]) -> Ending {
        let next = Tone::find(&after[..after.len().min(2 * tone::FEWEST_PULSES)], 0);
        if next.is_some_and(|next| total(&after[..next.pulses.start]) < 4.0 * self.pulse) {
            Ending::Tone
        } else if bits.has_spare() || bits.strays_in_last(16) > 0 {
            Ending::Ragged
        } else {
            Ending::Clean
        }
    }
}
