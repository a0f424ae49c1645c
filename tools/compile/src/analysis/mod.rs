//! Finds which steps can run, and what each number can be there.
//!
//! The program is run on ranges in place of values, down every path at once, until nothing new is
//! found. A step is gone over again whenever there is news of it, so the notes that it left last
//! hold for every way of reaching it.

mod actions;
mod evaluate;
mod floating;
mod flow;
mod guess;
mod narrow;
mod range;
mod state;

pub(crate) use flow::bit_of;
pub(crate) use guess::Guess;
pub(crate) use range::Range;
pub(crate) use state::State;

use crate::ir::{Action, Node, NodeId, Program, StepId, VariableId};
use crate::target::Target;
use std::collections::{BTreeMap, BTreeSet};

/// What a node gives. For the target of an assignment, it is what was there before.
#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub range: Range,
    /// Whether its variable must be looked for first.
    pub is_unsure: bool,
}

#[derive(Default)]
pub(crate) struct Analysis {
    /// As each step starts. There is none if it never does.
    pub states: Vec<Option<State>>,
    notes: Vec<Option<Note>>,
    /// For an element or a row, the range of each dimension.
    pub extents: BTreeMap<NodeId, Vec<Range>>,
    /// Where each step can go on, but for RETURN and errors.
    pub successors: Vec<BTreeSet<StepId>>,
    /// The FORs whose loops may not run at all.
    pub skips: BTreeSet<StepId>,
    /// Where the program can be started.
    pub entries: BTreeSet<StepId>,
    /// The SAVEs that could make it start at any of many lines.
    pub vague_entries: BTreeSet<StepId>,
    /// Where ON ERR can go.
    pub handlers: BTreeSet<StepId>,
    /// The steps that can fail while it has somewhere to go.
    pub guarded: BTreeSet<StepId>,
    /// All that each variable is ever given.
    pub assigned: Vec<Range>,
    /// For each variable, the first statement at which it may have to be fetched from the ROM.
    pub first_fetches: BTreeMap<VariableId, usize>,
    pub reads_data: bool,
    /// The variables that are likely to be given floating numbers.
    floating: BTreeSet<VariableId>,
    pub guesses: BTreeMap<StepId, Guess>,
}

impl Analysis {
    pub fn is_reached(&self, step: StepId) -> bool {
        self.states[step].is_some()
    }

    /// There is none for a node that is never worked out.
    pub fn note(&self, node: NodeId) -> Option<Note> {
        self.notes[node]
    }

    pub fn range(&self, node: NodeId) -> Range {
        self.note(node).map_or(Range::Any, |note| note.range)
    }

    /// The statements that can run, of which the ROM does all or some.
    pub fn left_to_rom(&self, program: &Program) -> BTreeSet<usize> {
        let is_left = |it: &Action| matches!(it, Action::Rom(_));
        let steps = (0..program.steps.len())
            .filter(|&it| self.is_reached(it) && program.steps[it].actions.iter().any(is_left));
        let nodes = (0..program.nodes.len())
            .filter(|&it| matches!(program[it], Node::Rom(..)) && self.note(it).is_some());
        steps.chain(nodes.map(|it| program.node_statements[it])).collect()
    }

    /// Whether a variable only ever holds small integers.
    pub fn is_integer(&self, variable: VariableId) -> bool {
        self.assigned[variable].is_small() && !self.first_fetches.contains_key(&variable)
    }
}

/// Something that is reached from many places, with what is known of them all together.
#[derive(Default)]
struct Meeting {
    state: Option<State>,
    gives: Option<Range>,
}

struct Analyser<'a> {
    program: &'a Program,
    target: &'a Target,
    found: Analysis,
    /// The steps of which there is news.
    pending: BTreeSet<StepId>,
    /// For each subroutine, its GO SUBs, and the state in which it returns.
    subroutines: BTreeMap<StepId, (BTreeSet<StepId>, Option<State>)>,
    functions: Vec<Meeting>,
    data: Meeting,
    /// The state in which an error can be caught.
    failing: Option<State>,
    /// The state in which ON ERR CONTINUE can go back.
    retrying: Option<State>,
}

pub(crate) fn analyse(program: &Program, target: &Target, autostart: Option<u16>) -> Analysis {
    let mut analyser = Analyser {
        program,
        target,
        found: Analysis {
            states: vec![None; program.steps.len()],
            notes: vec![None; program.nodes.len()],
            successors: vec![BTreeSet::new(); program.steps.len()],
            assigned: vec![Range::Empty; program.variables.len()],
            ..Analysis::default()
        },
        pending: BTreeSet::new(),
        subroutines: BTreeMap::new(),
        functions: program.functions.iter().map(|_| Meeting::default()).collect(),
        data: Meeting::default(),
        failing: None,
        retrying: None,
    };
    for line in [0, autostart.unwrap_or(0).into()] {
        analyser.add_entry(program.landings(line, line)[0].1);
    }
    while !analyser.pending.is_empty() {
        // Sweeps in the program's order, so that one pass carries news as far as it can go.
        let mut from = 0;
        while let Some(&step) = analyser.pending.range(from..).next() {
            analyser.pending.remove(&step);
            analyser.visit(step);
            from = step + 1;
        }
        analyser.spread_errors();
    }
    analyser.found.find_floating_variables(program);
    analyser.make_guesses();
    analyser.found
}
