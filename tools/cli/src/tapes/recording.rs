//! Listens to WAV files.

use super::clock;
use crate::disk::reason;
use crate::job::{Failure, Job, Outcome};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::Duration;
use zxforge_build::Image;
use zxforge_source::Diagnostic;
use zxtape::Tape;
use zxtape::wav::{self, Recovery};

/// Gives a recording to one of the readers in [`wav`], and shows on a terminal how far it has got.
pub fn listen<T>(
    job: &Job,
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T, wav::ReadError>,
) -> Outcome<T> {
    let file = job.disk.open(path).map_err(|error| Failure::unreadable(path, &error))?;
    let style = ProgressStyle::with_template("listening {wide_bar} {percent:>3}%");
    let progress = ProgressBar::new(file.metadata().map_or(0, |about| about.len()))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    read(&mut BufReader::new(progress.wrap_read(file))).map_err(|error| {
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
        let warning = format!("the sound from {} is no block at standard speed", span(time));
        Diagnostic::warning(warning)
            .with_hint("`convert --raw` keeps a fast loader's signal in a .tzx file")
    }));
    if recovery.found.is_empty() {
        let nothing = format!("no block at standard speed was found in `{}`", path.display());
        problems.push(Diagnostic::error(nothing));
    }
    Image { format: None, tape, problems }
}
