//! Where an output really goes, and what is there now.

use crate::failure::Refusal;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub struct Target {
    /// With every symbolic link followed, so that a link is written through and stays a link.
    pub path: PathBuf,
    old: Option<Metadata>,
}

impl Target {
    /// Refuses what must not be replaced, and a place outside `boundary`.
    pub fn of(path: &Path, boundary: Option<&Path>) -> Result<Self, Refusal> {
        let real = real_path(path)?;
        if let Some(boundary) = boundary
            && !real.starts_with(real_path(boundary)?)
        {
            return Err(Refusal::Outside(boundary.to_owned()));
        }
        match fs::metadata(path) {
            // Renaming over a device or a pipe would replace it.
            Ok(old) if !old.is_file() => Err(Refusal::Special),
            Ok(old) if old.permissions().readonly() => Err(Refusal::ReadOnly),
            Ok(old) => Ok(Self { path: real, old: Some(old) }),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self { path: real, old: None }),
            Err(error) => Err(error.into()),
        }
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Makes a new file as private or as public as the one that it is to replace.
    pub fn pass_on_permissions(&self, file: &File) -> io::Result<()> {
        let Some(old) = &self.old else { return Ok(()) };
        system::pass_on_owner(old, file);
        if file.metadata()?.permissions() == old.permissions() {
            // A memory card's file system has one mode for all, and refuses to set it.
            return Ok(());
        }
        file.set_permissions(old.permissions())
    }

    pub fn replace_with(&self, staged: &Path) -> io::Result<()> {
        if self.old.as_ref().is_some_and(system::has_other_names) {
            // Not emptied first, so that it keeps its room on a disk that is nearly full.
            let mut file = File::options().write(true).open(&self.path)?;
            let length = io::copy(&mut File::open(staged)?, &mut file)?;
            file.set_len(length)
        } else {
            fs::rename(staged, &self.path)
        }
    }
}

/// Like `canonicalize`, for a file and folders that may be yet to be made.
fn real_path(path: &Path) -> Result<PathBuf, Refusal> {
    let mut links_left = MOST_LINKS;
    follow(std::env::current_dir()?, path, &mut links_left)
}

fn follow(mut real: PathBuf, path: &Path, links_left: &mut usize) -> Result<PathBuf, Refusal> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            Component::Prefix(_) | Component::RootDir => real.push(component),
            Component::Normal(name) => match fs::read_link(real.join(name)) {
                Ok(link) => {
                    *links_left = links_left.checked_sub(1).ok_or(Refusal::LinkLoop)?;
                    real = follow(real, &link, links_left)?;
                }
                Err(_) => real.push(name),
            },
        }
    }
    Ok(real)
}

/// The same for every name of one file.
#[derive(PartialEq, Eq, Hash)]
pub struct Identity(system::Identity);

impl Identity {
    pub fn of(path: &Path) -> Option<Self> {
        system::identity(path).ok().map(Self)
    }
}

#[cfg(unix)]
mod system {
    use std::fs::{self, File, Metadata};
    use std::os::unix::fs::{MetadataExt, fchown};

    pub type Identity = (u64, u64);

    pub fn identity(path: &std::path::Path) -> std::io::Result<Identity> {
        fs::metadata(path).map(|about| (about.dev(), about.ino()))
    }

    pub fn has_other_names(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    /// As far as this user may.
    pub fn pass_on_owner(old: &Metadata, file: &File) {
        let _not_allowed = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::{File, Metadata};

    pub type Identity = std::path::PathBuf;

    pub fn identity(path: &std::path::Path) -> std::io::Result<Identity> {
        path.canonicalize()
    }

    pub fn has_other_names(_file: &Metadata) -> bool {
        false
    }

    pub fn pass_on_owner(_old: &Metadata, _file: &File) {}
}
