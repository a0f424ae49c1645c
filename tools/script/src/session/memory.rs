//! Bytes and words, by address or by symbol.

use super::Tester;
use crate::expression::Expression;
use crate::fault::{Checked, Fault, Mismatch, ensure};
use crate::script::Memory;
use zxforge_machine::{Event, Machine};

/// Where a 128K's page is seen once it is switched in.
const PAGED_RAM: u16 = 0xC000;

/// An address, and the page of a 128K that its label is in, if that has to be switched in.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub address: u16,
    pub page: Option<u8>,
}

impl Location {
    pub fn is_in_view(self, machine: &Machine) -> bool {
        self.page.is_none_or(|page| machine.page_at(self.address) == Some(page))
    }

    /// Whether an event is that of a breakpoint here.
    pub fn is_reached(self, machine: &Machine, event: Event) -> bool {
        event == Event::Breakpoint(self.address) && self.is_in_view(machine)
    }

    fn read(self, machine: &Machine, length: usize) -> Vec<u8> {
        match self
            .page
            .filter(|_| !self.is_in_view(machine))
            .and_then(|page| machine.read_page(page))
        {
            Some(page) => {
                // After the top of memory comes its start, as it does for a page that is in view.
                let rest = page.into_iter().skip((self.address - PAGED_RAM).into());
                rest.chain(machine.peek_bytes(0, length)).take(length).collect()
            }
            None => machine.peek_bytes(self.address, length),
        }
    }

    /// `count` bytes or words.
    pub fn values(self, machine: &Machine, width: usize, count: usize) -> Vec<u16> {
        let value =
            |bytes: &[u8]| bytes.iter().rfold(0, |value, &byte| value << 8 | u16::from(byte));
        self.read(machine, width * count).chunks(width).map(value).collect()
    }
}

impl Tester<'_> {
    pub(super) fn location(&self, expression: &Expression) -> Checked<Location> {
        let address = self.word(expression)?;
        let page = expression.bases().find_map(|name| self.info.page_of(name));
        Ok(Location { address, page: page.filter(|_| address >= PAGED_RAM) })
    }

    pub(super) fn set_memory(&mut self, memory: &Memory) -> Checked {
        let (location, bytes) = (self.location(&memory.address)?, self.bytes(memory)?);
        let (address, machine) = (location.address, &mut self.driver.machine);
        match location.page {
            Some(page) => machine.write_page(page, address - PAGED_RAM, &bytes)?,
            None => machine.poke(address, &bytes),
        }
        ensure(location.read(self.machine(), bytes.len()) == bytes, Mismatch::NotRam { address })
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
        let [actual, wanted] = places.map(|place| place.read(self.machine(), length.into()));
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
