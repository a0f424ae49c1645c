//! `zxforge info`.

use crate::console;
use crate::failure::Outcome;
use crate::job::Job;
use crate::options::kinds;
use std::path::PathBuf;
use zxforge_media::Purpose;

/// Shows a tape's blocks, addresses, checksums and playing time, or what is in a cartridge or a snapshot.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zxforge info game.tzx --json")]
pub struct Info {
    #[arg(help = kinds(Purpose::Describe))]
    image: PathBuf,
    /// Prints JSON in place of a table.
    #[arg(long)]
    json: bool,
}

impl Info {
    pub fn run(self, job: &mut Job) -> Outcome {
        let summary = job.project().summary(&self.image)?;
        if self.json {
            console::print(format_args!("{:#}\n", serde_json::json!(summary)))
        } else {
            console::print(summary)
        }
    }
}
