//! The computers that zxforge knows, and their character sets.
//!
//! Other crates keep their own table of what differs between machines, each a `match` on [`Model`].

mod add_on;
mod charset;
mod computer;
mod model;
mod ram;

pub use add_on::{AddOn, AddOnError, AddOns};
pub use charset::{Charset, INVERSE};
pub use computer::Computer;
pub use model::{Model, UnknownModel};
pub use ram::{RamError, parse_ram};
