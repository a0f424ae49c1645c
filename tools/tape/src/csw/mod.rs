//! CSW files: a whole recording, kept as the lengths of its pulses.
//!
//! ```
//! use zxtape::{Block, Tape, csw, wav};
//!
//! let tape = Tape::from_iter([Block::spectrum(0xFF, b"hello")]);
//! let file = csw::write(&tape, wav::Settings::default())?;
//! assert_eq!(csw::read(&file)?.decoded(), Some(tape));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod recording;
mod runs;

pub use recording::Csw;

use crate::wav::{self, Settings};
use crate::{Block, Damaged, Fault, Tape};

/// What every file starts with.
pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";

/// How far the recordings of one tape may inflate, in bytes. Two hours of tape need less.
pub(crate) const INFLATION_LIMIT: usize = 32 << 20;

/// The offset of the rate, which follows the two bytes of the version.
const RATE: usize = SIGNATURE.len() + 2;
const STARTS_HIGH: u8 = 1;

struct Header {
    rate: u32,
    /// Version 1 does not count them.
    pulses: usize,
    compression: u8,
    flags: u8,
    size: usize,
}

/// Reads a file of either version, as one recording.
pub fn read(file: &[u8]) -> Result<Tape, Damaged> {
    let header =
        Header::read(file).map_err(|(at, fault)| Damaged::new(Tape::default(), at, fault))?;
    let (runs, stop) =
        runs::read(&file[header.size..], header.compression, &mut { INFLATION_LIMIT });
    let is_short = header.compression == runs::PLAIN && runs.len() < header.pulses;
    let stop = stop.map(|(at, fault)| (header.size + at, fault));
    let level = (header.flags & STARTS_HIGH != 0).then_some(Block::SetLevel { high: true });
    let recording = (!runs.is_empty()).then(|| Block::Csw(Csw::new(header.rate, runs)));
    match stop.or(is_short.then_some((file.len(), Fault::PulsesCutShort))) {
        Some((at, fault)) => {
            Err(Damaged::new(Tape::from_iter(level), at, fault).with_remains(recording))
        }
        None => Ok(level.into_iter().chain(recording).collect()),
    }
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, (usize, Fault)> {
        let cut_short = |needed| (0, Fault::Truncated { needed, left: file.len() });
        let header = match *file.strip_prefix(SIGNATURE).ok_or((0, Fault::NotSigned("CSW")))? {
            [1, _, low, high, compression, flags, ..] => {
                let rate = u16::from_le_bytes([low, high]).into();
                Self { rate, pulses: 0, compression, flags, size: 32 }
            }
            [2, _, r0, r1, r2, r3, p0, p1, p2, p3, compression, flags, extension, ..] => Self {
                rate: u32::from_le_bytes([r0, r1, r2, r3]),
                pulses: u32::from_le_bytes([p0, p1, p2, p3]) as usize,
                compression,
                flags,
                size: 52 + usize::from(extension),
            },
            [major @ (0 | 3..), ..] => {
                return Err((SIGNATURE.len(), Fault::UnknownVersion("CSW", major)));
            }
            _ => return Err(cut_short(32)),
        };
        if file.len() < header.size {
            Err(cut_short(header.size))
        } else if (1..1 << 24).contains(&header.rate) {
            Ok(header)
        } else {
            Err((RATE, Fault::BadField("rate")))
        }
    }
}

/// Makes a compressed file of version 2, whose edges are those of [`wav::write`]'s audio. Silence is
/// low, and a sample has no depth.
pub fn write(tape: &Tape, settings: Settings) -> Result<Vec<u8>, wav::WriteError> {
    const APPLICATION: &[u8; 16] = b"zxtape\0\0\0\0\0\0\0\0\0\0";
    let (mut runs, mut first, mut last) = (Vec::<u32>::new(), None, None);
    for (level, samples) in wav::sampled(tape, settings)?.filter(|&(_, samples)| samples > 0) {
        let is_high = level.is_high() != settings.invert;
        first.get_or_insert(is_high);
        let is_edge = last.replace(is_high) != Some(is_high);
        match runs.last_mut() {
            Some(run) if !is_edge => *run += samples,
            _ => runs.push(samples),
        }
        if runs.len() > INFLATION_LIMIT {
            return Err(wav::WriteError::TooLong);
        }
    }
    let flags = if first == Some(true) { STARTS_HIGH } else { 0 };
    let [rate, pulses] = [settings.rate, runs.len() as u32].map(u32::to_le_bytes);
    let header = [SIGNATURE, &[2, 0], &rate, &pulses, &[runs::DEFLATED, flags, 0], APPLICATION];
    Ok([header.concat(), runs::deflate(&runs)].concat())
}
