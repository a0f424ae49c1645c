//! Guesses that a statement's numbers are small integers, where that could not be proved.
//!
//! They usually are, and one test as the statement starts costs less than a test in each operation.

use super::{Analyser, Note, Range};
use crate::ir::{Action, Exit, Node, NodeId, StepId, VariableId};
use std::collections::{BTreeMap, BTreeSet};

/// The bounds to try. A few of the first can be added, and two of the second multiplied.
const BOUNDS: [u16; 2] = [0x3FFF, 0xFF];
/// With more, the test costs too much and too seldom passes.
const MOST_VARIABLES: usize = 4;

pub(crate) struct Guess {
    /// Those that are taken to be small, from 0 to `highest`.
    pub variables: BTreeSet<VariableId>,
    pub highest: u16,
    /// What the step's nodes then give.
    pub notes: BTreeMap<NodeId, Note>,
}

impl Analyser<'_> {
    /// The guess that most helps a step, if any does.
    pub(super) fn best_guess(&mut self, step: StepId) -> Option<Guess> {
        let nodes = self.nodes_of(step)?;
        let variables: BTreeSet<_> = (nodes.iter())
            .filter_map(|&(node, is_target)| match self.program[node] {
                Node::Variable(it) if !is_target && !self.found.range(node).is_word() => Some(it),
                _ => None,
            })
            .collect();
        if !(1..=MOST_VARIABLES).contains(&variables.len()) {
            return None;
        }
        let nodes: Vec<_> = nodes.into_iter().map(|(node, _)| node).collect();
        let proved: Vec<_> = nodes.iter().map(|&node| self.found.notes[node]).collect();
        let mut best = (self.slow_operations(&nodes), None);
        for highest in BOUNDS {
            self.rehearse(step, &variables, highest);
            let slow = self.slow_operations(&nodes);
            if slow < best.0 {
                let found = nodes.iter().filter_map(|&it| Some((it, self.found.notes[it]?)));
                let variables = variables.clone();
                best = (slow, Some(Guess { variables, highest, notes: found.collect() }));
            }
        }
        nodes.into_iter().zip(proved).for_each(|(node, note)| self.found.notes[node] = note);
        best.1
    }

    /// All the nodes of a step that is simple enough, and whether each is a variable to be set.
    fn nodes_of(&self, step: StepId) -> Option<Vec<(NodeId, bool)>> {
        let (step, mut nodes) = (&self.program.steps[step], Vec::new());
        match (&step.actions[..], &step.exit) {
            (&[Action::Assign { target, value }], Exit::Onward(_)) => {
                nodes.extend([(target, true), (value, false)]);
            }
            (&[Action::Poke { address, value }], Exit::Onward(_)) => {
                nodes.extend([(address, false), (value, false)]);
            }
            ([], &Exit::If { condition, .. }) => nodes.push((condition, false)),
            _ => return None,
        }
        let mut next = 0;
        while let Some(&(node, _)) = nodes.get(next) {
            if matches!(self.program[node], Node::Call { .. } | Node::Read(_) | Node::Usr(_)) {
                return None;
            }
            nodes.extend(self.program[node].operands().into_iter().map(|it| (it, false)));
            next += 1;
        }
        Some(nodes)
    }

    fn rehearse(&mut self, step: StepId, variables: &BTreeSet<VariableId>, highest: u16) {
        let Some(mut state) = self.found.states[step].clone() else { return };
        for &variable in variables {
            state.learn(variable, Range::Small(0, highest.into()));
        }
        let (program, assigned) = (self.program, self.found.assigned.clone());
        program.steps[step].actions.iter().for_each(|action| self.act(step, action, &mut state));
        if let Exit::If { condition, .. } = program.steps[step].exit {
            self.evaluate(condition, &mut state);
        }
        self.found.assigned = assigned;
    }

    fn slow_operations(&self, nodes: &[NodeId]) -> usize {
        let is_slow = |node: NodeId| !self.found.range(node).is_word();
        let slow = nodes.iter().filter(|&&node| match self.program[node] {
            Node::Arithmetic(..) | Node::Idiom { .. } => is_slow(node),
            Node::Compare(_, left, right) => is_slow(left) || is_slow(right),
            _ => false,
        });
        slow.count()
    }
}
