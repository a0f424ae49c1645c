//! Reads the fields of a file in turn. All three formats store a number with its low byte first.

use super::{Damage, ReadError};

type Result<T> = std::result::Result<T, ReadError>;

#[derive(Clone, Copy)]
pub struct Fields<'f> {
    rest: &'f [u8],
    /// That of `rest` in the file.
    pub offset: usize,
}

impl<'f> Fields<'f> {
    pub fn of(file: &'f [u8]) -> Self {
        Self { rest: file, offset: 0 }
    }

    pub fn rest(&self) -> &'f [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next `length` bytes, to be read by themselves.
    pub fn part(&mut self, length: usize) -> Result<Self> {
        let end = self.offset + self.rest.len();
        let rest = self.rest.split_off(..length).ok_or(Damage::CutShort.at(end))?;
        self.offset += length;
        Ok(Self { rest, offset: self.offset - length })
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let part = self.part(N)?;
        Ok(std::array::from_fn(|index| part.rest[index]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn words<const N: usize>(&mut self, places: [&mut u16; N]) -> Result<()> {
        places.into_iter().try_for_each(|place| self.word().map(|word| *place = word))
    }

    /// An interrupt mode, in the bits of the next byte that `mask` has.
    pub fn interrupt_mode(&mut self, mask: u8) -> Result<u8> {
        let (offset, mode) = (self.offset, self.byte()? & mask);
        if mode <= 2 { Ok(mode) } else { Err(Damage::Invalid("the interrupt mode").at(offset)) }
    }
}

pub fn words<const N: usize>(words: [u16; N]) -> impl Iterator<Item = u8> {
    words.into_iter().flat_map(u16::to_le_bytes)
}
