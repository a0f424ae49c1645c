//! What a turbo tape sounds like.

use super::plan::Transfer;
use std::str::FromStr;
use zxtape::{Block, CLOCK_HZ, Header, Packet, Timing};

/// Every pulse but a cassette's bits is close to a whole number of samples at 44.1 kHz.
pub(super) const PILOT: u16 = 1270;
const SYNC: u16 = 397;
/// The loader wants 256 pulses, and the rest allow for a tape that runs fast.
const PILOT_PULSES: usize = 400;
/// The ROM sits out a second of the tone and then wants 512 pulses, which comes to 2130.
const ROM_PILOT_PULSES: u16 = 2700;
/// What BASIC takes to get from a header to its data, or from a program to its first line.
const BASIC_PAUSE_MS: u16 = 150;
const T_STATES_TO_CHECK_A_BYTE: usize = 90;

/// How fast the bits go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Speed {
    /// No run of bits is over 4000 bit/s.
    #[default]
    Cassette,
    /// For a phone, a computer or a TZXDuino.
    Digital,
}

#[derive(Debug, thiserror::Error)]
#[error("unknown speed `{0}`: choose from cassette, digital")]
pub(crate) struct UnknownSpeed(String);

impl FromStr for Speed {
    type Err = UnknownSpeed;

    fn from_str(name: &str) -> Result<Self, UnknownSpeed> {
        match name {
            "cassette" => Ok(Self::Cassette),
            "digital" => Ok(Self::Digital),
            _ => Err(UnknownSpeed(name.into())),
        }
    }
}

impl Speed {
    /// Each of the two pulses of a 0, and of a 1.
    pub(super) fn pulses(self) -> [u16; 2] {
        match self {
            Self::Cassette => [438, 876],
            Self::Digital => [159, 318],
        }
    }

    /// The BASIC program that holds the loader. A cassette deck needs time to settle, but for a
    /// digital player the tones are no longer than the ROM needs.
    pub(super) fn loader_blocks(self, header: Header, program: &[u8]) -> [Block; 2] {
        let timing = Timing { pilot_pulses: ROM_PILOT_PULSES, ..Timing::rom(Packet::HEADER) };
        header.with_data(program).map(|block| match block {
            Block::Standard { data, .. } if self == Self::Digital => {
                Block::Turbo { timing, data: data.into(), pause_ms: BASIC_PAUSE_MS }
            }
            block => block,
        })
    }

    /// A ZX81's loader, with no more silence after it than the deck needs.
    pub(super) fn before_fast_blocks(self, loader: Block) -> Block {
        match self {
            Self::Cassette => loader,
            Self::Digital => loader.with_pause(BASIC_PAUSE_MS),
        }
    }

    /// The fast blocks. The tone of each lasts while the one before is checked and unpacked.
    pub(super) fn blocks(self, transfers: &[Transfer]) -> Vec<Block> {
        let [zero, one] = self.pulses();
        // An emulator that has loaded the loader at once takes a moment to start its tape.
        let mut busy = CLOCK_HZ as usize / 2;
        let blocks = transfers.iter().map(|transfer| {
            let pilot_pulses = (PILOT_PULSES + busy * 11 / 10 / usize::from(PILOT)) as u16;
            busy = transfer.t_states + transfer.bytes.len() * T_STATES_TO_CHECK_A_BYTE;
            let timing = Timing { pilot: PILOT, pilot_pulses, sync: [SYNC; 2], zero, one };
            // The loader has a better check, but other tools expect this one.
            let data = Packet::encode(transfer.bytes[0], &transfer.bytes[1..]);
            Block::Turbo { timing, data: data.into(), pause_ms: 0 }
        });
        let mut blocks: Vec<_> = blocks.collect();
        let last = blocks.pop();
        blocks.extend(last.map(|last| last.with_pause(BASIC_PAUSE_MS)));
        blocks
    }
}
