//! The computers that zxforge knows, and their character sets.
//!
//! Other crates keep their own table of what differs between machines, indexed by [`Model`].

mod charset;
mod model;

pub use charset::{Charset, INVERSE};
pub use model::{Model, UnknownModel};
