//! Statements.

use super::rom::calls_machine_code;
use super::{Lowered, Lowering, Obstacle};
use crate::ir::{Action, Exit, Node, NodeId, Operand};
use crate::problem::Problem;
use zxforge_basic::syntax::{Expression, Keyword, Statement, StatementKind, TapeContents, Type};
use zxforge_model::Computer;

impl Lowering<'_> {
    /// An obstacle that is not a refusal leaves the whole statement to the ROM.
    pub(super) fn statement(
        &mut self,
        statement: Statement,
        actions: &mut Vec<Action>,
    ) -> Lowered<Exit> {
        let refuse = |problem| Err(Obstacle::Refused(problem));
        if statement.line().false_length().is_some() && statement.command() != Some(Keyword::Rem) {
            return refuse(Problem::FalseLength);
        }
        let kind = statement.kind();
        if let Some(exit) = self.control(&kind, actions)? {
            return Ok(exit);
        }
        match kind {
            StatementKind::List { printer: false, .. } => refuse(Problem::NeedsLines("LIST")),
            StatementKind::List { .. } => refuse(Problem::NeedsLines("LLIST")),
            StatementKind::Delete { .. } => refuse(Problem::NeedsLines("DELETE")),
            StatementKind::Continue => refuse(Problem::Continue),
            _ if statement.command() == Some(Keyword::Merge) => {
                refuse(Problem::NeedsLines("MERGE"))
            }
            StatementKind::Invalid if steers(statement.command()) => refuse(Problem::Nonsense),
            // What it reads after the call must be what the machine code has left.
            _ if self.setting.is_exposed
                && calls_machine_code(statement)
                && !steers(statement.command())
                && !matches!(kind, StatementKind::Data(_) | StatementKind::DefFn { .. })
                && !is_last(&kind) =>
            {
                Err(Obstacle::Unusual)
            }
            _ if is_last(&kind) => {
                actions.push(Action::Rom(self.rom_statement(statement)));
                Ok(Exit::Gone)
            }
            _ => {
                self.actions(kind, actions)?;
                Ok(Exit::Onward(self.after(statement.index())))
            }
        }
    }

    fn actions(&mut self, kind: StatementKind, actions: &mut Vec<Action>) -> Lowered<()> {
        let call =
            |routine, operands: &[Operand]| Action::Call { routine, operands: operands.into() };
        match kind {
            StatementKind::Empty
            | StatementKind::Rem(_)
            | StatementKind::Data(_)
            | StatementKind::DefFn { .. } => {}
            StatementKind::Let { target, value } => {
                let place = self.bounded(target)?;
                actions.push(assignment(target.gives(), place, self.operand(value)?));
            }
            StatementKind::Read(targets) if !self.program.rom_reads_data => {
                for target in targets {
                    let place = self.bounded(target)?;
                    let value = self.node(Node::Read(target.gives()));
                    actions.push(assignment(target.gives(), place, value));
                }
            }
            StatementKind::Restore(line) => {
                actions.push(Action::Restore { line: self.or_zero(line)? });
            }
            StatementKind::Clear(ramtop) => {
                actions.push(Action::Clear { ramtop: self.or_zero(ramtop)? });
                if self.target.computer == Computer::Ts2068 {
                    actions.push(Action::Restore { line: self.constant(0) });
                }
            }
            StatementKind::Poke { address, value } => {
                let [address, value] = self.operands([address, value])?;
                actions.push(Action::Poke { address, value });
            }
            StatementKind::Out { port, value } => {
                let [port, value] = self.operands([port, value])?;
                actions.push(Action::Out { port, value });
            }
            StatementKind::Pause(frames) => {
                let frames = Operand::Unsigned(self.operand(frames)?);
                actions.extend([call("pause_for", &[frames]), call("test_break", &[])]);
            }
            StatementKind::Randomize(seed) => {
                actions.push(call("set_seed", &[Operand::Unsigned(self.or_zero(seed)?)]));
            }
            StatementKind::Beep { duration, pitch } => {
                let operands = self.operands([duration, pitch])?.into();
                actions.push(Action::Calculate { routine: "ROM_BEEP", operands });
                actions.push(call("test_break", &[]));
            }
            StatementKind::Sound(pairs) => {
                for (register, value) in pairs {
                    let operands = self.operands([register, value])?.map(Operand::Signed);
                    actions.push(call("sound_register", &operands));
                }
            }
            StatementKind::Fast => actions.push(call("ROM_FAST", &[])),
            StatementKind::Slow => actions.push(call("ROM_SLOW", &[])),
            other => self.output(other, actions)?,
        }
        Ok(())
    }

    pub(super) fn or_zero(&mut self, operand: Option<Expression>) -> Lowered {
        match operand {
            Some(operand) => self.operand(operand),
            None => Ok(self.constant(0)),
        }
    }
}

fn assignment(holds: Type, target: NodeId, value: NodeId) -> Action {
    match holds {
        Type::Text => Action::AssignText { target, value },
        _ => Action::Assign { target, value },
    }
}

/// Whether a command decides what runs next.
fn steers(command: Option<Keyword>) -> bool {
    use Keyword::{Clear, For, GoSub, GoTo, If, Next, OnErr, Read, Restore, Return, Run};
    matches!(
        command,
        Some(Clear | For | GoSub | GoTo | If | Next | OnErr | Read | Restore | Return | Run)
    )
}

/// Whether a statement leaves no program to go on with.
fn is_last(kind: &StatementKind) -> bool {
    matches!(
        kind,
        StatementKind::New
            | StatementKind::Spectrum
            | StatementKind::Tape {
                command: Keyword::Load,
                contents: TapeContents::Program { .. },
                ..
            }
            | StatementKind::RamDisk {
                command: Keyword::Load,
                contents: TapeContents::Program { .. },
                ..
            }
    )
}
