//! Reads a Spectrum's block, from the end of its pilot tone.
//!
//! Cut into slots as long as a 0's pulse, a 0 is high, low and then the next bit's high, while a 1
//! is high, high, low. So the second slot less the third tells them apart, whatever the offset.

use super::ReadError;
use super::audio::{Audio, MILLISECOND, Track, best, follow};
use super::fade::{Heard, pack};
use super::pilot::{Pilot, ROM};
use super::recover::{Damage, Found, duration};
use crate::{Block, Packet};

/// The longest dropout that a block survives.
const PATIENCE: f64 = 400.0 * MILLISECOND;
/// The bits between checks that the next block's tone has not begun.
const STRETCH: usize = 32;
const HEADER_LENGTH: usize = 19;
const MOST_BITS: usize = 8 * 0x1_0002;

/// Where the next bit starts.
#[derive(Clone, Copy)]
struct Clock {
    time: f64,
    slot: f64,
    /// 1 if bits start high, or -1.
    polarity: f64,
}

impl Clock {
    /// The next bit, the length of each of its pulses, and its amplitude.
    fn bit(self, track: Track) -> (bool, f64, f64) {
        let is_one = self.polarity * track.cycle(self.time + self.slot, self.slot) > 0.0;
        let pulse = if is_one { 2.0 * self.slot } else { self.slot };
        (is_one, pulse, self.polarity * track.cycle(self.time, pulse))
    }

    /// Steps over a bit, and leans towards where its two edges really were.
    fn advance(&mut self, track: Track, pulse: f64, amplitude: f64) {
        let across = |edge: f64| track.area(edge - self.slot / 2.0, self.slot);
        let late = self.polarity * (across(self.time + pulse) - across(self.time + 2.0 * pulse));
        let error = (late / (4.0 * amplitude)).clamp(-self.slot / 2.0, self.slot / 2.0);
        self.time += 2.0 * pulse + 0.3 * error;
        self.slot += 0.008 * error;
    }

    /// The clock after the sync pulses, wherever those make most sense of the end of the tone.
    fn synchronise(track: Track, trail: &[Pilot]) -> Option<Self> {
        let (first, last) = (trail.first()?, trail.last()?);
        let sync = ROM.sync.map(|pulse| f64::from(pulse) * first.speed());
        let slot = f64::from(ROM.zero) * first.speed();
        // Equal bits fit as well upside down, so this must see past a flag and a header's type.
        let horizon = last.time + 80.0 * first.pulse;
        let edges = trail.iter().flat_map(|at| [(at.time, 1.0), (at.time + at.pulse, -1.0)]);
        let mut trials = Vec::new();
        let (mut tone_fit, mut previous) = (0.0, first.time);
        for (edge, polarity) in edges {
            let offset = track.mean(edge - 2.0 * first.pulse, 2.0 * first.pulse);
            let area = |start, length| track.area(start, length) - offset * length;
            tone_fit -= polarity * area(previous, edge - previous);
            previous = edge;
            // A worn tape delays some pitches more than others.
            for start in [-0.3, -0.15, 0.0, 0.15, 0.3].map(|slots| edge + slots * slot) {
                let sync_fit = area(edge, start + sync[0] - edge) - area(start + sync[0], sync[1]);
                let clock = Self { time: start + sync[0] + sync[1], slot, polarity };
                let bits_fit = clock.fit(track, horizon, first.amplitude);
                trials.push((clock, tone_fit + polarity * sync_fit + bits_fit));
            }
        }
        best(trials).map(|(clock, _)| clock)
    }

    /// The area that bits from here explain, up to `horizon`.
    fn fit(mut self, track: Track, horizon: f64, usual: f64) -> f64 {
        let mut fit = 0.0;
        while self.time < horizon {
            let (_, pulse, amplitude) = self.bit(track);
            fit += amplitude * (2.0 * pulse).min(horizon - self.time);
            self.advance(track, pulse, usual);
        }
        fit
    }

    /// Whether a pilot tone explains the signal from here to `end` better than bits did.
    fn hears_tone(self, track: Track, end: f64, fit_of_bits: f64) -> bool {
        let period = 2.0 * self.slot * f64::from(ROM.pilot) / f64::from(ROM.zero);
        let (first, second) = track.tone(self.time, period, ((end - self.time) / period) as usize);
        first.hypot(second) * (end - self.time) > fit_of_bits
    }
}

/// How a block's bits ended.
enum Ending {
    Faded,
    /// Another tone began, up to two stretches after the last bit that is known to be solid.
    Tone,
}

/// Reads the block that follows a tone. `announced` is its length if a header gave one.
///
/// Gives the time to go on from, and the block unless the tone led to nothing.
pub(super) fn read(
    audio: &mut Audio,
    pilot: Pilot,
    announced: Option<usize>,
) -> Result<(f64, Option<Found>), ReadError> {
    let start = pilot.time;
    let trail = pilot.follow(audio)?.unwrap_or_default();
    let Some(clock) = Clock::synchronise(audio.track(pilot.channel), &trail) else {
        return Ok((start, None));
    };
    let (heard, ending) = listen(audio, trail[0], clock)?;
    let mut data = pack(&heard.bits);
    let expected =
        if data.first() == Some(&Packet::HEADER) { Some(HEADER_LENGTH) } else { announced };
    data.truncate(length(&data, &heard, &ending, expected));
    let damage = match (heard.doubt_within(8 * data.len()), expected) {
        (Some(time), _) => Some(Damage::Dropout(duration(time))),
        _ if Packet(&data).is_intact() => {
            announced.filter(|&length| contradicts(&data, length)).map(|_| Damage::Inconsistent)
        }
        (_, Some(expected)) if data.len() < expected => {
            Some(Damage::Short { expected, found: data.len() })
        }
        _ => Some(Damage::Checksum),
    };
    // A flaw in a tone can look like a few bytes.
    let is_flaw = data.len() < 2 || damage.is_some() && data.len() <= STRETCH / 4;
    let end = heard.solid.1;
    let block = Block::Standard { data, pause_ms: Block::USUAL_PAUSE_MS };
    Ok((end, (!is_flaw).then(|| Found { time: duration(start)..duration(end), block, damage })))
}

/// Whether a block is nearly, but not quite, the data that a header announced. Bits that have all
/// slipped by a place or two can still add up.
fn contradicts(block: &[u8], announced: usize) -> bool {
    let is_header = Packet(block).header().is_some();
    !is_header && (block[0] == Packet::DATA) != (block.len() == announced)
}

fn listen(audio: &mut Audio, pilot: Pilot, mut clock: Clock) -> Result<(Heard, Ending), ReadError> {
    let mut heard = Heard::starting_at(clock.time);
    // A dull tape's zeros are quieter than its ones.
    let mut usual = [0.5 * pilot.amplitude, 0.9 * pilot.amplitude];
    let mut recent = pilot.amplitude;
    let mut solid_before = [heard.solid; 2];
    let slots = 0.85 * clock.slot..1.15 * clock.slot;
    while clock.time - heard.solid.1 < PATIENCE
        && heard.bits.len() < MOST_BITS
        && audio.reach(clock.time)?
    {
        let track = audio.track(pilot.channel);
        let (before, mut fit) = (clock, 0.0);
        solid_before = [solid_before[1], heard.solid];
        for _ in 0..STRETCH {
            let (bit, pulse, amplitude) = clock.bit(track);
            let usual = &mut usual[usize::from(bit)];
            follow(&mut recent, amplitude.max(0.1 * *usual), 0.1);
            clock.advance(track, pulse, recent);
            clock.slot = clock.slot.clamp(slots.start, slots.end);
            heard.push(bit, amplitude / *usual, clock.time);
            if heard.solid.0 == heard.bits.len() {
                follow(usual, amplitude, 0.02);
            }
            fit += amplitude * 2.0 * pulse;
        }
        let loud = 0.4 * usual[1] * (clock.time - before.time);
        if before.hears_tone(track, clock.time, fit.max(loud)) {
            heard.solid = solid_before[0];
            return Ok((heard, Ending::Tone));
        }
    }
    Ok((heard, Ending::Faded))
}

/// How many of the bytes belong to the block. Where the signal leaves room for doubt, the header
/// and the checksum decide.
fn length(data: &[u8], heard: &Heard, ending: &Ending, expected: Option<usize>) -> usize {
    let is_intact =
        |length: &usize| data.get(..*length).is_some_and(|data| Packet(data).is_intact());
    let solid = Heard::whole_bytes(heard.solid.0);
    let expected = expected.filter(|&expected| expected + 1 >= solid).filter(is_intact);
    match ending {
        Ending::Faded if is_intact(&solid) && heard.doubt_within(8 * solid).is_none() => {
            expected.filter(|&expected| expected <= solid + 1).unwrap_or(solid)
        }
        Ending::Faded => expected.unwrap_or(solid),
        Ending::Tone => {
            expected.or_else(|| (solid..=solid + STRETCH / 4).find(is_intact)).unwrap_or(solid)
        }
    }
}
