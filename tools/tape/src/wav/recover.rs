//! Goes through a recording, and reads each block that it meets.

use super::audio::{Audio, MILLISECOND};
use super::pilot::Pilot;
use super::riff::Samples;
use super::zx8x::Ear;
use super::{ReadError, spectrum};
use crate::{Block, CLOCK_HZ, Family, Packet, Tape};
use std::io::Read;
use std::ops::Range;
use std::time::Duration;

/// How often the recording is listened to between blocks.
const STEP: f64 = 100.0 * MILLISECOND;

/// All that was heard in a recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recovery {
    /// The blocks, good and bad.
    pub found: Vec<Found>,
    /// Where there is sound as loud as the blocks which is not one: speech, a fast loader's data,
    /// or a block whose start is lost.
    pub unread: Vec<Range<Duration>>,
    /// The length of the recording.
    pub duration: Duration,
}

/// A block in a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// Where it is.
    pub time: Range<Duration>,
    /// Its bytes, as they were heard.
    pub block: Block,
    /// What is wrong with them.
    pub damage: Option<Damage>,
}

/// Why a block cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// A Spectrum's block does not add up.
    #[error("its checksum is wrong")]
    Checksum,
    /// It is shorter than its header or its system variables say.
    #[error("it ends after {found} of its {expected} bytes")]
    Short {
        /// The bytes that it should have.
        expected: usize,
        /// The bytes that were heard.
        found: usize,
    },
    /// Some bits could only be guessed, first at this time.
    #[error("its signal is lost at {:.2} s", .0.as_secs_f64())]
    Dropout(Duration),
    /// It is not what its header or its system variables describe. One of them is wrong, though
    /// no checksum shows which.
    #[error("it is not what its header or its system variables describe")]
    Inconsistent,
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

    /// The headers of a Spectrum's files that no block of data follows.
    pub fn lone_headers(&self) -> impl Iterator<Item = &Found> {
        let next = self.found.iter().skip(1).map(Some).chain([None]);
        let lone = self.found.iter().zip(next).filter(|(found, next)| {
            found.announces().is_some() && next.is_none_or(|next| next.announces().is_some())
        });
        lone.map(|(found, _)| found)
    }
}

impl Found {
    /// The length of the next block, if this is a good header.
    fn announces(&self) -> Option<usize> {
        let header = self.block.packet().and_then(Packet::header).filter(|_| self.damage.is_none());
        header.map(|header| usize::from(header.length) + 2)
    }
}

/// Reads the blocks at standard speed in a WAV file, in one pass and in little memory.
///
/// The ZX80 and ZX81 share a signal, so either as the `family` finds the programs of both.
pub fn recover(mut input: impl Read, family: Option<Family>) -> Result<Recovery, ReadError> {
    let mut audio = Audio::new(Samples::open(&mut input)?);
    let mut recovery = Recovery::default();
    let mut noises = Vec::new();
    let mut quietest_block = f64::INFINITY;
    let (mut time, mut last_end) = (0.0, 0.0_f64);
    while audio.reach(time)? {
        let loudness = loudness(&audio, time);
        let (end, found) = if family.is_none_or(|family| family == Family::Spectrum)
            && let Some(pilot) = Pilot::find(&audio, time)
        {
            spectrum::read(&mut audio, pilot, recovery.found.last().and_then(Found::announces))?
        } else if family != Some(Family::Spectrum)
            && let Some(ear) = Ear::find(&audio, time)
        {
            ear.read(&mut audio, last_end.max(time - 5.0 * STEP), time)?
        } else {
            (time, None)
        };
        let next = if end > time + STEP { end } else { time + STEP };
        if let Some(found) = found {
            recovery.found.push(found);
            (quietest_block, last_end) = (quietest_block.min(loudness), end);
        } else {
            noises.push((time..next, loudness));
        }
        time = next;
    }
    recovery.unread =
        stretches(noises.into_iter().filter(|(_, level)| *level > quietest_block / 2.0));
    recovery.duration = duration(audio.end());
    Ok(recovery)
}

pub(super) fn duration(time: f64) -> Duration {
    Duration::try_from_secs_f64(time / f64::from(CLOCK_HZ)).unwrap_or_default()
}

/// The level of the loudest channel, at the pitches that tapes use.
fn loudness(audio: &Audio, time: f64) -> f64 {
    const HALF_CYCLE: f64 = 900.0;
    const LOOKS: u8 = 100;
    let level = |channel| {
        let starts = (0..LOOKS).map(|look| time + f64::from(look) * STEP / f64::from(LOOKS));
        starts.map(|start| audio.track(channel).cycle(start, HALF_CYCLE).abs()).sum()
    };
    audio.channels().map(level).fold(0.0, f64::max)
}

/// Joins the noises that touch, and keeps those that are long enough to have been data.
fn stretches(noises: impl Iterator<Item = (Range<f64>, f64)>) -> Vec<Range<Duration>> {
    let mut joined: Vec<Range<f64>> = Vec::new();
    for (noise, _) in noises {
        match joined.last_mut() {
            Some(last) if noise.start - last.end < 1.5 * STEP => last.end = noise.end,
            _ => joined.push(noise),
        }
    }
    let long = joined.into_iter().filter(|noise| noise.end - noise.start > 20.0 * STEP);
    long.map(|noise| duration(noise.start)..duration(noise.end)).collect()
}
