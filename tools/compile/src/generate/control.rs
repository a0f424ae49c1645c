//! How each step ends.

use super::Generator;
use super::block::Block;
use super::condition::Flag;
use crate::analysis::bit_of;
use crate::ir::{Action, Exit, Loop, LoopTest, Node, NodeId, Step, StepId};

/// About how many instructions a NEXT takes.
const EFFORT_OF_NEXT: usize = 8;

/// The local label of a GO SUB's return address.
pub(crate) const RETURN_LABEL: &str = ".back";

impl Generator<'_> {
    /// What the program's lines call, by way of the few bytes at its very end.
    pub(super) fn entry(&mut self) -> Block {
        self.block = Block::default();
        emit!(self, "call enter");
        if self.program.handler.is_some() {
            emit!(self, "call disarm_handler");
        }
        if self.analysis.reads_data {
            let first = self.data_label(0);
            emit!(self, "ld de,{first}", "ld (next_item),de");
        }
        for (line, &step) in self.design.entries {
            let label = self.label(step);
            emit!(self, "ld de,{line}", "and a", "sbc hl,de", "add hl,de", "jp z,{label}");
        }
        emit!(self, "jp cannot_start");
        std::mem::take(&mut self.block)
    }

    pub(super) fn exit(&mut self, step: StepId) {
        let successors = &self.analysis.successors[step];
        let loops_back = successors.first().is_some_and(|&first| first <= step);
        match self.program.steps[step].exit {
            Exit::Onward(next) => self.jump(next),
            Exit::GoTo { line } => {
                if loops_back {
                    self.test_break();
                }
                match self.destination(line) {
                    Some(only) => self.jump(only),
                    None => emit!(self, "jp (hl)"),
                }
            }
            Exit::If { condition, then, otherwise } => {
                if let [&only] = Vec::from_iter(successors)[..] {
                    self.discard(condition);
                    return self.jump(only);
                }
                self.jump_if(condition, false, &self.label(otherwise));
                self.jump(then);
            }
            Exit::GoSub { line, back } => {
                if let Some(only) = self.destination(line).map(|it| self.label(it)) {
                    emit!(self, "ld hl,{only}");
                }
                emit!(self, "call go_sub");
                self.block.label(RETURN_LABEL);
                self.jump(back);
            }
            Exit::Return => {
                let state = self.analysis.states[step].as_ref();
                let may_fail = state.is_none_or(|it| it.routines.contains(&None));
                // A ZX81 can save itself without its GO SUBs, and can return to the program's end.
                self.block.needs_place |= may_fail || self.target.is_zx81();
                emit!(self, "jp go_back");
            }
            Exit::For { ref test, body, skip, .. } => self.start_loop(step, test, body, skip),
            Exit::Next { ref test, counter, sum, onward } => {
                self.next(step, test, counter, sum);
                self.jump(onward);
            }
            Exit::Retry { onward } => {
                self.test_break();
                emit!(self, "call retry");
                self.jump(onward);
            }
            Exit::Stop => {
                self.block.needs_place = true;
                emit!(self, "jp stop_statement");
            }
            Exit::Finish => match self.block.place {
                Some(place) => {
                    self.block.safe_call("finish_at");
                    self.place_data(place).into_iter().for_each(|it| self.block.instruction(it));
                }
                None => emit!(self, "jp finish"),
            },
            Exit::Gone => {}
        }
    }

    /// A step that is never reached has no code, and a jump to it is never taken.
    pub(super) fn label(&self, step: StepId) -> String {
        if self.analysis.is_reached(step) {
            self.labels[step].clone()
        } else {
            "cannot_start".into()
        }
    }

    fn jump(&mut self, step: StepId) {
        if self.block.following != Some(step) {
            let label = self.label(step);
            emit!(self, "jp {label}");
        }
    }

    /// The one step that a line number can mean, or else code that finds its address, in HL.
    fn destination(&mut self, line: NodeId) -> Option<StepId> {
        let range = self.range(line);
        let (lowest, highest) = range.bounds().unwrap_or((0, i32::MAX));
        match *self.program.landings(lowest, highest) {
            [(_, only)] if range.is_inside(0, 32767) => {
                self.discard(line);
                self.block.needs_place |= self.program.steps[only].place.is_none();
                Some(only)
            }
            ref landings => {
                self.unsigned(line);
                self.look_up(landings[0].0, landings.len());
                None
            }
        }
    }

    /// Finds the line in HL among so many from the `first`.
    pub(super) fn look_up(&mut self, first: u16, count: usize) {
        let start = self.program.lines.partition_point(|&(line, _)| line < first);
        self.wants.landings.extend(start..start + count);
        emit!(self, "ld de,line_table_{first}", "ld bc,{count}", "call find_line");
    }

    fn test_break(&mut self) {
        match self.stub("test_break_at") {
            Some(stub) => emit!(self, "ld a,SPACE_ROW", "in a,(KEYBOARD)", "rra", "call nc,{stub}"),
            None => emit!(self, "call test_break"),
        }
    }

    fn start_loop(&mut self, step: StepId, test: &LoopTest, body: StepId, skip: Option<StepId>) {
        let kept = &self.program.loops[test.of];
        if self.is_live(kept.state) {
            let (body, start) = (self.label(body), self.start_label(kept));
            emit!(self, "ld hl,{body}", "ld ({start}),hl");
        }
        if self.analysis.skips.contains(&step) {
            let is_over = match self.end_test(test) {
                Some(condition) => self.test(condition),
                None => self.call_for_loop("test_loop", kept),
            };
            self.block.needs_place |= skip.is_none();
            let label = skip.map_or("for_without_next".into(), |it| self.label(it));
            emit!(self, "jp {is_over},{label}");
        }
        self.jump(body);
    }

    fn next(&mut self, step: StepId, test: &LoopTest, counter: NodeId, sum: NodeId) {
        let kept = &self.program.loops[test.of];
        let Some(state) = &self.analysis.states[step] else { return };
        let (fors, start) = (state[kept.state].fors, self.start_label(kept));
        if !self.is_brief_loop(step, test, counter) {
            self.test_break();
        }
        if state[kept.counter].is_unsure {
            let label = self.reading(kept.counter);
            emit!(self, "ld hl,{label}", "call need_number");
        }
        if state[kept.state].is_unsure {
            self.wants.read.insert(kept.state);
            emit!(self, "ld hl,({start})", "call need_loop");
        }
        let mut bodies = kept.bodies.iter().enumerate().filter(|&(at, _)| fors & bit_of(at) != 0);
        let Some((_, &body)) = bodies.next() else { return };
        let is_in_words = |it: &NodeId| matches!(self.program[*it], Node::Compare(_, a, b) if self.range(a).join(self.range(b)).is_word());
        let is_over = match self.end_test(test).filter(is_in_words) {
            Some(condition) => {
                self.assign(counter, sum);
                self.test(condition)
            }
            None => self.call_for_loop("step_loop", kept),
        };
        if bodies.next().is_none() {
            let (goes_on, label) = (is_over.opposite(), self.label(body));
            emit!(self, "jp {goes_on},{label}");
        } else {
            let over = self.block.new_label("over");
            self.wants.read.insert(kept.state);
            self.skip_if(is_over, &over);
            emit!(self, "ld hl,({start})", "jp (hl)");
            self.block.label(&over);
        }
    }

    /// Whether a loop is bound to end so soon that BREAK can wait for it.
    fn is_brief_loop(&self, next: StepId, test: &LoopTest, counter: NodeId) -> bool {
        let (kept, successors) = (&self.program.loops[test.of], &self.analysis.successors);
        let Some(&body) = successors[next].first().filter(|&&it| it <= next) else { return true };
        let sets_counter = |action: &Action| {
            matches!(*action, Action::Assign { target, .. }
                if matches!(self.program[target], Node::Variable(it) if it == kept.counter))
        };
        let is_simple = |step: StepId| {
            let Step { actions, exit, .. } = &self.program.steps[step];
            !self.analysis.is_reached(step)
                || self.effort.contains_key(&step)
                    && matches!(exit, Exit::Onward(_) | Exit::If { .. } | Exit::GoTo { .. })
                    && successors[step].iter().all(|&to| step < to && to <= next)
                    && !actions.iter().any(sets_counter)
        };
        let turns = self
            .range(counter)
            .bounds()
            .map_or(usize::MAX, |(low, high)| (high - low + 1) as usize);
        let effort: usize = (body..next).filter_map(|it| self.effort.get(&it)).sum();
        let is_idle = !self.program.steps[next].actions.is_empty();
        !is_idle
            && self.guess.is_none()
            && successors[next].range(..=next).count() == 1
            && !self.range(test.step).meets(0, 0)
            && turns.saturating_mul(effort + EFFORT_OF_NEXT) <= self.target.facts.brief_effort
            && (body..next).all(is_simple)
    }

    /// The condition for a loop's being over, if it is known which way it goes.
    fn end_test(&self, test: &LoopTest) -> Option<NodeId> {
        let step = self.range(test.step);
        (step.is_unsigned().then_some(test.above)).or(step.is_negative().then_some(test.below))
    }

    fn call_for_loop(&mut self, routine: &str, kept: &Loop) -> Flag {
        self.reading(kept.limit);
        let (counter, step) = (self.reading(kept.counter), self.reading(kept.step));
        emit!(self, "ld de,{counter}", "ld hl,{step}", "call {routine}");
        Flag::Carry
    }

    /// The label of the word that holds the address of a loop's body.
    pub(super) fn start_label(&self, kept: &Loop) -> String {
        format!("loop_{}_start", self.program.variables[kept.counter].name.to_ascii_lowercase())
    }
}
