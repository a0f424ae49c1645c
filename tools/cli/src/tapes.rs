//! Reads and writes tapes in whatever format a file's name says, audio included.

use crate::cache::FolderCache;
use crate::disk::{Disk, reason};
use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;
use zxforge_build::{Builder, Built, Image, name_from_path};
use zxforge_model::{Charset, Model};
use zxforge_source::{Diagnostic, Files, Severity};
use zxtape::wav::{self, Recovery};
use zxtape::{Block, Family, Format, Tape};

pub fn is_wav(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"))
}

/// Opens an image, a recording, a recipe or a source alike, and shows any messages about it.
pub fn open(job: &mut Job, path: &Path, model: Option<Model>) -> Outcome<Built> {
    if is_wav(path) {
        let built = read(job, path)?.into_built(model);
        return reported(job, Ok(built));
    }
    let built = builder(job).open(path, model);
    reported(job, built)
}

/// Builds a recipe, and shows any messages about it.
pub fn build(job: &mut Job, recipe: &Path) -> Outcome<Built> {
    let built = builder(job).recipe(recipe);
    reported(job, built)
}

fn builder(job: &mut Job) -> Builder<'_> {
    Builder { files: &job.disk, sources: &mut job.sources, cache: &FolderCache }
}

fn reported(job: &Job, built: Result<Built, Vec<Diagnostic>>) -> Outcome<Built> {
    job.report(built.as_ref().map_or_else(Vec::clone, |built| built.diagnostics.clone()))?;
    built.map_err(|_| Failure::Reported)
}

/// The recipes in the current folder, or else in `tapes`. There is at least one.
pub fn find_recipes() -> Outcome<Vec<PathBuf>> {
    // Other tools keep TOML files in a project too.
    let is_recipe = |path: &PathBuf| {
        let names_machine = |text: Vec<u8>| {
            let text = zxforge_source::decode(text).0;
            text.lines().any(|line| line.starts_with("machine") || line.starts_with("[[file]]"))
        };
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && Disk::default().read(path).is_ok_and(names_machine)
    };
    for folder in [".", "tapes"] {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let paths = entries.map(|entry| zxforge_source::normalize(&entry.path()));
        let mut recipes: Vec<_> = paths.filter(is_recipe).collect();
        recipes.sort();
        if !recipes.is_empty() {
            return Ok(recipes);
        }
    }
    let error = Diagnostic::error("there is no recipe in this folder or in `tapes`");
    Err(error.with_hint("name one, or start a project with `zxforge new`").into())
}

/// Reads as much of a tape as can be read. The caller reports its `problems`.
pub fn read(job: &Job, path: &Path) -> Outcome<Image> {
    if is_wav(path) {
        let recovery = recover(job, path, None)?;
        return Ok(recovered(path, &recovery, recovery.good_blocks()));
    }
    Image::read(path, &job.read(path)?).map_err(Failure::Input)
}

/// Listens to a recording, and shows on a terminal how far it has got.
pub fn recover(job: &Job, path: &Path, family: Option<Family>) -> Outcome<Recovery> {
    let file = job.disk.open(path).map_err(|error| Failure::unreadable(path, &error))?;
    let style = ProgressStyle::with_template("listening {wide_bar} {percent:>3}%");
    let progress = ProgressBar::new(file.metadata().map_or(0, |about| about.len()))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    wav::recover(BufReader::new(progress.wrap_read(file)), family).map_err(|error| {
        let why =
            if let wav::ReadError::Io(error) = &error { reason(error) } else { error.to_string() };
        Diagnostic::error(format!("cannot read `{}`: {why}", path.display())).into()
    })
}

/// The blocks that were kept from a recording, and what was wrong with it.
pub fn recovered(path: &Path, recovery: &Recovery, tape: Tape) -> Image {
    let span =
        |time: &std::ops::Range<Duration>| format!("{} to {}", clock(time.start), clock(time.end));
    let damaged = recovery.found.iter().filter_map(|found| {
        Some(format!("the block from {} is damaged: {}", span(&found.time), found.damage?))
    });
    let lone = recovery
        .lone_headers()
        .map(|header| format!("no data was found after the header from {}", span(&header.time)));
    let mut problems: Vec<_> = damaged.chain(lone).map(Diagnostic::error).collect();
    problems.extend(recovery.unread.iter().map(|time| {
        Diagnostic::warning(format!("the sound from {} is no block at standard speed", span(time)))
    }));
    if recovery.found.is_empty() {
        let nothing = format!("no block at standard speed was found in `{}`", path.display());
        problems.push(Diagnostic::error(nothing));
    }
    Image { format: None, tape, problems }
}

/// Adds a tape to a command's outputs, and says what the format leaves out.
pub fn add(
    job: &Job,
    outputs: &mut Outputs,
    path: &Path,
    tape: &Tape,
    audio: wav::Settings,
) -> Outcome {
    if is_wav(path) {
        return add_audio(outputs, path, tape, audio);
    }
    let format = format_to_write(path)?;
    let tape = if format == Format::P { tape } else { &named(tape, path) };
    let written = tape.write(format).map_err(|error| unwritable(path, &error))?;
    job.report(written.losses.iter().map(|loss| {
        let severity = if loss.affects_loading() { Severity::Warning } else { Severity::Note };
        Diagnostic::new(severity, format!("in `{}`, {loss}", path.display()))
    }))?;
    outputs.add(path, &written.bytes)
}

/// Adds a tape that was built from sources. A file of it that would not load is an error.
pub fn add_built(outputs: &mut Outputs, path: &Path, built: &Built) -> Outcome {
    if is_wav(path) {
        return add_audio(outputs, path, &built.tape, built.audio);
    }
    let written = built.write(format_to_write(path)?).map_err(|error| unwritable(path, &error))?;
    if let Some(loss) = written.losses.iter().find(|loss| loss.affects_loading()) {
        let error = Diagnostic::error(format!("`{}` would not load: {loss}", path.display()));
        return Err(error.with_hint("a .tzx or a .wav file holds any tape").into());
    }
    outputs.add(path, &written.bytes)
}

fn add_audio(outputs: &mut Outputs, path: &Path, tape: &Tape, audio: wav::Settings) -> Outcome {
    outputs.stream(path, |file| {
        wav::write(&named(tape, path), audio, file).map_err(|error| match error {
            wav::WriteError::Io(error) => error,
            other => io::Error::other(other),
        })
    })
}

fn unwritable(path: &Path, error: &zxtape::WriteError) -> Diagnostic {
    Diagnostic::error(format!("cannot write `{}`: {error}", path.display()))
}

pub fn format_to_write(path: &Path) -> Outcome<Format> {
    Format::from_path(path).ok_or_else(|| {
        let error = Diagnostic::error(format!("cannot tell what to write to `{}`", path.display()));
        Failure::usage(error.with_hint("end its name in .tap, .tzx, .p, .p81, .o or .wav"))
    })
}

/// A ZX81's program must have a name on tape, so one that has none is called after its file.
fn named(tape: &Tape, path: &Path) -> Tape {
    let mut tape = tape.clone();
    for block in &mut tape.blocks {
        if let Block::Zx81 { name, .. } = block
            && name.is_empty()
        {
            *name = zxtape::zx81_name(&name_from_path(Charset::Zx81, path));
        }
    }
    tape
}

/// A time as a tape counter shows it, such as `2:05.3`.
pub fn clock(time: Duration) -> String {
    let tenths = (time.as_millis() + 50) / 100;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
