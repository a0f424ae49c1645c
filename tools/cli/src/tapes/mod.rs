//! Finds, opens and writes tapes for every command, audio included.

mod output;
mod recording;

pub use output::{add, add_bare, add_built, add_lossy, family_to_write};
pub use recording::{listen, recovered};

use crate::cache::FolderCache;
use crate::disk::{Disk, has_extension};
use crate::job::{Failure, Job, Outcome};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use zxforge_build::{Builder, Built, Image};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, Files};
use zxtape::{Format, wav};

pub fn is_wav(path: &Path) -> bool {
    has_extension(path, "wav")
}

/// Whether a file is an image or a recording, by its name.
pub fn is_tape(path: &Path) -> bool {
    Format::from_path(path).is_some() || is_wav(path)
}

/// Whether a file is to hold bytes and nothing else.
pub fn is_bare(path: &Path) -> bool {
    has_extension(path, "bin")
}

/// Opens an image, a recording, a recipe or a source alike, and shows any messages about it.
pub fn open(job: &mut Job, path: &Path, model: Option<Model>) -> Outcome<Built> {
    if is_wav(path) {
        let mut heard = read(job, path)?;
        let is_clean = std::mem::take(&mut heard.problems).is_empty();
        let mut built = heard.into_built(model);
        // A fast loader, or a ROM itself, may make sense of what is no standard block.
        if !is_clean {
            built.tape = listen(job, path, |audio| wav::square(audio))?;
        }
        return Ok(built);
    }
    let built = builder(job).open(path, model);
    reported(job, built)
}

/// Builds a recipe, and shows any messages about it.
pub fn build(job: &mut Job, recipe: &Path) -> Outcome<Built> {
    let built = builder(job).recipe(recipe);
    reported(job, built)
}

/// Builds every recipe, so that one run shows all the messages. One about a source that several
/// recipes share is shown once.
pub fn build_all(job: &mut Job, recipes: &[PathBuf]) -> Outcome<Vec<Built>> {
    let built: Vec<_> = recipes.iter().map(|recipe| builder(job).recipe(recipe)).collect();
    let mut seen = HashSet::new();
    let is_new = |message: &&Diagnostic| seen.insert(message.render(&job.sources, false));
    job.report(built.iter().flat_map(messages).filter(is_new).cloned())?;
    built.into_iter().map(|built| built.map_err(|_| Failure::Reported)).collect()
}

fn builder(job: &mut Job) -> Builder<'_> {
    Builder { files: &job.disk, sources: &mut job.sources, cache: &FolderCache }
}

fn reported(job: &Job, built: Result<Built, Vec<Diagnostic>>) -> Outcome<Built> {
    job.report(messages(&built).iter().cloned())?;
    built.map_err(|_| Failure::Reported)
}

fn messages(built: &Result<Built, Vec<Diagnostic>>) -> &[Diagnostic] {
    match built {
        Ok(Built { diagnostics, .. }) | Err(diagnostics) => diagnostics,
    }
}

/// The recipes in a folder, or else in its `tapes`. There is at least one.
pub fn recipes_in(project: &Path) -> Outcome<Vec<PathBuf>> {
    // Other tools keep TOML files in a project too.
    let is_recipe = |path: &PathBuf| {
        let names_machine = |text: Vec<u8>| {
            let text = zxforge_source::decode(text).0;
            let mut lines = text.lines().map(str::trim_start);
            lines.any(|line| line.starts_with("machine") || line.starts_with("[[file]]"))
        };
        has_extension(path, "toml") && Disk::default().read(path).is_ok_and(names_machine)
    };
    for folder in [project, &project.join("tapes")] {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let paths = entries.map(|entry| zxforge_source::normalize(&entry.path()));
        let mut recipes: Vec<_> = paths.filter(is_recipe).collect();
        recipes.sort();
        if !recipes.is_empty() {
            return Ok(recipes);
        }
    }
    let is_here = project == Path::new(".");
    let place = if is_here { "this folder".into() } else { format!("`{}`", project.display()) };
    let error = Diagnostic::error(format!("there is no recipe in {place} or in `tapes` under it"));
    Err(error.with_hint("name one, or start a project with `zxforge new`").into())
}

/// Reads as much of a tape as can be read. The caller reports its `problems`.
pub fn read(job: &Job, path: &Path) -> Outcome<Image> {
    if is_wav(path) {
        let recovery = listen(job, path, |audio| wav::recover(audio, None))?;
        return Ok(recovered(path, &recovery, recovery.good_blocks()));
    }
    Image::read(path, &job.read(path)?).map_err(Failure::Input)
}

/// A time as a tape counter shows it, such as `2:05.3`.
pub fn clock(time: Duration) -> String {
    let tenths = (time.as_millis() + 50) / 100;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
