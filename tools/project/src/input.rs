//! Reads a file, and finds out what it is.

use crate::remark::Remark;
use crate::{Error, Project, Result};
use std::path::{Path, PathBuf};
use zxforge_media::{Kind, Purpose};
use zxforge_source::{FileId, Files, ReadError};

/// A file that the user named.
pub(crate) struct Input<'p> {
    pub path: &'p Path,
    /// If that is an archive, the file in it that the rest is about.
    pub member: Option<PathBuf>,
    pub kind: Kind,
    /// All of it, unless it `is_streamed`.
    pub contents: Vec<u8>,
    /// Only a recording or an archive may be too long to hold.
    pub is_streamed: bool,
}

impl Input<'_> {
    /// The file that the contents are those of.
    pub fn source(&self) -> &Path {
        self.member.as_deref().unwrap_or(self.path)
    }

    pub fn refusal(&self, purpose: Purpose) -> Error {
        Error::WrongKind { path: self.source().to_owned(), kind: self.kind, purpose }
    }
}

impl Project<'_> {
    /// The bytes of a file of any kind.
    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.files.read(path).map_err(|error| Error::Unreadable(path.to_owned(), error))
    }

    /// A file of any kind, or the one in an archive that best suits a purpose.
    pub(crate) fn identify<'p>(&mut self, path: &'p Path, purpose: Purpose) -> Result<Input<'p>> {
        let input = self.identify_as_it_is(path)?;
        if input.kind != Kind::Archive {
            return Ok(input);
        }
        let member = self.member_for(path, purpose)?;
        let Input { kind, contents, is_streamed, .. } = self.identify_as_it_is(&member)?;
        Ok(Input { path, member: Some(member), kind, contents, is_streamed })
    }

    pub(crate) fn identify_as_it_is<'p>(&self, path: &'p Path) -> Result<Input<'p>> {
        let may_be_long = |&kind: &Kind| kind.is_audio() || kind == Kind::Archive;
        let (kind, contents, is_streamed) = match self.read(path) {
            Ok(contents) => (Kind::of(path, &contents), contents, false),
            Err(Error::Unreadable(_, ReadError::TooLarge))
                if let Some(kind) = self.files.kind_by_start(path).filter(may_be_long) =>
            {
                (kind, Vec::new(), true)
            }
            Err(error) => return Err(error),
        };
        Ok(Input { path, member: None, kind, contents, is_streamed })
    }

    /// A file that will serve a purpose.
    pub(crate) fn input<'p>(&mut self, path: &'p Path, purpose: Purpose) -> Result<Input<'p>> {
        let input = self.identify(path, purpose)?;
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
            && Kind::of_name(input.source()).is_some()
            && !input.kind.is_name_of(input.source())
        {
            self.remark(Remark::Misnamed(input.source(), extension));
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
        let input = self.identify(path, purpose)?;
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
        let path = input.source().to_owned();
        self.sources.find(&path).unwrap_or_else(|| self.sources.add(path, input.contents))
    }

    /// The text of a file that is taken for BASIC, by its name or for want of one.
    pub(crate) fn basic_text_of(&mut self, input: Input) -> FileId {
        if input.kind != Kind::Basic {
            self.remark(Remark::TakenAsBasic(input.source()));
        }
        self.text_of(input)
    }

    /// The file in an archive that is meant by naming the whole.
    fn member_for(&mut self, path: &Path, purpose: Purpose) -> Result<PathBuf> {
        let archive =
            self.files.archive(path).map_err(|why| Error::Unreadable(path.into(), why))?;
        let paths =
            |names: Vec<&Path>| names.iter().map(|name| path.join(name)).collect::<Vec<_>>();
        let all = paths(archive.visible_members().collect());
        match <[PathBuf; 1]>::try_from(paths(archive.candidates(purpose))) {
            Ok([member]) => {
                self.remark_if(all.len() > 1, Remark::TakenFromArchive(&member, all.len()));
                Ok(member)
            }
            Err(none) if none.is_empty() => {
                Err(Error::NoMember { path: path.into(), purpose, all })
            }
            Err(choices) => Err(Error::SeveralMembers { path: path.into(), choices }),
        }
    }
}
