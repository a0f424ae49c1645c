//! `zxforge asm`.

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{AssemblyArgs, address, kinds, machines, ram_help};
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_model::{Computer, parse_ram};
use zxforge_project::{AssembleOptions, Wishes};

/// Assembles Z80 source to bare bytes, or to a tape, a cartridge or a snapshot that runs them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge asm scroll.asm -o scroll.bin --listing scroll.lst
  zxforge asm scroll.asm -m ts2068 -o scroll.tap
  zxforge asm forth.asm -o forth.dck
  zxforge asm old.asm --dialect pasmo -I lib -D LIVES=5 -o old.p")]
pub struct Asm {
    #[arg(help = kinds(Purpose::Assemble))]
    input: PathBuf,
    #[arg(short, long, value_name = "FILE", help = output_help())]
    output: Option<PathBuf>,
    #[arg(short, long = "machine", value_name = "MACHINE", help = machines(""))]
    model: Option<Computer>,
    #[arg(long, value_name = "SIZE", value_parser = parse_ram, help = ram_help())]
    ram: Option<u8>,
    /// The address of code that comes before any `org`. The default is 0, or on tape a place where it
    /// can run.
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    org: Option<u16>,
    /// Where the loader calls the code: an address, a label or an expression. The default is the
    /// address after `end`, or else the first byte.
    #[arg(long, value_name = "ADDRESS")]
    entry: Option<String>,
    /// The name on tape. The default is the name of the file.
    #[arg(long)]
    name: Option<String>,
    /// Writes each line with its address, bytes and T-states.
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
    /// Writes the symbols, as `equ` lines.
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    /// Writes the debugging data that DeZog reads.
    #[arg(long, value_name = "FILE")]
    sld: Option<PathBuf>,
    #[command(flatten)]
    reading: AssemblyArgs,
}

fn output_help() -> String {
    format!(
        "The file to write: {}. Without it, the files that the source names with `output`, \
         `savebin`, `savetap` or `savesna`",
        Purpose::WriteCode.endings(None)
    )
}

impl Asm {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut options = AssembleOptions::default();
        options.output = self.output;
        options.wishes = Wishes::new(self.model, self.ram)?;
        options.origin = self.org;
        options.name = self.name;
        options.listing = self.listing;
        options.symbols = self.symbols;
        options.sld = self.sld;
        options.reading = self.reading.into();
        options.reading.entry = self.entry;
        let files = job.project().assemble(&self.input, &options)?;
        job.write(files)
    }
}
