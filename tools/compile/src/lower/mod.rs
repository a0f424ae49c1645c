//! From the syntax tree to the compiler's own form of the program.

mod control;
mod expression;
mod function;
mod idiom;
mod names;
mod output;
mod rom;
mod statement;

use crate::ir::{Action, Exit, Node, NodeId, Place, Program, Step, StepId, VariableId};
use crate::number::Number;
use crate::problem::Problem;
use crate::target::Target;
use names::Shapes;
use std::collections::{BTreeSet, HashMap};
use zxforge_basic::Variable;
use zxforge_basic::syntax::{Keyword, Statement, StatementKind, Tree};

/// What the tree does not say.
pub(crate) struct Setting<'a> {
    pub target: &'a Target,
    pub saved: &'a [Variable],
    /// For each line that has a pace, the time between its starts in sixteenths of a frame.
    pub paces: &'a HashMap<u16, u16>,
    /// Whether machine code may look at the variables.
    pub is_exposed: bool,
    /// The statements in which STR$ has been found to be a hazard.
    pub distrusted: &'a BTreeSet<usize>,
}

/// Why something has no node of its own.
enum Obstacle {
    /// The ROM must work out the expression that it is in.
    Unusual,
    /// It leaves a stray on the ROM's stack, so the ROM must do all that is stacked with it.
    Stray,
    Refused(Problem),
}

type Lowered<T = NodeId> = Result<T, Obstacle>;

struct Lowering<'a> {
    tree: &'a Tree,
    setting: &'a Setting<'a>,
    target: &'a Target,
    statements: Vec<Statement<'a>>,
    shapes: Shapes,
    program: Program,
    /// By name, and whether that is an array of numbers.
    variables: HashMap<(String, bool), VariableId>,
    /// `None` is one that is left to the ROM, or is being lowered.
    functions: HashMap<String, Option<usize>>,
    /// How many of those are being lowered.
    nested_calls: usize,
    /// For each that is compiled, the longest chain of calls that it starts.
    call_depths: Vec<usize>,
    scope: Scope,
    /// The end that follows each statement that has one, and the end that follows none.
    ends: HashMap<Option<usize>, StepId>,
}

/// Where an expression stands.
#[derive(Default)]
struct Scope {
    statement: usize,
    /// In a function's body, its parameters.
    parameters: Option<Vec<(String, VariableId)>>,
    /// How many values the ROM would have on its stack.
    stacked: usize,
    /// The bytes of the constant that VAL has been given, while that is being lowered.
    quoted: Option<Vec<u8>>,
}

pub(crate) fn lower(tree: &Tree, setting: &Setting) -> Program {
    let mut lowering = Lowering {
        tree,
        setting,
        target: setting.target,
        statements: tree.statements().collect(),
        shapes: Shapes::of(tree, setting.saved),
        program: Program::default(),
        variables: HashMap::new(),
        functions: HashMap::new(),
        nested_calls: 0,
        call_depths: Vec::new(),
        scope: Scope::default(),
        ends: HashMap::new(),
    };
    lowering.lay_out_steps();
    lowering.declare_variables();
    lowering.collect_data();
    for index in 0..lowering.statements.len() {
        lowering.lower_step(index);
    }
    lowering.program
}

impl Lowering<'_> {
    fn lay_out_steps(&mut self) {
        self.program.steps = (self.statements.iter())
            .map(|&it| Step { place: Some(place_of(it)), actions: Vec::new(), exit: Exit::Gone })
            .collect();
        // The ROM takes the first line that is high enough, so one that is out of order is missed.
        for statement in self.statements.iter().filter(|it| it.number() == 1) {
            let number = statement.line().number();
            if self.program.lines.last().is_none_or(|&(highest, _)| number > highest) {
                self.program.lines.push((number, statement.index()));
            }
        }
        let end = self.end_after(None);
        self.program.lines.push((u16::MAX, end));
    }

    /// If there is one READ or DATA that we cannot do, the ROM must do them all.
    fn collect_data(&mut self) {
        if self.statements.iter().all(|it| it.command() != Some(Keyword::Read)) {
            return;
        }
        for statement in self.statements.clone() {
            self.scope = Scope { statement: statement.index(), ..Scope::default() };
            let line = statement.line().number();
            let is_ours = match statement.kind() {
                StatementKind::Read(targets) => targets.iter().all(|&it| self.bounded(it).is_ok()),
                StatementKind::Data(items) => items.into_iter().all(|item| {
                    self.operand(item).map(|node| self.program.data.push((line, node))).is_ok()
                }),
                _ => statement.command() != Some(Keyword::Data),
            };
            self.program.rom_reads_data |= !is_ours;
        }
        if self.program.rom_reads_data {
            self.program.data.clear();
        }
    }

    fn lower_step(&mut self, index: usize) {
        let statement = self.statements[index];
        self.scope = Scope { statement: index, ..Scope::default() };
        let mut actions = Vec::new();
        let exit = self.statement(statement, &mut actions).unwrap_or_else(|obstacle| {
            actions.clear();
            match obstacle {
                // What follows is still looked at, so that one run reports every refusal.
                Obstacle::Refused(problem) => self.remark(problem),
                _ => actions.push(Action::Rom(self.rom_statement(statement))),
            }
            Exit::Onward(self.after(index))
        });
        let pace = self.setting.paces.get(&statement.line().number());
        let pace = pace.filter(|_| statement.number() == 1).map(|&period| Action::Pace(period));
        let is_exposed = self.setting.is_exposed && rom::calls_machine_code(statement);
        actions.splice(0..0, pace.into_iter().chain(is_exposed.then_some(Action::Expose)));
        let step = &mut self.program.steps[index];
        (step.actions, step.exit) = (actions, exit);
    }

    /// The step that follows a statement's.
    fn after(&mut self, statement: usize) -> StepId {
        self.or_end(statement + 1, Some(statement))
    }

    /// The first step of the line after a statement's.
    fn after_line(&mut self, statement: usize) -> StepId {
        let last = self.statements[statement].line().statements().last();
        self.or_end(last.map_or(statement, Statement::index) + 1, Some(statement))
    }

    /// A statement's step, or if there is none an end that reports the statement `last`.
    fn or_end(&mut self, statement: usize, last: Option<usize>) -> StepId {
        if statement < self.statements.len() { statement } else { self.end_after(last) }
    }

    fn end_after(&mut self, statement: Option<usize>) -> StepId {
        *self.ends.entry(statement).or_insert_with(|| {
            let place = statement.map(|index| place_of(self.statements[index]));
            self.program.steps.push(Step { place, actions: Vec::new(), exit: Exit::Finish });
            self.program.steps.len() - 1
        })
    }

    fn node(&mut self, node: Node) -> NodeId {
        self.program.nodes.push(node);
        self.program.node_statements.push(self.scope.statement);
        self.program.nodes.len() - 1
    }

    fn constant(&mut self, value: i32) -> NodeId {
        self.node(Node::Number(Number::small(value)))
    }

    fn remark(&mut self, problem: Problem) {
        self.program.remarks.push((self.scope.statement, problem));
    }
}

fn place_of(statement: Statement) -> Place {
    Place { line: statement.line().number(), statement: statement.number() as u8 }
}
