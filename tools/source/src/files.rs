//! The disk, as the core crates see it.

use std::collections::BTreeMap;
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

/// Where included files come from.
pub trait Files {
    /// The whole of a file.
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError>;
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
    use super::beside;
    use std::path::Path;

    #[test]
    fn names_are_relative_to_the_file_that_holds_them() {
        assert_eq!(beside(Path::new("tapes/a.toml"), "../basic/a.bas"), Path::new("basic/a.bas"));
        assert_eq!(beside(Path::new("a.asm"), r"..\..\inc\.\b"), Path::new("../../inc/b"));
    }
}
