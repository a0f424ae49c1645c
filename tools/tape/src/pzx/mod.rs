//! PZX files: pulses and bits, each block starting at a level that it states.
//!
//! ```
//! use zxtape::{Block, Tape, pzx};
//!
//! let tape = Tape::from_iter([Block::spectrum(0xFF, b"hello")]);
//! assert_eq!(pzx::read(&pzx::write(&tape)?.bytes)?, tape);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A file that is read and written again has the same signal, with its pauses to the nearest
//! millisecond, but not the same bytes.

mod chunk;
mod read;
mod text;
mod write;

pub use read::read;
pub use write::write;

/// What every file starts with.
pub const SIGNATURE: &[u8] = chunk::HEADER;
