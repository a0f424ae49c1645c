//! What could be typed at a place.

mod basic;
mod code;
mod recipe;
mod script;

use crate::position::holds;
use crate::unit::{Name, Reading, Unit};
use crate::{NameKind, Position, Range, Workspace, reference};
use std::collections::BTreeSet;
use std::path::Path;
use zxforge_media::Kind;
use zxforge_source::{FileId, Files, Span, beside};

/// All that fits a place. The host filters it by what has been typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed of the word, which the chosen one replaces.
    pub range: Range,
    /// The words, with the likeliest first.
    pub items: Vec<Completion>,
}

/// One word that fits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub text: String,
    /// What it is.
    pub kind: NameKind,
    /// Its syntax or its value.
    pub detail: Option<String>,
    /// What it means, in Markdown.
    pub meaning: Option<String>,
}

/// Where the caret is.
struct Caret<'u> {
    unit: &'u Unit,
    files: &'u dyn Files,
    file: FileId,
    offset: u32,
    /// Its line, as far as itself.
    before: &'u str,
}

/// What has been typed of a word, and the words that fit.
type Offer<'u> = (&'u str, Vec<Completion>);

impl Workspace<'_> {
    /// What could be typed at a position.
    pub fn completions(&mut self, path: &Path, at: Position) -> Completions {
        let Some((unit, file, offset)) = self.find_at(path, at) else {
            return Completions::default();
        };
        let (source, files) = (&unit.sources[file], self.overlay());
        let before = &source.text[source.line_range(offset).start..offset as usize];
        let caret = Caret { unit: &unit, files: &files, file, offset, before };
        let is_in_comment =
            unit.comments(file).iter().any(|it| it.start < offset && offset <= it.end);
        let (typed, mut items) = match unit.reading(file) {
            // A directive is a comment until it is whole.
            Some(Reading::Basic(program)) if before.trim_start().starts_with('#') => {
                caret.directive(program)
            }
            _ if is_in_comment => return Completions::default(),
            Some(Reading::Basic(program)) => caret.basic(program),
            Some(Reading::Code(assembly)) => caret.code(assembly),
            Some(Reading::Script) => caret.script(),
            _ => caret.recipe(),
        };
        let mut seen = BTreeSet::new();
        items.retain(|item| seen.insert(item.text.clone()));
        let span = Span { file, start: offset - typed.len() as u32, end: offset };
        Completions { range: Range::of(&unit.sources, span), items }
    }
}

impl Completion {
    fn new(text: impl Into<String>, kind: NameKind) -> Self {
        Self { text: text.into(), kind, detail: None, meaning: None }
    }

    fn keyword(text: impl Into<String>, entry: Option<reference::Entry>) -> Self {
        let (detail, meaning) = entry.map(|it| (it.syntax.into(), it.meaning.into())).unzip();
        Self { detail, meaning, ..Self::new(text, NameKind::Keyword) }
    }
}

impl<'u> Caret<'u> {
    /// What has been typed of a word that has letters, digits and these marks.
    fn word(&self, marks: &str) -> &'u str {
        let lead =
            self.before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || marks.contains(c));
        &self.before[lead.len()..]
    }

    fn lead(&self, word: &str) -> &'u str {
        &self.before[..self.before.len() - word.len()]
    }

    fn name(&self, name: &Name, text: impl Into<String>) -> Completion {
        Completion { detail: self.unit.value_text(name), ..Completion::new(text, name.kind) }
    }

    /// Its names, but for one whose only place is the word being typed.
    fn names(&self) -> impl Iterator<Item = &'u Name> {
        let is_here = |span| holds(span, self.file, self.offset);
        self.unit.names.iter().filter(move |name| !name.spans().all(is_here))
    }

    /// The labels, constants and symbols that BASIC and scripts can use.
    fn values(&self, sign: &str, program: Option<FileId>) -> Vec<Completion> {
        let is_seen = |it: &&Name| {
            it.value.is_some()
                && (it.program.is_none() || program.is_none() || it.program == program)
        };
        self.names().filter(is_seen).map(|it| self.name(it, format!("{sign}{}", it.full))).collect()
    }

    fn variables(&self, program: Option<FileId>) -> impl Iterator<Item = Completion> {
        let is_seen =
            move |it: &&Name| it.program.is_some() && (program.is_none() || it.program == program);
        let variables = self
            .names()
            .filter(is_seen)
            .filter(|it| matches!(it.kind, NameKind::Variable | NameKind::Array));
        variables.map(|it| self.name(it, &it.full))
    }

    /// The labels of code, and the constants that may be addresses to call.
    fn routines(&self) -> impl Iterator<Item = Completion> {
        let own = self.names().filter(|it| it.program.is_none() && self.unit.is_routine(it));
        own.map(|it| self.name(it, &it.full))
    }

    /// The entries of the folder that the name being typed has got to, but for files that are
    /// known to be of none of some kinds. With no kinds, any will do.
    fn files(&self, kinds: &[Kind]) -> Offer<'u> {
        let typed = self.word("_-./");
        let (folder, name) = typed.rsplit_once('/').unwrap_or(("", typed));
        let entries = self.files.list(&beside(&self.unit.sources[self.file].path, folder));
        let fits = |path: &Path| {
            kinds.is_empty()
                || Kind::of_name(path).is_none()
                || kinds.iter().any(|it| it.is_name_of(path))
        };
        let names = entries.iter().filter(|it| fits(it)).filter_map(|it| it.file_name()?.to_str());
        let shown = names.filter(|it| !it.starts_with('.'));
        (name, shown.map(|it| Completion::new(it, NameKind::File)).collect())
    }

    fn choices(&self, choices: &str) -> Offer<'u> {
        (self.word("_"), words(choices, NameKind::Constant).collect())
    }
}

fn words(list: &str, kind: NameKind) -> impl Iterator<Item = Completion> {
    list.split_whitespace().map(move |it| Completion::new(it, kind))
}
