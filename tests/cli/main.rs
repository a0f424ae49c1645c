//! Tests that cross crates, most of them through the `zxforge` binary.

mod action;
mod archives;
mod assembler;
mod assets;
mod basic;
mod carriers;
mod compiled;
mod debugger;
mod emulator;
mod formats;
mod games;
mod idle_options;
mod kinds;
mod parts;
mod recipes;
mod released;
mod renumber;
mod roms;
mod run;
mod scripts;
mod snapshots;
mod tapes;
mod timings;
mod verdicts;
mod workbench;
mod writing;
