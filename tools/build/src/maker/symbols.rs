//! The symbols of a recipe's code, as its programs see them.

use crate::problem::Problem;
use crate::recipe::CodeSource;
use std::collections::{BTreeMap, BTreeSet};
use zxforge_asm::Assembly;

/// The symbols of some pieces of code. One that has two values cannot be used.
#[derive(Clone, Default)]
pub(super) struct Symbols<'a>(BTreeMap<String, Meaning<'a>>);

#[derive(Clone, Copy)]
struct Meaning<'a> {
    value: i64,
    giver: &'a CodeSource,
    /// Code that gives it another value.
    rival: Option<&'a CodeSource>,
}

impl<'a> Symbols<'a> {
    pub fn add(&mut self, giver: &'a CodeSource, assembly: &Assembly) {
        for symbol in &assembly.symbols {
            let new = Meaning { value: symbol.value, giver, rival: None };
            let known = self.0.entry(symbol.name.clone()).or_insert(new);
            if known.value != symbol.value {
                known.rival = Some(giver);
            }
        }
    }

    /// Those whose names, or whose modules' names, are words of `text`.
    pub fn named_in(&self, text: &str) -> Self {
        let is_no_part = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let words: BTreeSet<_> = text.split(is_no_part).filter(|word| !word.is_empty()).collect();
        let named = words.into_iter().flat_map(|word| {
            // Such as `word.inner` and `word$`.
            let inner = self.0.range(format!("{word}!")..format!("{word}0"));
            self.0.get_key_value(word).into_iter().chain(inner)
        });
        Self(named.map(|(name, &meaning)| (name.clone(), meaning)).collect())
    }

    /// These, with `nearer` in place of any that have the same names.
    pub fn hidden_by(mut self, nearer: Self) -> Self {
        self.0.extend(nearer.0);
        self
    }

    pub fn values(&self) -> BTreeMap<String, i64> {
        let usable = self.0.iter().filter(|(_, meaning)| meaning.rival.is_none());
        usable.map(|(name, meaning)| (name.clone(), meaning.value)).collect()
    }

    /// Why a name is not among the values, if that is because it has two.
    pub fn ambiguity(&self, name: &str) -> Option<Problem> {
        let Meaning { giver, rival, .. } = self.0.get(name)?;
        Some(Problem::Ambiguous(name.into(), giver.stem(), (*rival)?.stem()))
    }
}
