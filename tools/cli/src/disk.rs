//! Reads files, within the size limit, and remembers which.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use zxforge_source::{Files, MAX_FILE_BYTES, ReadError, normalize};

#[derive(Default)]
pub struct Disk {
    inputs: Mutex<BTreeSet<PathBuf>>,
}

impl Disk {
    /// Every file that was asked for, found or not.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.lock().iter().cloned().collect()
    }

    /// A file, and its length if that is known.
    fn open(&self, path: &Path) -> Result<(File, u64), ReadError> {
        self.lock().insert(path.to_owned());
        if path.is_dir() {
            return Err(ReadError::Other("it is a folder".into()));
        }
        let file = File::open(path).map_err(|error| ReadError::from(&error))?;
        let length = file.metadata().map_or(0, |about| about.len());
        Ok((file, length))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let (file, length) = self.open(path)?;
        let limit = MAX_FILE_BYTES as u64;
        if length > limit {
            return Err(ReadError::TooLarge);
        }
        // A pipe or a device has no length to go by.
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| ReadError::from(&error))?;
        if bytes.len() > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
    }

    /// Only long recordings are streamed, so a terminal is shown how far it has got.
    fn stream(&self, path: &Path) -> Result<Box<dyn Read + '_>, ReadError> {
        let (file, length) = self.open(path)?;
        let style = ProgressStyle::with_template("listening {wide_bar} {percent:>3}%");
        let progress = ProgressBar::new(length)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Ok(Box::new(progress.wrap_read(file)))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
        let mut paths: Vec<_> = entries.flatten().map(|entry| normalize(&entry.path())).collect();
        paths.sort();
        paths
    }
}

/// The system's reason for a failure, in the form that messages have.
pub fn reason(error: &io::Error) -> String {
    ReadError::from(error).to_string()
}
