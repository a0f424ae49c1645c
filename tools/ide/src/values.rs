//! What a BASIC expression may be made from, as far as that shows without running it.

use std::collections::BTreeSet;
use zxforge_basic::syntax::{Expression, ExpressionKind, StatementKind, Tree};

/// The parts of some expressions, and of whatever `LET`, `FOR` or `READ` gives to their variables.
pub(crate) fn parts_behind<'t>(
    tree: &'t Tree,
    wholes: impl Iterator<Item = Expression<'t>>,
) -> Vec<Expression<'t>> {
    let mut parts: Vec<_> = wholes.flat_map(Expression::parts).collect();
    let variables: BTreeSet<_> = parts.iter().copied().filter_map(key_of).collect();
    let is_used = |target: Expression| key_of(target).is_some_and(|key| variables.contains(&key));
    let is_read = tree.statements().any(|it| match it.kind() {
        StatementKind::Read(targets) => targets.into_iter().any(is_used),
        _ => false,
    });
    for statement in tree.statements() {
        let given = match statement.kind() {
            StatementKind::Let { target, value } if is_used(target) => vec![value],
            StatementKind::For { counter, first, limit, .. }
                if variables.contains(&counter.key()) =>
            {
                vec![first, limit]
            }
            StatementKind::Data(items) if is_read => items,
            _ => continue,
        };
        parts.extend(given.into_iter().flat_map(Expression::parts));
    }
    parts
}

fn key_of(expression: Expression) -> Option<String> {
    match expression.kind() {
        ExpressionKind::Variable { name, .. } => Some(name.key()),
        _ => None,
    }
}
