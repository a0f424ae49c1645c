//! `zxforge lsp`.

use crate::disk::Disk;
use crate::failure::Outcome;

/// Serves an editor's errors, hovers and names, with the Language Server Protocol on stdin and stdout.
#[derive(clap::Args)]
#[command(after_help = "An editor starts this.

Examples:
  zxforge lsp")]
pub struct Lsp {
    /// Some editors add this. There is no other way to talk.
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run() -> Outcome {
        Ok(zxforge_lsp::serve(Disk::default())?)
    }
}
