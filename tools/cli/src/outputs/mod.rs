//! Writes a command's files all together or not at all.
//!
//! Nothing touches the disk until [`Outputs::commit`]. That looks at every destination, writes each
//! file beside its own, and only then moves them into place.

pub mod interrupt;
mod staging;
mod target;

use crate::disk::Disk;
use crate::failure::{Failure, Outcome, Refusal};
use interrupt::{Deferral, Interruptible};
use staging::Staging;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use target::{Identity, Target};
use zxforge_project::Output;

#[derive(Default)]
pub struct Outputs(Vec<Pending>);

enum Pending {
    Made(Output),
    /// Too large to hold in memory, so it waits in a file that has no name.
    Spooled(PathBuf, File),
}

impl FromIterator<Output> for Outputs {
    fn from_iter<I: IntoIterator<Item = Output>>(files: I) -> Self {
        Self(files.into_iter().map(Pending::Made).collect())
    }
}

impl Outputs {
    pub fn add(&mut self, output: Output) {
        self.0.push(Pending::Made(output));
    }

    pub fn add_spooled(&mut self, path: &Path, spool: File) {
        self.0.push(Pending::Spooled(path.to_owned(), spool));
    }

    /// Puts every file in place, unless one would replace something that `disk` has read.
    pub fn commit(self, disk: &Disk) -> Outcome {
        let targets = self.targets(disk)?;
        // Declared first, so that the staged files are gone before a Ctrl-C takes effect.
        let deferral = Deferral::begin();
        let mut staging = Staging::default();
        let mut staged = Vec::new();
        for (pending, target) in self.0.iter().zip(&targets) {
            let stage = || {
                let (path, file) = staging.new_file(target.folder())?;
                target.pass_on_permissions(&file)?;
                pending.write_to(deferral.interruptible(file)).map(|()| path)
            };
            staged.push(pending.attempt(stage)?);
        }
        for ((pending, target), staged) in self.0.iter().zip(&targets).zip(&staged) {
            pending.attempt(|| target.replace_with(staged))?;
        }
        Ok(())
    }

    fn targets(&self, disk: &Disk) -> Outcome<Vec<Target>> {
        let inputs: HashSet<_> =
            disk.inputs().iter().filter_map(|path| Identity::of(path)).collect();
        let mut taken = HashSet::new();
        let target = |pending: &Pending| {
            pending.attempt(|| {
                let target = Target::of(pending.path(), pending.boundary())?;
                if Identity::of(pending.path()).is_some_and(|its| inputs.contains(&its)) {
                    Err(Refusal::Input)
                } else if taken.insert(target.path.clone()) {
                    Ok(target)
                } else {
                    Err(Refusal::Twice)
                }
            })
        };
        self.0.iter().map(target).collect()
    }
}

impl Pending {
    fn path(&self) -> &Path {
        match self {
            Self::Made(output) => output.path(),
            Self::Spooled(path, _) => path,
        }
    }

    fn boundary(&self) -> Option<&Path> {
        if let Self::Made(output) = self { output.boundary() } else { None }
    }

    fn write_to(&self, file: Interruptible) -> io::Result<()> {
        let mut buffer = BufWriter::new(file);
        match self {
            Self::Made(output) => {
                if output.appends() && output.path().is_file() {
                    io::copy(&mut File::open(output.path())?, &mut buffer)?;
                }
                output.write_to(&mut buffer)?;
            }
            Self::Spooled(_, spool) => {
                let mut spool = spool;
                spool.rewind()?;
                io::copy(&mut spool, &mut buffer)?;
            }
        }
        buffer.flush()
    }

    /// Gives a failure this file's name.
    fn attempt<T, E: Into<Refusal>>(&self, step: impl FnOnce() -> Result<T, E>) -> Outcome<T> {
        step().map_err(|why| Failure::Unwritable(self.path().to_owned(), why.into()))
    }
}
