//! Streams the samples of a WAV file.
//!
//! Recordings of old cassettes come from all sorts of programs, so this is more forgiving than
//! `hound`: it takes padded chunks, 64-bit floats, and a length that was never filled in.

use super::LONGEST;
use std::io::{self, ErrorKind, Read};

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;

/// Why audio cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It has no RIFF header, or ends before its samples start.
    #[error("it is not a WAV file")]
    NotWav,
    /// Its samples are compressed, or of an unknown size.
    #[error("its samples are not plain integers or floats (format {tag}, {bits} bits)")]
    Encoding {
        /// WAV's number for the encoding.
        tag: u16,
        /// The size of a sample.
        bits: u16,
    },
    /// It has more than eight channels, or none.
    #[error("it has {0} channels, and 1 to 8 can be read")]
    Channels(u16),
    /// Its rate could not carry a tape, or is absurd.
    #[error("its rate of {0} Hz is outside 8000 to 384000")]
    Rate(u32),
    /// It plays for longer than [`LONGEST`].
    #[error("it is longer than the limit of two hours")]
    TooLong,
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The samples of a file, a batch at a time.
pub(super) struct Samples<'a> {
    input: io::Take<&'a mut dyn Read>,
    pub format: Format,
    bytes: Vec<u8>,
    frames_allowed: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub rate: u32,
    pub channels: usize,
    width: usize,
    decode: fn(&[u8]) -> f64,
}

impl<'a> Samples<'a> {
    /// Reads up to the first sample.
    pub fn open(input: &'a mut dyn Read) -> Result<Self, ReadError> {
        let head: [u8; 12] = array(input)?;
        if !matches!(&head[..4], b"RIFF" | b"RF64") || &head[8..] != b"WAVE" {
            return Err(ReadError::NotWav);
        }
        let mut format = None;
        loop {
            let (id, length) = (array(input)?, u64::from(u32::from_le_bytes(array(input)?)));
            if &id == b"data" {
                return Self::new(input, format.ok_or(ReadError::NotWav)?, length);
            }
            let mut chunk = input.take(length.next_multiple_of(2));
            if &id == b"fmt " {
                format = Some(Format::read(&mut chunk)?);
            }
            io::copy(&mut chunk, &mut io::sink())?;
        }
    }

    fn new(input: &'a mut dyn Read, format: Format, length: u64) -> Result<Self, ReadError> {
        // A program that writes to a pipe leaves zero, or a number near 2 or 4 GiB.
        let is_unknown = length == 0 || length % (1 << 31) >= 0x7FFF_0000 || length == 1 << 31;
        let frames_allowed = LONGEST.as_secs() * u64::from(format.rate);
        if !is_unknown && length / format.frame_size() as u64 > frames_allowed {
            return Err(ReadError::TooLong);
        }
        let input = input.take(if is_unknown { u64::MAX } else { length });
        Ok(Self { input, format, bytes: Vec::new(), frames_allowed })
    }

    /// The next frames' samples, channel by channel, between -1 and 1. There are none at the end.
    pub fn batch(&mut self) -> Result<impl ExactSizeIterator<Item = f64>, ReadError> {
        const FRAMES: usize = 8192;
        let Format { width, decode, .. } = self.format;
        let frame_size = self.format.frame_size();
        self.bytes.clear();
        (&mut self.input).take((FRAMES * frame_size) as u64).read_to_end(&mut self.bytes)?;
        let frames = self.bytes.len() / frame_size;
        self.frames_allowed =
            self.frames_allowed.checked_sub(frames as u64).ok_or(ReadError::TooLong)?;
        Ok(self.bytes[..frames * frame_size].chunks_exact(width).map(decode))
    }
}

impl Format {
    fn read(chunk: &mut dyn Read) -> Result<Self, ReadError> {
        let word = |chunk: &mut dyn Read| array(chunk).map(u16::from_le_bytes);
        let (mut tag, channels) = (word(chunk)?, word(chunk)?);
        let rate = u32::from_le_bytes(array(chunk)?);
        array::<6>(chunk)?;
        let bits = word(chunk)?;
        if tag == EXTENSIBLE {
            array::<8>(chunk)?;
            tag = word(chunk)?;
        }
        let width = usize::from(bits.div_ceil(8));
        let decode: fn(&[u8]) -> f64 = match (tag, width) {
            (INTEGER, 1) => |bytes| f64::from(bytes[0]) / 128.0 - 1.0,
            (INTEGER, 2) => |bytes| f64::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 32768.0,
            (INTEGER, 3 | 4) => |bytes| {
                let &[low, middle, high] = bytes.last_chunk().unwrap_or(&[0; 3]);
                f64::from(i32::from_le_bytes([0, low, middle, high])) / -f64::from(i32::MIN)
            },
            (FLOAT, 4) => |bytes| tame(bytes.try_into().map_or(0.0, f32::from_le_bytes).into()),
            (FLOAT, 8) => |bytes| tame(bytes.try_into().map_or(0.0, f64::from_le_bytes)),
            _ => return Err(ReadError::Encoding { tag, bits }),
        };
        if !(1..=8).contains(&channels) {
            return Err(ReadError::Channels(channels));
        }
        if !(8000..=384_000).contains(&rate) {
            return Err(ReadError::Rate(rate));
        }
        Ok(Self { rate, channels: channels.into(), width, decode })
    }

    fn frame_size(self) -> usize {
        self.channels * self.width
    }
}

/// One wild sample would swamp every sum after it. Some programs scale floats as 16-bit integers.
fn tame(sample: f64) -> f64 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-32768.0, 32768.0) }
}

fn array<const N: usize>(input: &mut dyn Read) -> Result<[u8; N], ReadError> {
    let mut bytes = [0; N];
    match input.read_exact(&mut bytes) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(ReadError::NotWav),
        result => Ok(result.map(|()| bytes)?),
    }
}
