//! Bytes and words, by address or by symbol.

use super::Tester;
use crate::expression::Expression;
use crate::fault::{Checked, Fault, Mismatch, ensure};
use crate::script::Memory;

/// Where a 128K's page is seen once it is switched in.
const PAGED_RAM: u16 = 0xC000;

/// An address, and the page of a 128K that its label is in, if that has to be switched in.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub address: u16,
    pub page: Option<u8>,
}

impl Tester<'_> {
    pub(super) fn location(&self, expression: &Expression) -> Checked<Location> {
        let address = self.word(expression)?;
        let page = expression.bases().find_map(|name| self.info.page_of(name));
        Ok(Location { address, page: page.filter(|_| address >= PAGED_RAM) })
    }

    fn read(&self, Location { address, page }: Location, length: usize) -> Vec<u8> {
        match page.and_then(|page| self.machine().read_page(page)) {
            Some(page) => {
                page.into_iter().skip((address - PAGED_RAM).into()).take(length).collect()
            }
            None => self.machine().peek_bytes(address, length),
        }
    }

    pub(super) fn set_memory(&mut self, memory: &Memory) -> Checked {
        let (location, bytes) = (self.location(&memory.address)?, self.bytes(memory)?);
        let (address, machine) = (location.address, &mut self.driver.machine);
        match location.page {
            Some(page) => machine.write_page(page, address - PAGED_RAM, &bytes)?,
            None => machine.poke(address, &bytes),
        }
        ensure(self.read(location, bytes.len()) == bytes, Mismatch::NotRam { address })
    }

    pub(super) fn check_memory(&self, memory: &Memory) -> Checked {
        let (location, wanted) = (self.location(&memory.address)?, self.bytes(memory)?);
        let (address, actual) = (location.address, self.read(location, wanted.len()));
        let value =
            |bytes: &[u8]| bytes.iter().rfold(0, |value, &byte| value << 8 | u16::from(byte));
        let [wanted, actual]: [Vec<_>; 2] =
            [wanted, actual].map(|bytes| bytes.chunks(memory.width).map(value).collect());
        ensure(actual == wanted, Mismatch::Memory { address, wanted, actual })
    }

    pub(super) fn check_copy(
        &self,
        copy: &Expression,
        original: &Expression,
        length: &Expression,
    ) -> Checked {
        let (places, length) =
            ([self.location(copy)?, self.location(original)?], self.word(length)?);
        if length == 0 {
            return Err(Fault::EmptyCopy);
        }
        let [copy, original] = places.map(|place| place.address);
        let [actual, wanted] = places.map(|place| self.read(place, length.into()));
        (0..length).zip(actual.into_iter().zip(wanted)).try_for_each(
            |(offset, (actual, wanted))| {
                ensure(actual == wanted, Mismatch::Copy { copy, original, offset, wanted, actual })
            },
        )
    }

    fn bytes(&self, memory: &Memory) -> Checked<Vec<u8>> {
        let bytes =
            |value| Ok(self.integer(value, memory.width)?.to_le_bytes()[..memory.width].to_vec());
        Ok(memory.values.iter().map(bytes).collect::<Checked<Vec<_>>>()?.concat())
    }
}
