//! What `run` records as the machine goes. Long recordings wait in temporary files, not in memory.

use crate::disk::reason;
use crate::job::{Failure, Outcome};
use crate::outputs::Outputs;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zxforge_inspect::{Audio, DebugInfo, Film, Profile, Trace};
use zxforge_machine::{Event, Machine, Observer, Step};
use zxforge_source::Diagnostic;

#[derive(clap::Args)]
#[command(next_help_heading = "While it runs")]
pub struct Recordings {
    /// Records the screen as an animated GIF.
    #[arg(long, value_name = "FILE.gif", value_parser = super::ending_in("gif"))]
    record: Option<PathBuf>,
    /// Records the sound.
    #[arg(long, value_name = "FILE.wav", value_parser = super::ending_in("wav"))]
    audio: Option<PathBuf>,
    /// Lists each instruction outside the ROM and each line of BASIC, with its source.
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    trace: Option<PathBuf>,
    /// Traces the ROM's instructions too.
    #[arg(long, requires = "trace")]
    trace_rom: bool,
    /// Prints where the time went, by routine and by line of BASIC.
    #[arg(long)]
    profile: bool,
}

pub struct Recorders {
    film: Option<Film<BufWriter<File>>>,
    /// With a second handle, because a finished WAV does not give its file back.
    audio: Option<(Audio<BufWriter<File>>, File)>,
    trace: Option<Trace<BufWriter<File>>>,
    profile: Option<Profile>,
}

impl Recordings {
    pub fn are_none(&self) -> bool {
        self.record.is_none() && self.audio.is_none() && self.trace.is_none() && !self.profile
    }

    pub fn start(&self, machine: &mut Machine, info: &Arc<DebugInfo>) -> Outcome<Recorders> {
        let spool = |wanted: &Option<PathBuf>| {
            wanted.as_ref().map(|_| tempfile::tempfile().map(BufWriter::new)).transpose()
        };
        let mut start = || {
            let audio = match spool(&self.audio)? {
                Some(file) => file
                    .get_ref()
                    .try_clone()
                    .map(|copy| Some((Audio::new(machine, file), copy)))?,
                None => None,
            };
            Ok(Recorders {
                film: spool(&self.record)?.map(Film::new),
                audio,
                trace: spool(&self.trace)?
                    .map(|file| Trace::new(info.clone(), machine, self.trace_rom, file)),
                profile: self.profile.then(|| Profile::new(info.clone())),
            })
        };
        start().map_err(|error| failure(&error))
    }

    /// Adds the recordings to `outputs`, and gives the profile.
    pub fn finish(
        &self,
        recorders: Recorders,
        machine: &mut Machine,
        outputs: &mut Outputs,
    ) -> Outcome<String> {
        let unbuffered =
            |file: BufWriter<File>| file.into_inner().map_err(io::IntoInnerError::into_error);
        let files = [
            (&self.record, recorders.film.map(|film| film.finish(machine).and_then(unbuffered))),
            (
                &self.audio,
                recorders.audio.map(|(audio, file)| audio.finish(machine).map(|()| file)),
            ),
            (&self.trace, recorders.trace.map(|trace| trace.finish().and_then(unbuffered))),
        ];
        for (path, file) in files {
            if let (Some(path), Some(file)) = (path, file) {
                deliver(&file.map_err(|error| failure(&error))?, path, outputs)?;
            }
        }
        Ok(recorders.profile.map(|profile| profile.to_string()).unwrap_or_default())
    }
}

fn deliver(mut file: &File, path: &Path, outputs: &mut Outputs) -> Outcome {
    let mut copy =
        |out: &mut dyn Write| file.rewind().and_then(|()| io::copy(&mut file, out)).map(drop);
    if path != Path::new("-") {
        return outputs.stream(path, |out| copy(out));
    }
    match copy(&mut BufWriter::new(io::stdout().lock())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(failure(&error)),
        _ => Ok(()),
    }
}

fn failure(error: &io::Error) -> Failure {
    Diagnostic::error(format!("cannot keep the recording: {}", reason(error))).into()
}

impl Observer for Recorders {
    fn wants_steps(&self) -> bool {
        self.trace.is_some() || self.profile.is_some()
    }

    fn step(&mut self, machine: &Machine, step: Step) {
        self.trace.step(machine, step);
        self.profile.step(machine, step);
    }

    fn event(&mut self, machine: &mut Machine, event: Event) {
        self.film.event(machine, event);
        self.trace.event(machine, event);
        self.profile.event(machine, event);
        if let Some((audio, _)) = &mut self.audio {
            audio.event(machine, event);
        }
    }
}
