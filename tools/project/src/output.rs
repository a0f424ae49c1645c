//! The files that a job makes, in whatever format their names say.

use crate::remark::Remark;
use crate::{Error, Project, Result};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use zxforge_build::{Built, family_of, named_after, programs};
use zxforge_media::{Kind, Purpose};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, Severity};
use zxtape::{Block, Family, Format, Tape, csw, pzx, wav};

/// A file for the host to write.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    contents: Contents,
    playing_time: Option<Duration>,
    description: Option<String>,
    boundary: Option<PathBuf>,
    appends: bool,
}

#[derive(Clone, Debug)]
enum Contents {
    Bytes(Vec<u8>),
    /// Too large to hold, so it is made as it is written.
    Audio(Tape, wav::Settings),
    /// The edges of that audio, as CSW.
    Edges(Tape, wav::Settings),
}

impl Output {
    /// A file of these bytes.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(path.into(), Contents::Bytes(bytes.into()))
    }

    fn of(path: PathBuf, contents: Contents) -> Self {
        Self {
            path,
            contents,
            playing_time: None,
            description: None,
            boundary: None,
            appends: false,
        }
    }

    /// The same file, which may be written only inside a folder.
    #[must_use]
    pub fn within(self, folder: impl Into<PathBuf>) -> Self {
        Self { boundary: Some(folder.into()), ..self }
    }

    /// The same contents, to go after whatever the file already holds.
    pub(crate) fn appended(self) -> Self {
        Self { appends: true, ..self }
    }

    /// Whether the host is to keep what the file already holds, and put the contents after that.
    pub fn appends(&self) -> bool {
        self.appends
    }

    /// Its name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A folder that no link may lead it out of, because the user did not choose its name.
    pub fn boundary(&self) -> Option<&Path> {
        self.boundary.as_deref()
    }

    /// Its contents, unless they are audio.
    pub fn bytes(&self) -> Option<&[u8]> {
        if let Contents::Bytes(bytes) = &self.contents { Some(bytes) } else { None }
    }

    /// How long it plays, if a recipe built it.
    pub fn playing_time(&self) -> Option<Duration> {
        self.playing_time
    }

    pub(crate) fn described(self, description: String) -> Self {
        Self { description: Some(description), ..self }
    }

    /// How long it plays or how large it is, in a few words, if a recipe built it.
    pub fn description(&self) -> Option<String> {
        self.description.clone().or(self.playing_time.map(crate::clock))
    }

    /// Writes its contents.
    pub fn write_to(&self, mut file: impl Write + Seek) -> io::Result<()> {
        match &self.contents {
            Contents::Bytes(bytes) => file.write_all(bytes),
            Contents::Audio(tape, audio) => {
                wav::write(tape, *audio, file).map_err(|error| match error {
                    wav::WriteError::Io(error) => error,
                    other => io::Error::other(other),
                })
            }
            Contents::Edges(tape, audio) => {
                file.write_all(&csw::write(tape, *audio).map_err(io::Error::other)?)
            }
        }
    }
}

/// The name of a file that a tape or code can be written to.
#[derive(Clone, Debug)]
pub struct Destination {
    pub(crate) path: PathBuf,
    pub(crate) kind: Kind,
    purpose: Purpose,
}

impl Destination {
    /// Where to write a tape.
    pub fn for_tape(path: &Path) -> Result<Self> {
        Self::new(path, Purpose::WriteTape)
    }

    pub(crate) fn new(path: &Path, purpose: Purpose) -> Result<Self> {
        match purpose.kind_of_name(path) {
            Some(kind) => Ok(Self { path: path.to_owned(), kind, purpose }),
            None => Err(Error::UnknownOutput(path.to_owned(), purpose)),
        }
    }

    /// Refuses a format that the machine could not load.
    pub fn check_for(&self, model: Model) -> Result {
        if self.purpose.takes_for(self.kind, family_of(model)) {
            return Ok(());
        }
        Err(Error::WrongOutput { path: self.path.clone(), model, purpose: self.purpose })
    }

    /// The only machines whose tapes it can hold, if it cannot hold them all.
    pub(crate) fn family(&self) -> Option<Family> {
        self.kind.format().and_then(Format::family)
    }

    /// Whether it keeps the names of a machine's files.
    pub(crate) fn holds_names_for(&self, model: Model) -> bool {
        self.kind.is_tape() && self.kind != Kind::P && family_of(model) != Family::Zx80
    }

    /// Whether it has a rate, and starts with silence.
    fn is_sampled(&self) -> bool {
        matches!(self.kind, Kind::Recording | Kind::Csw)
    }

    /// The file, and all that it leaves out.
    pub(crate) fn encode(
        &self,
        tape: &Tape,
        audio: wav::Settings,
    ) -> Result<(Output, Vec<Diagnostic>)> {
        let path = &self.path;
        if self.is_sampled() {
            let too_fast = (!audio.carries(tape)).then(|| Remark::TooFewSamples(path, audio.rate));
            let contents = if self.kind == Kind::Csw { Contents::Edges } else { Contents::Audio };
            let output = Output::of(path.clone(), contents(self.named(tape), audio));
            return Ok((output, too_fast.into_iter().map(Diagnostic::from).collect()));
        }
        let written = match self.kind.format() {
            Some(Format::P) => tape.write(Format::P),
            Some(format) => self.named(tape).write(format),
            None if self.kind == Kind::Pzx => pzx::write(&self.named(tape)),
            None => return Ok((self.bare(tape)?, Vec::new())),
        };
        let written = written.map_err(|error| Error::Unwritable(path.clone(), error))?;
        let losses = written.losses.into_iter().map(|loss| Remark::Lost(path, loss).into());
        Ok((Output::new(path, written.bytes), losses.chain(self.advice(tape)).collect()))
    }

    /// Those players take all that follows a ZX80's or ZX81's block for more of its bytes.
    fn advice(&self, tape: &Tape) -> Option<Diagnostic> {
        let is_program = |block: &&Block| matches!(block, Block::Zx80 { .. } | Block::Zx81 { .. });
        let count = tape.blocks.iter().filter(is_program).count();
        let is_affected = self.kind.format() == Some(Format::Tzx) && count > 1;
        is_affected.then(|| Remark::OnlyFirstPlays(&self.path, count).into())
    }

    /// The bare bytes of a tape's only file: a block's data, or a ZX80's or ZX81's lines.
    fn bare(&self, tape: &Tape) -> Result<Output> {
        let tape = &tape.contents().tape();
        let mut files: Vec<_> =
            tape.spectrum_files().iter().map(|file| file.data().to_vec()).collect();
        if files.is_empty() {
            files.extend(programs(tape).into_iter().flatten().map(|program| program.bytes));
        }
        match <[_; 1]>::try_from(files) {
            Ok([bytes]) => Ok(Output::new(&self.path, bytes)),
            Err(files) => Err(Error::NotOneFile(self.path.clone(), files.len())),
        }
    }

    /// A ZX81's program must have a name on tape, so one that has none is called after its file.
    fn named(&self, tape: &Tape) -> Tape {
        named_after(&self.path, tape.clone())
    }
}

impl Project<'_> {
    /// A file of a tape, with a warning if it may not load in that format.
    pub fn tape_file(&mut self, destination: &Destination, tape: &Tape) -> Result<Output> {
        let (output, losses) = destination.encode(tape, wav::Settings::default())?;
        self.messages.extend(losses.into_iter().filter(|loss| loss.severity > Severity::Note));
        Ok(output)
    }

    /// A file of a tape that a recipe built. One that would not load is an error.
    pub(crate) fn built_file(
        &mut self,
        destination: &Destination,
        built: &Built,
    ) -> Result<Output> {
        if let Some(dck) =
            built.cartridge().filter(|_| matches!(destination.kind, Kind::Cartridge | Kind::Bytes))
        {
            return destination.cartridge(dck);
        }
        if let Some((format, snapshot)) = destination.kind.snapshot_format().zip(built.snapshot()) {
            return self.snapshot_file(&destination.path, format, snapshot);
        }
        let (path, mut playing_time) = (&destination.path, built.tape.duration());
        let output = if let Some(format) = destination.kind.format() {
            let written =
                built.write(format).map_err(|why| Error::Unwritable(path.clone(), why))?;
            if let Some(loss) = written.losses.into_iter().find(|loss| loss.affects_loading()) {
                return Err(Error::WouldNotLoad(path.clone(), loss));
            }
            Output::new(path, written.bytes)
        } else {
            let (output, losses) = destination.encode(&built.tape, built.audio)?;
            let as_error = |loss| Diagnostic { severity: Severity::Error, ..loss };
            self.report(
                losses.into_iter().filter(|loss| loss.severity > Severity::Note).map(as_error),
            )?;
            output
        };
        if destination.is_sampled() {
            playing_time += built.audio.lead_in;
        }
        Ok(Output { playing_time: Some(playing_time), ..output })
    }
}
