//! Writes a tape in whatever format a file's name says.

use super::{is_bare, is_wav};
use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use std::io;
use std::path::Path;
use zxforge_build::{Built, name_from_path, programs};
use zxforge_model::Charset;
use zxforge_source::{Diagnostic, Severity};
use zxtape::{Block, Family, Format, Tape, wav};

/// Adds a tape to a command's outputs, and warns if it may not load in that format.
pub fn add(
    job: &Job,
    outputs: &mut Outputs,
    path: &Path,
    tape: &Tape,
    audio: wav::Settings,
) -> Outcome {
    let losses = add_lossy(outputs, path, tape, audio)?;
    job.report(losses.into_iter().filter(|loss| loss.severity > Severity::Note))
}

/// Adds a tape to a command's outputs, and gives all that the format leaves out.
pub fn add_lossy(
    outputs: &mut Outputs,
    path: &Path,
    tape: &Tape,
    audio: wav::Settings,
) -> Outcome<Vec<Diagnostic>> {
    if is_wav(path) {
        add_audio(outputs, path, tape, audio)?;
        return Ok((!audio.carries(tape))
            .then(|| too_fast(Severity::Warning, path, audio))
            .into_iter()
            .collect());
    }
    let format = format_to_write(path)?;
    let tape = if format == Format::P { tape } else { &named(tape, path) };
    let written = tape.write(format).map_err(|error| unwritable(path, &error))?;
    outputs.add(path, &written.bytes)?;
    let losses = written.losses.iter().map(|loss| {
        let severity = if loss.affects_loading() { Severity::Warning } else { Severity::Note };
        Diagnostic::new(severity, format!("in `{}`, {loss}", path.display()))
    });
    Ok(losses.collect())
}

/// Adds the bare bytes of a tape's only file: a block's data, or a ZX80's or ZX81's lines.
pub fn add_bare(outputs: &mut Outputs, path: &Path, tape: &Tape) -> Outcome {
    let mut files: Vec<_> = tape.spectrum_files().iter().map(|file| file.data().to_vec()).collect();
    if files.is_empty() {
        files.extend(programs(tape).into_iter().flatten().map(|program| program.bytes));
    }
    let [bytes] = &files[..] else {
        let error =
            format!("`{}` can hold one file, and the tape has {}", path.display(), files.len());
        return Err(Diagnostic::error(error).with_hint("`zxforge unpack` writes each").into());
    };
    outputs.add(path, bytes)
}

/// Adds a tape that was built from sources. A file of it that would not load is an error.
pub fn add_built(outputs: &mut Outputs, path: &Path, built: &Built) -> Outcome {
    if is_bare(path) {
        return add_bare(outputs, path, &built.tape);
    }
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
    let diagnostic = Diagnostic::error(format!("cannot write `{}`: {error}", path.display()));
    let is_signal = matches!(error, zxtape::WriteError::NothingFits(_));
    let hint =
        is_signal.then(|| "to decode a bare signal, convert it to .wav and then back".into());
    Diagnostic { hint, ..diagnostic }
}

/// The only machines whose tapes a file of this name can hold, if it cannot hold them all.
pub fn family_to_write(path: &Path) -> Outcome<Option<Family>> {
    if is_wav(path) || is_bare(path) { Ok(None) } else { Ok(format_to_write(path)?.family()) }
}

fn format_to_write(path: &Path) -> Outcome<Format> {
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
