//! The NMOS Z80, stepped by instruction and timed by machine cycle.
//!
//! The CPU keeps no clock. Each machine cycle is one call on a [`Bus`], which owns time, and so
//! wait states and contention too. Undocumented instructions and flags, MEMPTR and Q are modelled.
//! In interrupt mode 0 the bus must supply an instruction of one byte.
#![allow(clippy::inline_always, reason = "each opcode must fold down to its own few instructions")]

/// Runs a copy of `$body` made for just this opcode, so that the compiler decodes its fields.
macro_rules! dispatch {
    ($opcode:expr, $name:ident => $($body:tt)*) => {
        seq_macro::seq!($name in 0..=255 { match $opcode { #($name => $($body)*,)* } })
    };
}

/// The value of `$entry` for each byte, worked out as the crate is compiled.
macro_rules! table {
    ($byte:ident => $entry:expr) => {{
        let (mut table, mut index) = ([0; 256], 0);
        while index < table.len() {
            let $byte = index as u8;
            table[index] = $entry;
            index += 1;
        }
        table
    }};
}

mod alu;
mod bits;
mod block;
mod bus;
mod core;
mod cpu;
mod extended;
pub mod flag;
mod operands;
mod run;
mod unprefixed;

pub use bus::Bus;
pub use cpu::{Cpu, Latches, State};
pub use operands::Pointer;
