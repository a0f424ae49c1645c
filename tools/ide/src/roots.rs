//! Finds what uses a file.

use crate::Workspace;
use crate::unit::{Language, Unit};
use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zxforge_media::Kind;
use zxforge_source::{Files, decode, normalize};

/// An editor may well be opened on a home folder, so the search stops after this many entries.
const MOST_ENTRIES: usize = 20_000;
/// How many folders above a file's own are looked in, whatever the workspace's folders are.
const LEVELS_ABOVE: usize = 2;
/// Where a project keeps its recipes and its test scripts.
const USUAL_FOLDERS: [&str; 2] = ["tapes", "tests"];
const OTHER_TOOLS_FOLDERS: [&str; 2] = ["target", "node_modules"];

impl Workspace<'_> {
    /// The recipe that uses a file, or else the source that includes it, or else the file itself.
    /// There is none for a file that is in none of our languages.
    pub fn root(&mut self, path: &Path) -> Option<PathBuf> {
        let path = normalize(path);
        if let Some(known) = self.roots.get(&path) {
            return known.clone();
        }
        // In the meantime it is its own, which ends any circle of includes.
        self.roots.insert(path.clone(), Some(path.clone()));
        let root = self.seek_root(&path);
        self.roots.insert(path, root.clone());
        root
    }

    /// Every file of the recipes, scripts and sources that a file is a part of.
    pub fn files_with(&mut self, path: &Path) -> BTreeSet<PathBuf> {
        let units = self.units_with(&normalize(path));
        units.iter().flat_map(|unit| unit.reads.iter().cloned()).collect()
    }

    /// Every unit that reads a file, or else its own.
    pub(crate) fn units_with(&mut self, path: &Path) -> Vec<Rc<Unit>> {
        let mut roots = BTreeSet::from_iter(self.root(path));
        let mut pending = vec![path.to_owned()];
        while let Some(included) = pending.pop() {
            let new = self.includers(&included).into_iter().filter(|it| !roots.contains(it));
            for includer in new.collect::<Vec<_>>() {
                roots.insert(includer.clone());
                pending.push(includer);
            }
        }
        // What is included need make no sense alone.
        roots.retain(|it| self.root(it).as_ref() == Some(it));
        let is_whole =
            |it: &PathBuf| Kind::Recipe.is_name_of(it) || Kind::TestScript.is_name_of(it);
        roots.extend(self.candidates(path).into_iter().filter(is_whole));
        let units = roots.iter().map(|root| self.unit(root));
        units.filter(|unit| unit.sources.find(path).is_some()).collect()
    }

    fn seek_root(&mut self, path: &Path) -> Option<PathBuf> {
        let language = Language::of(path, &self.overlay().read(path).ok()?);
        if matches!(language, Some(Language::Recipe | Language::Script)) {
            return Some(path.to_owned());
        }
        let mut recipes =
            self.candidates(path).into_iter().filter(|it| Kind::Recipe.is_name_of(it));
        if let Some(recipe) = recipes.find(|it| self.unit(it).sources.find(path).is_some()) {
            return Some(recipe);
        }
        let includer = self.includers(path).into_iter().next();
        includer.and_then(|it| self.root(&it)).or_else(|| language.map(|_| path.to_owned()))
    }

    /// The sources and scripts that name a file, and do read it.
    fn includers(&mut self, path: &Path) -> Vec<PathBuf> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut others = self.candidates(path);
        others.retain(|other| {
            let is_link =
                |line: &str| line.contains(&*name) && line.to_lowercase().contains("include");
            let names_it = |text| decode(text).0.lines().any(is_link);
            !Kind::Recipe.is_name_of(other) && self.overlay().read(other).is_ok_and(names_it)
        });
        others.retain(|other| self.unit(other).sources.find(path).is_some());
        others
    }

    /// The other files that might use one, likeliest first: the nearest, and then the most plainly named.
    fn candidates(&mut self, path: &Path) -> Vec<PathBuf> {
        let catalogue = self.catalogue.take().unwrap_or_else(|| self.walk_folders());
        let mut all = self.catalogue.insert(catalogue).clone();
        for folder in path.ancestors().skip(1).take(1 + LEVELS_ABOVE) {
            let places = USUAL_FOLDERS.map(|name| folder.join(name)).into_iter();
            let entries = places.chain([folder.to_owned()]).flat_map(|it| self.overlay().list(&it));
            all.extend(entries.filter(|it| has_name_of_ours(it)));
        }
        all.retain(|other| other != path);
        all.sort_by_cached_key(|other| {
            let shared = other.iter().zip(path).take_while(|(one, other)| one == other).count();
            (Reverse(shared), other.as_os_str().len(), other.clone())
        });
        all.dedup();
        all
    }

    fn walk_folders(&self) -> Vec<PathBuf> {
        let (files, mut found, mut count) = (self.overlay(), Vec::new(), 0);
        let mut pending = VecDeque::from(self.folders.clone());
        while let Some(folder) = pending.pop_front().filter(|_| count < MOST_ENTRIES) {
            for entry in files.list(&folder) {
                count += 1;
                let name = entry.file_name().unwrap_or_default().to_string_lossy();
                if has_name_of_ours(&entry) {
                    found.push(entry);
                } else if !name.starts_with('.') && !OTHER_TOOLS_FOLDERS.contains(&&*name) {
                    pending.push_back(entry);
                }
            }
        }
        found
    }
}

fn has_name_of_ours(path: &Path) -> bool {
    let kinds = [Kind::Recipe, Kind::Basic, Kind::Assembly, Kind::Include, Kind::TestScript];
    kinds.iter().any(|kind| kind.is_name_of(path))
}
