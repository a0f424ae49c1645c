//! What stands in for a disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zxforge_build::Cache;
use zxforge_model::Computer;
use zxforge_project::{Firmware, Roms};
use zxforge_roms::Rom;
use zxforge_source::{Diagnostic, Files, MAX_FILE_BYTES, ReadError, normalize};

#[derive(Default)]
pub struct Host {
    pub files: HeldFiles,
    pub roms: HeldRoms,
    pub cache: HeldCache,
}

/// A clone is cheap, and shares the contents until one is changed.
#[derive(Clone, Default)]
pub struct HeldFiles {
    contents: Rc<BTreeMap<PathBuf, Vec<u8>>>,
    /// What has been looked for, and was not there.
    missing: RefCell<BTreeSet<PathBuf>>,
}

impl HeldFiles {
    pub fn set(&mut self, path: &Path, contents: Option<Vec<u8>>) {
        let all = Rc::make_mut(&mut self.contents);
        match contents {
            Some(contents) => all.insert(normalize(path), contents),
            None => all.remove(&normalize(path)),
        };
    }

    pub fn all(&self) -> &BTreeMap<PathBuf, Vec<u8>> {
        &self.contents
    }

    /// A file of any length.
    pub fn get(&self, path: &Path) -> Result<&[u8], ReadError> {
        let path = normalize(path);
        self.contents.get(&path).map(Vec::as_slice).ok_or_else(|| {
            self.missing.borrow_mut().insert(path);
            ReadError::NotFound
        })
    }

    pub fn take_missing(&self) -> BTreeSet<PathBuf> {
        self.missing.take()
    }
}

impl Files for HeldFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let contents = self.get(path)?;
        if contents.len() > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(contents.into()) }
    }

    fn stream(&self, path: &Path) -> Result<Box<dyn Read + '_>, ReadError> {
        Ok(Box::new(self.get(path)?))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = normalize(folder);
        let inside = self.contents.keys().filter_map(|it| it.strip_prefix(&folder).ok());
        let mut entries: Vec<_> =
            inside.filter_map(|rest| Some(folder.join(rest.iter().next()?))).collect();
        entries.dedup();
        entries
    }
}

/// Images by their names in the catalogue.
#[derive(Clone, Default)]
pub struct HeldRoms(HashMap<&'static str, Vec<u8>>);

impl HeldRoms {
    pub fn add(&mut self, contents: &[u8]) {
        self.0.extend(Rom::recognise(contents).map(|(rom, image)| (rom.file_name, image.into())));
    }
}

impl Roms for HeldRoms {
    fn firmware(&self, computer: Computer) -> Result<Firmware, Box<Diagnostic>> {
        let chips = Rom::of_computer(computer).map(|rom| self.0.get(rom.file_name).cloned());
        match chips.collect::<Option<Vec<_>>>() {
            Some(chips) => Ok(Firmware::Stock(chips.concat())),
            None => {
                Err(Diagnostic::error(format!("this page has no ROM for the {computer}")).into())
            }
        }
    }
}

/// Compressed blocks, for as long as the worker lives.
#[derive(Default)]
pub struct HeldCache(RefCell<HashMap<String, Vec<u8>>>);

impl Cache for HeldCache {
    fn get(&self, _recipe: &Path, key: &str) -> Option<Vec<u8>> {
        self.0.borrow().get(key).cloned()
    }

    fn put(&self, _recipe: &Path, key: &str, entry: &[u8]) {
        self.0.borrow_mut().insert(key.into(), entry.into());
    }
}
