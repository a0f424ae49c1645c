//! `zxforge list`.

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{kinds, machines};
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_model::Computer;
use zxforge_project::ListOptions;

/// Shows a tape's BASIC program as text that tokenizes to the same bytes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge list game.tap
  zxforge list game.tap --program 2 --variables -o game.bas")]
pub struct List {
    #[arg(help = kinds(Purpose::List))]
    image: PathBuf,
    #[arg(short, long, help = machines(". Not needed if the tape shows it"))]
    machine: Option<Computer>,
    /// Which program: its name, or its place among the tape's programs, from 1.
    #[arg(short, long, value_name = "NAME|N")]
    program: Option<String>,
    /// Adds the saved variables, as comments.
    #[arg(long, visible_alias = "vars")]
    variables: bool,
    /// Writes £, © and block graphics as escapes.
    #[arg(long)]
    ascii: bool,
    /// Writes to a file, not to the terminal.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl List {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut options = ListOptions::default();
        options.computer = self.machine;
        options.program = self.program;
        options.variables = self.variables;
        options.ascii = self.ascii;
        let text = job.project().list(&self.image, &options)?;
        job.write_or_print(self.output.as_deref(), text)
    }
}
