//! What `run` records as the machine goes. Long recordings wait in temporary files, not in memory.

use crate::failure::{Failure, Outcome};
use crate::options::name_of;
use crate::outputs::Outputs;
use std::fs::File;
use std::io::{self, BufWriter, Stdout, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zxforge_inspect::{Audio, DebugInfo, Film, Profile, Trace};
use zxforge_machine::sound::Change;
use zxforge_machine::{Event, Machine, Step, Watcher};
use zxforge_media::Kind;

#[derive(clap::Args)]
#[command(next_help_heading = "While it runs")]
pub struct Recordings {
    /// Records the screen as an animated GIF.
    #[arg(long, value_name = "FILE.gif", value_parser = name_of(Kind::Gif))]
    record: Option<PathBuf>,
    /// Records the sound.
    #[arg(long, value_name = "FILE.wav", value_parser = name_of(Kind::Recording))]
    audio: Option<PathBuf>,
    /// Lists each instruction outside the ROM and each line of BASIC, with its source.
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    trace: Option<PathBuf>,
    /// Traces the instructions of the ROM and of compiled BASIC too.
    #[arg(long, requires = "trace")]
    trace_rom: bool,
    /// Traces only what has a source.
    #[arg(long, requires = "trace", conflicts_with = "trace_rom")]
    trace_source: bool,
    /// Keeps only the last steps of the trace.
    #[arg(long, value_name = "N", requires = "trace")]
    trace_last: Option<NonZeroUsize>,
    /// Prints where the time went, by routine and by line of BASIC.
    #[arg(long)]
    profile: bool,
}

pub struct Recorders {
    film: Option<Film<BufWriter<File>>>,
    /// With a second handle, because a finished WAV does not give its file back.
    audio: Option<(Audio<BufWriter<File>>, File)>,
    trace: Option<Trace<BufWriter<TraceOutput>>>,
    profile: Option<Profile>,
    /// Whether anything but the trace is wanted of the run.
    has_other_purpose: bool,
}

/// Where a trace goes as it is made.
enum TraceOutput {
    Stdout(Stdout),
    Spool(File),
}

impl Write for TraceOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            Self::Spool(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) => stdout.flush(),
            Self::Spool(file) => file.flush(),
        }
    }
}

impl Recordings {
    pub fn are_none(&self) -> bool {
        self.record.is_none() && self.audio.is_none() && self.trace.is_none() && !self.profile
    }

    fn traces_to_stdout(&self) -> bool {
        self.trace.as_deref() == Some(Path::new("-"))
    }

    /// Unless the run `writes_files` of its own or a recording, it ends when nobody reads the trace.
    pub fn start(
        &self,
        machine: &Machine,
        info: &Arc<DebugInfo>,
        writes_files: bool,
    ) -> Outcome<Recorders> {
        let spool = |wanted: &Option<PathBuf>| {
            wanted.as_ref().map(|_| tempfile::tempfile().map(BufWriter::new)).transpose()
        };
        let start = || {
            let audio = match spool(&self.audio)? {
                Some(file) => file
                    .get_ref()
                    .try_clone()
                    .map(|copy| Some((Audio::start(machine, file), copy)))?,
                None => None,
            };
            let trace = match &self.trace {
                None => None,
                Some(_) if self.traces_to_stdout() => Some(TraceOutput::Stdout(io::stdout())),
                Some(_) => Some(TraceOutput::Spool(tempfile::tempfile()?)),
            };
            let tracer = |out| {
                self.narrow(Trace::new(info.clone(), machine, self.trace_rom, BufWriter::new(out)))
            };
            Ok(Recorders {
                film: spool(&self.record)?.map(Film::new),
                audio,
                trace: trace.map(tracer),
                has_other_purpose: writes_files || self.record.is_some() || self.audio.is_some(),
                profile: self.profile.then(|| Profile::new(info.clone())),
            })
        };
        start().map_err(Failure::Recording)
    }

    fn narrow<W: Write>(&self, trace: Trace<W>) -> Trace<W> {
        let trace = if self.trace_source { trace.of_sources_only() } else { trace };
        match self.trace_last {
            Some(steps) => trace.of_last(steps.get()),
            None => trace,
        }
    }

    /// Adds the recordings to `outputs`, and gives the profile.
    pub fn finish(
        &self,
        recorders: Recorders,
        machine: &Machine,
        outputs: &mut Outputs,
    ) -> Outcome<String> {
        let trace = recorders.trace.map(|trace| {
            let mut out = trace.finish()?;
            out.flush().and_then(|()| unbuffered(out))
        });
        let trace = match trace {
            Some(Ok(TraceOutput::Spool(file))) => Some(Ok(file)),
            Some(Err(error)) if !self.traces_to_stdout() => Some(Err(error)),
            // A reader such as `head` has seen enough.
            Some(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
                return Err(Failure::Stdout(error));
            }
            _ => None,
        };
        let files = [
            (&self.record, recorders.film.map(|film| film.finish(machine).and_then(unbuffered))),
            (&self.audio, recorders.audio.map(|(audio, file)| audio.stop(machine).map(|()| file))),
            (&self.trace, trace),
        ];
        for (path, file) in files {
            if let (Some(path), Some(file)) = (path, file) {
                outputs.add_spooled(path, file.map_err(Failure::Recording)?);
            }
        }
        Ok(recorders.profile.map(|profile| profile.to_string()).unwrap_or_default())
    }
}

fn unbuffered<W: Write>(out: BufWriter<W>) -> io::Result<W> {
    out.into_inner().map_err(io::IntoInnerError::into_error)
}

impl Recorders {
    fn each(&mut self) -> impl Iterator<Item = &mut dyn Watcher> {
        let film = self.film.as_mut().map(|film| film as &mut dyn Watcher);
        let audio = self.audio.as_mut().map(|(audio, _)| audio as &mut dyn Watcher);
        let trace = self.trace.as_mut().map(|trace| trace as &mut dyn Watcher);
        let profile = self.profile.as_mut().map(|profile| profile as &mut dyn Watcher);
        [film, audio, trace, profile].into_iter().flatten()
    }
}

impl Watcher for Recorders {
    fn wants_steps(&self) -> bool {
        self.trace.as_ref().is_some_and(Trace::wants_steps) || self.profile.is_some()
    }

    fn has_seen_enough(&self) -> bool {
        !self.has_other_purpose && self.trace.as_ref().is_some_and(Trace::has_seen_enough)
    }

    fn wants_sound(&self) -> bool {
        self.audio.is_some()
    }

    fn step(&mut self, machine: &Machine, step: Step) {
        self.each().for_each(|recorder| recorder.step(machine, step));
    }

    fn sound(&mut self, changes: &[(u64, Change)]) {
        self.each().for_each(|recorder| recorder.sound(changes));
    }

    fn event(&mut self, machine: &Machine, event: Event) {
        self.each().for_each(|recorder| recorder.event(machine, event));
    }
}
