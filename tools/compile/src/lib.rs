//! Compiles Sinclair BASIC to Z80 code that does what the ROM would have done.
//!
//! ```
//! use zxforge_basic::syntax::Tree;
//! use zxforge_compile::{Options, compile};
//! use zxforge_model::Model;
//!
//! // 10 PRINT "HI"
//! let tree = Tree::from_bytes(Model::Zx48, b"\x00\x0A\x06\x00\xF5\"HI\"\r");
//! let compiled = compile(&tree, &Options::default()).unwrap();
//! assert!(compiled.bytes.len() < 1024);
//! assert!(compiled.source.contains("call print_inline"));
//! ```
//!
//! The syntax tree is *lowered* to a graph of steps (`ir`). An *analysis* finds which can run, and
//! the range of every number there. Z80 source is *generated* from both, joined to what it needs of
//! the *run-time* library, and assembled. `pipeline` takes a program through them all.

mod access;
mod analysis;
mod assemble;
mod compiled;
mod explain;
mod exposure;
mod generate;
mod heat;
mod ir;
mod lines;
mod lower;
mod memory;
mod number;
mod options;
mod pipeline;
mod problem;
mod runtime;
mod strays;
mod target;

pub use assemble::compiled_for;
pub use compiled::{Compiled, Site, Slot};
pub use options::Options;
pub use pipeline::compile;

#[cfg(test)]
mod tests;
