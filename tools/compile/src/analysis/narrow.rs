//! What a test or a check that has been passed says of the variables in it.

use super::{Analyser, Range, State};
use crate::ir::{Arithmetic, Node, NodeId, Relation};

/// Beyond any small number, and safe to add to.
const FAR: i32 = 1 << 20;

impl Analyser<'_> {
    /// The program has stopped unless a node was within a range.
    pub(super) fn checked(&self, node: NodeId, allowed: Range, state: &mut State) {
        if let Some((lowest, highest)) = allowed.bounds() {
            self.confine(node, lowest, highest, state);
        }
    }

    /// The state in which a condition has come out as `truth`, if it can.
    pub(super) fn supposing(&self, condition: NodeId, truth: bool, state: &State) -> Option<State> {
        let mut state = state.clone();
        self.suppose(condition, truth, &mut state).then_some(state)
    }

    fn suppose(&self, condition: NodeId, truth: bool, state: &mut State) -> bool {
        match self.program[condition] {
            Node::Not(operand) => self.suppose(operand, !truth, state),
            Node::And(left, right) if truth => {
                self.suppose(left, true, state) && self.suppose(right, true, state)
            }
            Node::Or(left, right) if !truth => {
                self.suppose(left, false, state) && self.suppose(right, false, state)
            }
            Node::And(left, right) | Node::Or(left, right) => {
                let mut either = self.supposing(left, truth, state);
                if let Some(other) = self.supposing(right, truth, state) {
                    State::merge(&mut either, &other, false);
                }
                either.map(|narrowed| *state = narrowed).is_some()
            }
            Node::Compare(relation, left, right) => {
                let relation = if truth { relation } else { relation.opposite() };
                self.relate(left, relation, self.found.range(right), state)
                    && self.relate(right, relation.mirrored(), self.found.range(left), state)
            }
            _ => {
                let relation = if truth { Relation::Unequal } else { Relation::Equal };
                self.relate(condition, relation, Range::just(0), state)
            }
        }
    }

    fn relate(&self, node: NodeId, relation: Relation, other: Range, state: &mut State) -> bool {
        let (Some((low, high)), Some(own)) = (other.bounds(), self.found.range(node).bounds())
        else {
            return true;
        };
        let (lowest, highest) = match relation {
            Relation::Equal => (low, high),
            Relation::Less => (-FAR, high - 1),
            Relation::AtMost => (-FAR, high),
            Relation::Greater => (low + 1, FAR),
            Relation::AtLeast => (low, FAR),
            Relation::Unequal if other.only() == Some(own.0) => (low + 1, FAR),
            Relation::Unequal if other.only() == Some(own.1) => (-FAR, high - 1),
            Relation::Unequal => return true,
        };
        self.confine(node, lowest, highest, state)
    }

    /// Narrows the variables of a node to what keeps it within bounds, and says whether any can.
    fn confine(&self, node: NodeId, lowest: i32, highest: i32, state: &mut State) -> bool {
        let bounds = |node| self.found.range(node).bounds();
        let range = self.found.range(node).within(lowest, highest);
        let Some((lowest, highest)) = range.bounds() else { return range != Range::Empty };
        match self.program[node] {
            Node::Variable(variable) => {
                let narrowed = state[variable].range.within(lowest, highest);
                if narrowed != Range::Empty {
                    state.learn(variable, narrowed);
                }
                narrowed != Range::Empty
            }
            Node::Arithmetic(operation @ (Arithmetic::Add | Arithmetic::Subtract), left, right) => {
                let Some(((a, b), (c, d))) = bounds(left).zip(bounds(right)) else { return true };
                let (for_left, for_right) = match operation {
                    Arithmetic::Add => ((lowest - d, highest - c), (lowest - b, highest - a)),
                    _ => ((lowest + c, highest + d), (a - highest, b - lowest)),
                };
                self.confine(left, for_left.0, for_left.1, state)
                    && self.confine(right, for_right.0, for_right.1, state)
            }
            _ => true,
        }
    }
}
