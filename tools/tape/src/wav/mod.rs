//! Tapes as audio.

mod write;

pub use write::{Depth, Settings, WriteError, write};

use std::time::Duration;

/// The longest audio that is written or read.
pub const LONGEST: Duration = Duration::from_hours(2);
