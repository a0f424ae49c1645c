//! `zxforge tokenize`.

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{BasicArgs, kinds, machines, ram_help};
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_model::{Computer, parse_ram};
use zxforge_project::{Autostart, TokenizeOptions, Wishes};

/// Turns BASIC text into a tape, with the bytes that the machine's own editor would make.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge tokenize game.bas -m ts2068 --autostart 10 -o game.tap
  zxforge tokenize maze.bas --notation zxtext2p -o maze.p")]
pub struct Tokenize {
    #[arg(help = kinds(Purpose::Tokenize) + ", or text of any name")]
    input: PathBuf,
    #[arg(short, long, value_name = "FILE", help = format!("The file to write: {}", Purpose::WriteTape.endings(None)))]
    output: PathBuf,
    #[arg(short, long, help = machines(". Not needed if the source or the output shows it"))]
    machine: Option<Computer>,
    #[arg(long, value_name = "SIZE", value_parser = parse_ram, help = ram_help())]
    ram: Option<u8>,
    /// The program's name on tape. Without it, the output's name.
    #[arg(long)]
    name: Option<String>,
    /// Makes the program start by itself, at a line's number or label, or else at its first line.
    #[arg(long, value_name = "LINE", num_args = 0..=1)]
    #[allow(clippy::option_option, reason = "clap's form for an option whose value is optional")]
    autostart: Option<Option<String>>,
    #[command(flatten)]
    reading: BasicArgs,
}

impl Tokenize {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut options = TokenizeOptions::default();
        options.wishes = Wishes::new(self.machine, self.ram)?;
        options.name = self.name;
        options.autostart = match self.autostart {
            None => Autostart::AsDeclared,
            Some(None) => Autostart::FirstLine,
            Some(Some(line)) => Autostart::At(line),
        };
        options.reading = self.reading.into();
        let file = job.project().tokenize(&self.input, &self.output, &options)?;
        job.write([file])
    }
}
