//! The computers as plain values, and a driver that acts as a user.
//!
//! A [`Machine`] is `Clone`, does no I/O and reads no clock, so every run is repeatable. It runs its
//! ROM unpatched and says what happens as [`Event`]s. A [`Driver`] loads, types, waits and calls,
//! and tells a [`Watcher`] of it all.
//!
//! ```no_run
//! # use std::time::Duration;
//! # use zxforge_machine::{Driver, Machine, Rom, Setup};
//! # let image: &[u8] = &[];
//! let machine = Machine::new(Setup::of(zxforge_model::Model::Zx48), Rom::Stock(image))?;
//! let mut user = Driver::boot(machine);
//! user.enter(b"\xF56*7")?; // PRINT 6*7
//! user.wait_for_text("42", Duration::from_secs(1))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asking;
mod basic;
mod board;
mod compat;
mod compiled;
mod deck;
mod driver;
mod editor128;
mod keys;
mod layout;
mod listening;
mod machine;
mod page_table;
mod pages;
mod picture;
mod probe;
mod profile;
mod report;
mod screen;
mod setup;
mod snapshot;
pub mod sound;
mod spectrum;
mod spelling;
mod state;
mod statement;
mod stops;
mod stride;
mod traps;
mod zx81;

pub use basic::NoRoom;
pub use compat::Observer;
pub use compiled::CompiledProgram;
pub use deck::Loading;
pub use driver::{Call, Driver, LoadError, Step, Timeout, TypingError, Watcher};
pub use keys::{Keys, UnknownKey};
pub use layout::Untypeable;
pub use machine::{Event, Machine};
pub use pages::NoSuchPage;
pub use picture::{Flash, PALETTE, Picture};
pub use probe::{Access, Touch};
pub use report::Report;
pub use screen::{Attribute, Cell, Screen};
pub use setup::{Rom, Setup, SetupError};
pub use spectrum::{Cartridge, CartridgeError, Chips, PAGE_SIZE};
pub use state::{SavedState, StateError};
pub use statement::Statement;
pub use stride::Marks;
pub use zxforge_media::snapshot::Snapshot;
pub use zxforge_z80::Cpu;
