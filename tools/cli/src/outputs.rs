//! Writes a command's files all together or not at all.

use crate::console;
use crate::disk::{Disk, reason};
use crate::job::{Failure, Outcome};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;
use zxforge_source::{Diagnostic, normalize};

/// Files that wait beside their destinations until [`Outputs::commit`].
#[derive(Default)]
pub struct Outputs {
    staged: Vec<(PathBuf, NamedTempFile)>,
}

impl Outputs {
    /// Writes a single file.
    pub fn write_one(disk: &Disk, path: &Path, contents: &[u8]) -> Outcome {
        let mut outputs = Self::default();
        outputs.add(path, contents)?;
        outputs.commit(disk)
    }

    /// Writes text to the file that was named, or else to standard output.
    pub fn write_or_print(disk: &Disk, path: Option<&Path>, text: &str) -> Outcome {
        match path {
            Some(path) => Self::write_one(disk, path, text.as_bytes()),
            None => console::print(text),
        }
    }

    pub fn add(&mut self, path: &Path, contents: &[u8]) -> Outcome {
        self.stream(path, |file| file.write_all(contents))
    }

    /// Adds a file that is too large to hold in memory.
    pub fn stream(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<&mut File>) -> io::Result<()>,
    ) -> Outcome {
        if self.staged.iter().any(|(other, _)| normalize(other) == normalize(path)) {
            return Err(refusal(path, "two outputs have that name"));
        }
        // Renaming over a device or a pipe would replace it.
        if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
            return Err(refusal(path, "it is not an ordinary file"));
        }
        let file = stage(path, write).map_err(|error| refusal(path, &reason(&error)))?;
        self.staged.push((path.to_owned(), file));
        Ok(())
    }

    /// Puts every file in place, unless one would replace something that `disk` has read.
    pub fn commit(self, disk: &Disk) -> Outcome {
        let inputs = disk.inputs();
        for (path, _) in self.staged.iter().filter(|(path, _)| path.exists()) {
            if inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
                return Err(refusal(path, "it is also an input"));
            }
        }
        for (path, file) in self.staged {
            file.persist(&path).map_err(|failed| refusal(&path, &reason(&failed.error)))?;
        }
        Ok(())
    }
}

fn stage(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut File>) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
    }
    // Made by hand, because a temporary file's own permissions would hide it from other users.
    let mut file =
        tempfile::Builder::new().prefix(".zxforge").make_in(folder, |at| File::create_new(at))?;
    let mut buffer = BufWriter::new(file.as_file_mut());
    write(&mut buffer)?;
    buffer.flush()?;
    drop(buffer);
    Ok(file)
}

fn refusal(path: &Path, why: &str) -> Failure {
    Diagnostic::error(format!("cannot write `{}`: {why}", path.display())).into()
}
