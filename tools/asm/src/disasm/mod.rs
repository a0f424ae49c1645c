//! From bytes back to source.

mod instruction;

pub use instruction::{Instruction, disassemble_one};
