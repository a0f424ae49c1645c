//! Where each step can lead.

use super::{Analyser, Range, State};
use crate::ir::{Exit, LoopTest, NodeId, StepId};
use crate::number::LARGEST_SMALL;

/// The bit of [`Fact::fors`](super::state::Fact::fors) for a FOR.
pub(crate) fn bit_of(ordinal: usize) -> u64 {
    1 << ordinal.min(63)
}

impl Analyser<'_> {
    pub(super) fn add_entry(&mut self, step: StepId) {
        if self.found.entries.insert(step) {
            self.reach(step, &State::at_entry(self.program), false);
        }
    }

    pub(super) fn visit(&mut self, step: StepId) {
        let Some(mut state) = self.found.states[step].clone() else { return };
        let program = self.program;
        let (actions, exit) = (&program.steps[step].actions, &program.steps[step].exit);
        if !(actions.is_empty() && matches!(exit, Exit::Onward(_) | Exit::Finish)) {
            self.may_fail(step, &state);
        }
        for action in actions {
            self.act(step, action, &mut state);
            self.may_fail(step, &state);
        }
        match *exit {
            Exit::Onward(next) => self.go(step, next, &state),
            Exit::GoTo { line } => {
                let lines = self.evaluate(line, &mut state);
                self.landings(lines).into_iter().for_each(|to| self.go(step, to, &state));
            }
            Exit::If { condition, then, otherwise } => {
                self.evaluate(condition, &mut state);
                for (truth, to) in [(true, then), (false, otherwise)] {
                    if let Some(state) = self.supposing(condition, truth, &state) {
                        self.go(step, to, &state);
                    }
                }
            }
            Exit::GoSub { line, back } => self.go_sub(step, line, back, state),
            Exit::Return => self.go_back(&state),
            Exit::For { ref test, ordinal, body, skip } => {
                state.set_fors(program.loops[test.of].state, bit_of(ordinal));
                self.may_fail(step, &state);
                let [going_on, over] = self.test_loop(test, &mut state);
                going_on.inspect(|state| self.go(step, body, state));
                if let Some(state) = over {
                    self.found.skips.insert(step);
                    skip.inspect(|&to| self.go(step, to, &state));
                }
            }
            Exit::Next { ref test, counter, sum, onward } => {
                self.next(step, test, [counter, sum], onward, state);
            }
            Exit::Retry { onward } => {
                let armed = self.armed(&state);
                if armed.meets(0, 0) {
                    self.go(step, onward, &state);
                }
                if armed.meets(1, 1) {
                    State::merge(&mut self.retrying, &state, true);
                    // Until there has been an error, it goes back to line 0.
                    self.go(step, 0, &state);
                }
            }
            Exit::Stop | Exit::Finish | Exit::Gone => {}
        }
    }

    /// The steps at which a jump to one of these lines can land.
    pub(super) fn landings(&self, lines: Range) -> Vec<StepId> {
        let (lowest, highest) = lines.bounds().unwrap_or((0, i32::MAX));
        self.program.landings(lowest, highest).iter().map(|&(_, step)| step).collect()
    }

    fn go(&mut self, from: StepId, to: StepId, state: &State) {
        self.found.successors[from].insert(to);
        self.reach(to, state, to <= from);
    }

    fn reach(&mut self, step: StepId, state: &State, may_loop: bool) {
        if State::merge(&mut self.found.states[step], state, may_loop) {
            self.pending.insert(step);
        }
    }

    fn go_sub(&mut self, step: StepId, line: NodeId, back: StepId, mut state: State) {
        let lines = self.evaluate(line, &mut state);
        for routine in self.landings(lines) {
            self.go(step, routine, &state.entering(routine));
            let (callers, returning) = self.subroutines.entry(routine).or_default();
            callers.insert(step);
            if let Some(after) = returning.as_ref().map(|it| state.after_call(it)) {
                self.reach(back, &after, false);
            }
        }
    }

    fn go_back(&mut self, state: &State) {
        for routine in state.routines.iter().flatten() {
            let (callers, returning) = self.subroutines.entry(*routine).or_default();
            if State::merge(returning, state, true) {
                self.pending.extend(callers.iter());
            }
        }
    }

    /// The states in which a loop goes on, and is over.
    fn test_loop(&mut self, test: &LoopTest, state: &mut State) -> [Option<State>; 2] {
        let step = self.evaluate(test.step, state);
        self.evaluate(test.above, state);
        self.evaluate(test.below, state);
        [false, true].map(|is_over| match step {
            _ if step.is_unsigned() => self.supposing(test.above, is_over, state),
            _ if step.is_negative() => self.supposing(test.below, is_over, state),
            _ => Some(state.clone()),
        })
    }

    fn next(
        &mut self,
        step: StepId,
        test: &LoopTest,
        [counter, sum]: [NodeId; 2],
        onward: StepId,
        mut state: State,
    ) {
        let kept = &self.program.loops[test.of];
        let (fors, before) = (state[kept.state].fors, state[kept.counter]);
        if fors == 0 {
            self.fetch(kept.counter, counter, &mut state);
            return;
        }
        self.assign(counter, sum, &mut state);
        state.set_fors(kept.state, fors);
        let [going_on, over] = self.test_loop(test, &mut state);
        over.inspect(|state| self.go(step, onward, state));
        let Some(mut state) = going_on else { return };
        // Going to the limit at once saves a sweep for each turn, and is as exact as can be.
        let [limit, stride] = [kept.limit, kept.step].map(|it| state[it].range);
        let start = Some(before.range).filter(|_| !before.is_unsure).and_then(Range::bounds);
        if let (Some((low, high)), Some((lowest, highest)), Some((least, most))) =
            (start, limit.bounds(), stride.bounds())
        {
            // The ROM's own -65536 is not below any limit, so a loop that reaches it goes on.
            let may_wrap = low + least < -LARGEST_SMALL;
            if stride.is_unsigned() && low + least <= highest {
                state.set(kept.counter, Range::Small(low + least, highest));
            } else if stride.is_negative() && !may_wrap && high + most >= lowest {
                state.set(kept.counter, Range::Small(lowest, high + most));
            }
        }
        for (ordinal, &body) in kept.bodies.iter().enumerate() {
            if fors & bit_of(ordinal) != 0 {
                state.set_fors(kept.state, bit_of(ordinal));
                self.go(step, body, &state);
            }
        }
    }

    fn armed(&self, state: &State) -> Range {
        self.program.handler.map_or(Range::just(0), |handler| state[handler].range)
    }

    pub(super) fn may_fail(&mut self, step: StepId, state: &State) {
        if self.armed(state).meets(1, 1) {
            self.found.guarded.insert(step);
            State::merge(&mut self.failing, state, true);
        }
    }

    /// Takes errors to their handlers, and ON ERR CONTINUE back to what may have failed.
    pub(super) fn spread_errors(&mut self) {
        let ways = [
            (self.failing.clone(), self.found.handlers.clone()),
            (self.retrying.clone(), self.found.guarded.clone()),
        ];
        for (state, steps) in ways {
            for (step, state) in steps.into_iter().zip(state.iter().cycle()) {
                self.reach(step, state, false);
            }
        }
    }
}
