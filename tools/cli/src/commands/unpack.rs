//! `zxforge unpack`.

use crate::job::{Job, Outcome};
use crate::outputs::Outputs;
use crate::{console, tapes};
use std::path::PathBuf;
use zxforge_build::{Unpacked, unpack};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, Files};
use zxtape::Format;

/// Takes a tape apart, into a recipe and sources that build the same file.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  zxforge unpack game.tap -o game\n  zxforge build game/tape.toml"
)]
pub struct Unpack {
    /// A .tap, .tzx, .p, .p81, .o or .wav file.
    image: PathBuf,
    /// The folder to write.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The machine whose BASIC to write, where the tape does not show it.
    #[arg(short, long)]
    machine: Option<Model>,
    /// Replaces files that are in the folder already, and any edits in them.
    #[arg(long)]
    force: bool,
}

impl Unpack {
    pub fn run(self, job: &mut Job) -> Outcome {
        let Unpacked { files, diagnostics } = self.unpack(job)?;
        let damage = job.report(diagnostics);
        let mut outputs = Outputs::default();
        let mut written = Vec::new();
        for (name, contents) in &files {
            let path = self.output.join(name);
            let there = crate::disk::Disk::default().read(&path);
            if !self.force && there.is_ok_and(|there| there != *contents) {
                let error = Diagnostic::error(format!(
                    "`{}` is there already, and differs",
                    path.display()
                ));
                return Err(error
                    .with_hint("choose another folder, or replace it with `--force`")
                    .into());
            }
            outputs.add(&path, contents)?;
            written.push(format!("{}\n", path.display()));
        }
        outputs.commit(&job.disk)?;
        console::print(written.concat()).and(damage)
    }

    fn unpack(&self, job: &Job) -> Outcome<Unpacked> {
        if !tapes::is_wav(&self.image) {
            return Ok(unpack(&self.image, &job.read(&self.image)?, self.machine));
        }
        let heard = tapes::read(job, &self.image)?;
        let tzx = heard.tape.write(Format::Tzx).map_err(Diagnostic::error)?;
        let mut unpacked = unpack(&self.image, &tzx.bytes, self.machine);
        if heard.tape.blocks.is_empty() {
            unpacked.files.clear();
        }
        unpacked.diagnostics.extend(heard.problems);
        Ok(unpacked)
    }
}
