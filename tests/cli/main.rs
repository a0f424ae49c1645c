//! Tests that cross crates, most of them through the `zxforge` binary.

mod assembler;
mod basic;
mod recipes;
mod tapes;
