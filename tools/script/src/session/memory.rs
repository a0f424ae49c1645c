//! Bytes and words, by address or by symbol.

use super::Tester;
use crate::expression::Expression;
use crate::fault::{Checked, Fault, Mismatch, ensure};
use crate::script::Memory;

impl Tester<'_> {
    pub(super) fn set_memory(&mut self, memory: &Memory) -> Checked {
        let (address, bytes) = (self.word(&memory.address)?, self.bytes(memory)?);
        self.driver.machine.poke(address, &bytes);
        let is_kept = self.machine().peek_bytes(address, bytes.len()) == bytes;
        ensure(is_kept, Mismatch::NotRam { address })
    }

    pub(super) fn check_memory(&self, memory: &Memory) -> Checked {
        let (address, wanted) = (self.word(&memory.address)?, self.bytes(memory)?);
        let actual = self.machine().peek_bytes(address, wanted.len());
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
        let (copy, original, length) = (self.word(copy)?, self.word(original)?, self.word(length)?);
        if length == 0 {
            return Err(Fault::EmptyCopy);
        }
        (0..length).try_for_each(|offset| {
            let [actual, wanted] =
                [copy, original].map(|start| self.machine().peek(start.wrapping_add(offset)));
            ensure(actual == wanted, Mismatch::Copy { copy, original, offset, wanted, actual })
        })
    }

    fn bytes(&self, memory: &Memory) -> Checked<Vec<u8>> {
        let bytes =
            |value| Ok(self.integer(value, memory.width)?.to_le_bytes()[..memory.width].to_vec());
        Ok(memory.values.iter().map(bytes).collect::<Checked<Vec<_>>>()?.concat())
    }
}
