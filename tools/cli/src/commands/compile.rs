//! `zxforge compile`.

use super::build::describe;
use crate::console;
use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{BasicArgs, kinds, machines, ram_help};
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_model::{Computer, parse_ram};
use zxforge_project::{CompileOptions, Wishes};

/// Compiles BASIC to machine code that does the same, only sooner.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge compile game.bas -m ts2068 -o game.tap
  zxforge compile maze.p -o fast.p --pace 200=10 --explain")]
pub struct Compile {
    #[arg(help = kinds(Purpose::Compile))]
    input: PathBuf,
    #[arg(short, long, value_name = "FILE", help = format!("The file to write: {}", Purpose::WriteBuilt.endings(None)))]
    output: PathBuf,
    #[arg(short, long, help = machines(", but the ZX80 has no compiler. Not needed if the input or the output shows it"))]
    machine: Option<Computer>,
    #[arg(long, value_name = "SIZE", value_parser = parse_ram, help = ram_help())]
    ram: Option<u8>,
    /// Starts a line no more than N times a second, as `#pace N` before it would. Can be repeated.
    #[arg(long, value_name = "LINE=N", value_parser = pace)]
    pace: Vec<(u16, f64)>,
    /// Starts a program that has no autostart at this line, and keeps its saved variables.
    #[arg(long, value_name = "LINE", value_parser = clap::value_parser!(u16).range(..=9999))]
    autostart: Option<u16>,
    /// Writes the Z80 source too.
    #[arg(long, value_name = "FILE")]
    emit_asm: Option<PathBuf>,
    /// Prints which variables became integers and why the others did not.
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    reading: BasicArgs,
}

fn pace(text: &str) -> Result<(u16, f64), &'static str> {
    let read = |(line, rate): (&str, &str)| line.trim().parse().ok().zip(rate.trim().parse().ok());
    let is_rate = |&(_, rate): &(u16, f64)| rate.is_finite() && rate > 0.0;
    let pace = text.split_once('=').and_then(read).filter(is_rate);
    pace.ok_or("expected a line's number, `=` and a number above 0, as in 200=12.5")
}

impl Compile {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut options = CompileOptions::default();
        options.wishes = Wishes::new(self.machine, self.ram)?;
        options.reading = self.reading.into();
        options.paces = self.pace;
        options.autostart = self.autostart;
        options.assembly = self.emit_asm;
        let files = job.project().compile(&self.input, &self.output, &options)?;
        job.show_messages();
        let said = if self.explain { files.explanation } else { describe(&files.image) };
        job.write([files.image].into_iter().chain(files.assembly))?;
        console::print(said)
    }
}
