//! The one table of file kinds.
//!
//! A file's [`Kind`] comes from its content where that is telling, and else from its name. A
//! [`Purpose`] is something to do with a file, and knows the kinds that will serve.
//!
//! ```
//! use std::path::Path;
//! use zxforge_media::{Kind, Purpose};
//!
//! assert_eq!(Kind::of(Path::new("GAME.Z80"), b" org 32768\n ret\n"), Kind::Assembly);
//! assert_eq!(Kind::of(Path::new("game.tap"), b"PK\x03\x04\x14\0"), Kind::Archive);
//! assert!(!Purpose::Run.takes(Kind::Gif));
//! assert_eq!(Purpose::Build.described(), "a recipe (.toml)");
//! ```

pub mod archive;
pub mod audio;
pub mod cartridge;
mod content;
mod kind;
mod purpose;
pub mod screen;
pub mod snapshot;
mod table;

pub use content::is_text;
pub use kind::Kind;
pub use purpose::Purpose;
