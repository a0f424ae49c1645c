//! The symbol table, which lives from pass to pass.
//!
//! A name that is read before its definition has the value that the last pass left. The table notes
//! each such assumption, and a pass is final when they have all come true.

mod facets;
mod formulas;
mod scope;

pub use facets::Facet;
pub use scope::{Privacy, Scope};

use crate::Page;
use crate::expr::{Arithmetic, Lack, Node, Term};
use foldhash::HashMap;
use foldhash::fast::RandomState;
use formulas::{Formulas, Solved};
use indexmap::IndexMap;
use zxforge_source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Label,
    Constant,
    /// Set by `defl` or `=`, as often as the source likes.
    Variable,
}

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub role: Role,
    pub value: Option<i64>,
    /// The host's own symbols have no place.
    pub span: Option<Span>,
    /// How much of the name is its module.
    pub module_length: u16,
    pub page: Option<Page>,
}

impl Definition {
    /// One that no statement makes.
    pub fn unwritten(role: Role, value: Option<i64>) -> Self {
        Self { role, value, span: None, module_length: 0, page: None }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// From this pass or the one before.
    definition: Option<Definition>,
    defined_in: u32,
    assumed_in: u32,
    /// Its place in `formulas`, while its value waits for later names.
    formula: Option<u32>,
    used: bool,
}

/// What is wrong with a definition.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    Duplicate(Option<Span>),
    /// A variable that was read before it was first set has a second value.
    ReadTooEarly,
}

#[derive(Default)]
pub struct Symbols {
    entries: IndexMap<Box<str>, Entry, RandomState>,
    pass: u32,
    assumptions: Vec<(SymbolId, Result<i64, Lack>)>,
    assumed_unused: Vec<SymbolId>,
    /// A name was sought and not found, which a new definition could prove wrong.
    assumed_absence: bool,
    has_new_names: bool,
    formulas: Formulas,
    facets: HashMap<(SymbolId, Facet), SymbolId>,
    /// A facet was asked for, whose label this pass may have gone by.
    has_new_facets: bool,
}

/// How a pass left the symbols.
pub struct Verdict {
    pub settled: bool,
    /// Whether each name meant what it was taken to, whatever its value.
    pub names_are_right: bool,
    /// A symbol whose value was assumed wrongly.
    pub moved: Option<SymbolId>,
    /// Constants that each depend on the next, and the last on the first.
    pub cycles: Vec<Vec<SymbolId>>,
    /// The constants that were read ahead of their definitions and wait for later names themselves,
    /// each with the pass in which an assembler that only reads on would get it right.
    pub late: Vec<(SymbolId, u32)>,
}

impl Symbols {
    pub fn begin_pass(&mut self) {
        self.pass += 1;
        (self.assumed_absence, self.has_new_names, self.has_new_facets) = (false, false, false);
    }

    pub fn pass(&self) -> u32 {
        self.pass
    }

    pub fn is_first_pass(&self) -> bool {
        self.pass == 1
    }

    pub fn end_pass(&mut self, arithmetic: Arithmetic) -> Verdict {
        for entry in self.entries.values_mut().filter(|entry| entry.defined_in != self.pass) {
            entry.definition = None;
        }
        let Solved { cycles, mut late } =
            std::mem::take(&mut self.formulas).solve(self, arithmetic);
        late.retain(|&(id, _)| self.entry(id).assumed_in == self.pass);
        let wrong = self.assumptions.iter().find(|&&(id, assumed)| self.value(id) != assumed);
        let moved = wrong.map(|&(id, _)| id);
        let missed_a_name = self.assumed_absence && self.has_new_names;
        let missed_a_use = self.assumed_unused.iter().any(|&id| self.entry(id).used);
        let names_are_right = !missed_a_name && !missed_a_use && !self.has_new_facets;
        // The first pass keeps quiet about undefined names, so another has to report them.
        let kept_quiet = self.is_first_pass() && !self.assumptions.is_empty();
        let settled = names_are_right && moved.is_none() && !kept_quiet;
        self.assumptions.clear();
        self.assumed_unused.clear();
        Verdict { settled, names_are_right, moved, cycles, late }
    }

    pub fn intern(&mut self, name: &str) -> SymbolId {
        let index = self.entries.get_index_of(name);
        let index =
            index.unwrap_or_else(|| self.entries.insert_full(name.into(), Entry::default()).0);
        SymbolId(index as u32)
    }

    /// The symbol of that name, if this pass or the last defined it.
    pub fn find(&self, name: &str) -> Option<SymbolId> {
        let found = self.entries.get_full(name).filter(|(_, _, entry)| entry.definition.is_some());
        found.map(|(index, ..)| SymbolId(index as u32))
    }

    /// Whether this pass has come to the symbol's definition.
    pub fn is_behind(&self, id: SymbolId) -> bool {
        self.entry(id).defined_in == self.pass
    }

    pub fn mark_used(&mut self, id: SymbolId) {
        self.entry_mut(id).used = true;
    }

    /// Whether any expression names the symbol.
    pub fn is_used(&mut self, id: SymbolId) -> bool {
        let used = self.entry(id).used;
        if !used {
            self.assumed_unused.push(id);
        }
        used
    }

    /// The symbol as part of an expression: a number, if its value is final.
    pub fn read(&mut self, id: SymbolId) -> Term {
        let (pass, value) = (self.pass, self.value(id));
        let entry = self.entry_mut(id);
        entry.used = true;
        if entry.defined_in == pass {
            let is_variable = entry.definition.is_some_and(|known| known.role == Role::Variable);
            if entry.formula.is_none() || is_variable {
                return value.map_or(Term::Unknown, Term::Number);
            }
        } else if entry.assumed_in != pass {
            entry.assumed_in = pass;
            self.assumptions.push((id, value));
        }
        Term::Symbol(id)
    }

    /// Defines a symbol. If `formula` names later symbols, the end of the pass corrects the value.
    pub fn define(&mut self, id: SymbolId, new: Definition, formula: &[Node]) -> Result<(), Clash> {
        let (pass, old) = (self.pass, *self.entry(id));
        let earlier = old.definition.filter(|_| old.defined_in == pass);
        if let Some(earlier) = earlier
            && (earlier.role != Role::Variable || new.role != Role::Variable)
        {
            return Err(Clash::Duplicate(earlier.span));
        }
        let waits =
            earlier.is_none() && formula.iter().any(|node| matches!(node.term, Term::Symbol(_)));
        let formula = waits.then(|| self.formulas.add(id, formula));
        self.has_new_names |= old.definition.is_none();
        *self.entry_mut(id) = Entry { definition: Some(new), defined_in: pass, formula, ..old };
        match earlier {
            Some(earlier) if old.assumed_in == pass && earlier.value != new.value => {
                Err(Clash::ReadTooEarly)
            }
            _ => Ok(()),
        }
    }

    /// Says which page a symbol that has just been defined is in.
    pub fn set_page(&mut self, id: SymbolId, page: Page) {
        if let Some(definition) = &mut self.entry_mut(id).definition {
            definition.page = Some(page);
        }
    }

    pub fn value(&self, id: SymbolId) -> Result<i64, Lack> {
        self.definition(id).ok_or(Lack::Undefined(id))?.value.ok_or(Lack::Unknown)
    }

    pub fn definition(&self, id: SymbolId) -> Option<Definition> {
        self.entry(id).definition
    }

    pub fn name(&self, id: SymbolId) -> &str {
        self.entries.get_index(id.0 as usize).map_or("", |(name, _)| name)
    }

    /// The names that are defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|(_, entry)| entry.definition.is_some()).map(|(name, _)| &**name)
    }

    /// Every symbol that is defined, and that the source could name from outside any macro.
    pub fn into_public(self) -> impl Iterator<Item = (Box<str>, Definition)> {
        let public = self.entries.into_iter().filter(|(name, _)| Scope::is_public(name));
        public.filter_map(|(name, entry)| Some((name, entry.definition?)))
    }

    fn entry(&self, id: SymbolId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    fn entry_mut(&mut self, id: SymbolId) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }
}
