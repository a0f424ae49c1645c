//! Works out the constants that wait for later names, so that a chain of any length costs one pass.

use super::{SymbolId, Symbols};
use crate::expr::{Arithmetic, Node, Term, evaluate};
use foldhash::HashMap;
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

pub struct Solved {
    pub cycles: Vec<Vec<SymbolId>>,
    /// For each symbol, how many readings of the source it would have taken.
    pub late: Vec<(SymbolId, u32)>,
}

impl Formulas {
    pub fn add(&mut self, symbol: SymbolId, nodes: &[Node]) -> u32 {
        let start = self.nodes.len();
        self.nodes.extend_from_slice(nodes);
        self.waiting.push((symbol, start..self.nodes.len()));
        self.waiting.len() as u32 - 1
    }

    /// Gives each symbol its value, after those that it needs.
    pub fn solve(self, symbols: &mut Symbols, arithmetic: Arithmetic) -> Solved {
        let mut progress = vec![Progress::Waiting; self.waiting.len()];
        let (mut cycles, mut stack) = (Vec::new(), Vec::new());
        let mut readings = HashMap::default();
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
                    readings.insert(*symbol, (*current, readings_for(nodes, *current, &readings)));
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
        let late = self.waiting.iter().filter_map(|(id, _)| Some((*id, readings.get(id)?.1)));
        Solved { cycles, late: late.collect() }
    }
}

/// A formula takes as many readings as what it needs, and one more if that is further on. `known`
/// has the index and the readings of each formula that has been solved.
fn readings_for(nodes: &[Node], index: usize, known: &HashMap<SymbolId, (usize, u32)>) -> u32 {
    let needed = nodes.iter().filter_map(|node| match node.term {
        Term::Symbol(id) => {
            Some(known.get(&id).map_or(2, |&(at, readings)| readings + u32::from(at > index)))
        }
        _ => None,
    });
    needed.max().unwrap_or(1)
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
