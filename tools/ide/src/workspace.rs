//! The files that an editor has, and what has been worked out from them.

use crate::cache::RecentCache;
use crate::overlay::{Overlay, Texts};
use crate::position::contains_in_any_case;
use crate::problems::Report;
use crate::unit::{Packing, Unit};
use crate::{Position, Range};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zxforge_media::Kind;
use zxforge_source::{FileId, Files, normalize};

/// A host's files, with the unsaved texts of an editor. Paths must be all absolute or all relative.
pub struct Workspace<'f> {
    files: Box<dyn Files + 'f>,
    texts: Texts,
    pub(crate) folders: Vec<PathBuf>,
    /// The sources, recipes and scripts in the folders.
    pub(crate) catalogue: Option<Vec<PathBuf>>,
    /// The root of each file that has been asked about. One that is none of ours has none.
    pub(crate) roots: BTreeMap<PathBuf, Option<PathBuf>>,
    /// By root.
    units: BTreeMap<PathBuf, Rc<Unit>>,
    pub(crate) reports: BTreeMap<PathBuf, Report>,
    pub(crate) cache: RecentCache,
}

impl<'f> Workspace<'f> {
    /// A workspace in which nothing is being edited.
    pub fn new(files: impl Files + 'f) -> Self {
        let (texts, folders, catalogue, roots, units, reports, cache) = Default::default();
        Self { files: Box::new(files), texts, folders, catalogue, roots, units, reports, cache }
    }

    /// Says where to look for recipes and test scripts, beside the neighbourhood of each file.
    pub fn set_folders(&mut self, folders: &[PathBuf]) {
        self.folders = folders.iter().map(|folder| normalize(folder)).collect();
        self.refresh();
    }

    /// Gives the whole text of a file, which takes the place of what the host has.
    pub fn set_text(&mut self, path: &Path, text: impl Into<String>) {
        let (path, text) = (normalize(path), text.into());
        match self.texts.get(&path) {
            Some(old) if *old == text => return,
            Some(old) if links(&path, old).eq(links(&path, &text)) => {}
            Some(_) => self.roots.clear(),
            None => self.forget_layout(),
        }
        self.forget(&path);
        self.texts.insert(path, text);
    }

    /// Changes a part of a text that [`set_text`](Self::set_text) gave.
    pub fn edit(&mut self, path: &Path, range: Range, new: &str) {
        if let Some(mut text) = self.text(path).map(String::from) {
            text.replace_range(range.bytes_in(&text), new);
            self.set_text(path, text);
        }
    }

    /// The text of a file that is being edited.
    pub fn text(&self, path: &Path) -> Option<&str> {
        self.texts.get(&normalize(path)).map(String::as_str)
    }

    /// Goes back to what the host has for a file.
    pub fn close(&mut self, path: &Path) {
        self.texts.remove(&normalize(path));
        self.changed(path);
    }

    /// Tells that one of the host's files has been written, made or removed.
    pub fn changed(&mut self, path: &Path) {
        self.forget(&normalize(path));
        // One with no extension may be a folder.
        if path.extension().is_none() || Kind::of_name(path).is_some_and(Kind::is_text) {
            self.forget_layout();
        }
    }

    /// Tells that any of the host's files may have changed.
    pub fn refresh(&mut self) {
        self.forget_layout();
        self.units.clear();
        self.reports.clear();
    }

    fn forget_layout(&mut self) {
        self.catalogue = None;
        self.roots.clear();
    }

    fn forget(&mut self, path: &Path) {
        self.units.retain(|_, unit| !unit.reads.contains(path));
        self.reports.retain(|_, report| !report.reads.contains(path));
    }

    pub(crate) fn overlay(&self) -> Overlay<'_> {
        Overlay::new(&*self.files, &self.texts)
    }

    /// A root's unit, for its names and its files.
    pub(crate) fn unit(&mut self, root: &Path) -> Rc<Unit> {
        self.units.get(root).cloned().unwrap_or_else(|| self.read_unit(root, Packing::Rough))
    }

    fn exact_unit(&mut self, root: &Path) -> Rc<Unit> {
        let known = self.units.get(root).filter(|it| it.packing == Packing::Exact).cloned();
        known.unwrap_or_else(|| self.read_unit(root, Packing::Exact))
    }

    fn read_unit(&mut self, root: &Path, packing: Packing) -> Rc<Unit> {
        let unit = Rc::new(Unit::read(root, self.overlay(), packing));
        self.units.insert(root.to_owned(), Rc::clone(&unit));
        unit
    }

    /// The unit that a file is read in, and the file's place there.
    pub(crate) fn find(&mut self, path: &Path) -> Option<(Rc<Unit>, FileId)> {
        let (root, path) = (self.root(path)?, normalize(path));
        // An error may have stopped the root from getting as far as the file.
        [&root, &path].into_iter().find_map(|root| {
            let unit = self.exact_unit(root);
            unit.sources.find(&path).map(|file| (unit, file))
        })
    }

    /// The same, with the byte at a position.
    pub(crate) fn find_at(&mut self, path: &Path, at: Position) -> Option<(Rc<Unit>, FileId, u32)> {
        let (unit, file) = self.find(path)?;
        let offset = at.offset_in(&unit.sources[file].text) as u32;
        Some((unit, file, offset))
    }
}

/// The lines of a text that may decide which other files are read with it.
fn links<'t>(path: &Path, text: &'t str) -> impl Iterator<Item = &'t str> {
    let is_recipe = Kind::Recipe.is_name_of(path);
    text.lines().filter(move |line| is_recipe || contains_in_any_case(line, "include"))
}
