//! The statements that decide what runs next.

use super::{Lowered, Lowering, Obstacle};
use crate::ir::{
    Action, Arithmetic, Exit, Loop, LoopTest, Node, NodeId, Relation, StepId, VariableId,
};
use crate::problem::Problem;
use zxforge_basic::syntax::{
    ErrorHandler, Expression, Keyword, Name, Statement, StatementKind, Token, TokenKind,
};

impl Lowering<'_> {
    /// Gives nothing for any other statement.
    pub(super) fn control(
        &mut self,
        kind: &StatementKind,
        actions: &mut Vec<Action>,
    ) -> Lowered<Option<Exit>> {
        let here = self.scope.statement;
        Ok(Some(match *kind {
            StatementKind::GoTo(line) => Exit::GoTo { line: self.operand(line)? },
            StatementKind::GoSub(line) => {
                // A ZX81 that comes back to no line still has the RETURN's number.
                let last = (!self.target.is_zx81()).then_some(here);
                Exit::GoSub { line: self.operand(line)?, back: self.or_end(here + 1, last) }
            }
            StatementKind::Return => Exit::Return,
            StatementKind::Stop => Exit::Stop,
            StatementKind::If(condition) => Exit::If {
                condition: self.operand(condition)?,
                then: self.after(here),
                otherwise: self.after_line(here),
            },
            StatementKind::Run(line) => self.run(line, actions)?,
            StatementKind::For { counter, first, limit, step } => {
                let operands = match step {
                    Some(step) => self.operands([first, limit, step]),
                    None => self.operands([first, limit]).map(|[a, b]| [a, b, self.constant(1)]),
                };
                let operands = operands.map_err(|obstacle| match obstacle {
                    Obstacle::Stray => Obstacle::Refused(Problem::StrayInFor),
                    other => other,
                })?;
                self.start_loop(counter, operands, actions)?
            }
            StatementKind::Next(counter) => self.next(counter, actions)?,
            StatementKind::OnErr(handler) => {
                self.program.handler =
                    self.program.handler.or_else(|| Some(self.notional("armed")));
                match handler {
                    ErrorHandler::GoTo(line) => {
                        actions.push(Action::Arm { line: self.operand(line)? });
                    }
                    ErrorHandler::Continue => {
                        return Ok(Some(Exit::Retry { onward: self.after(here) }));
                    }
                    _ => actions.push(Action::Disarm),
                }
                Exit::Onward(self.after(here))
            }
            _ => return Ok(None),
        }))
    }

    fn run(&mut self, line: Option<Expression>, actions: &mut Vec<Action>) -> Lowered<Exit> {
        let line = self.or_zero(line)?;
        let line = self.held(line, "line_to_run", actions);
        actions.push(Action::Restore { line: self.constant(0) });
        actions.push(Action::Clear { ramtop: self.constant(0) });
        Ok(Exit::GoTo { line })
    }

    /// Works a number out now, for use after something that could change it.
    fn held(&mut self, value: NodeId, label: &str, actions: &mut Vec<Action>) -> NodeId {
        if matches!(self.program[value], Node::Number(_)) {
            return value;
        }
        let holder = self.hidden(label);
        actions.push(self.assign(holder, value));
        self.node(Node::Variable(holder))
    }

    fn assign(&mut self, variable: VariableId, value: NodeId) -> Action {
        Action::Assign { target: self.node(Node::Variable(variable)), value }
    }

    fn start_loop(
        &mut self,
        counter: Name,
        [mut first, mut limit, step]: [NodeId; 3],
        actions: &mut Vec<Action>,
    ) -> Lowered<Exit> {
        let (here, of) = (self.scope.statement, self.loop_of(counter)?);
        let Loop { counter: variable, limit: limit_holder, step: step_holder, .. } =
            self.program.loops[of];
        // The counter is set last, since the limit may use its old value.
        let is_constant = |node| matches!(self.program[node], Node::Number(_));
        if is_constant(limit) && is_constant(step) {
            actions.push(self.assign(variable, first));
            actions.extend([self.assign(limit_holder, limit), self.assign(step_holder, step)]);
        } else {
            let has_fixed_step = is_constant(step);
            first = self.held(first, "loop_first", actions);
            // A step that fails must leave a running loop as it was.
            if !has_fixed_step {
                limit = self.held(limit, "loop_last", actions);
            }
            let mut both = [self.assign(step_holder, step), self.assign(limit_holder, limit)];
            both.rotate_left(has_fixed_step.into());
            actions.extend(both);
            actions.push(self.assign(variable, first));
        }
        let body = self.after(here);
        self.program.loops[of].bodies.push(body);
        let ordinal = self.program.loops[of].bodies.len() - 1;
        Ok(Exit::For { test: self.loop_test(of), ordinal, body, skip: self.skip(counter) })
    }

    /// Where a loop that does not run goes: past the first NEXT for its variable.
    fn skip(&mut self, counter: Name) -> Option<StepId> {
        let (here, is_zx81) = (self.scope.statement, self.target.is_zx81());
        let next = self.statements[here + 1..].iter().find(|&&statement| {
            is_next_for(statement, counter) && (statement.number() == 1 || !is_zx81)
        });
        match next.map(|it| it.index()) {
            Some(next) if !is_zx81 => Some(self.after(next)),
            Some(next) => Some(self.or_end(next + 1, Some(here))),
            None => is_zx81.then(|| self.end_after(Some(here))),
        }
    }

    fn next(&mut self, counter: Name, actions: &mut Vec<Action>) -> Lowered<Exit> {
        let (here, of) = (self.scope.statement, self.loop_of(counter)?);
        actions.extend(self.delay(counter).map(Action::Dawdle));
        let Loop { counter: variable, step, .. } = self.program.loops[of];
        let [counter, old, step] =
            [variable, variable, step].map(|it| self.node(Node::Variable(it)));
        let sum = self.node(Node::Arithmetic(Arithmetic::Add, old, step));
        Ok(Exit::Next { test: self.loop_test(of), counter, sum, onward: self.after(here) })
    }

    /// The interpreter's time for a turn, if this NEXT closes a loop that does nothing but wait.
    fn delay(&self, counter: Name) -> Option<u32> {
        let is_idle =
            |it: &&Statement| matches!(it.kind(), StatementKind::Empty | StatementKind::Rem(_));
        let before =
            self.statements[..self.scope.statement].iter().rev().find(|it| !is_idle(it))?;
        let StatementKind::For { counter: own, .. } = before.kind() else { return None };
        let (cost, line) = (&self.target.facts.empty_loop, before.line());
        let passed = line.statements().take(before.number());
        let has_hidden = |it: &Token| matches!(it.kind(), TokenKind::Number { hidden: Some(_) });
        let hidden = passed.flat_map(Statement::tokens).filter(has_hidden).count();
        let bytes = before.range().end - line.range().start - 6 * hidden;
        (own.key() == counter.key())
            .then(|| cost.turn + cost.per_line * line.index() as u32 + cost.per_byte * bytes as u32)
    }

    fn loop_test(&mut self, of: usize) -> LoopTest {
        let Loop { counter, limit, step, .. } = self.program.loops[of];
        let mut test = |relation| {
            let [counter, limit] = [counter, limit].map(|it| self.node(Node::Variable(it)));
            self.node(Node::Compare(relation, counter, limit))
        };
        let (above, below) = (test(Relation::Greater), test(Relation::Less));
        LoopTest { of, step: self.node(Node::Variable(step)), above, below }
    }

    fn loop_of(&mut self, name: Name) -> Lowered<usize> {
        let counter = self.variable(name).ok_or(Obstacle::Refused(Problem::Nonsense))?;
        if let Some(known) = self.program.loops.iter().position(|it| it.counter == counter) {
            return Ok(known);
        }
        // The library wants the limit straight after the step.
        let [step, limit] = ["step", "limit"]
            .map(|part| self.hidden(&format!("loop_{}_{part}", name.key().to_ascii_lowercase())));
        let state = self.notional("loop");
        self.program.loops.push(Loop { counter, limit, step, state, bodies: Vec::new() });
        Ok(self.program.loops.len() - 1)
    }
}

fn is_next_for(statement: Statement, counter: Name) -> bool {
    statement.command() == Some(Keyword::Next)
        && statement.names().next().is_some_and(|name| name.key() == counter.key())
}
