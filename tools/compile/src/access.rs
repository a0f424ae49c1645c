//! Where a program reaches into memory, and what each such place means for compiling it.

use crate::Options;
use crate::analysis::{Analysis, Range};
use crate::ir::{Action, Effect, Node, NodeId, Program};
use crate::problem::Problem;
use crate::target::Target;
use zxforge_basic::keyword;
use zxforge_basic::syntax::{
    Expression, ExpressionKind, Keyword, Statement, StatementKind, StoredLine, TapeContents, Tree,
    Type,
};

/// A range of addresses as wide as this says nothing of where it is aimed.
const VAGUE: i32 = 4096;
/// A line's number, its length and its first token.
const LINE_START: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Peek,
    Poke,
    Call,
    Load,
}

pub(crate) struct Access {
    pub statement: usize,
    kind: Use,
    addresses: Range,
}

impl Access {
    pub fn may_read(&self, address: u16) -> bool {
        match self.kind {
            Use::Peek => self.addresses.meets(address.into(), address.into()),
            Use::Call => true,
            Use::Poke | Use::Load => false,
        }
    }

    pub fn aim(&self) -> Option<(i32, i32)> {
        self.addresses.bounds().filter(|(low, high)| high - low < VAGUE)
    }
}

pub(crate) fn is_remark(line: StoredLine) -> bool {
    line.statements().next().and_then(Statement::command) == Some(Keyword::Rem)
}

pub(crate) fn actions<'a>(
    program: &'a Program,
    analysis: &'a Analysis,
) -> impl Iterator<Item = &'a Action> {
    let steps = program.steps.iter().enumerate().filter(|&(id, _)| analysis.is_reached(id));
    steps.flat_map(|(_, step)| &step.actions)
}

pub(crate) fn accesses(tree: &Tree, program: &Program, analysis: &Analysis) -> Vec<Access> {
    let by_nodes = program.nodes.iter().filter_map(|node| match *node {
        Node::Peek(address) => Some((Use::Peek, address)),
        Node::Usr(address) => Some((Use::Call, address)),
        _ => None,
    });
    let by_actions = actions(program, analysis).filter_map(|action| match action {
        Action::Poke { address, .. } => Some((Use::Poke, *address)),
        Action::Rom(statement) => statement.effects.iter().find_map(|effect| match effect {
            Effect::LoadsCode { address } => Some((Use::Load, *address)),
            _ => None,
        }),
        _ => None,
    });
    let access = |(kind, address): (Use, NodeId)| {
        let constant = match program[address] {
            Node::Number(number) => number.as_whole().map(Range::just),
            _ => None,
        };
        let addresses = constant.unwrap_or(analysis.note(address)?.range);
        let statement = program.node_statements[address];
        analysis.note(address).map(|_| Access { statement, kind, addresses })
    };
    let left_to_rom = analysis.left_to_rom(program);
    let by_rom = tree
        .statements()
        .filter(|it| left_to_rom.contains(&it.index()) || it.command() == Some(Keyword::DefFn));
    by_nodes.chain(by_actions).filter_map(access).chain(by_rom.flat_map(accesses_in)).collect()
}

/// Those of a statement that the ROM may run, whose addresses are known only if they are constants.
fn accesses_in(statement: Statement) -> Vec<Access> {
    let by_functions = statement.expressions().filter_map(|expression| match expression.kind() {
        ExpressionKind::Function { keyword: Keyword::Peek, arguments } => {
            Some((Use::Peek, arguments[0]))
        }
        ExpressionKind::Function { keyword: Keyword::Usr, arguments } => {
            Some((Use::Call, arguments[0])).filter(|(_, it)| it.gives() == Type::Number)
        }
        _ => None,
    });
    let own = match statement.kind() {
        StatementKind::Poke { address, .. } => Some((Use::Poke, address)),
        StatementKind::Tape {
            command: Keyword::Save | Keyword::Verify,
            contents: TapeContents::Code { address: Some(address), .. },
            ..
        } => Some((Use::Peek, address)),
        _ => None,
    };
    let access = |(kind, address): (Use, Expression)| {
        let constant = address.constant().filter(|it| (0.0..65536.0).contains(it));
        let addresses = constant.map_or(Range::Any, |it| Range::just(it.round() as i32));
        Access { statement: statement.index(), kind, addresses }
    };
    by_functions.chain(own).map(access).collect()
}

/// Whether a string has PEEK or USR in it, for VAL to find.
pub(crate) fn may_hide_access(tree: &Tree) -> bool {
    let is_access = |&code: &u8| matches!(keyword(tree.model(), code), Some("PEEK" | "USR"));
    let mut expressions = tree.statements().flat_map(Statement::expressions);
    expressions
        .any(|it| matches!(it.kind(), ExpressionKind::Text(codes) if codes.iter().any(is_access)))
}

/// How many of the original's bytes must stay where they are for an access.
pub(crate) fn needed_by(access: &Access, tree: &Tree, target: &Target) -> Result<usize, Problem> {
    let Some((address, last)) = access.aim() else { return Ok(0) };
    let line_at = |address: i32| {
        let offset = usize::try_from(address - i32::from(target.origin)).ok()?;
        tree.lines().find(|line| line.range().contains(&offset))
    };
    let Some(line) = line_at(address) else { return Ok(0) };
    let offset = (address - i32::from(target.origin)) as usize;
    let is_in_text =
        |it: Statement| matches!(it.kind(), StatementKind::Rem(text) if text.contains(&offset));
    let is_in_remark = is_remark(line) || line.statements().any(is_in_text);
    let is_read = matches!(access.kind, Use::Peek | Use::Call);
    if !(is_in_remark || is_read) {
        return Err(Problem::EditsItself { address, line: line.number() });
    }
    // Lines that can run are kept inside one REM, which takes the start of the first for itself.
    let is_at_start = offset < LINE_START;
    if is_at_start && !is_remark(line) {
        return Err(Problem::ReadsItself("the start of the program"));
    }
    let last = line_at(last).filter(|&it| is_read || is_remark(it));
    Ok(last.unwrap_or(line).range().end)
}

pub(crate) fn remark_on(
    access: &Access,
    options: &Options,
    target: &Target,
    tree: &Tree,
) -> Option<Problem> {
    let mut steering = target.facts.steering.iter();
    let steers =
        steering.find(|(it, _)| access.addresses.is_inside(it.start.into(), i32::from(it.end) - 1));
    let original = [(target.origin, tree.bytes())].into_iter();
    let mut known = original.chain(options.blocks.iter().map(|(at, bytes)| (*at, &bytes[..])));
    let is_known = known.any(|(at, bytes)| {
        access.addresses.is_inside(at.into(), i32::from(at) + bytes.len() as i32)
    });
    let is_rom = access.addresses.is_inside(0, 0x3FFF);
    match (access.kind, steers) {
        (Use::Poke, Some((_, name))) => Some(Problem::Steers(name)),
        (Use::Peek, Some((_, name))) => Some(Problem::OtherFigure(name)),
        (Use::Call, _) if !(is_known || is_rom) => Some(Problem::UnknownCode),
        _ => None,
    }
}
