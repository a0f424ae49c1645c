//! From sources to tapes, and back.
//!
//! A [`Builder`] turns a recipe into a [`Built`] tape, and [`package`] wraps
//! one program or one piece of code. Nothing here touches a disk.
//!
//! ```
//! use std::path::Path;
//! use zxforge_build::{Builder, NoCache};
//! use zxforge_source::{MemoryFiles, Sources};
//!
//! let files = MemoryFiles::default()
//!     .with("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm' }]")
//!     .with("a.bas", "LOAD \"\" CODE: PRINT USR @answer")
//!     .with("a.asm", " org 40000\nanswer: ld bc,42\n ret");
//! let mut builder = Builder { files: &files, sources: &mut Sources::default(), cache: &NoCache };
//! let built = builder.recipe(Path::new("a.toml")).unwrap();
//! assert_eq!(built.tape.blocks.len(), 4);
//! assert_eq!(built.outputs, [Path::new("a.tap")]);
//! ```

mod builder;
mod built;
mod cache;
mod cargo;
pub mod cartridge;
mod compat;
mod compiling;
mod drafted;
mod embedded;
mod entry_point;
pub mod exports;
mod image;
mod ingredients;
mod layout;
mod loads;
mod maker;
mod name;
pub mod package;
pub mod pages;
mod problem;
mod recipe;
mod saved_code;
pub mod snapshot;
mod spectrum;
mod target;
mod turbo;
mod unpack;
mod warnings;
mod zx8x;

pub use builder::Builder;
pub use built::{Built, Part};
pub use cache::{Cache, NoCache};
pub use compat::Program;
pub use compiling::{Compilation, Compiling};
pub use image::{Image, SavedProgram, programs, salvaged_programs};
pub use ingredients::Ingredient;
pub use name::{NameError, name_codes, name_from_path, name_text, named_after};
pub use saved_code::{Code, code_blocks, code_blocks_for, code_blocks_likely_for};
pub use target::{default_origin, family_of, model_for};
pub use unpack::{Unpacked, unpack, unpack_cartridge, unpack_image};
pub use warnings::{loading_warnings, surroundings_on};
pub use zxforge_compile::compiled_for;
