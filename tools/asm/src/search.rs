//! Finds the file that a name in a source means.

use crate::dialect::Search;
use crate::problem::Problem;
use std::path::{Component, Path, PathBuf};
use zxforge_source::{Files, ReadError, beside, normalize};

/// A name, and the places that it is relative to.
pub struct Sought<'w> {
    pub name: &'w str,
    pub is_angled: bool,
    pub search: Search,
    /// The file that holds the name.
    pub from: PathBuf,
    pub main: PathBuf,
    pub folders: &'w [PathBuf],
}

/// What was read, and a warning if it may not be what was meant.
pub type Found<T> = Result<(T, Option<Problem>), ReadError>;

impl Sought<'_> {
    /// Gives each place in turn to `read`, until there is a file there.
    pub fn find<T>(
        &self,
        files: &dyn Files,
        mut read: impl FnMut(&Path) -> Result<T, ReadError>,
    ) -> Found<T> {
        let places = self.places();
        let exact = places.iter().map(|path| (path.clone(), true));
        let recased = places.iter().flat_map(|path| self.in_other_cases(path, files));
        for (path, is_exact) in exact.chain(recased.map(|path| (path, false))) {
            match read(&path) {
                Err(ReadError::NotFound) => {}
                Err(error) => return Err(error),
                Ok(read) if is_exact => return Ok((read, self.namesake(path, files))),
                Ok(read) => {
                    return Ok((
                        read,
                        Some(Problem::OtherCase { written: self.name.into(), found: path }),
                    ));
                }
            }
        }
        Err(ReadError::NotFound)
    }

    fn in_current_folder(&self) -> PathBuf {
        beside(Path::new(""), self.name)
    }

    /// Where it may be, best first.
    fn places(&self) -> Vec<PathBuf> {
        let current = self.in_current_folder();
        let mut in_folders: Vec<_> =
            self.folders.iter().map(|folder| normalize(&folder.join(&current))).collect();
        let [near, main] = [&self.from, &self.main].map(|file| vec![beside(file, self.name)]);
        match self.search {
            Search::Beside => [near, in_folders, main, vec![current]],
            Search::FromMain => [main, in_folders, near, vec![current]],
            Search::LastFolderFirst => {
                in_folders.reverse();
                if self.is_angled {
                    [in_folders, main, vec![current], near]
                } else {
                    [near, in_folders, main, vec![current]]
                }
            }
        }
        .concat()
    }

    /// The other assemblers look in the current folder where we look beside the main source, which
    /// is the same unless they are run from elsewhere.
    fn namesake(&self, found: PathBuf, files: &dyn Files) -> Option<Problem> {
        let current = self.in_current_folder();
        let is_first_choice = self.search == Search::LastFolderFirst
            && !self.is_angled
            && found == beside(&self.from, self.name);
        let is_in_doubt = self.search != Search::Beside
            && !is_first_choice
            && found != current
            && found == beside(&self.main, self.name);
        let differs = || files.read(&current).is_ok_and(|other| files.read(&found) != Ok(other));
        (is_in_doubt && differs()).then(|| Problem::Namesake { written: self.name.into(), found })
    }

    /// The paths that differ from `path` only in case, as a source from DOS or Windows may. The usual
    /// two are tried even if the host cannot list a folder.
    fn in_other_cases(&self, path: &Path, files: &dyn Files) -> Vec<PathBuf> {
        let mut paths = vec![PathBuf::new()];
        for component in path.components() {
            let Component::Normal(name) = component else {
                for path in &mut paths {
                    path.push(component);
                }
                continue;
            };
            let lower = name.to_string_lossy().to_lowercase();
            let is_alike = |entry: &PathBuf| {
                entry.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase() == lower)
            };
            let alike = |folder: &PathBuf| {
                let entries = files.list(folder);
                if entries.is_empty() {
                    vec![folder.join(name)]
                } else {
                    entries.into_iter().filter(is_alike).collect()
                }
            };
            paths = paths.iter().flat_map(alike).collect();
        }
        let depth = self.in_current_folder().components().count();
        let folder = path.ancestors().nth(depth).unwrap_or(Path::new(""));
        let usual = [self.name.to_lowercase(), self.name.to_uppercase()];
        paths.extend(usual.map(|name| beside(&folder.join("_"), &name)));
        paths
    }
}
