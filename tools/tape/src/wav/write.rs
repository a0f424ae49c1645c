//! A tape's signal as a square wave.

use super::LONGEST;
use crate::{Block, CLOCK_HZ, Level, Player, Pulse, Tape, Timing};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

/// Enough for two hours of the fastest loaders.
const MOST_PULSES: u64 = 400_000_000;

/// How the audio is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Samples in a second, within [`Settings::RATES`].
    pub rate: u32,
    /// The size of a sample.
    pub depth: Depth,
    /// Whether to swap high and low, for a player that does so too.
    pub invert: bool,
    /// The silence before the first block.
    pub lead_in: Duration,
}

/// The size of a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Half the size, and the same signal.
    Bits8 = 8,
    /// What every player and decoder takes.
    Bits16 = 16,
}

/// Why a tape cannot be made into audio.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The rate is outside [`Settings::RATES`].
    #[error("a rate of {0} Hz is outside {low} to {high}", low = Settings::RATES.start(), high = Settings::RATES.end())]
    Rate(u32),
    /// The tape plays for longer than [`LONGEST`].
    #[error("the tape plays for longer than the limit of two hours")]
    TooLong,
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Settings {
    /// The rates that can be written. Below them, a ZX81's pulses would not load.
    pub const RATES: RangeInclusive<u32> = 22_050..=192_000;

    /// Whether the rate gives each pulse of a tape's fast bits the two samples that it needs.
    pub fn carries(self, tape: &Tape) -> bool {
        tape.blocks.iter().all(|block| match *block {
            Block::Turbo { timing: Timing { zero, .. }, .. } | Block::PureData { zero, .. } => {
                u64::from(zero) * u64::from(self.rate) >= 2 * u64::from(CLOCK_HZ)
            }
            _ => true,
        })
    }

    /// The sample for a level. Silence lies one step to the low side, so that a reader which only
    /// looks at the sign takes it as low.
    fn sample(self, level: Level) -> i16 {
        let sample = match level {
            Level::Low => i16::MIN,
            Level::High => i16::MAX,
            Level::Silent => -1,
        };
        if self.invert { !sample } else { sample }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { rate: 44_100, depth: Depth::Bits16, invert: false, lead_in: Duration::from_secs(1) }
    }
}

/// Writes a tape as mono audio at full scale, with silence at each end.
///
/// Each edge falls on the sample nearest to its true time, so rounding never adds up.
pub fn write(
    tape: &Tape,
    settings: Settings,
    mut out: impl Write + Seek,
) -> Result<(), WriteError> {
    let (Settings { rate, depth, .. }, levels) = (settings, sampled(tape, settings)?);
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: depth as u16,
        sample_format: hound::SampleFormat::Int,
    };
    let start = out.stream_position()?;
    let mut writer = hound::WavWriter::new(&mut out, spec).map_err(io_error)?;
    for (level, samples) in levels {
        let sample = settings.sample(level) >> (16 - depth as u16);
        (0..samples).try_for_each(|_| writer.write_sample(sample)).map_err(io_error)?;
    }
    writer.finalize().map_err(io_error)?;
    Ok(pad(out, start)?)
}

/// Each level of a tape's audio, and the samples that it lasts for, which may be none.
pub(crate) fn sampled(
    tape: &Tape,
    Settings { rate, lead_in, .. }: Settings,
) -> Result<impl Iterator<Item = (Level, u32)>, WriteError> {
    const LEAD_OUT: Pulse = Pulse { level: Level::Silent, t_states: CLOCK_HZ / 10 };
    if !Settings::RATES.contains(&rate) {
        return Err(WriteError::Rate(rate));
    }
    let extent = tape.extent();
    if extent.duration().saturating_add(lead_in) > LONGEST || extent.strokes > MOST_PULSES {
        return Err(WriteError::TooLong);
    }
    let (mut elapsed, mut written) = (0, 0);
    let pulses = Player::new(tape.clone()).pulses().chain([LEAD_OUT]).map(move |pulse| {
        elapsed += u64::from(pulse.t_states);
        let due = (elapsed * u64::from(rate) + u64::from(CLOCK_HZ / 2)) / u64::from(CLOCK_HZ);
        (pulse.level, (due - std::mem::replace(&mut written, due)) as u32)
    });
    Ok([(Level::Silent, (lead_in * rate).as_secs() as u32)].into_iter().chain(pulses))
}

/// RIFF wants a chunk of an odd length followed by a zero, which `hound` leaves out.
fn pad(mut out: impl Write + Seek, start: u64) -> io::Result<()> {
    const BEFORE_LENGTH: u64 = 4;
    const UNCOUNTED: u64 = 8;
    let length = out.seek(SeekFrom::End(0))? - start;
    if length % 2 == 1 {
        out.write_all(&[0])?;
        out.seek(SeekFrom::Start(start + BEFORE_LENGTH))?;
        out.write_all(&((length + 1 - UNCOUNTED) as u32).to_le_bytes())?;
        out.seek(SeekFrom::End(0))?;
    }
    out.flush()
}

fn io_error(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}
