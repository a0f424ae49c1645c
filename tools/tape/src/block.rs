//! One stretch of tape.

use crate::{Csw, Family, Generalized, Packet, Timing, zx8x};

/// A signal, an instruction to the player, or a note. The numbers are TZX's block IDs.
///
/// `pause_ms` is the silence after a signal. Text is Latin-1, with CR between lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Block {
    /// 10: flag, data and checksum, as the Spectrum's ROM saves them.
    Standard { data: Vec<u8>, pause_ms: u16 },
    /// 11: the same shape of signal, with its own timing.
    Turbo { timing: Timing, data: Bits, pause_ms: u16 },
    /// 12: `count` equal pulses.
    Tone { pulse: u16, count: u16 },
    /// 13: pulses of these lengths.
    Pulses(Vec<u16>),
    /// 14: bits of two pulses each, with no pilot tone or sync.
    PureData { zero: u16, one: u16, data: Bits, pause_ms: u16 },
    /// 15: a level for each sample.
    Direct { t_states_per_sample: u16, samples: Bits, pause_ms: u16 },
    /// 18: a recording, as lengths of pulses.
    Csw(Csw),
    /// 19: data in any alphabet of pulses.
    Generalized(Generalized),
    /// 19, in the layout that TZXDuino assumes: a ZX81's memory from 4009h, after its `name`.
    ///
    /// The name is as on tape (see [`zx81_name`](crate::zx81_name)). A P file has none, so there
    /// it is empty, and the letter P is played in its place.
    Zx81 { name: Vec<u8>, image: Vec<u8>, pause_ms: u16 },
    /// 19, likewise: a ZX80's memory from 4000h.
    Zx80 { image: Vec<u8>, pause_ms: u16 },
    /// 20: silence, in milliseconds. Zero stops the tape.
    Pause(u16),
    /// 21: names the blocks up to the next [`Block::GroupEnd`].
    GroupStart(Vec<u8>),
    /// 22.
    GroupEnd,
    /// 23: goes on this many blocks away.
    Jump(i16),
    /// 24: plays the blocks up to the next [`Block::LoopEnd`] this many times.
    LoopStart(u16),
    /// 25.
    LoopEnd,
    /// 26: plays from each of these distances in turn, up to a [`Block::Return`].
    Call(Vec<i16>),
    /// 27.
    Return,
    /// 28: a menu of distances and their titles. A player with nobody to ask plays on.
    Select(Vec<(i16, Vec<u8>)>),
    /// 2A: stops the tape, unless the machine has 128K.
    StopIf48K,
    /// 2B: sets the level of the next pulse.
    SetLevel { high: bool },
    /// 30: a description.
    Text(Vec<u8>),
    /// 31: something to show for a while.
    Message { seconds: u8, text: Vec<u8> },
    /// 32: title, publisher and the like, each under TZX's number for it.
    ArchiveInfo(Vec<(u8, Vec<u8>)>),
    /// Any other block, kept as it was. `body` is all that follows the ID.
    Other { id: u8, body: Vec<u8> },
}

/// Bits, the highest of each byte first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    /// The bytes that hold them.
    pub bytes: Vec<u8>,
    /// How many bits of the last byte count.
    pub used_in_last: u8,
}

impl From<Vec<u8>> for Bits {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, used_in_last: 8 }
    }
}

/// The bytes that a ROM's own routine would load from a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomData<'a> {
    /// For a Spectrum or a TS2068.
    Spectrum(Packet<'a>),
    /// For a ZX81.
    Zx81 {
        /// As on tape, with bit 7 set in its last character. Empty if the file had none.
        name: &'a [u8],
        /// Memory from 4009h. It may go on past `E_LINE`, where the ROM stops.
        image: &'a [u8],
    },
    /// For a ZX80.
    Zx80 {
        /// Memory from 4000h. It may go on past `E_LINE`, where the ROM stops.
        image: &'a [u8],
    },
}

impl RomData<'_> {
    /// The machines that load it.
    pub fn family(self) -> Family {
        match self {
            Self::Spectrum(_) => Family::Spectrum,
            Self::Zx81 { .. } => Family::Zx81,
            Self::Zx80 { .. } => Family::Zx80,
        }
    }
}

impl Block {
    /// The silence that follows a block when its file does not say.
    pub const USUAL_PAUSE_MS: u16 = 1000;

    /// What a Spectrum or TS2068 saves: the flag, the data, and their checksum.
    pub fn spectrum(flag: u8, data: &[u8]) -> Self {
        Self::Standard { data: Packet::encode(flag, data), pause_ms: Self::USUAL_PAUSE_MS }
    }

    /// What a ZX81 saves. Bit 7 of the name's last character need not be set.
    pub fn zx81(name: &[u8], image: Vec<u8>) -> Self {
        Self::Zx81 { name: zx8x::zx81_name(name), image, pause_ms: Self::USUAL_PAUSE_MS }
    }

    /// What a ZX80 saves.
    pub fn zx80(image: Vec<u8>) -> Self {
        Self::Zx80 { image, pause_ms: Self::USUAL_PAUSE_MS }
    }

    /// Its bytes, if a ROM's own routine could load it.
    pub fn rom_data(&self) -> Option<RomData<'_>> {
        match self {
            Self::Standard { .. } => self.packet().map(RomData::Spectrum),
            Self::Turbo { timing, .. } if timing.suits_rom() => {
                self.packet().map(RomData::Spectrum)
            }
            Self::Zx81 { name, image, .. } => Some(RomData::Zx81 { name, image }),
            Self::Zx80 { image, .. } => Some(RomData::Zx80 { image }),
            Self::Generalized(block) if zx8x::has_rom_alphabet(block) => {
                zx8x::recognise(&block.data)
            }
            _ => None,
        }
    }

    /// The bytes of a Spectrum's signal at any speed, if it has a pilot tone and whole bytes.
    pub fn packet(&self) -> Option<Packet<'_>> {
        match self {
            Self::Standard { data, .. } => Some(Packet(data)),
            Self::Turbo { data, .. } if data.used_in_last == 8 => Some(Packet(&data.bytes)),
            _ => None,
        }
    }

    /// The silence after its signal. Blocks that carry no data have none.
    pub fn pause_ms(&self) -> Option<u16> {
        match self {
            Self::Standard { pause_ms, .. }
            | Self::Turbo { pause_ms, .. }
            | Self::PureData { pause_ms, .. }
            | Self::Direct { pause_ms, .. }
            | Self::Csw(Csw { pause_ms, .. })
            | Self::Generalized(Generalized { pause_ms, .. })
            | Self::Zx81 { pause_ms, .. }
            | Self::Zx80 { pause_ms, .. } => Some(*pause_ms),
            _ => None,
        }
    }

    /// The same block with another pause, if it is of a kind that has one.
    #[must_use]
    pub fn with_pause(mut self, milliseconds: u16) -> Self {
        if let Self::Standard { pause_ms, .. }
        | Self::Turbo { pause_ms, .. }
        | Self::PureData { pause_ms, .. }
        | Self::Direct { pause_ms, .. }
        | Self::Csw(Csw { pause_ms, .. })
        | Self::Generalized(Generalized { pause_ms, .. })
        | Self::Zx81 { pause_ms, .. }
        | Self::Zx80 { pause_ms, .. } = &mut self
        {
            *pause_ms = milliseconds;
        }
        self
    }

    /// Whether it makes a sound.
    pub fn has_signal(&self) -> bool {
        self.pause_ms().is_some() || matches!(self, Self::Tone { .. } | Self::Pulses(_))
    }

    /// Its ID in a TZX file.
    pub fn tzx_id(&self) -> u8 {
        match self {
            Self::Standard { .. } => 0x10,
            Self::Turbo { .. } => 0x11,
            Self::Tone { .. } => 0x12,
            Self::Pulses(_) => 0x13,
            Self::PureData { .. } => 0x14,
            Self::Direct { .. } => 0x15,
            Self::Csw(_) => 0x18,
            Self::Generalized(_) | Self::Zx81 { .. } | Self::Zx80 { .. } => 0x19,
            Self::Pause(_) => 0x20,
            Self::GroupStart(_) => 0x21,
            Self::GroupEnd => 0x22,
            Self::Jump(_) => 0x23,
            Self::LoopStart(_) => 0x24,
            Self::LoopEnd => 0x25,
            Self::Call(_) => 0x26,
            Self::Return => 0x27,
            Self::Select(_) => 0x28,
            Self::StopIf48K => 0x2A,
            Self::SetLevel { .. } => 0x2B,
            Self::Text(_) => 0x30,
            Self::Message { .. } => 0x31,
            Self::ArchiveInfo(_) => 0x32,
            Self::Other { id, .. } => *id,
        }
    }

    /// What kind of block it is, in a few words, such as `turbo data`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Zx81 { .. } => "ZX81 data",
            Self::Zx80 { .. } => "ZX80 data",
            Self::Pause(0) => "stop",
            _ => crate::tzx::Layout::of(self.tzx_id()).kind,
        }
    }
}
