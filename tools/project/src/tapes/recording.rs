//! Listens to WAV files.

use crate::input::Input;
use crate::remark::Remark;
use crate::{Error, Project, Result};
use std::io::{BufReader, Read};
use std::path::Path;
use zxforge_build::Image;
use zxforge_source::{Diagnostic, ReadError};
use zxtape::wav::{self, Recovery};
use zxtape::{Block, Family, Tape};

impl Project<'_> {
    /// The blocks in a recording, of one family's machines or of any.
    pub(crate) fn recover(&self, input: &Input, family: Option<Family>) -> Result<Recovery> {
        self.listen(input, |audio| wav::recover(audio, family))
    }

    /// A recording's signal, undecoded.
    pub(crate) fn signal(&self, input: &Input) -> Result<Tape> {
        self.listen(input, |audio| wav::square(audio))
    }

    fn listen<T>(
        &self,
        input: &Input,
        read: impl FnOnce(&mut dyn Read) -> Result<T, wav::ReadError>,
    ) -> Result<T> {
        let unreadable = |why| Error::Unreadable(input.path.to_owned(), why);
        let heard = if input.is_streamed {
            read(&mut BufReader::new(self.files.stream(input.path).map_err(unreadable)?))
        } else {
            read(&mut &input.contents[..])
        };
        heard.map_err(|error| match error {
            wav::ReadError::Io(error) => unreadable(ReadError::from(&error)),
            other => unreadable(ReadError::Other(other.to_string())),
        })
    }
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
