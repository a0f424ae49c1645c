//! What a source can ask about a label, other than its value.
//!
//! Each answer is a symbol of its own, so that it can be used ahead of the label like any other.

use super::scope::PRIVATE;
use super::{Definition, Role, SymbolId, Symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facet {
    /// `sizeof label`
    Size,
    /// `$$label`
    Page,
    /// `$$$label`: where it is stored, which inside `phase` is not its value.
    Position,
    /// `$$$$label`
    PageOfPosition,
}

impl Symbols {
    /// Whether the source asks for any.
    pub fn has_facets(&self) -> bool {
        !self.facets.is_empty()
    }

    /// The symbol that holds the answer.
    pub fn ask(&mut self, label: SymbolId, facet: Facet) -> SymbolId {
        self.mark_used(label);
        let id = self.intern(&format!("{facet:?}{PRIVATE}{}", self.name(label)));
        self.has_new_facets |= self.facets.insert((label, facet), id).is_none();
        id
    }

    pub fn is_asked(&self, label: SymbolId, facet: Facet) -> bool {
        self.facets.contains_key(&(label, facet))
    }

    pub fn answer(&mut self, label: SymbolId, facet: Facet, value: Option<i64>) {
        if let Some(&id) = self.facets.get(&(label, facet)) {
            let answer = Definition::unwritten(Role::Variable, value);
            // Whatever clash there is, the label's own definition has reported.
            let _ = self.define(id, answer, &[]);
        }
    }
}
