//! A file's headings, and what can be folded away.

use crate::position::is_built_in;
use crate::sections::is_alone;
use crate::{Location, NameKind, Range, Workspace};
use std::path::Path;
use zxforge_source::Span;

/// An entry of an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// What it is called.
    pub title: String,
    /// What it is.
    pub kind: NameKind,
    /// Its value, if it has one.
    pub detail: Option<String>,
    /// Where its name is.
    pub title_range: Range,
    /// All of it.
    pub range: Range,
    /// Those inside it.
    pub children: Vec<Heading>,
}

/// Lines that belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Fold {
    /// The line that stays in view, from 0.
    pub first: u32,
    /// The last that is hidden.
    pub last: u32,
    /// Whether they are all comments.
    pub is_comment: bool,
}

/// Deeper headings stand side by side, as no client would show them.
const DEEPEST: usize = 32;

impl Workspace<'_> {
    /// The labels, constants, macros and so on of a source, the tests of a script or the tables of a recipe.
    pub fn outline(&mut self, path: &Path) -> Vec<Heading> {
        let Some((unit, file)) = self.find(path) else { return Vec::new() };
        let mut top = Vec::<Heading>::new();
        for section in unit.sections(file).iter() {
            let range = Range::of(&unit.sources, section.extent);
            let mut siblings = &mut top;
            for _ in 0..DEEPEST {
                let is_around =
                    |it: &Heading| it.range.start < range.start && range.end <= it.range.end;
                if !siblings.last().is_some_and(is_around) {
                    break;
                }
                let last = siblings.len() - 1;
                siblings = &mut siblings[last].children;
            }
            siblings.push(Heading {
                title: section.title.clone(),
                kind: section.kind,
                detail: section.name.and_then(|name| unit.value_text(&unit.names[name])),
                title_range: Range::of(&unit.sources, section.title_span),
                range,
                children: Vec::new(),
            });
        }
        top
    }

    /// The names that contain some text, in any case, among the roots of some files.
    pub fn search(&mut self, paths: &[&Path], text: &str) -> Vec<(String, NameKind, Location)> {
        let (text, mut found) = (text.to_lowercase(), Vec::new());
        for (unit, _) in paths.iter().filter_map(|path| self.find(path)) {
            let names = unit
                .names
                .iter()
                .filter(|it| !matches!(it.kind, NameKind::Line | NameKind::Parameter));
            for name in names.filter(|it| it.full.to_lowercase().contains(&text)) {
                let first =
                    name.definitions.first().filter(|it| !is_built_in(&unit.sources[it.file].path));
                found
                    .extend(first.map(|&it| {
                        (name.full.clone(), name.kind, Location::of(&unit.sources, it))
                    }));
            }
        }
        found.sort_by(|one, other| one.2.cmp(&other.2));
        found.dedup();
        found
    }

    /// Sections, blocks, loops and runs of comments, in order. No two start on one line.
    pub fn folds(&mut self, path: &Path) -> Vec<Fold> {
        let Some((unit, file)) = self.find(path) else { return Vec::new() };
        let source = &unit.sources[file];
        let fold = |span: Span, is_comment| {
            let [first, last] = [span.start, span.end].map(|at| source.line_number(at) as u32 - 1);
            Fold { first, last, is_comment }
        };
        let mut folds = Vec::<Fold>::new();
        for comment in unit.comments(file).iter().copied().filter(|&it| is_alone(&source.text, it))
        {
            let new = fold(comment, true);
            match folds.last_mut() {
                Some(run) if run.last + 1 == new.first => run.last = new.last,
                _ => folds.push(new),
            }
        }
        let sections = unit.sections(file);
        folds.extend(
            sections
                .iter()
                .map(|it| it.extent)
                .chain(unit.blocks(file))
                .map(|span| fold(span, false)),
        );
        folds.retain(|it| it.first < it.last);
        folds.sort_by_key(|it| (it.first, std::cmp::Reverse(it.last)));
        folds.dedup_by_key(|it| it.first);
        folds
    }
}
