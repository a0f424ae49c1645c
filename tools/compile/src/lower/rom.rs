//! The statements that are left to the ROM.

use super::Lowering;
use crate::ir::{Effect, Kind, RomStatement};
use crate::problem::Problem;
use zxforge_basic::syntax::{
    Expression, ExpressionKind, Item, Keyword, Name, NameKind, Role, Statement, StatementKind,
    TapeContents, Type,
};
use zxforge_model::Computer;

impl Lowering<'_> {
    pub(super) fn rom_statement(&mut self, statement: Statement) -> RomStatement {
        self.scope.stacked = 0;
        let kind = statement.kind();
        let is_variable = |it: &Name| matches!(it.kind(), NameKind::Variable | NameKind::Array);
        let named: Vec<_> = (statement.names().filter(is_variable))
            .filter_map(|name| Some((self.variable(name)?, name.role())))
            .collect();
        let numbers = named.iter().map(|&(variable, _)| variable);
        let numbers =
            numbers.filter(|&it| matches!(self.program.variables[it].kind, Kind::Number(_)));
        let sees_all = sees_every_variable(&kind) || statement.expressions().any(sees_further);
        // If the statement fails, a ZX81 gives the report without passing through our code.
        let sees_all = sees_all || self.target.is_zx81();
        let reads = (!sees_all).then(|| numbers.collect());
        let mut effects: Vec<_> = (named.into_iter())
            .filter_map(|(variable, role)| match role {
                Role::Uses => None,
                Role::Defines => Some(Effect::Defines(variable)),
                Role::Changes => Some(Effect::Changes(variable)),
                _ => Some(Effect::Spoils(variable)),
            })
            .collect();
        self.add_effects(&kind, &mut effects);
        let needs_interpreter = match kind {
            StatementKind::Invalid
            | StatementKind::Device { .. }
            | StatementKind::Play(_)
            | StatementKind::RamDisk { .. } => true,
            StatementKind::Copy => self.target.computer == Computer::Zx128,
            _ => false,
        };
        let takes_unknown_room = match kind {
            StatementKind::Dim { .. } => {
                !effects.iter().any(|it| matches!(it, Effect::Dimensions { .. }))
            }
            StatementKind::Tape { .. } | StatementKind::RamDisk { .. } => true,
            _ => matches!(kind, StatementKind::Invalid | StatementKind::Device { .. }),
        };
        RomStatement {
            takes_unknown_room,
            tokens: self.tree.bytes()[statement.range()].to_vec(),
            needs_interpreter: needs_interpreter || self.target.is_zx81(),
            reads,
            effects,
        }
    }

    fn add_effects(&mut self, kind: &StatementKind, effects: &mut Vec<Effect>) {
        match *kind {
            StatementKind::Invalid => self.remark(Problem::LeftToAddOn),
            StatementKind::Dim { array, ref sizes } => {
                let sizes = sizes.iter().map(|&size| self.operand(size).ok()).collect();
                if let Some((array, sizes)) = self.variable(array).zip(sizes) {
                    effects.push(Effect::Dimensions { array, sizes });
                }
            }
            StatementKind::Tape { command, contents, .. }
            | StatementKind::RamDisk { command, contents, .. } => match (command, contents) {
                (Keyword::Save, TapeContents::Program { autostart: Some(line) }) => {
                    effects.extend(self.operand(line).ok().map(|line| Effect::SavesEntry { line }));
                }
                (Keyword::Verify, TapeContents::Program { .. }) => self.remark(Problem::Verify),
                (Keyword::Load, TapeContents::Code { address: Some(address), .. }) => {
                    let address = self.operand(address).ok();
                    effects.extend(address.map(|address| Effect::LoadsCode { address }));
                }
                (Keyword::Load, TapeContents::Data(name)) => {
                    effects.extend(self.variable(name).map(Effect::Spoils));
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// What is typed at an INPUT, or kept in DATA, is an expression like any other.
fn sees_every_variable(kind: &StatementKind) -> bool {
    match kind {
        StatementKind::Input(items) => items.iter().any(|it| matches!(it, Item::Target(_))),
        StatementKind::Tape { contents, .. } | StatementKind::RamDisk { contents, .. } => {
            matches!(contents, TapeContents::Program { .. })
        }
        StatementKind::Invalid | StatementKind::Device { .. } | StatementKind::Read(_) => true,
        _ => false,
    }
}

/// Whether an expression can read variables that it does not name.
fn sees_further(expression: Expression) -> bool {
    match expression.kind() {
        ExpressionKind::Function { keyword: Keyword::Val, .. } => expression.constant().is_none(),
        ExpressionKind::Function { keyword: Keyword::ValText | Keyword::Usr, .. }
        | ExpressionKind::Call { .. } => true,
        _ => false,
    }
}

pub(super) fn calls_machine_code(statement: Statement) -> bool {
    statement.expressions().any(|expression| match expression.kind() {
        ExpressionKind::Function { keyword: Keyword::Usr, arguments } => {
            arguments.iter().all(|it| it.gives() == Type::Number)
        }
        _ => false,
    })
}
