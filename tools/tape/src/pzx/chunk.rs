//! A PZX file's own blocks, which are called chunks here to tell them from a tape's.

use super::text;
use crate::{Bits, Block, Fault};
use nom::Parser;
use nom::multi::count;
use nom::number::complete::{le_u8, le_u16, le_u32};

pub(super) const HEADER: &[u8] = b"PZXT";
pub(super) const PULSES: &[u8] = b"PULS";
pub(super) const DATA: &[u8] = b"DATA";
pub(super) const PAUSE: &[u8] = b"PAUS";
pub(super) const BROWSE_POINT: &[u8] = b"BRWS";
pub(super) const STOP: &[u8] = b"STOP";

pub(super) const VERSION: [u8; 2] = [1, 0];
pub(super) const ONLY_48K: u16 = 1;
/// In the word that holds a count of bits, or the length of a pause.
pub(super) const HIGH: u32 = 1 << 31;
/// Marks a word as a count of pulses, or as the high half of a length.
const MARK: u16 = 0x8000;

pub(super) enum Chunk {
    /// The first is low.
    Pulses(Vec<Run>),
    Data(Data),
    Pause {
        high: bool,
        t_states: u32,
    },
    /// What makes no signal, if it is of any use.
    Other(Option<Block>),
}

/// Pulses of one length. One of no length only changes the level.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub t_states: u32,
    pub count: u16,
}

pub(super) struct Data {
    pub starts_high: bool,
    /// The pulses of a 0, and of a 1.
    pub symbols: [Vec<u16>; 2],
    pub bits: Bits,
    /// One more pulse after the bits.
    pub tail: u16,
}

impl Chunk {
    /// Takes the chunk that `rest` starts with.
    pub fn take(rest: &mut &[u8]) -> Result<Self, Fault> {
        let size =
            rest.get(4..).and_then(<[u8]>::first_chunk).map_or(0, |&it| u32::from_le_bytes(it));
        let (needed, left) = (8_usize.saturating_add(size as usize), rest.len());
        let whole = rest.split_off(..needed).ok_or(Fault::Truncated { needed, left })?;
        Ok(match (&whole[..4], &whole[8..]) {
            (HEADER, [1, _, info @ ..]) => {
                let entries = Some(text::read_info(info)).filter(|entries| !entries.is_empty());
                Self::Other(entries.map(Block::ArchiveInfo))
            }
            (HEADER, &[major, _, ..]) => return Err(Fault::UnknownVersion("PZX", major)),
            (HEADER, _) => return Err(Fault::BadField("version")),
            (PULSES, body) => Self::Pulses(Run::read_all(body).ok_or(Fault::Malformed("pulses"))?),
            (DATA, body) => Self::Data(Data::read(body).ok_or(Fault::Malformed("data"))?),
            (PAUSE, body) => {
                let word =
                    u32::from_le_bytes(*body.first_chunk().ok_or(Fault::Malformed("pause"))?);
                Self::Pause { high: word & HIGH != 0, t_states: word & !HIGH }
            }
            (BROWSE_POINT, body) => Self::Other(Some(Block::Text(text::to_latin1(body)))),
            (STOP, body) if body.starts_with(&ONLY_48K.to_le_bytes()) => {
                Self::Other(Some(Block::StopIf48K))
            }
            (STOP, _) => Self::Other(Some(Block::Pause(0))),
            // A reader is to pass over what it does not know, but every tag is text.
            (tag, _) if tag.iter().all(u8::is_ascii_graphic) => Self::Other(None),
            _ => return Err(Fault::BadField("block's tag")),
        })
    }
}

impl Run {
    pub const MOST_PULSES: u16 = MARK - 1;

    fn read_all(body: &[u8]) -> Option<Vec<Self>> {
        let (words, []) = body.as_chunks() else { return None };
        let mut words = words.iter().map(|&word| u16::from_le_bytes(word));
        let mut runs = Vec::<Self>::new();
        while let Some(first) = words.next() {
            let (count, length) =
                if first > MARK { (first - MARK, words.next()?) } else { (1, first) };
            let t_states = match length.checked_sub(MARK) {
                Some(high) => u32::from(high) << 16 | u32::from(words.next()?),
                None => length.into(),
            };
            match runs.last_mut() {
                Some(last) if last.t_states == t_states && count <= u16::MAX - last.count => {
                    last.count += count;
                }
                _ => runs.push(Self { t_states, count }),
            }
        }
        Some(runs)
    }

    pub fn write(self, body: &mut Vec<u8>) {
        let (high, low) = ((self.t_states >> 16) as u16, self.t_states as u16);
        // Without a count before it, a high half would be taken for one.
        let count = (self.count > 1 || high > 0).then_some(MARK | self.count);
        let high = (self.t_states >= MARK.into()).then_some(MARK | high);
        body.extend([count, high, Some(low)].into_iter().flatten().flat_map(u16::to_le_bytes));
    }
}

impl Data {
    fn read(body: &[u8]) -> Option<Self> {
        let (rest, (word, tail, zero, one)) =
            (le_u32::<_, ()>, le_u16, le_u8, le_u8).parse(body).ok()?;
        let symbol = |pulses: u8| count(le_u16::<_, ()>, pulses.into());
        let (rest, symbols) = (symbol(zero), symbol(one)).parse(rest).ok()?;
        let length = (word & !HIGH) as usize;
        let bytes = rest.get(..length.div_ceil(8))?.to_vec();
        let bits = Bits { bytes, used_in_last: ((length + 7) % 8 + 1) as u8 };
        Some(Self { starts_high: word & HIGH != 0, symbols: symbols.into(), bits, tail })
    }

    pub fn to_body(&self) -> Vec<u8> {
        let word = self.bit_count() | if self.starts_high { HIGH } else { 0 };
        let mut body = [&word.to_le_bytes()[..], &self.tail.to_le_bytes()].concat();
        body.extend(self.symbols.iter().map(|pulses| pulses.len() as u8));
        body.extend(self.symbols.iter().flatten().flat_map(|pulse| pulse.to_le_bytes()));
        body.extend(&self.bits.bytes);
        body
    }

    pub fn bit_count(&self) -> u32 {
        let unused = 8_u8.saturating_sub(self.bits.used_in_last);
        (8 * self.bits.bytes.len()).saturating_sub(unused.into()) as u32
    }

    /// The pulses of each bit in turn.
    pub fn spelt(&self) -> impl Iterator<Item = &[u16]> {
        let bit = |at: usize| self.bits.bytes[at / 8] >> (7 - at % 8) & 1;
        (0..self.bit_count() as usize).map(move |at| &self.symbols[usize::from(bit(at))][..])
    }

    /// Without the tail.
    pub fn pulse_count(&self) -> u64 {
        self.spelt().map(|pulses| pulses.len() as u64).sum()
    }
}
