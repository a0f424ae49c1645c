//! Places in texts, as editors count them.

use std::path::{Path, PathBuf};
use zxforge_source::{FileId, SourceFile, Sources, Span};

/// A place between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Position {
    /// From 0. A line ends with LF, CRLF or CR.
    pub line: u32,
    /// From 0, in UTF-16 units, as JavaScript counts.
    pub column: u32,
}

/// The text between two places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Range {
    /// Before its first character.
    pub start: Position,
    /// After its last.
    pub end: Position,
}

/// A range of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub path: PathBuf,
    /// The range.
    pub range: Range,
}

/// Text to put in the place of other text. Those of one answer never overlap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Edit {
    /// What goes.
    pub location: Location,
    /// What comes.
    pub text: String,
}

impl Position {
    /// The place at a line and a column.
    pub fn new(line: u32, column: u32) -> Self {
        Self { line, column }
    }

    pub(crate) fn of(file: &SourceFile, offset: u32) -> Self {
        let offset = file.text.floor_char_boundary(offset as usize);
        let before = &file.text[file.line_range(offset as u32).start..offset];
        Self::new(file.line_number(offset as u32) as u32 - 1, width(before))
    }

    /// Its byte in a text. One past the end of a line or of the text is taken for that end.
    pub fn offset_in(self, text: &str) -> usize {
        self.offset_among(&line_starts(text), text)
    }

    fn offset_among(self, line_starts: &[usize], text: &str) -> usize {
        let Some(&start) = line_starts.get(self.line as usize) else { return text.len() };
        let mut column = 0;
        let is_there = |c: char| {
            column += c.len_utf16();
            column > self.column as usize || matches!(c, '\r' | '\n')
        };
        text[start..].find(is_there).map_or(text.len(), |at| start + at)
    }
}

impl Range {
    /// The text between two places, in either order.
    pub fn new(one: Position, other: Position) -> Self {
        Self { start: one.min(other), end: one.max(other) }
    }

    pub(crate) fn of(sources: &Sources, span: Span) -> Self {
        let file = &sources[span.file];
        Self::new(Position::of(file, span.start), Position::of(file, span.end))
    }

    /// Whether the two overlap or meet.
    pub fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    /// Its bytes in one of some sources.
    pub fn span_in(self, sources: &Sources, file: FileId) -> Span {
        Span::new(file, self.bytes_in(&sources[file].text))
    }

    pub(crate) fn bytes_in(self, text: &str) -> std::ops::Range<usize> {
        let starts = line_starts(text);
        self.start.offset_among(&starts, text)..self.end.offset_among(&starts, text)
    }
}

impl Location {
    pub(crate) fn of(sources: &Sources, span: Span) -> Self {
        Self { path: sources[span.file].path.clone(), range: Range::of(sources, span) }
    }

    pub(crate) fn start_of(path: &Path) -> Self {
        Self { path: path.to_owned(), range: Range::default() }
    }

    /// Whether it is in a text that is part of zxforge, such as `<zx48>`, which no editor can open.
    pub(crate) fn is_built_in(&self) -> bool {
        is_built_in(&self.path)
    }
}

impl Edit {
    /// What becomes of the text of the file `path`. Edits of other files are passed over.
    pub fn apply(edits: &[Self], path: &Path, text: &str) -> String {
        let mut own: Vec<_> = edits.iter().filter(|edit| edit.location.path == path).collect();
        own.sort_by_key(|edit| edit.location.range);
        let (starts, mut changed, mut done) = (line_starts(text), String::new(), 0);
        for edit in own {
            let Range { start, end } = edit.location.range;
            changed += &text[done..start.offset_among(&starts, text).max(done)];
            changed += &edit.text;
            done = end.offset_among(&starts, text).max(done);
        }
        changed + &text[done..]
    }
}

pub(crate) fn is_built_in(path: &Path) -> bool {
    path.to_str().is_some_and(|name| name.starts_with('<') && name.ends_with('>'))
}

pub(crate) fn contains_in_any_case(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|it| it.eq_ignore_ascii_case(part.as_bytes()))
}

pub(crate) fn width(text: &str) -> u32 {
    text.chars().map(char::len_utf16).sum::<usize>() as u32
}

/// Whether `offset` is in a span or at its end.
pub(crate) fn holds(span: Span, file: FileId, offset: u32) -> bool {
    span.file == file && (span.start..=span.end).contains(&offset)
}

fn line_starts(text: &str) -> Vec<usize> {
    let bytes = text.as_bytes();
    let is_end =
        |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
    std::iter::once(0).chain((0..bytes.len()).filter(is_end).map(|at| at + 1)).collect()
}
