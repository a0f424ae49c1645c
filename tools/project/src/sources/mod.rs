//! The texts that people write: BASIC, assembly, recipes and test scripts.

mod assembly;
mod basic;
mod recipes;
mod scripts;

pub use assembly::AssembleOptions;
pub(crate) use assembly::Placement;
pub use basic::{Autostart, BasicReading, TokenizeOptions};
