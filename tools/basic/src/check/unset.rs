//! Variables that are used but never set.

use super::statement::Statement;
use crate::grammar::{Access, Kind, Variable};
use crate::variables::{self, Contents};
use crate::warning::Warning;
use crate::word::{Type, Word};
use std::collections::BTreeSet;
use zxforge_source::{Diagnostic, nearest};

/// A name in lower case, with `$` for a string or `()` for a numeric array.
fn key(name: &str, variable: Variable) -> String {
    let suffix = match variable {
        Variable { holds: Type::Text, .. } => "$",
        Variable { subscripted: true, .. } => "()",
        _ => "",
    };
    name.to_ascii_lowercase() + suffix
}

/// Assigning to an element or a slice needs the variable to be there already.
fn creates(variable: Variable) -> bool {
    variable.access == Access::Create || variable.access == Access::Write && !variable.subscripted
}

/// One warning for each name, at its first use.
pub(super) fn never_set(
    statements: &[Statement],
    saved: &[variables::Variable],
) -> Vec<Diagnostic> {
    let set = set_names(statements, saved);
    let (mut reported, mut warnings) = (BTreeSet::new(), Vec::new());
    // A `NEXT` has a warning of its own.
    for statement in statements.iter().filter(|statement| !statement.is(Word::Next)) {
        let mut parameters = BTreeSet::new();
        for lexeme in statement.lexemes {
            let Kind::Variable(variable) = lexeme.kind else { continue };
            let name = statement.text(lexeme);
            let key = key(&name, variable);
            if variable.access == Access::Parameter {
                parameters.insert(key);
            } else if !set.contains(&key)
                && !parameters.contains(&key)
                && reported.insert(key.clone())
            {
                warnings.push(warning(name, &key, &set).at(statement.span_of(lexeme)));
            }
        }
    }
    warnings
}

fn warning(name: String, key: &str, set: &BTreeSet<String>) -> Warning {
    if key.ends_with("()") {
        return Warning::NeverDimensioned(name);
    }
    let rivals = set.iter().take(1000).map(String::as_str).filter(|_| name.len() > 2);
    let nearest = nearest(key, rivals).map(Into::into);
    Warning::NeverSet { name: name + if key.ends_with('$') { "$" } else { "" }, nearest }
}

fn set_names(statements: &[Statement], saved: &[variables::Variable]) -> BTreeSet<String> {
    let mut set = BTreeSet::new();
    for variable in saved {
        let suffix = if matches!(variable.contents, Contents::Numbers { .. }) { "()" } else { "" };
        set.insert(variable.name.to_ascii_lowercase() + suffix);
    }
    for statement in statements {
        for lexeme in statement.lexemes {
            match lexeme.kind {
                Kind::Variable(variable) if creates(variable) => {
                    set.insert(key(&statement.text(lexeme), variable));
                }
                Kind::Mention => {
                    let name = statement.text(lexeme).to_ascii_lowercase();
                    set.extend(["", "$", "()"].map(|suffix| format!("{name}{suffix}")));
                }
                _ => {}
            }
        }
    }
    set
}
