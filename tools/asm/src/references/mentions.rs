//! Notes each name as a pass meets it, and then gathers the notes by what they name.

use super::{Name, NameKind};
use crate::symbols::{Scope, SymbolId, Symbols};
use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use zxforge_source::{Sources, Span};

/// What a name means to a pass.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Symbol(SymbolId),
    /// By its full name.
    Module(String),
    Macro(String),
    Define(String),
    /// By the place that declares it.
    Parameter(Span),
}

/// Where a name stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    Written(Span),
    /// It was put together from parts, of which this is the first.
    Composed(Span),
}

#[derive(Default)]
pub struct Mentions {
    pub definitions: IndexSet<(Subject, Spot, NameKind), RandomState>,
    pub uses: IndexSet<(Subject, Spot), RandomState>,
    /// Words that were not evaluated, each with the symbols that it could mean, nearest first.
    pub unread: HashMap<Span, Vec<String>>,
}

impl Mentions {
    pub fn into_names(self, symbols: &Symbols, sources: &Sources) -> Vec<Name> {
        let (names, by_subject, by_definition) = Default::default();
        let mut index = Index { symbols, sources, names, by_subject, by_definition };
        let spots = self.definitions.iter().map(|it| it.1).chain(self.uses.iter().map(|it| it.1));
        let read: HashSet<_> = spots.collect();
        for (subject, spot, kind) in self.definitions {
            index.define(subject, spot, kind);
        }
        // Parameters are found by their spelling, so a word that turned out to be a symbol is not one.
        let of_symbols =
            self.uses.iter().filter(|(subject, _)| matches!(subject, Subject::Symbol(_)));
        let of_symbols: HashSet<_> = of_symbols.map(|&(_, spot)| spot).collect();
        for (subject, spot) in self.uses {
            if !matches!(subject, Subject::Parameter(_)) || !of_symbols.contains(&spot) {
                index.add_use(&subject, spot);
            }
        }
        for (span, candidates) in self.unread {
            let spot = Spot::Written(span);
            if !read.contains(&spot)
                && let Some(subject) = index.likeliest(&sources[span], &candidates)
            {
                index.add_use(&subject, spot);
            }
        }
        for Name { definitions, uses, .. } in &mut index.names {
            for spans in [&mut *definitions, &mut *uses] {
                spans.sort_unstable();
                spans.dedup();
            }
        }
        index.names
    }
}

struct Index<'i> {
    symbols: &'i Symbols,
    sources: &'i Sources,
    names: Vec<Name>,
    by_subject: HashMap<Subject, usize>,
    /// Symbols that one piece of text defines are one name: the labels of a macro's calls, and the
    /// fields of a structure's instances.
    by_definition: HashMap<Span, usize>,
}

impl Index<'_> {
    fn define(&mut self, subject: Subject, spot: Spot, kind: NameKind) {
        let same_text = match spot {
            Spot::Written(span) => self.by_definition.get(&span),
            Spot::Composed(_) => None,
        };
        let known = self.by_subject.get(&subject).or(same_text).copied();
        let index = known.unwrap_or_else(|| self.add_name(&subject, kind));
        self.by_subject.insert(subject, index);
        let name = &mut self.names[index];
        match spot {
            Spot::Written(span) => {
                self.by_definition.insert(span, index);
                let own = self.sources[span].trim_start_matches(['@', '.']);
                name.definitions.push(Span { start: span.end - own.len() as u32, ..span });
            }
            Spot::Composed(span) => {
                name.is_composed = true;
                name.definitions.push(span);
            }
        }
    }

    fn add_name(&mut self, subject: &Subject, kind: NameKind) -> usize {
        let full = match subject {
            Subject::Symbol(id) => Scope::written(self.symbols.name(*id)),
            Subject::Module(name) | Subject::Macro(name) | Subject::Define(name) => name,
            Subject::Parameter(span) => &self.sources[*span],
        };
        let (definitions, uses) = Default::default();
        self.names.push(Name { full: full.into(), kind, definitions, uses, is_composed: false });
        self.names.len() - 1
    }

    /// The subject's name, which is added here if it came from the host and not the source.
    fn name_of(&mut self, subject: &Subject) -> Option<usize> {
        if let Some(&index) = self.by_subject.get(subject) {
            return Some(index);
        }
        let kind = match subject {
            Subject::Symbol(id) => self.symbols.definition(*id).map(|_| NameKind::Constant)?,
            Subject::Define(_) => NameKind::Define,
            _ => return None,
        };
        let index = self.add_name(subject, kind);
        self.by_subject.insert(subject.clone(), index);
        Some(index)
    }

    /// Gives the end of what is written to the subject, and what stands before that to its owners.
    fn add_use(&mut self, subject: &Subject, spot: Spot) {
        let Some(index) = self.name_of(subject) else { return };
        let name = &mut self.names[index];
        let span = match spot {
            Spot::Written(span) => span,
            Spot::Composed(span) => {
                name.is_composed = true;
                return name.uses.push(span);
            }
        };
        let written = &self.sources[span];
        let own = name.definitions.first().map_or(written, |&first| &self.sources[first]);
        // A numeric label is followed by its direction, and every other name ends what is written.
        let Some(at) = written.rfind(own) else {
            name.is_composed = true;
            return name.uses.push(span);
        };
        let start = span.start + at as u32;
        name.uses.push(Span { start, end: start + own.len() as u32, ..span });
        if !written[..at].trim_matches(['@', '.']).is_empty()
            && let Some(owner) = self.owner(subject, own)
        {
            self.add_use(&owner, Spot::Written(Span { end: start - 1, ..span }));
        }
    }

    /// What the subject's full name names without its last part, `own`.
    fn owner(&self, subject: &Subject, own: &str) -> Option<Subject> {
        let (full, module_length) = match subject {
            Subject::Symbol(id) => {
                (self.symbols.name(*id), self.symbols.definition(*id)?.module_length.into())
            }
            Subject::Module(name) => (name.as_str(), name.len()),
            _ => return None,
        };
        let owner = full.strip_suffix(own)?.strip_suffix('.')?;
        let symbol = self.symbols.find(owner).filter(|_| owner.len() >= module_length);
        Some(symbol.map_or_else(|| Subject::Module(owner.into()), Subject::Symbol))
    }

    fn likeliest(&self, written: &str, candidates: &[String]) -> Option<Subject> {
        let texts = [Subject::Define(written.into()), Subject::Macro(written.into())];
        let text = texts.into_iter().find(|subject| self.by_subject.contains_key(subject));
        text.or_else(|| candidates.iter().find_map(|it| self.symbols.find(it)).map(Subject::Symbol))
    }
}
