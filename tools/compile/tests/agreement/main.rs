//! Compiled programs against the same programs run by each ROM.

mod cases;
mod generated;
mod promises;
mod rig;
mod writer;
