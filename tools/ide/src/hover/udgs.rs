//! Works out a program's user-defined graphics, by following its `POKE USR` without running it.
//!
//! It takes loops, `READ` and subroutines as they come, and no branch of an `IF`.

use std::collections::HashMap;
use zxforge_basic::syntax::{
    Expression, ExpressionKind, Keyword, Operator, Statement, StatementKind, Tree,
};
use zxforge_model::Charset;

const COUNT: usize = 21;
const FIRST_CODE: u8 = 144;
/// What `USR "a"` gives on a 48K Spectrum.
const FIRST_ADDRESS: usize = 65368;
const MOST_STEPS: usize = 50_000;
/// A longer loop is a delay, or has other work than graphics.
const LONGEST_LOOP: f64 = (8 * COUNT) as f64;

/// Which UDG a code is, or a letter is the key of.
pub(super) fn number_of(code: u8) -> Option<usize> {
    let first = if code.is_ascii() { b'a' } else { FIRST_CODE };
    Some(code.to_ascii_lowercase().checked_sub(first)?.into()).filter(|&it| it < COUNT)
}

pub(super) struct Udgs([Option<u8>; 8 * COUNT]);

impl Udgs {
    /// One whose rows are all known.
    pub fn get(&self, number: usize) -> Option<Vec<u8>> {
        self.0[8 * number..][..8].iter().copied().collect()
    }
}

pub(super) fn defined_by(tree: &Tree) -> Udgs {
    let statements: Vec<_> = tree.statements().collect();
    let items = statements.iter().flat_map(|it| match it.kind() {
        StatementKind::Data(items) => {
            items.into_iter().map(|item| (it.line().number(), item)).collect()
        }
        _ => Vec::new(),
    });
    let (variables, loops, returns) = Default::default();
    let udgs = Udgs([None; 8 * COUNT]);
    let mut walk =
        Walk { tree, data: items.collect(), next_item: 0, variables, loops, returns, udgs };
    let mut next = 0;
    for _ in (0..MOST_STEPS).filter(|_| tree.model().charset() == Charset::Spectrum) {
        let Some(&statement) = statements.get(next) else { break };
        next = walk.step(statement).unwrap_or(next + 1);
    }
    walk.udgs
}

struct Walk<'t> {
    tree: &'t Tree,
    /// Each item of `DATA`, with its line.
    data: Vec<(u16, Expression<'t>)>,
    next_item: usize,
    /// Those that are known. A string has the code of its first character.
    variables: HashMap<String, f64>,
    /// For each counter: its limit, its step and the first statement of its loop.
    loops: HashMap<String, (f64, f64, usize)>,
    returns: Vec<usize>,
    udgs: Udgs,
}

impl Walk<'_> {
    /// Gives the statement to go on from, if that is not the next.
    fn step(&mut self, statement: Statement) -> Option<usize> {
        let next = statement.index() + 1;
        match statement.kind() {
            StatementKind::Let { target, value } => self.set(target, self.value(value)),
            StatementKind::Read(targets) => {
                for target in targets {
                    self.set(target, self.data.get(self.next_item).and_then(|it| self.value(it.1)));
                    self.next_item += 1;
                }
            }
            StatementKind::Restore(line) => {
                let line = line.map_or(Some(0.0), |it| self.value(it));
                let first = line.map(|line| self.data.partition_point(|it| f64::from(it.0) < line));
                self.next_item = first.unwrap_or(self.data.len());
            }
            StatementKind::Poke { address, value } => {
                let at = (self.value(address)? as usize).checked_sub(FIRST_ADDRESS)?;
                *self.udgs.0.get_mut(at)? = self.value(value).map(|it| it.round() as i32 as u8);
            }
            StatementKind::For { counter, first, limit, step } => {
                let step = step.map_or(Some(1.0), |it| self.value(it));
                let bounds = self.value(first).zip(self.value(limit)).zip(step);
                self.variables.remove(&counter.key());
                let ((first, limit), step) = bounds
                    .filter(|((first, limit), step)| (limit - first) / step <= LONGEST_LOOP)?;
                self.variables.insert(counter.key(), first);
                self.loops.insert(counter.key(), (limit, step, next));
            }
            StatementKind::Next(counter) => {
                let (&(limit, step, start), value) =
                    self.loops.get(&counter.key()).zip(self.variables.get_mut(&counter.key()))?;
                *value += step;
                return ((limit - *value) * step >= 0.0 && step != 0.0).then_some(start);
            }
            StatementKind::If(_) => return Some(statement.line().statements().last()?.index() + 1),
            // A jump back is a main loop, which would never end.
            StatementKind::GoTo(line) => return self.start_of(line).filter(|&it| it >= next),
            StatementKind::GoSub(line) if !self.returns.contains(&next) => {
                let start = self.start_of(line)?;
                self.returns.push(next);
                return Some(start);
            }
            StatementKind::Return => return self.returns.pop(),
            _ => {}
        }
        None
    }

    fn start_of(&self, line: Expression) -> Option<usize> {
        Some(self.tree.line_from(self.value(line)? as u16)?.statements().next()?.index())
    }

    fn set(&mut self, target: Expression, value: Option<f64>) {
        let ExpressionKind::Variable { name, subscripts } = target.kind() else { return };
        match value.filter(|_| subscripts.is_empty()) {
            Some(value) => self.variables.insert(name.key(), value),
            None => self.variables.remove(&name.key()),
        };
    }

    /// Each part comes after its operands, so no depth of brackets needs recursion.
    fn value(&self, whole: Expression) -> Option<f64> {
        let mut known = HashMap::new();
        for part in whole.parts() {
            let of = |it: Expression| known.get(&it.id()).copied();
            let value = match part.kind() {
                ExpressionKind::Number(number) => Some(number.value),
                ExpressionKind::Text(codes) => codes.first().map(|&it| it.into()),
                ExpressionKind::Variable { name, subscripts } if subscripts.is_empty() => {
                    self.variables.get(&name.key()).copied()
                }
                ExpressionKind::Brackets(inner) => of(inner),
                ExpressionKind::Function { keyword: Keyword::Chr | Keyword::Code, arguments } => {
                    of(*arguments.first()?)
                }
                ExpressionKind::Function { keyword: Keyword::Usr, arguments } => {
                    Some((FIRST_ADDRESS + 8 * number_of(of(*arguments.first()?)? as u8)?) as f64)
                }
                ExpressionKind::Binary { operator: Operator::Add, left, right } => {
                    Some(of(left)? + of(right)?)
                }
                ExpressionKind::Binary { operator: Operator::Subtract, left, right } => {
                    Some(of(left)? - of(right)?)
                }
                ExpressionKind::Binary { operator: Operator::Multiply, left, right } => {
                    Some(of(left)? * of(right)?)
                }
                _ => part.constant(),
            };
            known.extend(value.map(|it| (part.id(), it)));
        }
        known.get(&whole.id()).copied()
    }
}
