//! `zxforge unpack`.

use crate::disk::Disk;
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::options::{kinds, machines};
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_model::Computer;
use zxforge_project::Output;
use zxforge_source::{Files, ReadError};

/// Takes a tape or a cartridge apart, into a recipe and sources that build the same file.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  zxforge unpack game.tap -o game\n  zxforge build game/tape.toml"
)]
pub struct Unpack {
    #[arg(help = kinds(Purpose::Unpack))]
    image: PathBuf,
    /// The folder to write.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[arg(short, long, help = machines(". Not needed if the tape shows it"))]
    machine: Option<Computer>,
    /// Replaces files that are in the folder already, and any edits in them.
    #[arg(long)]
    force: bool,
}

impl Unpack {
    pub fn run(self, job: &mut Job) -> Outcome {
        let files = job.project().unpack(&self.image, &self.output, self.machine)?;
        job.show_messages();
        match files.iter().find(|file| !self.force && would_lose_edits(file)) {
            Some(file) => Err(Failure::Differs(file.path().to_owned())),
            None => job.write_and_list(files),
        }
    }
}

fn would_lose_edits(file: &Output) -> bool {
    // A disk of its own, since what is there is none of the job's inputs.
    match Disk::default().read(file.path()) {
        Ok(there) => Some(&there[..]) != file.bytes(),
        Err(error) => error == ReadError::TooLarge,
    }
}
