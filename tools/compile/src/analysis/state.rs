//! What is known of every variable at one point of the program.

use super::Range;
use crate::ir::{Program, StepId, VariableId};
use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

/// How often a range may grow at the head of a loop before it is stretched.
const PATIENCE: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fact {
    /// For an array, that of all its elements.
    pub range: Range,
    /// Whether it may not exist, or be something that the ROM has and we have not seen.
    pub is_unsure: bool,
    /// For the state of a loop, a bit for each FOR that it may be. The last bit is all the rest.
    pub fors: u64,
    /// Whether the subroutine that is running may have set it.
    is_touched: bool,
    /// Whether that may have made it unsure.
    was_dropped: bool,
    growths: u8,
}

impl Fact {
    const UNKNOWN: Self = Self {
        range: Range::Empty,
        is_unsure: true,
        fors: 0,
        is_touched: false,
        was_dropped: false,
        growths: 0,
    };
}

#[derive(Clone)]
pub(crate) struct State {
    facts: Vec<Fact>,
    /// The subroutines that a RETURN may leave, by their first steps. `None` is the main program.
    pub routines: Arc<BTreeSet<Option<StepId>>>,
}

impl State {
    /// As the program starts, when the ROM may have any variables at all.
    pub fn at_entry(program: &Program) -> Self {
        let facts = vec![Fact::UNKNOWN; program.variables.len()];
        let mut state = Self { facts, routines: Arc::new([None].into()) };
        if let Some(handler) = program.handler {
            state.set(handler, Range::just(0));
        }
        state
    }

    pub fn set(&mut self, variable: VariableId, range: Range) {
        let fact = &mut self.facts[variable];
        (fact.range, fact.is_unsure, fact.is_touched) = (range, false, true);
    }

    /// Notes what has been found out about a variable, which has not been changed.
    pub fn learn(&mut self, variable: VariableId, range: Range) {
        let fact = &mut self.facts[variable];
        (fact.range, fact.is_unsure) = (range, false);
    }

    pub fn set_fors(&mut self, variable: VariableId, fors: u64) {
        self.set(variable, Range::Empty);
        self.facts[variable].fors = fors;
    }

    pub fn forget(&mut self, variable: VariableId) {
        self.facts[variable] = Fact { is_touched: true, was_dropped: true, ..Fact::UNKNOWN };
    }

    /// As a subroutine starts.
    pub fn entering(&self, routine: StepId) -> Self {
        let untouched = |fact: &Fact| Fact { is_touched: false, was_dropped: false, ..*fact };
        Self {
            facts: self.facts.iter().map(untouched).collect(),
            routines: Arc::new([Some(routine)].into()),
        }
    }

    /// After a GO SUB. What the subroutine leaves alone is as this caller had it, whoever else calls.
    pub fn after_call(&self, returning: &Self) -> Self {
        let facts = self.facts.iter().zip(&returning.facts).map(|(before, after)| {
            if !after.is_touched {
                return *before;
            }
            Fact {
                is_unsure: after.is_unsure && (before.is_unsure || after.was_dropped),
                was_dropped: before.was_dropped || after.was_dropped,
                ..*after
            }
        });
        Self { facts: facts.collect(), routines: self.routines.clone() }
    }

    /// Adds a way of reaching a point to what is `known` of it, and says whether that was news.
    pub fn merge(known: &mut Option<Self>, other: &Self, may_loop: bool) -> bool {
        let Some(known) = known else {
            let facts = other.facts.iter().map(|fact| Fact { growths: 0, ..*fact }).collect();
            *known = Some(Self { facts, routines: other.routines.clone() });
            return true;
        };
        let mut is_news = !other.routines.is_subset(&known.routines);
        if is_news {
            Arc::make_mut(&mut known.routines).extend(other.routines.iter());
        }
        for (old, new) in known.facts.iter_mut().zip(&other.facts) {
            let mut merged = Fact {
                range: old.range.join(new.range),
                is_unsure: old.is_unsure || new.is_unsure,
                fors: old.fors | new.fors,
                is_touched: old.is_touched || new.is_touched,
                was_dropped: old.was_dropped || new.was_dropped,
                growths: old.growths,
            };
            if may_loop && merged.range != old.range {
                merged.growths = old.growths.saturating_add(1);
                if merged.growths > PATIENCE {
                    merged.range = merged.range.widened_from(old.range);
                }
            }
            is_news |= merged != *old;
            *old = merged;
        }
        is_news
    }
}

impl Index<VariableId> for State {
    type Output = Fact;

    fn index(&self, variable: VariableId) -> &Fact {
        &self.facts[variable]
    }
}
