//! From bytes back to source.

mod instruction;
mod survey;

pub use instruction::{Instruction, disassemble_one};

use crate::rom_names_for;
use instruction::data;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Write;
use survey::Survey;
use zxforge_model::{Computer, Model};

const BYTES_A_LINE: usize = 8;
/// This many equal bytes are written as `ds`.
const SHORTEST_RUN: usize = 16;

/// Bytes at an address.
#[derive(Clone, Copy, Debug)]
pub struct Block<'b> {
    /// The code, and any data among it.
    pub bytes: &'b [u8],
    /// The address of the first byte.
    pub origin: u16,
    /// The machine whose ROM it calls.
    pub model: Option<Model>,
    /// Where it is entered. If any is given, what no jump or call leads to is taken for data.
    pub entries: &'b [u16],
}

impl Block<'_> {
    /// Source that assembles to the same bytes, or None if they would run past $FFFF.
    pub fn disassemble(&self) -> Option<String> {
        self.disassemble_for(self.model.map(Computer::from))
    }

    /// The same, with the names of a machine that extends the block's model.
    pub fn disassemble_for(&self, computer: Option<Computer>) -> Option<String> {
        if usize::from(self.origin) + self.bytes.len() > 0x1_0000 {
            return None;
        }
        let known = computer.map(rom_names_for).unwrap_or_default();
        let writer =
            Writer { block: self, survey: Survey::of(self), known, used: RefCell::default() };
        let body = writer.body();
        let mut source = String::new();
        for (address, name) in writer.used.take() {
            let _ = writeln!(source, "{name:<19} equ ${address:04X}");
        }
        let gap = if source.is_empty() { "" } else { "\n" };
        Some(format!("{source}{gap}        org ${:04X}\n\n{body}", self.origin))
    }

    fn offset_of(&self, address: u16) -> Option<usize> {
        address
            .checked_sub(self.origin)
            .map(usize::from)
            .filter(|&offset| offset < self.bytes.len())
    }

    fn address_of(&self, offset: usize) -> u16 {
        self.origin.wrapping_add(offset as u16)
    }
}

struct Writer<'w> {
    block: &'w Block<'w>,
    survey: Survey,
    known: BTreeMap<u16, String>,
    /// The known names that the source has to define.
    used: RefCell<BTreeMap<u16, String>>,
}

impl Writer<'_> {
    fn body(&self) -> String {
        let (mut text, mut offset) = (String::new(), 0);
        while offset < self.block.bytes.len() {
            let address = self.block.address_of(offset);
            let (statement, length, remark) = self.statement(offset);
            let label = if self.survey.has_label(offset) {
                format!("L{address:04X}:")
            } else {
                String::new()
            };
            let line = format!("{label:<8}{statement:<35} ; {address:04X}  {remark}");
            let _ = writeln!(text, "{}", line.trim_end());
            offset += length;
        }
        text
    }

    /// The statement at `offset`, its length, and what its comment should say.
    fn statement(&self, offset: usize) -> (String, usize, String) {
        let rest = &self.block.bytes[offset..];
        if self.survey.starts_instruction(offset) {
            let instruction =
                disassemble_one(rest, self.block.address_of(offset), &|address| self.name(address));
            let bytes = &rest[..instruction.length];
            let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            return if instruction.reassembles {
                (instruction.text, bytes.len(), hex.join(" "))
            } else {
                (data(bytes), bytes.len(), instruction.text)
            };
        }
        let run = self.long_run(offset);
        if run > 0 {
            return (format!("ds {run},${:02X}", rest[0]), run, String::new());
        }
        let shares_line = |&at: &usize| self.survey.continues_data(at) && self.long_run(at) == 0;
        let more = (offset + 1..offset + rest.len().min(BYTES_A_LINE)).take_while(shares_line);
        let bytes = &rest[..=more.count()];
        (data(bytes), bytes.len(), self.characters(bytes))
    }

    /// How many equal bytes of data start at `offset`, if they are enough for `ds`, or else 0.
    fn long_run(&self, offset: usize) -> usize {
        let bytes = self.block.bytes;
        let is_same = |&at: &usize| bytes[at] == bytes[offset] && self.survey.continues_data(at);
        let run = 1 + (offset + 1..bytes.len()).take_while(is_same).count();
        if run >= SHORTEST_RUN { run } else { 0 }
    }

    fn characters(&self, bytes: &[u8]) -> String {
        let charset = self.block.model.unwrap_or(Model::Zx48).charset();
        bytes
            .iter()
            .map(|&code| charset.to_char(code).filter(char::is_ascii).unwrap_or('.'))
            .collect()
    }

    fn name(&self, address: u16) -> Option<String> {
        let Some(offset) = self.block.offset_of(address) else {
            let name = self.known.get(&address)?;
            self.used.borrow_mut().insert(address, name.clone());
            return Some(name.clone());
        };
        let start = self.survey.start_of(offset);
        let label = format!("L{:04X}", self.block.address_of(start));
        self.survey
            .has_label(start)
            .then(|| if start == offset { label } else { format!("{label}+{}", offset - start) })
    }
}
