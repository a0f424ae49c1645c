//! `zxforge manuals`, for those who package the program.

use crate::failure::{Failure, Outcome};
use crate::job::Job;
use clap::{CommandFactory, ValueEnum};
use clap_complete::{Generator, Shell};
use std::path::PathBuf;
use zxforge_project::Output;

/// Writes the man pages and the shells' completions.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zxforge manuals share")]
pub struct Manuals {
    /// They go in its folders `man` and `completions`.
    folder: PathBuf,
}

impl Manuals {
    pub fn run(self, job: &mut Job) -> Outcome {
        let (mut command, mut files) = (super::Command::command(), Vec::new());
        let name = command.get_name().to_owned();
        for &shell in Shell::value_variants() {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, &name, &mut script);
            files.push(Output::new(
                self.folder.join("completions").join(shell.file_name(&name)),
                script,
            ));
        }
        let shown =
            command.get_subcommands().filter(|it| !it.is_hide_set() && it.get_name() != "help");
        for page in shown.chain([&command]).cloned().map(clap_mangen::Man::new) {
            let (path, mut text) = (self.folder.join("man").join(page.get_filename()), Vec::new());
            page.render(&mut text)
                .map_err(|error| Failure::Unwritable(path.clone(), error.into()))?;
            files.push(Output::new(path, text));
        }
        job.write(files)
    }
}
