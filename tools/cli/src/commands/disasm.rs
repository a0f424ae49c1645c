//! `zxforge disasm`.

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{address, kinds, machines};
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_model::Computer;
use zxforge_project::DisassembleOptions;

/// Turns code into source that assembles to the same bytes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge disasm scroll.bin --org 32768 -m zx48
  zxforge disasm game.tap --block 2 --entry 0xEE48 -o game.asm")]
pub struct Disasm {
    #[arg(help = kinds(Purpose::Disassemble) + ". With `--org`, any file")]
    input: PathBuf,
    /// The file to write, in place of standard output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(short, long = "machine", value_name = "MACHINE", help = machines(". Its ROM routines and system variables are named"))]
    model: Option<Computer>,
    /// The address of the first byte. The default is the tape's, or else 0.
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    org: Option<u16>,
    /// An address where the code is entered. What cannot be reached from one is written as data.
    #[arg(long = "entry", value_name = "ADDRESS", value_parser = address)]
    entries: Vec<u16>,
    /// Which of a tape's blocks of code to take, counting from 1.
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u16).range(1..))]
    block: Option<u16>,
}

impl Disasm {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut options = DisassembleOptions::default();
        options.computer = self.model;
        options.origin = self.org;
        options.entries = self.entries;
        options.block = self.block.map(usize::from);
        let source = job.project().disassemble(&self.input, &options)?;
        job.write_or_print(self.output.as_deref(), source)
    }
}
