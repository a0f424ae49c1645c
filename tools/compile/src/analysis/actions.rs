//! What each action does to what is known.

use super::{Analyser, Note, Range, State};
use crate::ir::{Action, Effect, Kind, Node, NodeId, Operand, StepId, VariableId};

/// More lines than this are not all made into places where a saved program can start.
const MOST_SAVED_ENTRIES: usize = 8;

impl Analyser<'_> {
    pub(super) fn act(&mut self, step: StepId, action: &Action, state: &mut State) {
        match *action {
            Action::Assign { target, value } => self.assign(target, value, state),
            Action::AssignText { target, value } => match self.program[target] {
                Node::String { variable, ref rows } if rows.is_empty() => {
                    self.evaluate(value, state);
                    self.define_text(variable, state);
                }
                _ => self.evaluate_all(&[target, value], state),
            },
            Action::Call { ref operands, .. } => self.operands(operands, state),
            Action::Calculate { ref operands, .. } => self.evaluate_all(operands, state),
            Action::Print(only) | Action::Restore { line: only } => {
                self.evaluate_all(&[only], state);
            }
            Action::Poke { address: first, value } | Action::Out { port: first, value } => {
                self.operands(&[Operand::Unsigned(first), Operand::Checked(value)], state);
            }
            Action::Clear { ramtop } => {
                self.evaluate(ramtop, state);
                self.forget_variables(state);
                self.program.loops.iter().for_each(|it| state.forget(it.state));
                self.may_fail(step, state);
                if !self.target.is_zx81() {
                    state.routines = State::at_entry(self.program).routines;
                }
            }
            Action::Arm { line } => {
                let lines = self.evaluate(line, state);
                self.found.handlers.extend(self.landings(lines));
                self.set_armed(true, state);
            }
            Action::Disarm => self.set_armed(false, state),
            Action::Expose => self.forget_variables(state),
            Action::Pace(_) | Action::Dawdle(_) => {}
            Action::Rom(ref statement) => {
                let before = state.clone();
                for effect in &statement.effects {
                    self.take_effect(step, effect, &before, state);
                }
            }
        }
    }

    pub(super) fn evaluate_all(&mut self, nodes: &[NodeId], state: &mut State) {
        for &node in nodes {
            self.evaluate(node, state);
        }
    }

    pub(super) fn assign(&mut self, target: NodeId, value: NodeId, state: &mut State) {
        match self.program[target] {
            Node::Variable(variable) => {
                let range = self.evaluate(value, state);
                let before = state[variable];
                self.found.notes[target] =
                    Some(Note { range: before.range, is_unsure: before.is_unsure });
                self.give(variable, range, state);
            }
            Node::Element { array, .. } => {
                let others = self.evaluate(target, state);
                let range = self.evaluate(value, state);
                self.give(array, others.join(range), state);
            }
            _ => {}
        }
    }

    /// It exists afterwards. If it was an array, it still is.
    fn define_text(&self, variable: VariableId, state: &mut State) {
        if state[variable].is_unsure {
            for &extent in self.program.variables[variable].extents() {
                state.set(extent, self.any_extent(variable));
            }
        }
        state.set(variable, Range::Any);
    }

    fn set_armed(&self, is_armed: bool, state: &mut State) {
        if let Some(handler) = self.program.handler {
            state.set(handler, Range::just(is_armed.into()));
        }
    }

    fn forget_variables(&self, state: &mut State) {
        let variables = self.program.variables.iter().enumerate();
        variables.filter(|(_, it)| it.is_named()).for_each(|(id, _)| self.forget(id, state));
    }

    fn forget(&self, variable: VariableId, state: &mut State) {
        state.forget(variable);
        self.program.variables[variable].extents().iter().for_each(|&it| state.forget(it));
    }

    fn take_effect(&mut self, step: StepId, effect: &Effect, before: &State, state: &mut State) {
        let kind = |variable: VariableId| &self.program.variables[variable].kind;
        match *effect {
            Effect::Defines(text) if matches!(kind(text), Kind::Text { .. }) => {
                self.define_text(text, state);
            }
            Effect::Changes(text) if matches!(kind(text), Kind::Text { .. }) => {}
            Effect::Changes(array)
                if matches!(kind(array), Kind::Numbers { .. }) && !state[array].is_unsure =>
            {
                self.give(array, Range::Any, state);
            }
            Effect::Defines(variable) | Effect::Changes(variable) | Effect::Spoils(variable) => {
                self.forget(variable, state);
            }
            Effect::Dimensions { array, ref sizes } => {
                // The old one goes before there is known to be room for the new.
                state.forget(array);
                self.may_fail(step, state);
                self.give(array, Range::just(0), state);
                let any = self.any_extent(array);
                for (&extent, &size) in self.program.variables[array].extents().iter().zip(sizes) {
                    let size = self.evaluate(size, &mut before.clone()).within(1, i32::MAX);
                    self.give(extent, if size.is_small() { size } else { any }, state);
                }
            }
            Effect::SavesEntry { line } => {
                let lines = self.evaluate(line, &mut before.clone());
                let landings = self.landings(lines);
                if landings.len() > MOST_SAVED_ENTRIES {
                    self.found.vague_entries.insert(step);
                } else {
                    for entry in landings {
                        self.add_entry(entry);
                    }
                }
            }
            Effect::LoadsCode { address } => self.evaluate_all(&[address], &mut before.clone()),
        }
    }
}
