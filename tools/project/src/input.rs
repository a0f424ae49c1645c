//! Reads a file, and finds out what it is.

use crate::remark::Remark;
use crate::{Error, Project, Result};
use std::io::Read;
use std::path::Path;
use zxforge_media::{Kind, Purpose};
use zxforge_source::{FileId, ReadError};

/// Enough of a file to hold any signature.
const SIGNATURE_BYTES: u64 = 64;

/// A file that the user named.
pub(crate) struct Input<'p> {
    pub path: &'p Path,
    pub kind: Kind,
    /// All of it, unless it `is_streamed`.
    pub contents: Vec<u8>,
    /// Only a recording may be too long to hold.
    pub is_streamed: bool,
}

impl Input<'_> {
    pub fn refusal(&self, purpose: Purpose) -> Error {
        Error::WrongKind { path: self.path.to_owned(), kind: self.kind, purpose }
    }
}

impl Project<'_> {
    /// The bytes of a file of any kind.
    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.files.read(path).map_err(|error| Error::Unreadable(path.to_owned(), error))
    }

    /// A file of any kind.
    pub(crate) fn identify<'p>(&self, path: &'p Path) -> Result<Input<'p>> {
        match self.read(path) {
            Ok(contents) => {
                Ok(Input { path, kind: Kind::of(path, &contents), contents, is_streamed: false })
            }
            Err(Error::Unreadable(_, ReadError::TooLarge)) if self.is_recording(path) => {
                Ok(Input { path, kind: Kind::Recording, contents: Vec::new(), is_streamed: true })
            }
            Err(error) => Err(error),
        }
    }

    /// A file that will serve a purpose.
    pub(crate) fn input<'p>(&mut self, path: &'p Path, purpose: Purpose) -> Result<Input<'p>> {
        let input = self.identify(path)?;
        self.accept(input, purpose)
    }

    /// The same, for each of several.
    pub(crate) fn inputs<'p>(
        &mut self,
        paths: &'p [impl AsRef<Path>],
        purpose: Purpose,
    ) -> Result<Vec<Input<'p>>> {
        paths.iter().map(|path| self.input(path.as_ref(), purpose)).collect()
    }

    pub(crate) fn accept<'p>(
        &mut self,
        mut input: Input<'p>,
        purpose: Purpose,
    ) -> Result<Input<'p>> {
        if purpose != Purpose::Disassemble {
            input.kind = input.kind.or_tape_in(&input.contents);
        }
        if !purpose.takes(input.kind) {
            return Err(input.refusal(purpose));
        }
        if let Some(extension) = input.kind.extensions().first()
            && Kind::of_name(input.path).is_some()
            && !input.kind.is_name_of(input.path)
        {
            self.remark(Remark::Misnamed(input.path, extension));
        }
        Ok(input)
    }

    /// Reads a text in the one language that a purpose has, whatever its name. If that fails and
    /// the name is another language's, the name is the likely fault, and is the only one given.
    pub(crate) fn in_language<T>(
        &mut self,
        path: &Path,
        purpose: Purpose,
        read: impl FnOnce(&mut Self, FileId) -> Result<T>,
    ) -> Result<T> {
        let input = self.identify(path)?;
        let refusal = input.refusal(purpose);
        // `.out` and `.raw` are names that a listing may well have.
        let is_text = input.kind.is_text() || zxforge_media::is_text(&input.contents);
        if !is_text || input.is_streamed {
            return Err(refusal);
        }
        let (is_expected, earlier) =
            (purpose.takes(input.kind) || input.kind == Kind::Bytes, self.messages.len());
        let file = self.text_of(input);
        match read(self, file) {
            Err(Error::Reported | Error::UnknownMachine { .. }) if !is_expected => {
                self.messages.truncate(earlier);
                Err(refusal)
            }
            result => result,
        }
    }

    pub(crate) fn text_of(&mut self, input: Input) -> FileId {
        let Input { path, contents, .. } = input;
        self.sources.find(path).unwrap_or_else(|| self.sources.add(path, contents))
    }

    /// The text of a file that is taken for BASIC, by its name or for want of one.
    pub(crate) fn basic_text_of(&mut self, input: Input) -> FileId {
        if input.kind != Kind::Basic {
            self.remark(Remark::TakenAsBasic(input.path));
        }
        self.text_of(input)
    }

    fn is_recording(&self, path: &Path) -> bool {
        let mut start = Vec::new();
        let is_read = |stream: Box<dyn Read + '_>| {
            stream.take(SIGNATURE_BYTES).read_to_end(&mut start).is_ok()
        };
        self.files.stream(path).is_ok_and(is_read) && Kind::of(path, &start) == Kind::Recording
    }
}
