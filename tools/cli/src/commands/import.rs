//! `zxforge import`.

use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use std::path::PathBuf;
use zxforge_basic::{ImportOptions, import};
use zxforge_model::Model;

/// Takes the BASIC listing out of a pasted web page, and reports each change.
#[derive(clap::Args)]
#[command(after_help = "Example:
  zxforge import page.txt --print-udgs -o game.bas")]
pub struct Import {
    /// The page, as text or as HTML.
    page: PathBuf,
    /// The source to write. Without it, the listing goes to the terminal.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The machine, if it is not to be recognised.
    #[arg(short, long)]
    machine: Option<Model>,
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
        let Self { page, output, machine: model, listing, hash_spaces, print_udgs } = self;
        let page = job.load(&page)?;
        let options = ImportOptions { model, listing, hash_spaces, print_udgs };
        let imported = import(&job.sources[page].text, options).map_err(Failure::Input)?;
        job.report(imported.diagnostics)?;
        Outputs::write_or_print(&job.disk, output.as_deref(), &imported.text)
    }
}
