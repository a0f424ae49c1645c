//! Which numbers are likely to have the floating form. It decides only which code is quicker.

use super::Analysis;
use crate::ir::{Action, Arithmetic, Node, NodeId, Program};

impl Analysis {
    pub(super) fn find_floating_variables(&mut self, program: &Program) {
        loop {
            let before = self.floating.len();
            for action in program.steps.iter().flat_map(|step| &step.actions) {
                if let Action::Assign { target, value } = *action
                    && let Node::Variable(it) | Node::Element { array: it, .. } = program[target]
                    && self.is_likely_floating(program, value)
                {
                    self.floating.insert(it);
                }
            }
            if self.floating.len() == before {
                return;
            }
        }
    }

    /// Whether a fraction or a large constant is seen to go into a node, with no INT between.
    pub fn is_likely_floating(&self, program: &Program, node: NodeId) -> bool {
        self.note(node).is_some_and(|it| !it.range.is_small())
            && match program[node] {
                Node::Variable(it) | Node::Element { array: it, .. } => self.floating.contains(&it),
                Node::Floor(_) | Node::Value(..) => false,
                Node::Number(_)
                | Node::Random
                | Node::Maths(..)
                | Node::Arithmetic(Arithmetic::Divide | Arithmetic::Power, ..) => true,
                ref other => {
                    other.operands().into_iter().any(|it| self.is_likely_floating(program, it))
                }
            }
    }
}
