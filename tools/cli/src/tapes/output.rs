//! Writes a tape in whatever format a file's name says.

use super::is_wav;
use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use std::io;
use std::path::Path;
use zxforge_build::{Built, name_from_path};
use zxforge_model::Charset;
use zxforge_source::{Diagnostic, Severity};
use zxtape::{Block, Format, Tape, wav};

/// Adds a tape to a command's outputs, and says what the format leaves out.
pub fn add(
    job: &Job,
    outputs: &mut Outputs,
    path: &Path,
    tape: &Tape,
    audio: wav::Settings,
) -> Outcome {
    if is_wav(path) {
        job.report((!audio.carries(tape)).then(|| too_fast(Severity::Warning, path, audio)))?;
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
        if !built.audio.carries(&built.tape) {
            return Err(too_fast(Severity::Error, path, built.audio).into());
        }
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

fn too_fast(severity: Severity, path: &Path, audio: wav::Settings) -> Diagnostic {
    let message = format!(
        "at {} Hz, `{}` has too few samples for this tape's pulses",
        audio.rate,
        path.display()
    );
    Diagnostic::new(severity, message).with_hint("choose a higher rate")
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
