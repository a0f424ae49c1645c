//! What `make fuzz` runs. Each function takes any bytes, and panics only at a fault of ours.
//!
//! An input's length picks its machine or its dialect, so that any real file is a seed as it stands.
#![allow(clippy::missing_panics_doc, reason = "a panic is how a fault is reported")]

mod cartridge;
mod compile;
mod found;
mod media;
mod snapshot;
mod sources;
mod turbo;

pub use cartridge::cartridge;
pub use compile::compile;
pub use found::{archive, compressed_audio, pulses, screen};
pub use media::{machine_files, recording, stored_bytes, tape};
pub use snapshot::snapshot;
pub use sources::{assembly, basic_source, page, recipe, script};
pub use turbo::turbo;

use zxforge_project::{Error, Project};
use zxforge_source::{Diagnostic, MemoryFiles, Sources};

/// Does a job, and words all that it has to say. Gives its result only if there was no error.
fn attempt<T>(
    files: &MemoryFiles,
    job: impl FnOnce(&mut Project) -> Result<T, Error>,
) -> Option<T> {
    let (mut sources, mut messages) = (Sources::default(), Vec::new());
    let result = job(&mut Project::new(files, &mut sources, &mut messages));
    let result = result.map_err(|error| messages.push(error.into())).ok();
    // Wording is slow, and the first few reach most of its code.
    for message in messages.iter().take(4) {
        message.render(&sources, false);
    }
    result.filter(|_| !messages.iter().any(Diagnostic::is_error))
}

fn one_file(name: &str, data: &[u8]) -> MemoryFiles {
    MemoryFiles::default().with(name, data)
}

fn pick<T: Copy>(choices: &[T], data: &[u8]) -> T {
    choices[data.len() % choices.len()]
}
