//! Compiled programs against the same programs run by each ROM.

mod cases;
mod promises;
mod rig;
