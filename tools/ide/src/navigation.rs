//! From a name to its definition and its uses.

use crate::position::holds;
use crate::unit::{Mention, Name, Reading, Unit};
use crate::{Location, Position, Workspace, recipe};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zxforge_script::WordKind;
use zxforge_source::{FileId, Files, Span, beside, normalize};

/// One place where a name stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The name's own part of what is written: `draw` in `@gfx.draw`.
    pub location: Location,
    /// Whether it is defined or set there.
    pub is_definition: bool,
}

/// One name, as each unit that has it knows it.
pub(crate) struct Namesakes(pub Vec<(Rc<Unit>, usize)>);

impl Workspace<'_> {
    /// Where the name at a position is defined, or the start of the file that is named there.
    pub fn definitions(&mut self, path: &Path, at: Position) -> Vec<Location> {
        let Some((unit, file, offset)) = self.find_at(path, at) else { return Vec::new() };
        let Some(mention) = unit.mention_at(file, offset) else {
            let named = unit.file_at(file, offset).filter(|it| self.overlay().read(it).is_ok());
            return Vec::from_iter(named.map(|path| Location::start_of(&path)));
        };
        let spans = unit.names_at(mention).flat_map(|name| &unit.names[name].definitions);
        spans
            .map(|&span| Location::of(&unit.sources, span))
            .filter(|it| !it.is_built_in())
            .collect()
    }

    /// Every place of the name at a position, in all the recipes and scripts that have it.
    pub fn references(&mut self, path: &Path, at: Position) -> Vec<Reference> {
        let mut all = self.namesakes(path, at).map(|it| it.references()).unwrap_or_default();
        all.retain(|it| !it.location.is_built_in());
        all
    }

    /// Only those in the same file, which are quicker to find.
    pub fn highlights(&mut self, path: &Path, at: Position) -> Vec<Reference> {
        let Some((unit, file, offset)) = self.find_at(path, at) else { return Vec::new() };
        let name = unit.mention_at(file, offset).map(|mention| mention.name);
        let same = unit.mentions_in(file).iter().filter(|it| Some(it.name) == name);
        let reference = |it: &Mention| Reference {
            location: Location::of(&unit.sources, it.span),
            is_definition: it.is_definition,
        };
        same.map(reference).collect()
    }

    /// Two names are one if they share a place, as when two recipes give one `@draw` different code.
    pub(crate) fn namesakes(&mut self, path: &Path, at: Position) -> Option<Namesakes> {
        let (unit, file, offset) = self.find_at(path, at)?;
        let span = unit.mention_at(file, offset)?.span;
        let mut pending = vec![(normalize(path), span.start, span.end)];
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        let mut units = BTreeMap::from([(normalize(path), self.units_with(&normalize(path)))]);
        units.values_mut().filter(|it| it.is_empty()).for_each(|it| it.push(Rc::clone(&unit)));
        while let Some((path, start, end)) = pending.pop() {
            for unit in units.entry(path.clone()).or_insert_with(|| self.units_with(&path)) {
                let Some(file) = unit.sources.find(&path) else { continue };
                for name in unit.names_on(Span { file, start, end }) {
                    if seen.insert((unit.root.clone(), name)) {
                        let place =
                            |it: Span| (unit.sources[it.file].path.clone(), it.start, it.end);
                        pending.extend(unit.names[name].spans().map(place));
                        found.push((Rc::clone(unit), name));
                    }
                }
            }
        }
        Some(Namesakes(found))
    }
}

impl Namesakes {
    pub fn iter(&self) -> impl Iterator<Item = (&Unit, &Name)> {
        self.0.iter().map(|(unit, name)| (&**unit, &unit.names[*name]))
    }

    pub fn references(&self) -> Vec<Reference> {
        let mut places = BTreeMap::new();
        for (unit, name) in self.iter() {
            for (index, span) in name.spans().enumerate() {
                *places.entry(Location::of(&unit.sources, span)).or_default() |=
                    index < name.definitions.len();
            }
        }
        places
            .into_iter()
            .map(|(location, is_definition)| Reference { location, is_definition })
            .collect()
    }
}

impl Unit {
    /// The names that have just this place.
    pub fn names_on(&self, span: Span) -> impl Iterator<Item = usize> {
        let mentions = self.mentions_in(span.file);
        let from = &mentions[mentions.partition_point(|it| it.span < span)..];
        from.iter().take_while(move |it| it.span == span).map(|it| it.name)
    }

    fn names_at(&self, mention: &Mention) -> impl Iterator<Item = usize> {
        self.names_on(mention.span).collect::<BTreeSet<_>>().into_iter()
    }

    /// The file whose name is written at a byte.
    fn file_at(&self, file: FileId, offset: u32) -> Option<PathBuf> {
        let source = &self.sources[file];
        match self.reading(file)? {
            Reading::Recipe => {
                let mut words = recipe::words(file, &source.text).into_iter();
                let word = words.find(|it| it.is_file() && holds(it.span, file, offset))?;
                Some(beside(&source.path, word.inner().0))
            }
            Reading::Script => {
                let mut named = self.script_words(file).filter(|it| it.kind == WordKind::File);
                Some(self.file_named(named.find(|it| holds(it.span, file, offset))?.span))
            }
            Reading::Basic(_) | Reading::Code(_) => {
                let is_edge = |c: char| c.is_whitespace() || "\"'<>,;".contains(c);
                let (before, after) = source.text.split_at(offset as usize);
                let name = [before.rsplit(is_edge).next()?, after.split(is_edge).next()?].concat();
                let near = beside(&source.path, &name);
                // It may have been found in another folder.
                let mut read = self.sources.iter().map(|(_, it)| &it.path);
                let elsewhere = || read.find(|it| it.ends_with(&name)).cloned();
                name.contains('.').then(|| {
                    self.sources.find(&near).is_none().then(elsewhere).flatten().unwrap_or(near)
                })
            }
        }
    }
}
