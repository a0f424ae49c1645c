//! ZX0. Packing is slow, so it is cached, and whatever is packed or cached is unpacked again here
//! before it is trusted. `z80/unzx0.asm` describes the format.

use super::zx0;
use crate::Cache;
use std::path::Path;

/// The time to find the best packing grows with the square of the length. Past this, matches are
/// looked for only nearby.
const LONGEST_THOROUGH: usize = 24 << 10;
const NEARBY: usize = 17 * 128;
/// The longest distance that the format can hold.
const FURTHEST: usize = 255 * 128;

/// Packed bytes, and what unpacking them takes.
pub(super) struct Packed {
    pub bytes: Vec<u8>,
    /// How far ahead of their destination they must start, where they overlap it.
    pub lead: usize,
    /// At most, on a Z80 that the display holds up.
    pub t_states: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Packer<'a> {
    pub cache: &'a dyn Cache,
    pub recipe: &'a Path,
}

impl Packer<'_> {
    pub(super) fn pack(self, data: &[u8]) -> Option<Packed> {
        if data.is_empty() {
            return None;
        }
        let key = format!("{:016x}.zx0", fingerprint(data));
        self.cache.get(self.recipe, &key).and_then(|bytes| verify(bytes, data)).or_else(|| {
            let reach = match data.len() {
                // A fuzzer tries thousands of layouts, and a poor packing tests them as well.
                _ if cfg!(fuzzing) => 2,
                0..=LONGEST_THOROUGH => FURTHEST,
                _ => NEARBY,
            };
            let bytes = zx0::pack(data, reach);
            self.cache.put(self.recipe, &key, &bytes);
            verify(bytes, data)
        })
    }
}

/// FNV-1a.
fn fingerprint(data: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    data.iter().fold(0xCBF2_9CE4_8422_2325, mix)
}

/// Measures `bytes`, if they unpack to exactly `data`.
fn verify(bytes: Vec<u8>, data: &[u8]) -> Option<Packed> {
    let mut checker = Checker { bytes: &bytes, data, ..Checker::default() };
    checker.run()?;
    let Checker { read, written, lead, t_states, .. } = checker;
    (read == bytes.len() && written == data.len()).then_some(Packed { bytes, lead, t_states })
}

/// An unpacker that compares where another would write.
#[derive(Default)]
struct Checker<'a> {
    bytes: &'a [u8],
    data: &'a [u8],
    read: usize,
    written: usize,
    /// A byte of bits, and how many of them are left.
    bits: (u8, u8),
    lead: usize,
    t_states: usize,
}

impl Checker<'_> {
    const T_STATES_FOR_BIT: usize = 75;
    const T_STATES_FOR_PART: usize = 180;
    const T_STATES_FOR_BYTE: usize = 28;

    fn run(&mut self) -> Option<()> {
        const END: usize = 256;
        let mut distance = 1;
        loop {
            self.literals()?;
            let mut is_match = self.bit()?;
            if !is_match {
                let length = self.number()?;
                self.copy(distance, length)?;
                is_match = self.bit()?;
            }
            while is_match {
                let high = self.number().filter(|&high| high <= END)?;
                if high == END {
                    return Some(());
                }
                let low = self.byte()?;
                distance = high * 128 - usize::from(low >> 1);
                let length = self.number_after(low & 1 == 1)? + 1;
                self.copy(distance, length)?;
                is_match = self.bit()?;
            }
        }
    }

    fn literals(&mut self) -> Option<()> {
        let length = self.number()?;
        let literals = self.bytes.get(self.read..self.read + length)?;
        self.read += length;
        self.write(literals)
    }

    fn copy(&mut self, distance: usize, length: usize) -> Option<()> {
        let from = self.written.checked_sub(distance)?;
        self.write(self.data.get(from..from + length)?)
    }

    fn write(&mut self, bytes: &[u8]) -> Option<()> {
        self.data[self.written..].starts_with(bytes).then(|| {
            self.written += bytes.len();
            self.lead = self.lead.max(self.written.saturating_sub(self.read));
            self.t_states += Self::T_STATES_FOR_PART + bytes.len() * Self::T_STATES_FOR_BYTE;
        })
    }

    fn number(&mut self) -> Option<usize> {
        let is_last = self.bit()?;
        self.number_after(is_last)
    }

    fn number_after(&mut self, mut is_last: bool) -> Option<usize> {
        let mut number: u16 = 1;
        while !is_last {
            number = number.checked_mul(2)? | u16::from(self.bit()?);
            is_last = self.bit()?;
        }
        Some(number.into())
    }

    fn bit(&mut self) -> Option<bool> {
        if self.bits.1 == 0 {
            self.bits = (self.byte()?, 8);
        }
        self.bits.1 -= 1;
        self.t_states += Self::T_STATES_FOR_BIT;
        Some(self.bits.0 >> self.bits.1 & 1 == 1)
    }

    fn byte(&mut self) -> Option<u8> {
        self.read += 1;
        self.bytes.get(self.read - 1).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::{Packer, verify};
    use crate::NoCache;

    #[test]
    fn no_damaged_entry_passes_for_other_data() {
        let data = b"to be or not to be, to be or not: aaaaaaaaaaaaaaaa".repeat(3);
        let packed = Packer { cache: &NoCache, recipe: "".as_ref() }.pack(&data).unwrap().bytes;
        assert!(packed.len() < 40);
        assert!(verify(packed.clone(), &data[1..]).is_none());
        for at in 0..packed.len() - 1 {
            assert!(verify(packed[..at].to_vec(), &data).is_none());
            let mut damaged = packed.clone();
            damaged[at] ^= 0xFF;
            assert!(verify(damaged, &data).is_none(), "{at}");
        }
    }
}
