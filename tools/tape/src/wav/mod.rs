//! Tapes as audio, in both directions.
//!
//! ```
//! use std::io::Cursor;
//! use zxtape::{Block, Tape, wav};
//!
//! let tape = Tape::from_iter([Block::spectrum(0xFF, b"hello")]);
//! let mut file = Cursor::new(Vec::new());
//! wav::write(&tape, wav::Settings::default(), &mut file)?;
//! assert_eq!(wav::recover(&file.get_ref()[..], None)?.good_blocks(), tape);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Recovery reads each block in two ways, and keeps the better. One times the edges, as a machine
//! does, and so takes any timing. But hiss and a dull head move edges about, so the other follows
//! the tape's speed, and asks of each bit which of its two shapes fits the signal better.

mod audio;
mod clock;
mod ear;
mod edges;
mod fade;
mod pilot;
mod recover;
mod riff;
mod spectrum;
mod square;
mod stray_bits;
mod unread;
mod write;
mod zx8x;

pub use crate::decode::{Damage, Found};
pub use recover::{Recovery, recover};
pub use riff::ReadError;
pub use square::square;
pub(crate) use write::sampled;
pub use write::{Depth, Settings, WriteError, write};

use std::time::Duration;

/// The longest audio that is written or read.
pub const LONGEST: Duration = Duration::from_hours(2);
