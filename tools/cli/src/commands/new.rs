//! `zxforge new`.

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::options::machines;
use std::path::PathBuf;
use zxforge_model::Computer;
use zxforge_project::{Output, editor_settings, starter};

/// Starts a project: a recipe, BASIC that calls a Z80 routine, and a test.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zxforge new hello -m ts2068 && cd hello && zxforge play")]
pub struct New {
    /// The folder to make. Its name becomes the tape's.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(short, long, help = machines(""))]
    machine: Computer,
}

impl New {
    pub fn run(self, job: &mut Job) -> Outcome {
        let folder = std::path::absolute(&self.folder).unwrap_or_default();
        let title = folder.file_name().unwrap_or_default().to_string_lossy();
        let exists = |file: &Output| file.path().symlink_metadata().is_ok();
        let mut files = starter(self.machine, &title, &self.folder);
        if let Some(file) = files.iter().find(|file| exists(file)) {
            return Err(Failure::Exists(file.path().to_owned()));
        }
        for file in editor_settings(&title, &self.folder) {
            if exists(&file) {
                console::say(format!("`{}` is left as it is.", file.path().display()));
            } else {
                files.push(file);
            }
        }
        job.write_and_list(files)?;
        console::say(
            "In that folder, try `zxforge build`, `zxforge test` and `zxforge play --watch`.",
        );
        Ok(())
    }
}
