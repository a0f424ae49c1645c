//! Elements of one statement that are a known distance apart, such as `a(i)` and `a(i+1)`.
//!
//! The address of the first is worked out as the statement starts, and the others are found from it.
//! Its subscripts may be safe only because of a check that is yet to come. If they are wrong, that
//! check stops the program before the address is used.

use super::Generator;
use super::number::NUMBER_SIZE;
use crate::ir::{Arithmetic, Node, NodeId, StepId, VariableId};
use std::collections::BTreeMap;

/// Where an element is: so many bytes on from the address that is at a label.
pub(super) struct Neighbour {
    pub label: String,
    pub distance: i32,
}

/// An array, and the variable in each of its subscripts.
type Neighbourhood = (VariableId, Vec<Option<VariableId>>);

impl Generator<'_> {
    pub(super) fn find_neighbours(&mut self, step: StepId) {
        self.block.neighbours.clear();
        if !self.block.is_hot {
            return;
        }
        let mut nodes = self.program.nodes_of_simple_step(step).unwrap_or_default();
        // VAL may call machine code, which may move a ZX81's arrays.
        if nodes.iter().any(|&it| matches!(self.program[it], Node::Value(..))) {
            return;
        }
        nodes.sort_unstable();
        let mut groups: BTreeMap<Neighbourhood, Vec<(NodeId, i32)>> = BTreeMap::new();
        for node in nodes {
            if let Some((neighbourhood, count)) = self.neighbourhood(node) {
                groups.entry(neighbourhood).or_default().push((node, count));
            }
        }
        for (index, group) in groups.into_values().filter(|it| it.len() > 1).enumerate() {
            let (first, origin) = group[0];
            let label = self.scratch(format!("element_address_{}", index + 1), 2);
            self.element_low_byte(first);
            emit!(self, "ld ({label}),hl");
            self.block.neighbours.extend(group.into_iter().map(|(node, count)| {
                let distance = NUMBER_SIZE as i32 * (count - origin);
                (node, Neighbour { label: label.clone(), distance })
            }));
        }
    }

    /// For an element that needs no check, that and how many elements its constants come to.
    fn neighbourhood(&self, node: NodeId) -> Option<(Neighbourhood, i32)> {
        let Node::Element { array, ref subscripts } = self.program[node] else { return None };
        self.note(node).filter(|_| self.is_quiet(node))?;
        let (mut variables, mut count) = (Vec::new(), 0_i32);
        for (&index, extent) in subscripts.iter().zip(&self.analysis.extents[&node]) {
            let (variable, constant) = self.variable_and_constant(index)?;
            let size = if variables.is_empty() { 0 } else { extent.only()? };
            // Only sixteen bits of an address matter.
            count = i32::from(count.wrapping_mul(size).wrapping_add(constant) as i16);
            variables.push(variable);
        }
        variables.iter().any(Option::is_some).then_some(((array, variables), count))
    }

    fn variable_and_constant(&self, node: NodeId) -> Option<(Option<VariableId>, i32)> {
        match (self.known(node), &self.program[node]) {
            (Some(constant), _) => Some((None, constant)),
            (_, &Node::Variable(variable)) => Some((Some(variable), 0)),
            (_, &Node::Arithmetic(operation, left, right)) => {
                let ((variable, so_far), more) =
                    (self.variable_and_constant(left)?, self.known(right)?);
                match operation {
                    Arithmetic::Add => Some((variable, so_far + more)),
                    Arithmetic::Subtract => Some((variable, so_far - more)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
