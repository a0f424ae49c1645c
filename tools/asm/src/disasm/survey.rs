//! Decides which bytes are instructions, and which need labels.

use super::{Block, Instruction, SHORTEST_RUN, disassemble_one};
use std::cell::RefCell;
use zxforge_model::{Charset, Model};

const RST_ERROR: u8 = 0xCF;
const RST_CALCULATE: u8 = 0xEF;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Data,
    Opcode,
    /// A later byte of an instruction.
    Inside,
}

pub struct Survey {
    uses: Vec<Use>,
    labels: Vec<bool>,
}

impl Survey {
    pub fn of(block: &Block) -> Self {
        let size = block.bytes.len();
        let mut survey = Self { uses: vec![Use::Data; size], labels: vec![false; size] };
        let named = RefCell::new(block.entries.to_vec());
        let read = |offset: usize| {
            disassemble_one(&block.bytes[offset..], block.address_of(offset), &|address| {
                named.borrow_mut().push(address);
                None
            })
        };
        if block.entries.is_empty() {
            survey.sweep(block, read);
        } else {
            survey.follow(block, read);
        }
        for offset in named.take().into_iter().filter_map(|address| block.offset_of(address)) {
            let start = survey.start_of(offset);
            survey.labels[start] = true;
        }
        survey
    }

    /// Takes everything for code, but for long runs of one byte and what follows a restart.
    fn sweep(&mut self, block: &Block, read: impl Fn(usize) -> Instruction) {
        let mut offset = 0;
        while let rest @ [first, ..] = &block.bytes[offset..] {
            let run = rest
                .iter()
                .take_while(|&byte| byte == first && matches!(byte, 0x00 | 0xFF))
                .count();
            offset += if run >= SHORTEST_RUN {
                run
            } else {
                let length = read(offset).length;
                self.claim(offset, length);
                length + inline_data(rest, block.model)
            };
        }
    }

    /// Takes for code only what can be reached from the entries.
    fn follow(&mut self, block: &Block, read: impl Fn(usize) -> Instruction) {
        let mut waiting: Vec<_> =
            block.entries.iter().filter_map(|&entry| block.offset_of(entry)).collect();
        while let Some(offset) = waiting.pop() {
            if self.uses.get(offset) != Some(&Use::Data) {
                continue;
            }
            let (instruction, rest) = (read(offset), &block.bytes[offset..]);
            if self.claim(offset, instruction.length) {
                waiting.extend(instruction.target.and_then(|target| block.offset_of(target)));
                let is_error = rest[0] == RST_ERROR && block.model.is_some();
                if instruction.goes_on && !is_error {
                    waiting.push(offset + instruction.length + inline_data(rest, block.model));
                }
            }
        }
    }

    /// Marks an instruction, unless another has some of its bytes.
    fn claim(&mut self, offset: usize, length: usize) -> bool {
        let bytes = &mut self.uses[offset..offset + length];
        let is_free = bytes.iter().all(|&it| it == Use::Data);
        if is_free {
            bytes.fill(Use::Inside);
            bytes[0] = Use::Opcode;
        }
        is_free
    }

    pub fn starts_instruction(&self, offset: usize) -> bool {
        self.uses[offset] == Use::Opcode
    }

    /// Whether the byte can share a line with the data before it.
    pub fn continues_data(&self, offset: usize) -> bool {
        self.uses[offset] == Use::Data && !self.labels[offset]
    }

    pub fn has_label(&self, offset: usize) -> bool {
        self.labels[offset]
    }

    /// The start of the instruction that holds `offset`, or else `offset`.
    pub fn start_of(&self, offset: usize) -> usize {
        self.uses[..=offset].iter().rposition(|&it| it != Use::Inside).unwrap_or(offset)
    }
}

/// How many bytes the ROM reads from after the instruction that `bytes` start with.
fn inline_data(bytes: &[u8], model: Option<Model>) -> usize {
    const LONGEST_CALCULATION: usize = 256;
    let end_of_calculation = match (bytes[0], model.map(Model::charset)) {
        (RST_ERROR, Some(_)) => return usize::from(bytes.len() > 1),
        (RST_CALCULATE, Some(Charset::Zx81)) => 0x34,
        (RST_CALCULATE, Some(Charset::Spectrum)) => 0x38,
        _ => return 0,
    };
    bytes.iter().take(LONGEST_CALCULATION).position(|&code| code == end_of_calculation).unwrap_or(0)
}
