//! The computers that zxforge knows, and their character sets.
//!
//! Other crates keep their own table of what differs between machines, each a `match` on [`Model`].

mod charset;
mod model;
mod ram;

pub use charset::{Charset, INVERSE};
pub use model::{Model, UnknownModel};
pub use ram::{RamError, parse_ram};
