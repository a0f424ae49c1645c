//! The command line: one module a command.

use crate::job::{Job, Outcome};

/// BASIC, Z80 and tapes for the ZX80, ZX81, TS2068 and 48K Spectrum, tested on their own ROMs.
#[derive(clap::Parser)]
#[command(name = "zxforge", version, max_term_width = 100)]
pub enum Command {}

impl Command {
    pub fn run(self, _job: &mut Job) -> Outcome {
        match self {}
    }
}
