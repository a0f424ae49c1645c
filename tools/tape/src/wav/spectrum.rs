//! Reads a Spectrum's block by the shapes of its bits, from its pilot tone on.

use super::ReadError;
use super::audio::{Audio, Track};
use super::clock::Clock;
use super::fade::Heard;
use super::pilot::{self, Pilot};
use crate::decode::{Ending, MOST_BITS, PATIENCE, Reading, follow, is_near, pack};
use crate::{Block, Packet, Timing};
use std::ops::Range;

/// A tone with fewer cycles is no pilot.
const FEWEST_CYCLES: usize = 40;
/// Bits can sound like a tone for fewer cycles than this.
const FEWEST_CYCLES_AFTER_FLAW: usize = 12;
/// The bytes between checks that the next block's tone has not begun.
const STRETCH: usize = 4;

/// What a tone led to.
pub(super) enum Outcome {
    /// It was too short to be a pilot.
    Nothing,
    /// No block could be read after it.
    Tone(Range<f64>),
    Block(Reading),
}

/// Reads the block that follows a tone which did not begin before `earliest`. `announced` is its
/// size if a header gave one.
pub(super) fn read(
    audio: &mut Audio,
    pilot: Pilot,
    earliest: f64,
    announced: Option<usize>,
) -> Result<Outcome, ReadError> {
    let start = pilot.beginning(audio.track(pilot.channel), earliest);
    let Some(mut trail) = pilot.follow(audio)?.filter(|trail| trail.cycles >= FEWEST_CYCLES) else {
        return Ok(Outcome::Nothing);
    };
    let first_bit = loop {
        let track = audio.track(pilot.channel);
        let first_bit = Clock::after(track, &trail);
        if first_bit.is_some_and(|(clock, _)| Listener::new(trail.tone(), clock).opens_block(track))
        {
            break first_bit;
        }
        let Some(resumed) = trail.resumption(track) else { break first_bit };
        match resumed.follow(audio)? {
            Some(next) if next.cycles >= FEWEST_CYCLES_AFTER_FLAW => trail = next,
            _ => break first_bit,
        }
    };
    let only_tone = Outcome::Tone(start..trail.end());
    let Some((clock, sync)) = first_bit else { return Ok(only_tone) };
    let mut listener = Listener::new(trail.tone(), clock);
    let next_tone = listener.listen(audio)?;
    let bytes = listener.bytes(announced);
    // Bits that were spliced into a tone are no block.
    let is_in_tone = next_tone.is_some_and(|pulse| is_near(pulse, listener.tone.pulse, 0.05));
    if is_in_tone && bytes.len() < Packet::HEADER_SIZE && announced != Some(bytes.len()) {
        return Ok(only_tone);
    }
    let timing = Timing::measured(listener.tone.pulse, clock.time - start, sync, listener.pulses());
    let reading = Reading {
        start,
        time: clock.time..listener.heard.solid.1,
        doubt: listener.heard.doubt_within(8 * bytes.len()),
        is_exact: false,
        ending: listener.ending(8 * bytes.len()),
        block: Block::Turbo { timing, data: bytes.into(), pause_ms: 0 },
    };
    Ok(if reading.is_flaw() { only_tone } else { Outcome::Block(reading) })
}

struct Listener {
    tone: Pilot,
    first_clock: Clock,
    clock: Clock,
    heard: Heard,
    /// The amplitude of a 0 and of a 1. A dull tape's zeros are the quieter.
    usual: [f64; 2],
    recent_amplitude: f64,
    /// For each bit, 1 if it was as loud as usual.
    strengths: Vec<f32>,
    bytes: Vec<Byte>,
    /// The first of those that was really the next tone.
    first_of_tone: Option<usize>,
}

/// How eight bits sounded.
#[derive(Clone, Copy)]
struct Byte {
    start: f64,
    end: f64,
    /// The mean amplitude that they explain.
    fit: f64,
    /// 1 if they were as loud as usual.
    strength: f64,
    shortest_pulse: f64,
    /// [`Heard::solid`] before them.
    solid_before: (usize, f64),
}

impl Byte {
    /// Whether a tone explains it better than its bits do.
    fn is_tone(self, track: Track, pulse: f64) -> bool {
        let cycles = ((self.end - self.start) / (2.0 * pulse)).round().max(1.0);
        // The clock can stretch its ones until they fit a tone.
        is_near(self.shortest_pulse, pulse, 0.05) && self.strength > 0.5
            || track.strength(self.start, 2.0 * pulse, cycles as usize) > self.fit
    }

    fn joined(bytes: &[Self]) -> Option<Self> {
        let (first, last) = (bytes.first()?, bytes.last()?);
        let mean = |of: fn(&Self) -> f64| bytes.iter().map(of).sum::<f64>() / bytes.len() as f64;
        let (fit, strength) = (mean(|byte| byte.fit), mean(|byte| byte.strength));
        let shortest_pulse = bytes.iter().map(|byte| byte.shortest_pulse).reduce(f64::min)?;
        Some(Self { end: last.end, fit, strength, shortest_pulse, ..*first })
    }
}

impl Listener {
    fn new(tone: Pilot, clock: Clock) -> Self {
        Self {
            tone,
            first_clock: clock,
            clock,
            heard: Heard::starting_at(clock.time),
            usual: [0.5 * tone.amplitude, 0.9 * tone.amplitude],
            recent_amplitude: tone.amplitude,
            strengths: Vec::new(),
            bytes: Vec::new(),
            first_of_tone: None,
        }
    }

    /// Whether the first two bytes are bits, and neither silence nor more of the tone.
    fn opens_block(mut self, track: Track) -> bool {
        let mut is_data = || {
            let byte = self.hear_byte(track);
            byte.strength > 0.4 && !byte.is_tone(track, self.tone.pulse)
        };
        is_data() && is_data()
    }

    /// Listens until the bits fade away, or a tone begins. Gives the pulse of that tone.
    fn listen(&mut self, audio: &mut Audio) -> Result<Option<f64>, ReadError> {
        while self.clock.time - self.heard.solid.1 < PATIENCE
            && self.heard.bits.len() < MOST_BITS
            && audio.reach(self.clock.time)?
        {
            let track = audio.track(self.tone.channel);
            let stretch = [(); STRETCH].map(|()| self.hear_byte(track));
            self.bytes.extend(stretch);
            if let Some(pulse) = Byte::joined(&stretch).and_then(|it| self.tone_in(track, it)) {
                self.take_back_tone(track, pulse);
                return Ok(Some(pulse));
            }
        }
        Ok(None)
    }

    fn hear_byte(&mut self, track: Track) -> Byte {
        let (start, solid_before) = (self.clock.time, self.heard.solid);
        let zeros = 0.85 * self.first_clock.zero..1.15 * self.first_clock.zero;
        let (mut area, mut strength, mut shortest_pulse) = (0.0, 0.0, f64::INFINITY);
        for _ in 0..8 {
            let bit = self.clock.bit(track);
            let usual = &mut self.usual[usize::from(bit.is_one)];
            follow(&mut self.recent_amplitude, bit.amplitude.max(0.1 * *usual), 0.1);
            self.clock.advance(track, bit.pulse, self.recent_amplitude);
            self.clock.zero = self.clock.zero.clamp(zeros.start, zeros.end);
            self.heard.push(bit.is_one, bit.amplitude / *usual, self.clock.time);
            self.strengths.push((bit.amplitude / *usual) as f32);
            strength += bit.amplitude / *usual / 8.0;
            if self.heard.solid.0 == self.heard.bits.len() {
                follow(usual, bit.amplitude, 0.02);
            }
            area += bit.amplitude * 2.0 * bit.pulse;
            shortest_pulse = shortest_pulse.min(bit.pulse);
        }
        let end = self.clock.time;
        Byte { start, end, fit: area / (end - start), strength, shortest_pulse, solid_before }
    }

    /// The pulse of the tone that a stretch really is, if it is one.
    fn tone_in(&self, track: Track, stretch: Byte) -> Option<f64> {
        let loud = Byte { fit: stretch.fit.max(0.4 * self.usual[1]), ..stretch };
        let own = self.tone.pulse * self.clock.zero / self.first_clock.zero;
        if let Some(pulse) = [own, self.tone.pulse].into_iter().find(|&it| loud.is_tone(track, it))
        {
            return Some(pulse);
        }
        // Trying every pitch is slow, and needless while the bits fit.
        let (pulse, _) =
            (stretch.strength < 0.85).then(|| pilot::pitch(track, stretch.start))??;
        let is_bits =
            [self.clock.zero, self.clock.one()].iter().any(|&it| is_near(pulse, it, 0.08));
        let is_lasting = pilot::pitch(track, stretch.start + 64.0 * pulse)
            .is_some_and(|(later, _)| is_near(later, pulse, 0.04));
        // On a dull tape, a pattern of bits that repeats is nearly a tone.
        let is_clear = Byte { fit: 1.2 * stretch.fit, ..stretch }.is_tone(track, pulse);
        (!is_bits && is_lasting && is_clear).then_some(pulse)
    }

    /// Forgets the last bytes, as far back as they are a tone or the pause before it.
    fn take_back_tone(&mut self, track: Track, pulse: f64) {
        for (index, byte) in self.bytes.iter().enumerate().rev().take(8 * STRETCH) {
            if byte.is_tone(track, pulse) {
                self.first_of_tone = Some(index);
            } else if byte.strength >= 0.4
                && (self.first_of_tone.is_some() || index + STRETCH < self.bytes.len())
            {
                break;
            }
            self.heard.solid = byte.solid_before;
        }
    }

    /// The bytes that belong to the block. Where the signal leaves room for doubt, the size that
    /// it should have decides.
    fn bytes(&self, announced: Option<usize>) -> Vec<u8> {
        let mut bytes = pack(&self.heard.bits);
        let is_header = bytes.first() == Some(&Packet::HEADER);
        let expected = if is_header { Some(Packet::HEADER_SIZE) } else { announced };
        let is_intact = |size: &usize| Packet(&bytes).is_intact_to(*size);
        let solid = self.heard.whole_bytes();
        let is_sure = is_intact(&solid) && self.heard.doubt_within(8 * solid).is_none();
        let expected = expected
            .filter(is_intact)
            .filter(|&expected| expected + 1 >= solid && !(is_sure && expected > solid + 1));
        // A last byte such as B6h can pass for the start of the next tone.
        let into_tone = self.first_of_tone.filter(|&first| first == solid && !is_sure);
        let into_tone = into_tone.map(|first| first + 1).filter(is_intact);
        bytes.truncate(expected.or(into_tone).unwrap_or(solid));
        bytes
    }

    /// How the signal ends, if the block has this many bits.
    fn ending(&self, bits: usize) -> Ending {
        let strength = |bit: usize| self.strengths.get(bit).copied().unwrap_or(0.0);
        // On a dull tape, some bits are always weak.
        let last = bits.saturating_sub(1);
        let weakest_before =
            (last.saturating_sub(256)..last.saturating_sub(16)).map(strength).fold(1.0, f32::min);
        if self.first_of_tone.is_some_and(|first| first <= bits / 8 + 1) {
            Ending::Tone
        } else if strength(last) < weakest_before.min(0.3) {
            Ending::Early
        } else if strength(bits) > 0.8 {
            Ending::Ragged
        } else {
            Ending::Clean
        }
    }

    /// The mean pulse of a 0, and of a 1.
    fn pulses(&self) -> [f64; 2] {
        let Self { first_clock: first, heard: Heard { bits, solid: (count, end), .. }, .. } = self;
        let pulses = [first.zero, first.one()];
        let expected: f64 = bits[..*count].iter().map(|&bit| 2.0 * pulses[usize::from(bit)]).sum();
        pulses.map(|pulse| pulse * (end - first.time) / expected)
    }
}
