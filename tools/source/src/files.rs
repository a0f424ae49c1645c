//! The disk, as the core crates see it.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};

/// The largest source or image that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// Nothing has that name.
    #[error("there is no such file")]
    NotFound,
    /// It is over [`MAX_FILE_BYTES`].
    #[error("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// Any other reason, in the host's words.
    #[error("{0}")]
    Other(String),
}

/// The system's reason, without its error number or a temporary file's name.
impl From<&io::Error> for ReadError {
    fn from(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound {
            return Self::NotFound;
        }
        let text = error.to_string();
        Self::Other(text.split(" (os error").next().unwrap_or(&text).to_lowercase())
    }
}

/// Where included files come from.
pub trait Files {
    /// The whole of a file.
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError>;

    /// A file as a stream, which may be longer than [`MAX_FILE_BYTES`]: a recording often is.
    fn stream(&self, path: &Path) -> Result<Box<dyn Read + '_>, ReadError> {
        Ok(Box::new(Cursor::new(self.read(path)?)))
    }

    /// The paths of the files and folders in a folder, in order. The empty path is the current
    /// folder. There are none if it is no folder, or if the host cannot tell.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// Files held in memory, for tests and for hosts without a disk.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds or replaces a file.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(normalize(path.as_ref()), contents.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        self.0.get(&normalize(path)).cloned().ok_or(ReadError::NotFound)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = normalize(folder);
        let inside =
            self.0.keys().filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
        let mut entries: Vec<_> = inside.map(|name| folder.join(name)).collect();
        entries.dedup();
        entries
    }
}

/// The file that `name` means when it is written in `file`. Either slash separates folders.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(Path::new(""));
    normalize(&folder.join(name.replace('\\', "/")))
}

/// Removes `.` and `folder/..` from a path, so that messages name a file in one short way.
pub fn normalize(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if short.file_name().is_some() => {
                short.pop();
            }
            _ => short.push(component),
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::{Files, MemoryFiles, beside};
    use std::path::Path;

    #[test]
    fn a_folder_in_memory_lists_its_own_entries() {
        let names = ["a.toml", "tapes/b.toml", "tapes/old/c.toml", "tapes/old/d.toml"];
        let files = names.iter().fold(MemoryFiles::default(), |files, name| files.with(name, ""));
        assert_eq!(files.list(Path::new(".")), ["a.toml", "tapes"].map(Path::new));
        assert_eq!(files.list(Path::new("tapes")), ["tapes/b.toml", "tapes/old"].map(Path::new));
        assert!(files.list(Path::new("a.toml")).is_empty());
    }

    #[test]
    fn names_are_relative_to_the_file_that_holds_them() {
        assert_eq!(beside(Path::new("tapes/a.toml"), "../basic/a.bas"), Path::new("basic/a.bas"));
        assert_eq!(beside(Path::new("a.asm"), r"..\..\inc\.\b"), Path::new("../../inc/b"));
    }
}
