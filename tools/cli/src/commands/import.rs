//! `zxforge import`.

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{kinds, machines};
use std::path::PathBuf;
use zxforge_basic::ImportOptions;
use zxforge_media::Purpose;
use zxforge_model::Computer;

/// Takes the BASIC listing out of a pasted web page, and reports each change.
#[derive(clap::Args)]
#[command(after_help = "Example:
  zxforge import page.txt --print-udgs -o game.bas")]
pub struct Import {
    #[arg(help = kinds(Purpose::Import) + ", or text of any name")]
    page: PathBuf,
    /// The source to write. Without it, the listing goes to the terminal.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(short, long, help = machines(". Without it, the listing's is recognised"))]
    machine: Option<Computer>,
    /// Which of the page's listings, from 1. Without it, the longest.
    #[arg(long, value_name = "N")]
    listing: Option<usize>,
    /// Reads `#` in strings as a space.
    #[arg(long)]
    hash_spaces: bool,
    /// Reads lower-case a to u in PRINT strings as UDGs.
    #[arg(long)]
    print_udgs: bool,
}

impl Import {
    pub fn run(self, job: &mut Job) -> Outcome {
        let Self { page, output, machine, listing, hash_spaces, print_udgs } = self;
        let options = ImportOptions { model: None, listing, hash_spaces, print_udgs };
        let text = job.project().import(&page, machine, options)?;
        job.show_messages();
        job.write_or_print(output.as_deref(), text)
    }
}
