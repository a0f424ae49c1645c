//! The BASICs of the ZX80, ZX81, TS2068 and Spectrums: text to tokens and back.
//!
//! [`tokenize`] accepts what a machine's editor accepts, and makes the bytes that it would make.
//! [`list`] turns any bytes back into a source. [`analyse`] also gives a source's [`syntax`] tree,
//! and warns of what would fail as it ran. Nothing here knows of tapes, nor touches a disk. The
//! functions whose names end in `_for` take a `Computer`, and so reach the 128K's BASIC too.
//!
//! ```
//! use zxforge_basic::{ListOptions, Options, list, tokenize};
//! use zxforge_model::Model;
//! use zxforge_source::{MemoryFiles, Sources};
//!
//! let mut sources = Sources::default();
//! let file = sources.add("hello.bas", "@again: print \"HELLO\"\ngoto @again\n");
//! let program = tokenize(file, &mut sources, &MemoryFiles::default(), &Options::new(Model::Zx81));
//! assert!(!program.has_errors());
//!
//! let listing = list(&program.bytes, ListOptions::new(Model::Zx81));
//! assert_eq!(listing.text, "#machine zx81\n10 PRINT \"HELLO\"\n12 GOTO 10\n");
//! ```
#![allow(clippy::unnecessary_box_returns, reason = "a boxed fault keeps each rule's result small")]

mod check;
mod compat;
mod dialect;
mod error;
mod explain;
mod grammar;
mod import;
mod keyword;
mod lex;
mod list;
mod names;
mod notation;
mod number;
mod program;
mod source;
pub mod syntax;
mod tokenize;
mod variables;
mod vocabulary;
mod warning;

pub use check::{
    Analysis, CodeFile, Ramtops, Surroundings, analyse, analyse_stored, loading_warnings, warnings,
};
pub use compat::{CheckOptions, check};
pub use dialect::{first_rem_address, keyword, program_address};
pub use import::{ImportOptions, Imported, guess_computer, guess_machine, import, import_for};
pub use list::{ListOptions, Listing, list, list_for, spectrum_computer, spectrum_model};
pub use names::Value;
pub use notation::{Notation, UnknownNotation};
pub use number::{decode_number, encode_number};
pub use program::{Line, Options, Program};
pub use source::{declared_computer, declared_machine, directives};
pub use tokenize::{tokenize, tokenize_for, typed_line, typed_line_for};
pub use variables::{Contents, StoredNumber, Variable, Variables, read_variables, spell_text};
pub use vocabulary::keywords;
