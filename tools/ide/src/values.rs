//! What a BASIC expression may be made from, as far as that shows without running it.

use std::collections::BTreeMap;
use zxforge_basic::syntax::{Expression, ExpressionKind, Name, Statement, StatementKind, Tree};

/// Something that is given values in one place, and gives them in another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    /// With the array and the parameters of the same name.
    Variable(String),
    Function(String),
    /// One of a function's arguments, from 0.
    Argument(String, usize),
    Data,
}

/// The parts of some expressions, and of all that reaches them through `LET`, `FOR`, `READ` and `FN`.
pub(crate) fn parts_behind<'t>(
    tree: &'t Tree,
    wholes: impl Iterator<Item = Expression<'t>>,
) -> Vec<Expression<'t>> {
    let mut parts: Vec<_> = wholes.flat_map(Expression::parts).collect();
    let mut pending: Vec<_> = parts.iter().copied().filter_map(Holder::of).collect();
    let mut flows = if pending.is_empty() { Flows::default() } else { Flows::of(tree) };
    while let Some(holder) = pending.pop() {
        let Some(Given { values, holders }) = flows.0.remove(&holder) else { continue };
        pending.extend(holders);
        for part in values.into_iter().flat_map(Expression::parts) {
            pending.extend(Holder::of(part));
            parts.push(part);
        }
    }
    parts
}

impl Holder {
    fn of(expression: Expression) -> Option<Self> {
        match expression.kind() {
            ExpressionKind::Variable { name, .. } => Some(Self::variable(name)),
            ExpressionKind::Slice { text, .. } => Self::of(text),
            ExpressionKind::Call { name, .. } => Some(Self::Function(name.key())),
            _ => None,
        }
    }

    fn variable(name: Name) -> Self {
        Self::Variable(name.key())
    }
}

#[derive(Default)]
struct Given<'t> {
    values: Vec<Expression<'t>>,
    /// Those whose values it takes.
    holders: Vec<Holder>,
}

#[derive(Default)]
struct Flows<'t>(BTreeMap<Holder, Given<'t>>);

impl<'t> Flows<'t> {
    fn of(tree: &'t Tree) -> Self {
        let mut flows = Self::default();
        tree.statements().for_each(|it| flows.add(it));
        for call in tree.statements().flat_map(Statement::expressions) {
            let ExpressionKind::Call { name, arguments } = call.kind() else { continue };
            for (place, argument) in arguments.into_iter().enumerate() {
                flows.to(Holder::Argument(name.key(), place)).values.push(argument);
            }
        }
        flows
    }

    fn add(&mut self, statement: Statement<'t>) {
        match statement.kind() {
            StatementKind::Let { target, value } => {
                if let Some(holder) = Holder::of(target) {
                    self.to(holder).values.push(value);
                }
            }
            StatementKind::For { counter, first, limit, .. } => {
                self.to(Holder::variable(counter)).values.extend([first, limit]);
            }
            StatementKind::Read(targets) => {
                for holder in targets.into_iter().filter_map(Holder::of) {
                    self.to(holder).holders.push(Holder::Data);
                }
            }
            StatementKind::Data(items) => self.to(Holder::Data).values.extend(items),
            StatementKind::DefFn { name, parameters, body } => {
                self.to(Holder::Function(name.key())).values.push(body);
                for (place, parameter) in parameters.into_iter().enumerate() {
                    let argument = Holder::Argument(name.key(), place);
                    self.to(Holder::variable(parameter)).holders.push(argument);
                }
            }
            _ => {}
        }
    }

    fn to(&mut self, holder: Holder) -> &mut Given<'t> {
        self.0.entry(holder).or_default()
    }
}
