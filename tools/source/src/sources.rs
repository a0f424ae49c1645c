//! The texts of one job, and places in them.

use crate::{Encoding, Files, ReadError, decode};
use std::collections::BTreeMap;
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Names a text in [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A stretch of a text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The text.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `range` of `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The span as an index into its text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A place as an editor names it, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The line.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
}

/// One decoded text.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The name that messages use.
    pub path: PathBuf,
    /// Shared, so that a parser can hold it while it loads more files.
    pub text: Arc<str>,
    /// How it was stored.
    pub encoding: Encoding,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// The number of the line that holds the byte at `offset`.
    pub fn line_number(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of the line that holds `offset`, without its line end.
    pub fn line_range(&self, offset: u32) -> Range<usize> {
        let (starts, line) = (self.line_starts(), self.line_number(offset));
        let end = starts.get(line).map_or(self.text.len(), |&next| next as usize - 1);
        starts[line - 1] as usize..end
    }

    /// Line and column of the byte at `offset`.
    pub fn locate(&self, offset: u32) -> Location {
        let before = self.line_range(offset).start..self.text.floor_char_boundary(offset as usize);
        Location { line: self.line_number(offset), column: self.text[before].chars().count() + 1 }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }
}

/// Every text that a job has read. Index it with a [`FileId`] or a [`Span`].
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    /// The first text of each name.
    by_path: BTreeMap<PathBuf, FileId>,
}

impl Sources {
    /// Decodes and keeps a text that the caller already has.
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> FileId {
        let (text, encoding) = decode(contents.into());
        let (id, path, line_starts) =
            (FileId(self.files.len() as u32), path.into(), OnceLock::new());
        self.by_path.entry(path.clone()).or_insert(id);
        self.files.push(SourceFile { path, text: text.into(), encoding, line_starts });
        id
    }

    /// Reads a file, unless it has been read already.
    pub fn load(&mut self, files: &dyn Files, path: &Path) -> Result<FileId, ReadError> {
        match self.find(path) {
            Some(id) => Ok(id),
            None => Ok(self.add(path, files.read(path)?)),
        }
    }

    /// The text of that name, if it has been read.
    pub fn find(&self, path: &Path) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    /// The texts, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(&self.files)
    }
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }
}

impl Index<Span> for Sources {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }
}
