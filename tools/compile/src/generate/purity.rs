//! What can be left out, or done out of order.

use super::Generator;
use crate::ir::{Arithmetic, Node, NodeId, VariableId};

impl Generator<'_> {
    /// Whether working a node out can neither fail nor change anything.
    pub(super) fn is_quiet(&self, node: NodeId) -> bool {
        let operands = self.program[node].operands();
        let is_quiet_itself = match self.program[node] {
            Node::Number(_)
            | Node::Text(_)
            | Node::Negate(_)
            | Node::Abs(_)
            | Node::Sign(_)
            | Node::Not(_)
            | Node::And(..)
            | Node::Or(..)
            | Node::Length(_)
            | Node::Code(_)
            | Node::TextIf(..) => true,
            Node::Variable(_) => !self.is_unsure(node),
            Node::Element { .. } | Node::String { .. } => {
                let mut pairs = operands.iter().zip(&self.analysis.extents[&node]);
                !self.is_unsure(node) && pairs.all(|(&it, &extent)| self.is_safe(it, extent))
            }
            Node::Arithmetic(Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply, ..) => {
                self.range(node).is_small()
            }
            // A number's difference from a small one cannot overflow.
            Node::Compare(..) => operands.iter().any(|&it| self.range(it).is_small()),
            Node::CompareTexts(_, left, right) => !self.would_disturb(left, right),
            Node::Query { routine, .. } => routine == "read_key",
            _ => false,
        };
        is_quiet_itself && operands.iter().all(|&it| self.is_quiet(it))
    }

    /// The value of a node that need not be worked out.
    pub(super) fn known(&self, node: NodeId) -> Option<i32> {
        self.range(node).only().filter(|_| self.is_quiet(node))
    }

    /// Works a node out only for what else that does.
    pub(super) fn discard(&mut self, node: NodeId) {
        if self.is_quiet(node) {
            return;
        }
        if self.has_word_form(node) { self.word(node) } else { self.number(node) }
    }

    /// Whether a text may be in a buffer that working out a `later` node would use again.
    pub(super) fn would_disturb(&self, text: NodeId, later: NodeId) -> bool {
        self.is_fleeting(text) && self.program.any_part(later, &uses_buffer)
    }

    /// Whether a text may be among the characters of a string.
    pub(super) fn may_be_part_of(&self, text: NodeId, string: VariableId) -> bool {
        self.program.any_part(text, &|part| match *part {
            Node::String { variable, .. } => variable == string,
            Node::Call { .. } | Node::Read(_) | Node::Value(..) | Node::Rom(..) => true,
            _ => false,
        })
    }

    pub(super) fn is_fleeting(&self, text: NodeId) -> bool {
        match self.program[text] {
            Node::Slice { text, .. } | Node::Character { text, .. } | Node::TextIf(text, _) => {
                self.is_fleeting(text)
            }
            ref other => uses_buffer(other),
        }
    }
}

fn uses_buffer(node: &Node) -> bool {
    matches!(
        node,
        Node::Chr(_) | Node::Str { .. } | Node::Query { most: None, .. } | Node::Call { .. }
    )
}
