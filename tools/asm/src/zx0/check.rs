//! Unpacks ZX0 to see that it is right, and what unpacking it takes.

use super::Packed;

/// Measures `bytes`, if they unpack to exactly `data`.
pub fn verify(bytes: Vec<u8>, data: &[u8]) -> Option<Packed> {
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
    const T_STATES_FOR_PART: usize = 200;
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
                let high = self.high_distance().filter(|&high| high <= END)?;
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

    /// Its digits after the first are inverted.
    fn high_distance(&mut self) -> Option<usize> {
        self.number().map(|inverted| inverted ^ ((1 << inverted.ilog2()) - 1))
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
    use crate::zx0::{pack, verify};

    #[test]
    fn nothing_damaged_passes_for_other_data() {
        let data = b"to be or not to be, to be or not: aaaaaaaaaaaaaaaa".repeat(3);
        let packed = pack(&data).unwrap().bytes;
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
