//! Bytes and words, by address or by symbol.

use super::Tester;
use crate::expression::Expression;
use crate::fault::{Checked, Fault, ensure, listed};
use crate::script::Memory;

impl Tester<'_> {
    pub(super) fn set_memory(&mut self, memory: &Memory) -> Checked {
        let (address, bytes) = (self.word(&memory.address)?, self.bytes(memory)?);
        self.driver.machine.poke(address, &bytes);
        let is_kept = self.machine().peek_bytes(address, bytes.len()) == bytes;
        ensure(is_kept, format!("RAM at {address}"), "it cannot be written")
    }

    pub(super) fn check_memory(&self, memory: &Memory) -> Checked {
        let (address, expected) = (self.word(&memory.address)?, self.bytes(memory)?);
        let actual = self.machine().peek_bytes(address, expected.len());
        let value =
            |bytes: &[u8]| bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
        let values = |bytes: &[u8]| listed(bytes.chunks(memory.width).map(value));
        ensure(actual == expected, format!("{} at {address}", values(&expected)), values(&actual))
    }

    pub(super) fn check_copy(
        &self,
        copy: &Expression,
        original: &Expression,
        length: &Expression,
    ) -> Checked {
        let (copy, original, length) = (self.word(copy)?, self.word(original)?, self.word(length)?);
        if length == 0 {
            return Err(Fault::OutOfRange(0.0, "the length of a copy"));
        }
        (0..length).try_for_each(|offset| {
            let [actual, expected] =
                [copy, original].map(|start| self.machine().peek(start.wrapping_add(offset)));
            ensure(
                actual == expected,
                format!("{expected} at {copy}+{offset}, as at {original}+{offset}"),
                actual,
            )
        })
    }

    fn bytes(&self, memory: &Memory) -> Checked<Vec<u8>> {
        let bytes =
            |value| Ok(self.integer(value, memory.width)?.to_le_bytes()[..memory.width].to_vec());
        Ok(memory.values.iter().map(bytes).collect::<Checked<Vec<_>>>()?.concat())
    }
}
