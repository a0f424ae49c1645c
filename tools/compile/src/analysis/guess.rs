//! Guesses that a statement's numbers are small integers, where that could not be proved.
//!
//! They usually are, and one test as the statement starts costs less than a test in each operation.

use super::{Analyser, Note, Range};
use crate::ir::{Action, Exit, Node, NodeId, Step, StepId, VariableId};
use std::collections::{BTreeMap, BTreeSet};

/// The bounds to try. The first can be compared, a few of the second added, and two of the third
/// multiplied.
const BOUNDS: [u16; 3] = [0xFFFF, 0x3FFF, 0xFF];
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
    pub(super) fn make_guesses(&mut self) {
        for step in 0..self.program.steps.len() {
            if self.found.is_reached(step)
                && let Some(guess) = self.best_guess(step)
            {
                self.found.guesses.insert(step, guess);
            }
        }
    }

    /// The guess that most helps a step, if any does.
    fn best_guess(&mut self, step: StepId) -> Option<Guess> {
        let nodes = self.program.nodes_of_simple_step(step)?;
        let target = match self.program.steps[step] {
            Step { exit: Exit::Next { sum, .. }, .. } if self.found.note(sum).is_none() => {
                return None;
            }
            Step { exit: Exit::Next { counter, .. }, .. } => Some(counter),
            Step { ref actions, .. } => match actions[..] {
                [Action::Assign { target, .. }] => Some(target),
                _ => None,
            },
        };
        let is_hopeful = |&node: &NodeId| {
            Some(node) != target
                && !self.found.range(node).is_word()
                && !self.found.is_likely_floating(self.program, node)
        };
        let variables: BTreeSet<_> = (nodes.iter().copied().filter(is_hopeful))
            .filter_map(|node| match self.program[node] {
                Node::Variable(it) => Some(it),
                _ => None,
            })
            .collect();
        if !(1..=MOST_VARIABLES).contains(&variables.len()) {
            return None;
        }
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

    fn rehearse(&mut self, step: StepId, variables: &BTreeSet<VariableId>, highest: u16) {
        let Some(mut state) = self.found.states[step].clone() else { return };
        for &variable in variables {
            state.learn(variable, Range::Small(0, highest.into()));
        }
        let (program, assigned) = (self.program, self.found.assigned.clone());
        program.steps[step].actions.iter().for_each(|action| self.act(step, action, &mut state));
        match program.steps[step].exit {
            Exit::If { condition, .. } => self.evaluate_all(&[condition], &mut state),
            Exit::Next { ref test, counter, sum, .. } => {
                self.assign(counter, sum, &mut state);
                self.evaluate_all(&[test.step, test.above, test.below], &mut state);
            }
            _ => {}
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
