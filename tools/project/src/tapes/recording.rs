//! Listens to recordings.

use crate::input::Input;
use crate::remark::Remark;
use crate::{Error, Project, Result};
use std::io::{self, BufReader, Read};
use std::path::Path;
use zxforge_build::Image;
use zxforge_media::Kind;
use zxforge_media::audio::{AsWav, AudioError, Lost};
use zxforge_source::{Diagnostic, MAX_FILE_BYTES, ReadError};
use zxtape::wav::{self, Recovery};
use zxtape::{Block, Family, Tape};

impl Project<'_> {
    /// The blocks in a recording, of one family's machines or of any.
    pub(crate) fn recover(&mut self, input: &Input, family: Option<Family>) -> Result<Recovery> {
        self.listen(input, |audio| wav::recover(audio, family))
    }

    /// A recording's signal, undecoded.
    pub(crate) fn signal(&mut self, input: &Input) -> Result<Tape> {
        self.listen(input, |audio| wav::square(audio))
    }

    fn listen<T>(
        &mut self,
        input: &Input,
        read: impl FnOnce(&mut dyn Read) -> Result<T, wav::ReadError>,
    ) -> Result<T> {
        let (path, hear) = (input.source(), |file: &mut dyn Read| as_wav(input.kind, file, read));
        let heard = if input.is_streamed {
            self.files.with_stream(path, |file| hear(&mut BufReader::new(file))).flatten()
        } else {
            hear(&mut &input.contents[..])
        };
        let (heard, lost) = heard.map_err(|why| Error::Unreadable(path.to_owned(), why))?;
        // One job may listen twice.
        let damage = lost.map(|lost| Diagnostic::from(Remark::DamagedAudio(path, lost)));
        let damage = damage.filter(|damage| !self.messages.contains(damage));
        self.messages.extend(damage);
        Ok(heard)
    }
}

/// Gives `read` audio of any kind as a WAV file, and says where any of it was lost.
fn as_wav<T>(
    kind: Kind,
    file: &mut dyn Read,
    read: impl FnOnce(&mut dyn Read) -> Result<T, wav::ReadError>,
) -> Result<(T, Option<Lost>), ReadError> {
    let (heard, lost) = if kind == Kind::Recording {
        (read(file), None)
    } else {
        let mut wav = AsWav::open(file).map_err(|error| match error {
            AudioError::Io(error) => ReadError::from(&error),
            other => ReadError::Other(other.to_string()),
        })?;
        (read(&mut wav), wav.lost())
    };
    let heard = heard.map_err(|error| match error {
        wav::ReadError::Io(error) => ReadError::from(&error),
        other => ReadError::Other(other.to_string()),
    })?;
    // An archive's checksum comes after the last sample.
    let rest = io::copy(&mut file.take(MAX_FILE_BYTES as u64), &mut io::sink());
    rest.map(|_| (heard, lost)).map_err(|error| ReadError::from(&error))
}

/// The blocks that were kept from a recording, and what was wrong with it.
pub(super) fn image_of(path: &Path, recovery: &Recovery, tape: Tape) -> Image {
    let found = recovery.found.iter();
    let damaged = found.filter_map(|found| {
        let is_fast = matches!(found.block, Block::Turbo { .. });
        Some(Remark::DamagedBlock { time: &found.time, damage: found.damage?, is_fast })
    });
    let problems = damaged
        .chain(recovery.lone_headers().map(|header| Remark::LoneHeader(&header.time)))
        .chain(recovery.guessed_blocks().map(|found| Remark::GuessedBits(&found.time)))
        .chain(recovery.unread.iter().map(Remark::UnreadSound))
        .chain(recovery.found.is_empty().then_some(Remark::NothingHeard(path)));
    Image { format: None, tape, problems: problems.map(Diagnostic::from).collect() }
}
