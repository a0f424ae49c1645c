//! A Z80 assembler and disassembler.
//!
//! ```
//! use zxforge_asm::{Options, assemble};
//! use zxforge_source::{MemoryFiles, Sources};
//!
//! let mut sources = Sources::default();
//! let file = sources.add("wait.asm", " org 32768\nwait: djnz wait\n ret\n");
//! let assembly = assemble(file, &mut sources, &MemoryFiles::default(), &Options::default());
//! assert_eq!(assembly.diagnostics, []);
//! assert_eq!(assembly.bytes, [0x10, 0xFE, 0xC9]);
//! assert_eq!(assembly.symbol("wait"), Some(32768));
//! ```
//!
//! There is no syntax tree. A *pass* reads the text and carries out each statement, and passes are
//! repeated until every name that was used before its definition turns out to have had the right
//! value. Most sources take one, and then have a few bytes patched.

mod assembly;
mod builtin;
mod dialect;
mod disasm;
mod expr;
mod host;
mod image;
mod isa;
mod log;
mod options;
mod output;
mod pass;
mod patch;
mod picture;
mod problem;
mod solve;
mod symbols;
mod syntax;

pub use assembly::{Assembly, Content, Export, Mapping, Symbol, SymbolKind, TapeFile};
pub use builtin::rom_names;
pub use dialect::{Dialect, UnknownDialect};
pub use disasm::{Block, Instruction, disassemble_one};
pub use isa::Timing;
pub use options::Options;
pub use picture::{Cell, PictureError, screen_from_png};
pub use solve::assemble;
pub use syntax::parse_number;
