//! Lets a path lead into an archive.

use super::{Archive, Fault, MOST_BYTES, read_within};
use crate::Kind;
use std::cell::RefCell;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zxforge_source::{Files, ReadError, normalize};

/// Enough of a file to hold any signature.
const SIGNATURE_BYTES: u64 = 64;

/// A host's files, where `games.zip/maze.tap` is a file in an archive.
pub struct WithArchives<'a> {
    files: &'a dyn Files,
    /// A source and all that it includes are likely to be in one.
    latest: RefCell<Option<(PathBuf, Rc<Archive>)>>,
}

/// An archive, and a path inside it.
type Inside = (Rc<Archive>, PathBuf);

impl<'a> WithArchives<'a> {
    /// The same files as the host's, and those inside them.
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, latest: RefCell::default() }
    }

    /// The archive of this name, which may itself be in one.
    pub fn archive(&self, path: &Path) -> Result<Rc<Archive>, ReadError> {
        let latest = self.latest.borrow().clone();
        if let Some((_, archive)) = latest.filter(|(its, _)| its == path) {
            return Ok(archive);
        }
        let contents = match self.read(path) {
            Err(ReadError::TooLarge) if self.files.read(path) == Err(ReadError::TooLarge) => {
                match read_within(&mut self.files.stream(path)?, MOST_BYTES) {
                    Err(ReadError::TooLarge) => Err(Fault::TooLarge.into()),
                    contents => contents,
                }
            }
            contents => contents,
        };
        let archive = Rc::new(Archive::open(path, contents?)?);
        self.latest.replace(Some((path.to_owned(), Rc::clone(&archive))));
        Ok(archive)
    }

    /// Gives `read` a file of any length, even one that is in an archive.
    pub fn with_stream<T>(
        &self,
        path: &Path,
        read: impl FnOnce(&mut dyn Read) -> T,
    ) -> Result<T, ReadError> {
        match self.inside(path)? {
            Some((archive, member)) => archive.stream(&member, read),
            None => Ok(read(&mut self.files.stream(path)?)),
        }
    }

    /// What a file is, as far as its start shows. It is for one that is too large to read.
    pub fn kind_by_start(&self, path: &Path) -> Option<Kind> {
        let kind = self.with_stream(path, |stream| kind_by_start(path, stream));
        kind.ok().flatten()
    }

    /// A place where a file can be written: for one that would be in an archive, beside that.
    pub fn outside_archives(&self, path: &Path) -> PathBuf {
        let beside =
            |archive: PathBuf| archive.with_file_name(path.file_name().unwrap_or_default());
        path.parent().and_then(|it| self.outermost(it)).map_or_else(|| path.to_owned(), beside)
    }

    /// The host's own file that a folder is, or is in, if that is an archive.
    fn outermost(&self, folder: &Path) -> Option<PathBuf> {
        let may_be_file = |it: &&Path| it.file_name().is_some() && self.files.list(it).is_empty();
        let is_archive = |it: &&Path| {
            let kind = self.files.stream(it).ok().and_then(|mut file| kind_by_start(it, &mut file));
            kind == Some(Kind::Archive)
        };
        normalize(folder).ancestors().take_while(may_be_file).find(is_archive).map(Path::to_owned)
    }

    /// The innermost archive that a file is in, if it is in any.
    fn inside(&self, path: &Path) -> Result<Option<Inside>, ReadError> {
        let path = normalize(path);
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(None) };
        Ok(self.folder(folder)?.map(|(archive, folder)| (archive, folder.join(name))))
    }

    /// The same for a folder, which may be the archive itself.
    fn folder(&self, folder: &Path) -> Result<Option<Inside>, ReadError> {
        let Some(outermost) = self.outermost(folder) else { return Ok(None) };
        let (mut archive, mut within) = (self.archive(&outermost)?, PathBuf::new());
        for part in normalize(folder).iter().skip(outermost.iter().count()) {
            within.push(part);
            if archive.members().any(|member| member == within) {
                let name = std::mem::take(&mut within);
                archive = Rc::new(Archive::open(&name, archive.read(&name)?)?);
            }
        }
        Ok(Some((archive, within)))
    }
}

impl Files for WithArchives<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        self.files.read(path).or_else(|error| {
            self.inside(path)?.map_or(Err(error), |(archive, member)| archive.read(&member))
        })
    }

    /// For a long file in an archive, see [`WithArchives::with_stream`].
    fn stream(&self, path: &Path) -> Result<Box<dyn Read + '_>, ReadError> {
        self.files.stream(path).or_else(|_| Ok(Box::new(Cursor::new(self.read(path)?)) as _))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.files.list(folder);
        let inside = entries.is_empty().then(|| self.folder(folder).ok().flatten()).flatten();
        let Some((archive, within)) = inside else { return entries };
        let names = archive.members().filter_map(|it| it.strip_prefix(&within).ok()?.iter().next());
        let mut entries: Vec<_> = names.map(|name| normalize(folder).join(name)).collect();
        entries.dedup();
        entries
    }
}

fn kind_by_start(path: &Path, file: &mut dyn Read) -> Option<Kind> {
    let mut start = Vec::new();
    file.take(SIGNATURE_BYTES).read_to_end(&mut start).ok()?;
    Some(Kind::of(path, &start))
}
