//! One way of reading a stretch of signal, and how far it can be trusted.

use super::{Damage, duration};
use crate::{Block, Packet, RomData, Zx8x};
use std::ops::Range;

/// A block this short with anything wrong is a flaw in a tone.
const MOST_BYTES_OF_A_FLAW: usize = 8;

pub(crate) struct Reading {
    /// When any pilot tone began.
    pub start: f64,
    /// From the first bit to the end of the last.
    pub time: Range<f64>,
    /// A Spectrum's is a turbo block, with the timing that was measured.
    pub block: Block,
    /// When the first bit came that could only be guessed.
    pub doubt: Option<f64>,
    /// Whether every edge was where it should be.
    pub is_exact: bool,
    pub ending: Ending,
}

/// How a block's bits ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// With the last bit of a byte.
    Clean,
    /// Before that, so that the last bit is a guess.
    Early,
    /// After it, or amid noise.
    Ragged,
    /// Straight into another tone.
    Tone,
}

impl Reading {
    /// Whether it is too little to be a block, with anything wrong.
    pub fn is_flaw(&self) -> bool {
        let is_flawless = self.doubt.is_none() && Packet(self.bytes()).is_intact();
        !is_flawless && self.bytes().len() <= MOST_BYTES_OF_A_FLAW
    }

    /// What was read, but for a ZX81's name.
    pub fn bytes(&self) -> &[u8] {
        match &self.block {
            Block::Zx80 { image, .. } | Block::Zx81 { image, .. } => image,
            block => block.packet().map_or(&[], |packet| packet.0),
        }
    }

    /// What is wrong with it. `announced` is the length that a header just before gave.
    pub fn damage(&self, announced: Option<usize>) -> Option<Damage> {
        if let Some(time) = self.doubt {
            return Some(Damage::Dropout(duration(time)));
        }
        match self.block.rom_data() {
            Some(RomData::Zx80 { image }) => self.damage_to_image(Zx8x::Zx80, image),
            Some(RomData::Zx81 { image, .. }) => self.damage_to_image(Zx8x::Zx81, image),
            _ => self.damage_to_packet(Packet(self.bytes()), announced),
        }
    }

    fn damage_to_packet(&self, packet: Packet, announced: Option<usize>) -> Option<Damage> {
        let (found, is_data) = (packet.0.len(), packet.flag() == Some(Packet::DATA));
        let expected = if packet.flag() == Some(Packet::HEADER) {
            Some(Packet::HEADER_SIZE)
        } else {
            announced
        };
        let short = expected.filter(|&expected| found < expected);
        let short = short.map(|expected| Damage::Short { expected, found });
        // The ROM loads as much as it expects, whatever follows.
        let loaded =
            if packet.header().is_some() { expected } else { announced.filter(|_| is_data) };
        if let Some(loaded) = loaded.filter(|&loaded| packet.is_intact_to(loaded)) {
            let is_sure = match self.ending {
                Ending::Clean => true,
                Ending::Early => false,
                Ending::Ragged | Ending::Tone => found == loaded || self.is_exact,
            };
            return (!is_sure).then_some(Damage::Inconsistent);
        }
        if !packet.is_intact() {
            return short.or(Some(Damage::Checksum));
        }
        // Any part of a run of zeros adds up, and a program's header starts with one.
        if short.is_some() && packet.0.iter().all(|&byte| byte == 0) {
            return short;
        }
        // Bits that have all slipped by a place or two often add up too.
        let has_slipped = self.ending == Ending::Early
            || self.ending == Ending::Ragged && !is_data && !self.is_exact;
        let contradicts = announced.is_some_and(|announced| {
            is_data != (found == announced) && !(self.is_exact && found >= announced)
        });
        let is_splice = self.ending == Ending::Tone && found < Packet::HEADER_SIZE;
        (has_slipped || contradicts || is_splice).then_some(Damage::Inconsistent)
    }

    /// With no checksum, it is the system variables that show whether bits were lost. Machine code
    /// may have put them to other uses, but it must leave `E_LINE` for the ROM.
    fn damage_to_image(&self, machine: Zx8x, image: &[u8]) -> Option<Damage> {
        let Some(Ok(expected)) = machine.claimed_length(image) else {
            return Some(Damage::Inconsistent);
        };
        let found = image.len();
        if found < expected {
            return Some(Damage::Short { expected, found });
        }
        let is_sound = match machine.likeness(image) {
            _ if self.is_exact => true,
            0 => false,
            1 => found == expected,
            // An ordinary program that has slipped by a bit has lost the byte that marks its end.
            _ => Zx8x::has_end_marker(&image[..expected]) || self.ending == Ending::Clean,
        };
        (!is_sound).then_some(Damage::Inconsistent)
    }
}

/// Bits as bytes, highest first. Any left over are dropped.
pub(crate) fn pack(bits: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool]| bits.iter().fold(0, |high, &bit| high << 1 | u8::from(bit));
    bits.chunks_exact(8).map(byte).collect()
}
