//! Goes through a recording, and reads each block that it meets.

use super::audio::{Audio, STEP};
use super::ear::Ear;
use super::pilot::Pilot;
use super::riff::Samples;
use super::spectrum::{self, Outcome};
use super::{ReadError, unread, zx8x};
use crate::decode::{self, Found, Reading, duration};
use crate::{Family, Packet, Tape};
use std::io::Read;
use std::ops::Range;
use std::time::Duration;

/// All that was heard in a recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recovery {
    /// The blocks, good and bad.
    pub found: Vec<Found>,
    /// Where there is sound as loud as the blocks which is not one: speech, a loader with a scheme
    /// of its own, a tone that leads nowhere, or a block whose start is lost.
    pub unread: Vec<Range<Duration>>,
    /// The length of the recording.
    pub duration: Duration,
}

impl Recovery {
    /// A tape of the blocks that have no damage.
    pub fn good_blocks(&self) -> Tape {
        let good = self.found.iter().filter(|found| found.damage.is_none());
        good.map(|found| found.block.clone()).collect()
    }

    /// A tape of every block, for repair by hand.
    pub fn all_blocks(&self) -> Tape {
        self.found.iter().map(|found| found.block.clone()).collect()
    }

    /// The good blocks whose bits are all alike, where nothing shows for sure if they are 0 or 1.
    pub fn guessed_blocks(&self) -> impl Iterator<Item = &Found> {
        let places = 0..self.found.len();
        places.filter(|&at| decode::is_guess(&self.found, at)).map(|at| &self.found[at])
    }

    /// The headers of a Spectrum's files that no block of data follows.
    pub fn lone_headers(&self) -> impl Iterator<Item = &Found> {
        // A longer block may only happen to start as a header does.
        let is_header = |found: &Found| {
            found.announces().is_some()
                && found.block.packet().is_some_and(|it| it.0.len() == Packet::HEADER_SIZE)
        };
        let next = self.found.iter().skip(1).map(Some).chain([None]);
        let pairs = self.found.iter().zip(next);
        let lone =
            pairs.filter(move |(found, next)| is_header(found) && next.is_none_or(is_header));
        lone.map(|(found, _)| found)
    }
}

/// Reads the blocks in a WAV file, in one pass and in little memory.
///
/// A Spectrum's block is a standard one if its timing is near the ROM's, and otherwise a turbo block
/// with the timing that was measured. The ZX80 and ZX81 share a signal, so either as the `family`
/// finds the programs of both.
pub fn recover(mut input: impl Read, family: Option<Family>) -> Result<Recovery, ReadError> {
    let mut audio = Audio::new(Samples::open(&mut input)?);
    audio.time_edges(family);
    let (mut readings, tones) = read_by_shape(&mut audio, family)?;
    let (by_edges, bits) = audio.read_by_edges();
    readings.extend(by_edges);
    let found = decode::settle(readings);
    let unread = unread::stretches(audio.loudness(), &tones, &bits, &found);
    Ok(Recovery { found, unread, duration: duration(audio.end()) })
}

/// Gives also the tones that led to no block.
fn read_by_shape(
    audio: &mut Audio,
    family: Option<Family>,
) -> Result<(Vec<Reading>, Vec<Range<f64>>), ReadError> {
    let (mut readings, mut tones) = (Vec::new(), Vec::new());
    let (mut time, mut last_end) = (0.0, 0.0_f64);
    while audio.reach(time)? {
        if audio.is_silent(time) {
            time += STEP;
            continue;
        }
        let mut outcome = Outcome::Nothing;
        if family.is_none_or(|family| family == Family::Spectrum) {
            // A fast loader's tone may be no longer than a step.
            let times = [time, time + STEP / 2.0];
            if let Some(pilot) = times.into_iter().find_map(|time| Pilot::find(audio, time)) {
                outcome = spectrum::read(audio, pilot, last_end, announced(&readings))?;
            }
        }
        let (end, reading) = match outcome {
            Outcome::Block(reading) => (reading.time.end, Some(reading)),
            Outcome::Tone(tone) => (tones.push_mut(tone).end, None),
            Outcome::Nothing if family == Some(Family::Spectrum) => (time, None),
            Outcome::Nothing => match Ear::find(audio, time) {
                Some(ear) => zx8x::read(audio, ear, last_end.max(time - 5.0 * STEP), time)?,
                None => (time, None),
            },
        };
        if let Some(reading) = reading {
            readings.push(reading);
            last_end = end;
        }
        time = if end > time + STEP / 2.0 { end } else { time + STEP };
    }
    Ok((readings, tones))
}

/// The size of the next block, if the last was a good header.
fn announced(readings: &[Reading]) -> Option<usize> {
    let last = readings.last().filter(|last| last.damage(None).is_none())?;
    Some(last.block.packet()?.header()?.packet_size())
}
