//! Unsaved texts, laid over a host's files.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use zxforge_source::{Files, MAX_FILE_BYTES, ReadError, normalize};

pub(crate) type Texts = BTreeMap<PathBuf, String>;

pub(crate) struct Overlay<'a> {
    under: &'a dyn Files,
    texts: &'a Texts,
    reads: RefCell<BTreeSet<PathBuf>>,
}

impl<'a> Overlay<'a> {
    pub fn new(under: &'a dyn Files, texts: &'a Texts) -> Self {
        Self { under, texts, reads: RefCell::default() }
    }

    /// Every file that was asked for, found or not.
    pub fn into_reads(self) -> BTreeSet<PathBuf> {
        self.reads.into_inner()
    }
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let path = normalize(path);
        let read = match self.texts.get(&path) {
            Some(text) if text.len() > MAX_FILE_BYTES => Err(ReadError::TooLarge),
            Some(text) => Ok(text.clone().into_bytes()),
            None => self.under.read(&path),
        };
        self.reads.borrow_mut().insert(path);
        read
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let unsaved = self.texts.keys().filter(|path| path.parent() == Some(folder)).cloned();
        let all: BTreeSet<_> = self.under.list(folder).into_iter().chain(unsaved).collect();
        all.into_iter().collect()
    }
}
