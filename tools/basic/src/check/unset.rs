//! Variables that are used but never set.

use crate::syntax::{Keyword, Name, Occurrence, Role, Symbol, Tree};
use crate::variables::{Contents, Variable};
use crate::warning::Warning;
use std::collections::BTreeSet;
use zxforge_source::{Diagnostic, nearest};

/// One warning for each name, at its first use.
pub(super) fn never_set(tree: &Tree, saved: &[Variable]) -> Vec<Diagnostic> {
    let index = tree.index();
    let mut set: BTreeSet<_> = saved.iter().map(symbol_of).collect();
    for (symbol, occurrences) in index.iter() {
        let (Symbol::Variable(name) | Symbol::Array(name)) = symbol else { continue };
        let has = |role| occurrences.iter().any(|occurrence| occurrence.role == role);
        if has(Role::Mentions) {
            let name = name.trim_end_matches('$');
            set.extend([name.into(), format!("{name}$")].map(Symbol::Variable));
            set.insert(Symbol::Array(name.into()));
        } else if has(Role::Defines) {
            set.insert(symbol.clone());
        }
    }
    let unset = index.iter().filter(|(symbol, _)| !set.contains(symbol));
    unset.filter_map(|(symbol, occurrences)| warning(symbol, occurrences, &set)).collect()
}

fn symbol_of(saved: &Variable) -> Symbol {
    match saved.contents {
        Contents::Numbers { .. } => Symbol::Array(saved.name.clone()),
        _ => Symbol::Variable(saved.name.clone()),
    }
}

fn warning(
    symbol: &Symbol,
    occurrences: &[Occurrence],
    set: &BTreeSet<Symbol>,
) -> Option<Diagnostic> {
    // A `NEXT` has a warning of its own.
    let (statement, bytes) = occurrences.iter().find_map(|occurrence| {
        let statement = occurrence.statement.filter(|it| it.command() != Some(Keyword::Next))?;
        Some((statement, occurrence.bytes.clone()?))
    })?;
    let written = || statement.names().find(|name| name.range() == bytes);
    let warning = match symbol {
        Symbol::Array(_) => Warning::NeverDimensioned(written()?.text()),
        Symbol::Variable(key) => {
            let rivals = set.iter().take(1000).filter_map(|rival| match rival {
                Symbol::Variable(rival) if key.len() > 2 => Some(rival.as_str()),
                _ => None,
            });
            Warning::NeverSet {
                name: written()?.text(),
                nearest: nearest(key, rivals).map(Into::into),
            }
        }
        _ => return None,
    };
    Some(match written().and_then(Name::span) {
        Some(span) => warning.at(span),
        None => warning.about(statement),
    })
}
