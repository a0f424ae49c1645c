//! Tests that cross crates, most of them through the `zxforge` binary.

mod basic;
mod recipes;
