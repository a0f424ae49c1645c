//! Where a Spectrum takes the stray string that SCREEN$ leaves for a number.
//!
//! The stray lies under SCREEN$'s result, and so stands in for whatever operand came before. As a
//! number it is made of its own address, which differs in a compiled program.

use std::collections::BTreeSet;
use zxforge_basic::syntax::{
    Expression, ExpressionKind, Keyword, Operator, Statement, StatementKind, Tree, Type,
};

/// The indices of the statements that do so.
pub(crate) fn taken_as_numbers(tree: &Tree) -> Vec<usize> {
    let functions = functions_that_leave_one(tree);
    let takes_one = |statement: &Statement| {
        let mut tests = BTreeSet::new();
        if let StatementKind::If(condition) = statement.kind() {
            find_tests(condition, &mut tests);
        }
        statement.expressions().filter(|it| !tests.contains(&it.id())).any(|it| {
            matches!(it.kind(), ExpressionKind::Binary { left, right, .. }
                if left.gives() == Type::Number && leaves_one(right, &functions))
        })
    };
    tree.statements().filter(takes_one).map(Statement::index).collect()
}

/// Finds the ANDs and ORs of which only the truth matters. A stray is true, wherever it is.
fn find_tests(condition: Expression, tests: &mut BTreeSet<usize>) {
    match condition.kind() {
        ExpressionKind::Brackets(inside) => find_tests(inside, tests),
        ExpressionKind::Function { keyword: Keyword::Not, arguments } => {
            for argument in arguments {
                find_tests(argument, tests);
            }
        }
        ExpressionKind::Binary { operator: Operator::And | Operator::Or, left, right } => {
            tests.insert(condition.id());
            find_tests(left, tests);
            find_tests(right, tests);
        }
        _ => {}
    }
}

fn functions_that_leave_one(tree: &Tree) -> BTreeSet<String> {
    let mut functions = BTreeSet::new();
    loop {
        let found: BTreeSet<_> = (tree.statements())
            .filter_map(|statement| match statement.kind() {
                StatementKind::DefFn { name, body, .. } if leaves_one(body, &functions) => {
                    Some(name.key())
                }
                _ => None,
            })
            .collect();
        if found == functions {
            return functions;
        }
        functions = found;
    }
}

fn leaves_one(expression: Expression, functions: &BTreeSet<String>) -> bool {
    expression.parts().any(|part| match part.kind() {
        ExpressionKind::Function { keyword, .. } => keyword == Keyword::ScreenText,
        ExpressionKind::Call { name, .. } => functions.contains(&name.key()),
        _ => false,
    })
}
