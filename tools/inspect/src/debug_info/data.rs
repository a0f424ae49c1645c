//! The bytes of a block that are not instructions, and where its instructions end.

use super::{DebugInfo, Part, Place};
use std::ops::Range;
use zxforge_asm::Mapping;
use zxforge_machine::Machine;
use zxforge_source::Sources;

/// One statement of data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Data {
    /// Where it lies.
    pub addresses: Range<usize>,
    /// Where the data that follows it without a break ends.
    pub end_of_run: usize,
    /// What it looks like in the source.
    pub kind: DataKind,
    /// Its source.
    pub place: Place,
}

/// How data is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataKind {
    /// As numbers or as space, which may stand for instructions.
    Numbers,
    /// In quotes.
    Text,
    /// In another file, which may hold anything.
    File,
}

/// The last instruction before data or a gap. A stack that grows from above meets it first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EndOfCode {
    /// The address just past it.
    pub end: u16,
    /// The two bytes before that, as they were assembled.
    pub last_word: u16,
    /// Its source.
    pub place: Place,
}

impl Data {
    /// All the data among the `mappings`, in order of address.
    pub(super) fn among(mappings: &[Mapping], sources: &Sources) -> Vec<Self> {
        let data = mappings.iter().filter(|it| !it.is_instruction() && it.length > 0);
        let mut all: Vec<_> = data.map(|mapping| Self::new(mapping, sources)).collect();
        all.sort_by_key(|data| data.addresses.start);
        for run in all.chunk_by_mut(|first, next| first.addresses.end == next.addresses.start) {
            let end = run[run.len() - 1].addresses.end;
            for data in run {
                data.end_of_run = end;
            }
        }
        all
    }

    fn new(mapping: &Mapping, sources: &Sources) -> Self {
        const SHORTEST_TEXT: u32 = 3;
        let text = &sources[mapping.span.file].text[mapping.span.range()];
        let names_a_file = text.split(|c: char| !c.is_ascii_alphabetic()).take(2).any(|word| {
            ["incbin", "binary", "insert"].iter().any(|it| word.eq_ignore_ascii_case(it))
        });
        let kind = match text.contains(['"', '\'']) && mapping.length >= SHORTEST_TEXT {
            _ if names_a_file => DataKind::File,
            true => DataKind::Text,
            false => DataKind::Numbers,
        };
        let start = usize::from(mapping.address);
        let end = start + mapping.length as usize;
        let place = Place::new(mapping.span, sources);
        Self { addresses: start..end, end_of_run: end, kind, place }
    }
}

impl DebugInfo {
    /// The statement of data that holds an address, in a block that the machine has.
    pub fn data(&self, address: u16, machine: &Machine) -> Option<&Data> {
        self.parts_at(address, machine)
            .find_map(|part| part.data(address).filter(|_| part.is_in(machine)))
    }

    /// Whether the byte at an address is the one that was assembled there.
    pub fn is_as_assembled(&self, address: u16, machine: &Machine) -> bool {
        self.parts_at(address, machine)
            .any(|part| part.byte(address) == Some(machine.peek(address)))
    }

    /// The address of every instruction, in any block.
    pub fn instructions(&self) -> impl Iterator<Item = u16> {
        self.parts.iter().filter(|part| part.is_code()).flat_map(|it| it.code_lines.keys().copied())
    }

    /// The same, with the first byte of each that is stored where it runs.
    pub fn opcodes(&self) -> impl Iterator<Item = (u16, u8)> {
        self.parts
            .iter()
            .flat_map(|part| part.code_lines.keys().filter_map(|&at| Some((at, part.byte(at)?))))
    }

    /// Where each stretch of instructions ends.
    pub fn ends_of_code(&self) -> Vec<EndOfCode> {
        let of_part = |part: &Part| -> Vec<_> {
            let is_last = |(_, end): &&(u16, u16)| !part.code_lines.contains_key(end);
            let described = |&(start, end): &(u16, u16)| {
                let [low, high] = [2, 1].map(|back| part.byte(end.wrapping_sub(back)));
                let place = self.code_lines[part.code_lines[&start]].place.clone();
                Some(EndOfCode { end, last_word: u16::from_le_bytes([low?, high?]), place })
            };
            part.extents.iter().filter(is_last).filter_map(described).collect()
        };
        // A page that is switched out would seem to have been overwritten.
        self.parts.iter().filter(|part| part.page.is_none()).flat_map(of_part).collect()
    }
}

impl Part {
    pub(super) fn data(&self, address: u16) -> Option<&Data> {
        let address = usize::from(address);
        let after = self.data.partition_point(|data| data.addresses.start <= address);
        self.data[..after].last().filter(|data| data.addresses.contains(&address))
    }

    fn byte(&self, address: u16) -> Option<u8> {
        self.bytes.get(usize::from(address.wrapping_sub(self.origin?))).copied()
    }
}
