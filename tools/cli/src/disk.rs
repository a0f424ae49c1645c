//! Reads files, within the size limit, and remembers which.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use zxforge_source::{Files, MAX_FILE_BYTES, ReadError, normalize};

#[derive(Default)]
pub struct Disk {
    inputs: Mutex<BTreeSet<PathBuf>>,
}

impl Disk {
    /// Opens an input of any size, to be streamed.
    pub fn open(&self, path: &Path) -> Result<File, ReadError> {
        self.lock().insert(path.to_owned());
        if path.is_dir() {
            return Err(ReadError::Other("it is a folder".into()));
        }
        File::open(path).map_err(|error| read_error(&error))
    }

    /// Every file that was asked for, found or not.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.lock().iter().cloned().collect()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let file = self.open(path)?;
        let limit = MAX_FILE_BYTES as u64 + 1;
        let expected = file.metadata().map_or(0, |about| about.len().min(limit));
        let mut bytes = Vec::with_capacity(expected as usize);
        file.take(limit).read_to_end(&mut bytes).map_err(|error| read_error(&error))?;
        if bytes.len() > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
        let mut paths: Vec<_> = entries.flatten().map(|entry| normalize(&entry.path())).collect();
        paths.sort();
        paths
    }
}

/// Extensions are matched in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension))
}

fn read_error(error: &io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::NotFound => ReadError::NotFound,
        _ => ReadError::Other(reason(error)),
    }
}

/// The system's reason for a failure, without its error number or a temporary file's name.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}
