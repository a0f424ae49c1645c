//! Source text and what is said about it.
//!
//! Every language in zxforge reads its text through [`Sources`], points into it with [`Span`]s and
//! turns its own typed errors into [`Diagnostic`]s. Nothing here touches a disk: the host supplies
//! [`Files`].

mod decode;
mod diagnostic;
mod files;
mod render;
mod sources;
mod suggest;

pub use decode::{Encoding, decode, line_end, plain_char, rewrite};
pub use diagnostic::{Diagnostic, Severity};
pub use files::{Files, MAX_FILE_BYTES, MemoryFiles, ReadError, beside, normalize};
pub use render::printable;
pub use sources::{FileId, Location, SourceFile, Sources, Span};
pub use suggest::{nearest, slips};
