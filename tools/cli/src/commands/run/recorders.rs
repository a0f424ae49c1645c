//! What `run` records as the machine goes. Long recordings wait in temporary files, not in memory.

use crate::failure::{Failure, Outcome};
use crate::options::name_of;
use crate::outputs::Outputs;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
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

    pub fn start(&self, machine: &Machine, info: &Arc<DebugInfo>) -> Outcome<Recorders> {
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
            Ok(Recorders {
                film: spool(&self.record)?.map(Film::new),
                audio,
                trace: spool(&self.trace)?
                    .map(|file| Trace::new(info.clone(), machine, self.trace_rom, file)),
                profile: self.profile.then(|| Profile::new(info.clone())),
            })
        };
        start().map_err(Failure::Recording)
    }

    /// Adds the recordings to `outputs`, and gives the profile.
    pub fn finish(
        &self,
        recorders: Recorders,
        machine: &Machine,
        outputs: &mut Outputs,
    ) -> Outcome<String> {
        let unbuffered =
            |file: BufWriter<File>| file.into_inner().map_err(io::IntoInnerError::into_error);
        let files = [
            (&self.record, recorders.film.map(|film| film.finish(machine).and_then(unbuffered))),
            (&self.audio, recorders.audio.map(|(audio, file)| audio.stop(machine).map(|()| file))),
            (&self.trace, recorders.trace.map(|trace| trace.finish().and_then(unbuffered))),
        ];
        for (path, file) in files {
            if let (Some(path), Some(file)) = (path, file) {
                deliver(file.map_err(Failure::Recording)?, path, outputs)?;
            }
        }
        Ok(recorders.profile.map(|profile| profile.to_string()).unwrap_or_default())
    }
}

fn deliver(mut spool: File, path: &Path, outputs: &mut Outputs) -> Outcome {
    if path != Path::new("-") {
        outputs.add_spooled(path, spool);
        return Ok(());
    }
    let mut stdout = BufWriter::new(io::stdout().lock());
    let copied = spool.rewind().and_then(|()| io::copy(&mut spool, &mut stdout));
    match copied.and_then(|_| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Stdout(error)),
        _ => Ok(()),
    }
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
        self.trace.is_some() || self.profile.is_some()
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
