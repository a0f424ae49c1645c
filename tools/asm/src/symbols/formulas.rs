//! Works out the constants that wait for later names, so that a chain of any length costs one pass.

use super::{SymbolId, Symbols};
use crate::expr::{Arithmetic, Node, Term, evaluate};
use std::ops::Range;

#[derive(Default)]
pub struct Formulas {
    nodes: Vec<Node>,
    waiting: Vec<(SymbolId, Range<usize>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    /// It is on the path, at this depth.
    Open(usize),
    /// It is on the path, and on a cycle that has been reported.
    Circular,
}

impl Formulas {
    pub fn add(&mut self, symbol: SymbolId, nodes: &[Node]) -> u32 {
        let start = self.nodes.len();
        self.nodes.extend_from_slice(nodes);
        self.waiting.push((symbol, start..self.nodes.len()));
        self.waiting.len() as u32 - 1
    }

    /// Gives each symbol its value, after those that it needs, and returns the cycles.
    pub fn solve(self, symbols: &mut Symbols, arithmetic: Arithmetic) -> Vec<Vec<SymbolId>> {
        let mut progress = vec![Progress::Waiting; self.waiting.len()];
        let (mut cycles, mut stack) = (Vec::new(), Vec::new());
        // A search in depth, with its own stack because chains can be very long.
        let mut path: Vec<(usize, Range<usize>)> = Vec::new();
        for (root, (symbol, nodes)) in self.waiting.iter().enumerate() {
            if symbols.entry(*symbol).formula.is_some() {
                progress[root] = Progress::Open(0);
                path.push((root, nodes.clone()));
            }
            while let Some((current, unvisited)) = path.last_mut() {
                let needed = unvisited.find_map(|node| match self.nodes[node].term {
                    Term::Symbol(id) => symbols.entry(id).formula.map(|index| index as usize),
                    _ => None,
                });
                let Some(needed) = needed else {
                    let (symbol, nodes) = &self.waiting[*current];
                    let nodes = &self.nodes[nodes.clone()];
                    let value = evaluate(nodes, arithmetic, &mut stack, |id| symbols.value(id));
                    symbols.settle(
                        *symbol,
                        value.ok().filter(|_| progress[*current] != Progress::Circular),
                    );
                    path.pop();
                    continue;
                };
                match (progress[needed], progress[*current]) {
                    (Progress::Waiting, _) => {
                        progress[needed] = Progress::Open(path.len());
                        path.push((needed, self.waiting[needed].1.clone()));
                    }
                    (Progress::Open(depth), Progress::Open(_)) if cycles.len() < MOST_CYCLES => {
                        let members = path[depth..].iter().map(|&(member, _)| member);
                        members.clone().for_each(|member| progress[member] = Progress::Circular);
                        cycles.push(members.map(|member| self.waiting[member].0).collect());
                    }
                    _ => progress[*current] = Progress::Circular,
                }
            }
        }
        cycles
    }
}

/// Cycles can share members, so listing them all could take time without bound.
const MOST_CYCLES: usize = 100;

impl Symbols {
    fn settle(&mut self, id: SymbolId, value: Option<i64>) {
        let entry = self.entry_mut(id);
        entry.formula = None;
        if let Some(definition) = &mut entry.definition {
            definition.value = value;
        }
    }
}
