//! Tests that cross crates, most of them through the `zxforge` binary.

mod assembler;
mod basic;
mod emulator;
mod games;
mod recipes;
mod roms;
mod run;
mod scripts;
mod tapes;
mod workbench;
