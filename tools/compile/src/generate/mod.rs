//! From the analysed program to Z80 source.
//!
//! A number that is known to be a small integer is worked out as a word in HL, or a byte in A. Any
//! other is in the accumulator: its five bytes in C, B, E, D and A. A text is in DE and BC. No
//! register means anything from one statement to the next.
//!
//! A *hot* step has in line what a cold one calls for.

/// Adds instructions, each of which is a format string.
macro_rules! emit {
    ($generator:expr, $($instruction:literal),+ $(,)?) => {{
        $($generator.block.instruction(format_args!($instruction));)+
    }};
}

mod action;
mod assign;
mod block;
mod byte;
mod condition;
mod control;
mod element;
mod guess;
mod keeping;
mod marks;
mod neighbours;
mod number;
mod purity;
mod tables;
mod text;
mod word;

use crate::access::actions;
use crate::analysis::{Analysis, Guess, Note, Range};
use crate::ir::{Action, Exit, NodeId, Place, Program, StepId, VariableId};
use crate::memory::Memory;
use crate::number::Number;
use crate::target::Target;
use block::Block;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Write;

pub(crate) use block::bytes_directive;
pub(crate) use control::RETURN_LABEL;

/// What the code is to be made from.
pub(crate) struct Design<'a> {
    pub program: &'a Program,
    pub analysis: &'a Analysis,
    pub target: &'a Target,
    pub memory: &'a Memory,
    /// For each step, whether speed matters more than size.
    pub hot: &'a [bool],
    /// The text of each line, by the step that it starts with.
    pub listing: &'a BTreeMap<StepId, String>,
    /// The lines that call the code, each with the step that it starts.
    pub entries: &'a BTreeMap<u16, StepId>,
}

pub(crate) struct Generated {
    pub source: String,
    /// The steps that have code, in its order, each with its label.
    pub steps: Vec<(StepId, String)>,
    pub looks_up_loops: bool,
}

/// The label that follows the last step's code.
pub(crate) const END_OF_STEPS: &str = "end_of_lines";

/// What the code has asked to have after it.
#[derive(Default)]
struct Wants {
    numbers: Vec<Number>,
    texts: Vec<Vec<u8>>,
    /// Scratch memory, by label and size.
    scratch: BTreeMap<String, usize>,
    /// Calls that are followed by a place, by label.
    stubs: BTreeMap<String, (&'static str, Place)>,
    /// The indices of the lines that jumps look up.
    landings: BTreeSet<usize>,
    restores_any_line: bool,
    checks_pokes: bool,
    /// The variables that are read, to show which hidden ones need not be set.
    read: HashSet<VariableId>,
}

struct Generator<'a> {
    design: &'a Design<'a>,
    program: &'a Program,
    analysis: &'a Analysis,
    target: &'a Target,
    labels: Vec<String>,
    /// The variables that are ever read, once that is known.
    live: Option<HashSet<VariableId>>,
    wants: Wants,
    block: Block,
    /// What has been tested for, while the code for its being right is made.
    guess: Option<&'a Guess>,
    /// For each step so far that calls nothing which takes long, about how many instructions it takes.
    effort: HashMap<StepId, usize>,
    /// Whether a function or an item of DATA uses the workspace.
    callees_use_workspace: bool,
    exposes_variables: bool,
}

pub(crate) fn generate(design: &Design) -> Generated {
    let mut generator = Generator {
        design,
        program: design.program,
        analysis: design.analysis,
        target: design.target,
        labels: labels_of(design.program),
        live: None,
        wants: Wants::default(),
        block: Block::default(),
        guess: None,
        effort: HashMap::new(),
        callees_use_workspace: false,
        exposes_variables: actions(design.program, design.analysis)
            .any(|it| matches!(it, Action::Expose)),
    };
    // The first time round only finds out what is read.
    generator.code();
    generator.live = Some(std::mem::take(&mut generator.wants).read);
    let (mut source, steps) = generator.code();
    source += &generator.tables();
    let looks_up_loops = generator.program.loops.iter().any(|it| generator.is_live(it.state));
    Generated { source, steps, looks_up_loops }
}

fn labels_of(program: &Program) -> Vec<String> {
    let mut taken = HashSet::new();
    let label = |(id, step): (StepId, &crate::ir::Step)| {
        let kind = if matches!(step.exit, Exit::Finish) { "line_ends_at" } else { "line" };
        let label = step.place.map_or("line_beyond".into(), |place| {
            format!("{kind}_{}", place.to_string().replace(':', "_"))
        });
        // Two lines can have one number.
        if taken.insert(label.clone()) { label } else { format!("{label}_again_{id}") }
    };
    program.steps.iter().enumerate().map(label).collect()
}

impl Generator<'_> {
    fn code(&mut self) -> (String, Vec<(StepId, String)>) {
        let callees = self.callees();
        let order: Vec<_> =
            (0..self.program.steps.len()).filter(|&it| self.analysis.is_reached(it)).collect();
        let mut blocks = BTreeMap::new();
        for (at, &step) in order.iter().enumerate() {
            blocks.insert(step, self.step(step, order.get(at + 1).copied()));
        }
        self.add_marks(&mut blocks);
        let mut source = self.entry().text("entry");
        for (step, block) in blocks {
            if let Some(line) = self.design.listing.get(&step) {
                let _ = write!(source, "\n; {line}\n");
            }
            source += &block.text(&self.labels[step]);
        }
        let _ = write!(source, "{END_OF_STEPS}:\n{callees}");
        (source, order.into_iter().map(|step| (step, self.labels[step].clone())).collect())
    }

    fn step(&mut self, step: StepId, following: Option<StepId>) -> Block {
        let definition = &self.program.steps[step];
        self.block = Block::for_step(step, definition.place, following, self.design.hot[step]);
        let guess = self.analysis.guesses.get(&step).filter(|_| self.block.is_hot);
        let is_brief = if let Some(guess) = guess {
            self.both_ways(step, guess)
        } else {
            self.statement(step);
            self.block.is_brief()
        };
        if is_brief {
            self.effort.insert(step, self.block.effort());
        }
        if self.block.uses_workspace {
            self.block.prepend(["call empty_workspace".to_owned()]);
        }
        std::mem::take(&mut self.block)
    }

    fn statement(&mut self, step: StepId) {
        let definition = &self.program.steps[step];
        self.find_neighbours(step);
        if let Some((routine, operands)) = self.whole_plot(&definition.actions) {
            self.call_with(routine, operands);
        } else {
            for action in &definition.actions {
                self.action(action, matches!(definition.exit, Exit::Gone));
            }
        }
        self.follow_variables();
        self.exit(step);
    }

    fn note(&self, node: NodeId) -> Option<Note> {
        let guessed = self.guess.and_then(|guess| guess.notes.get(&node).copied());
        guessed.or_else(|| self.analysis.note(node))
    }

    fn range(&self, node: NodeId) -> Range {
        self.note(node).map_or(Range::Any, |note| note.range)
    }

    fn is_unsure(&self, node: NodeId) -> bool {
        self.note(node).is_none_or(|note| note.is_unsure)
    }

    fn label_of(&self, variable: VariableId) -> &str {
        &self.program.variables[variable].label
    }

    /// The label of a variable that is about to be read.
    fn reading(&mut self, variable: VariableId) -> String {
        self.wants.read.insert(variable);
        self.label_of(variable).to_owned()
    }

    fn is_live(&self, variable: VariableId) -> bool {
        self.program.variables[variable].is_named()
            || self.live.as_ref().is_none_or(|live| live.contains(&variable))
    }

    fn has_descriptors(&self) -> bool {
        self.program.variables.iter().any(|it| !it.extents().is_empty())
    }

    fn scratch(&mut self, label: String, size: usize) -> String {
        self.wants.scratch.insert(label.clone(), size);
        label
    }

    /// For a hot step, the label of a call that is followed by its place.
    fn stub(&mut self, routine: &'static str) -> Option<String> {
        let (step, place) = self.block.step.zip(self.block.place).filter(|_| self.block.is_hot)?;
        let label = format!("{}_{}", self.labels[step], routine.trim_end_matches("_at"));
        self.wants.stubs.insert(label.clone(), (routine, place));
        Some(label)
    }

    /// What `store_place` reads.
    fn place_data(&self, Place { line, statement }: Place) -> Vec<String> {
        let statement = (!self.target.is_zx81()).then(|| format!("db {statement}"));
        [format!("dw {line}")].into_iter().chain(statement).collect()
    }
}
