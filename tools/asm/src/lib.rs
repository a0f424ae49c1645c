//! A Z80 assembler and disassembler.
//!
//! ```
//! use zxforge_asm::Assembler;
//! use zxforge_source::{MemoryFiles, Sources};
//!
//! let mut sources = Sources::default();
//! let file = sources.add("wait.asm", " org 32768\nwait: djnz wait\n ret\n");
//! let assembly = Assembler::default().assemble(file, &mut sources, &MemoryFiles::default());
//! assert_eq!(assembly.diagnostics, []);
//! assert_eq!(assembly.bytes, [0x10, 0xFE, 0xC9]);
//! assert_eq!(assembly.symbol("wait"), Some(32768));
//! ```
//!
//! There is no syntax tree. A *pass* reads the text and carries out each statement, and passes are
//! repeated until every name that was used before its definition turns out to have had the right
//! value. Most sources take one, and then have a few bytes patched.

mod assembler;
mod assembly;
mod builtin;
mod compat;
mod device;
mod dialect;
mod disasm;
mod expr;
mod host;
mod image;
mod isa;
mod log;
mod output;
mod pass;
mod patch;
mod picture;
mod problem;
mod references;
mod request;
mod search;
mod solve;
mod symbols;
mod syntax;
mod words;
pub mod zx0;

pub use assembler::Assembler;
pub use assembly::{Assembly, Mapping, Symbol, SymbolKind};
pub use builtin::{rom_names, rom_names_for};
pub use compat::{Content, Export, Options, TapeFile, assemble};
pub use device::{Bank, Page};
pub use dialect::{Dialect, UnknownDialect};
pub use disasm::{Block, Instruction, disassemble_one};
pub use isa::Timing;
pub use picture::{Cell, Fitting, PictureError, fitted_screen_from_png, screen_from_png};
pub use references::{Drawing, Name, NameKind, RegionUse};
pub use request::{Piece, RequestedFile, SavedAs, SavedMachine};
pub use syntax::parse_number;
pub use words::{Word, WordKind, keywords, words};
