//! `zxforge info`.

mod summary;

use crate::job::{Job, Outcome};
use crate::{console, tapes};
use std::path::PathBuf;
use summary::Summary;

/// Shows a tape's blocks, addresses, checksums and playing time.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zxforge info game.tzx --json")]
pub struct Info {
    /// A .tap, .tzx, .p, .p81, .o or .wav file.
    image: PathBuf,
    /// Prints JSON in place of a table.
    #[arg(long)]
    json: bool,
}

impl Info {
    pub fn run(self, job: &mut Job) -> Outcome {
        let image = tapes::read(job, &self.image)?;
        let summary = Summary::of(&image);
        if self.json {
            console::print(format_args!("{:#}\n", serde_json::json!(summary)))?;
        } else {
            console::print(summary)?;
        }
        job.report(image.checksum_problems().into_iter().chain(image.problems))
    }
}
