//! What the parser makes of each word, for an editor.

use super::Reader;
use crate::Script;
use std::cell::RefCell;
use zxforge_source::{FileId, Files, MemoryFiles, Sources, Span};

/// A part of a script, and what it was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Word {
    /// Where it is. A name has no `@`, and a string has its quotes.
    pub span: Span,
    /// What it is.
    pub kind: WordKind,
}

/// What a [`Word`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum WordKind {
    /// One of the script's own words.
    Keyword,
    /// A symbol, a label or a constant of the program.
    Name,
    /// A BASIC variable.
    Variable,
    /// The name of a file.
    File,
    /// A number.
    Number,
    /// Text in quotes.
    Text,
}

/// What the parser would take next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sequel {
    /// The script's own words.
    pub keywords: Vec<String>,
    /// The other kinds of word.
    pub kinds: Vec<WordKind>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub words: RefCell<Vec<Word>>,
    /// What was looked for at the end of a line.
    pub sequel: RefCell<Sequel>,
}

impl Script {
    /// The words of a script and of those that it includes, as far as each line can be read.
    pub fn words(file: FileId, sources: &mut Sources, files: &dyn Files) -> Vec<Word> {
        let mut words = Notes::on(file, sources, files).words.into_inner();
        // A word that is read again is what it was taken for last.
        words.reverse();
        words.sort_by_key(|word| (word.span.file, word.span.start));
        words.dedup_by_key(|word| (word.span.file, word.span.start));
        words
    }

    /// What can follow the start of a line.
    pub fn sequel(start: &str) -> Sequel {
        let mut sources = Sources::default();
        let file = sources.add("", start);
        let mut sequel = Notes::on(file, &mut sources, &MemoryFiles::default()).sequel.into_inner();
        if start.trim().is_empty() {
            sequel.keywords = super::FIRST_WORDS.map(String::from).into();
        }
        sequel
    }
}

impl Notes {
    fn on(file: FileId, sources: &mut Sources, files: &dyn Files) -> Self {
        let notes = Self::default();
        Reader::new(file, sources, files, Some(&notes)).read(file, 0);
        notes
    }
}
