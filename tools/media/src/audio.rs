//! Recordings in FLAC, MP3 and Ogg.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions, ReadOnlySource};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;
use symphonia::default::{get_codecs, get_probe};
use zxforge_source::MAX_FILE_BYTES;

/// Small reads keep the offset of any damage near the truth.
const LONGEST_READ: usize = 512;
/// Each is a 32-bit float.
const SAMPLE_BYTES: u16 = 4;

/// Why no audio can be had from a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum AudioError {
    #[error("no FLAC, MP3 or Vorbis audio can be read in it, up to offset {0}")]
    NoAudio(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The first place where some of the audio is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("some of its audio is lost, near offset {offset}")]
pub struct Lost {
    offset: u64,
}

/// Compressed audio, which reads as a WAV file and is decoded as it is read.
pub struct AsWav<'a> {
    input: &'a mut dyn Read,
    queue: Queue,
    packets: Box<dyn FormatReader>,
    track: Track,
    /// The rate and the channels, once there are samples.
    layout: Option<(u32, u16)>,
    /// What has been decoded, and not yet read.
    ready: VecDeque<u8>,
    has_ended: bool,
    lost: Option<Lost>,
}

struct Track {
    id: u32,
    decoder: Box<dyn AudioDecoder>,
    /// The frame that the next packet should start at, and the one that the last should reach.
    next: Option<i64>,
    end: Option<u64>,
}

/// The next stretch of the file. A decoder wants an input that threads could share, which a host's
/// need not be, so it reads from here.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<Waiting>>);

#[derive(Default)]
struct Waiting {
    bytes: VecDeque<u8>,
    /// The offset of the first of them.
    offset: u64,
    is_last: bool,
}

impl<'a> AsWav<'a> {
    /// Reads up to the first samples.
    pub fn open(input: &'a mut dyn Read) -> Result<Self, AudioError> {
        let queue = Queue::default();
        queue.top_up(input)?;
        let source = Box::new(ReadOnlySource::new(queue.clone()));
        let stream = MediaSourceStream::new(source, MediaSourceStreamOptions::default());
        let probed = get_probe().probe(
            &Hint::new(),
            stream,
            FormatOptions::default(),
            MetadataOptions::default(),
        );
        let opened = probed.ok().and_then(|packets| Some((Track::of(&*packets)?, packets)));
        let (track, packets) = opened.ok_or_else(|| AudioError::NoAudio(queue.lock().offset))?;
        let (layout, ready) = Default::default();
        let mut wav =
            Self { input, queue, packets, track, layout, ready, has_ended: false, lost: None };
        wav.fill()?;
        if wav.layout.is_none() {
            return Err(AudioError::NoAudio(wav.queue.lock().offset));
        }
        Ok(wav)
    }

    /// Any damage in what has been read. The audio goes on past it, if it can.
    pub fn lost(&self) -> Option<Lost> {
        self.lost
    }

    fn fill(&mut self) -> io::Result<()> {
        while self.ready.is_empty() && !self.has_ended {
            self.queue.top_up(self.input)?;
            let offset = self.queue.lock().offset;
            if !self.take_packet() {
                self.lost.get_or_insert(Lost { offset });
            }
        }
        Ok(())
    }

    /// Says whether all was well.
    fn take_packet(&mut self) -> bool {
        let before = self.queue.lock().offset;
        match self.packets.next_packet() {
            Ok(Some(packet)) => packet.track_id != self.track.id || self.decode(&packet),
            Ok(None) => {
                self.has_ended = true;
                let reached = self.track.next.unwrap_or(0).max(0).cast_unsigned();
                self.queue.lock().is_last && self.track.end.is_none_or(|end| reached >= end)
            }
            // One Ogg stream may follow another.
            Err(Error::ResetRequired) if let Some(track) = Track::of(&*self.packets) => {
                self.track = track;
                true
            }
            Err(error) => {
                let has_moved = self.queue.lock().offset > before;
                self.has_ended = !(has_moved && matches!(error, Error::DecodeError(_)));
                false
            }
        }
    }

    /// Says whether the packet was sound, and came straight after the last.
    fn decode(&mut self, packet: &Packet) -> bool {
        let start = packet.pts.get();
        let expected =
            self.track.next.replace(start.saturating_add_unsigned(packet.block_dur().get()));
        let Ok(audio) = self.track.decoder.decode(packet) else { return false };
        let layout @ (rate, channels) = (audio.spec().rate(), audio.num_planes() as u16);
        if self.layout.is_none() {
            self.ready.extend(wav_header(rate, channels));
        }
        if *self.layout.get_or_insert(layout) != layout {
            return false;
        }
        // Bits on either side of a gap must not seem to follow each other. A moment is enough.
        let gap =
            expected.map_or(0, |it| start.saturating_sub(it).clamp(0, u16::MAX.into())) as usize;
        self.ready.resize(self.ready.len() + gap * usize::from(channels * SAMPLE_BYTES), 0);
        let mut samples = Vec::<f32>::new();
        audio.copy_to_vec_interleaved(&mut samples);
        self.ready.extend(samples.into_iter().flat_map(f32::to_le_bytes));
        gap == 0
    }
}

impl Read for AsWav<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill()?;
        self.ready.read(buffer)
    }
}

impl Track {
    fn of(packets: &dyn FormatReader) -> Option<Self> {
        let track = packets.default_track(TrackType::Audio)?;
        let parameters = track.codec_params.as_ref()?.audio()?;
        let decoder = get_codecs().make_audio_decoder(parameters, &AudioDecoderOptions::default());
        Some(Self { id: track.id, decoder: decoder.ok()?, next: None, end: track.num_frames })
    }
}

impl Queue {
    /// Takes more than any packet or tag has, so that the decoder meets only the file's true end.
    fn top_up(&self, input: &mut dyn Read) -> io::Result<()> {
        let mut waiting = self.lock();
        if !waiting.is_last && waiting.bytes.len() < MAX_FILE_BYTES / 2 {
            let wanted = (MAX_FILE_BYTES - waiting.bytes.len()) as u64;
            waiting.is_last = io::copy(&mut input.take(wanted), &mut waiting.bytes)? < wanted;
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Queue {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut waiting, wanted) = (self.lock(), buffer.len().min(LONGEST_READ));
        let count = waiting.bytes.read(&mut buffer[..wanted])?;
        waiting.offset += count as u64;
        Ok(count)
    }
}

/// The start of a file of floats, with the lengths left at zero as a writer to a pipe leaves them.
fn wav_header(rate: u32, channels: u16) -> Vec<u8> {
    const FLOATS: u16 = 3;
    let frame = channels * SAMPLE_BYTES;
    let parts: [&[u8]; 8] = [
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0",
        &FLOATS.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &rate.saturating_mul(frame.into()).to_le_bytes(),
        &frame.to_le_bytes(),
        &(8 * SAMPLE_BYTES).to_le_bytes(),
        b"data\0\0\0\0",
    ];
    parts.concat()
}
