//! The program as the compiler sees it: a graph of steps, over trees of typed nodes.
//!
//! Everything is in flat lists and known by its index, so that a pass keeps what it learns in a
//! list of its own. Operands are worked out from left to right, as the ROM works them out.

mod node;
mod print;

pub(crate) use node::{Arithmetic, Idiom, Node, Operand, Relation};

use crate::problem::Problem;
use std::fmt;
use std::ops::Index;

pub(crate) type NodeId = usize;
pub(crate) type StepId = usize;
pub(crate) type VariableId = usize;

#[derive(Default)]
pub(crate) struct Program {
    /// One for each statement of the tree, in its order, and then the ways of ending.
    pub steps: Vec<Step>,
    pub nodes: Vec<Node>,
    /// The statement that each node is from.
    pub node_statements: Vec<usize>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub loops: Vec<Loop>,
    /// The items of DATA, each after its line's number. There are none if the ROM does the reading.
    pub data: Vec<(u16, NodeId)>,
    /// Where a jump can land, by rising number. The last takes every jump beyond the program.
    pub lines: Vec<(u16, StepId)>,
    /// Whether ON ERR has a handler: 0 or 1.
    pub handler: Option<VariableId>,
    /// The operands of STR$ that would upset the ROM if they were fractions.
    pub hazards: Vec<NodeId>,
    /// Whether READ and RESTORE are left to the ROM.
    pub rom_reads_data: bool,
    /// The statements that find a REM by PROG or NXTLIN, each with the offset of that REM's end.
    pub found_remarks: Vec<(usize, usize)>,
    /// What is to be said of a statement, if it can be reached.
    pub remarks: Vec<(usize, Problem)>,
}

impl Program {
    /// The part of [`lines`](Self::lines) in which a jump to one of these numbers can land.
    pub fn landings(&self, lowest: i32, highest: i32) -> &[(u16, StepId)] {
        let landing = |number: i32| {
            let at = self.lines.partition_point(|&(line, _)| i32::from(line) < number);
            at.min(self.lines.len() - 1)
        };
        &self.lines[landing(lowest)..=landing(highest)]
    }
}

impl Index<NodeId> for Program {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}

/// A statement, as a report gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: u16,
    pub statement: u8,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.statement {
            1 => write!(f, "{}", self.line),
            statement => write!(f, "{}:{statement}", self.line),
        }
    }
}

pub(crate) struct Step {
    /// There is none for an end that leaves the report to the statement that jumped there.
    pub place: Option<Place>,
    pub actions: Vec<Action>,
    pub exit: Exit,
}

pub(crate) enum Action {
    /// Sets a numeric variable or element. An element is found before the value is worked out.
    Assign {
        target: NodeId,
        value: NodeId,
    },
    /// Sets a string, a row or a slice.
    AssignText {
        target: NodeId,
        value: NodeId,
    },
    /// Calls a routine with its last operand in HL, and any other in DE.
    Call {
        routine: &'static str,
        operands: Vec<Operand>,
    },
    /// Calls a routine with its operands on the ROM's calculator stack.
    Calculate {
        routine: &'static str,
        operands: Vec<NodeId>,
    },
    Print(NodeId),
    Poke {
        address: NodeId,
        value: NodeId,
    },
    Out {
        port: NodeId,
        value: NodeId,
    },
    Clear {
        ramtop: NodeId,
    },
    Restore {
        line: NodeId,
    },
    /// `ON ERR GO TO`.
    Arm {
        line: NodeId,
    },
    /// `ON ERR RESET`.
    Disarm,
    /// Hands every variable to the ROM, for machine code to see and change.
    Expose,
    /// Waits for the line's turn, which comes after so many sixteenths of a frame.
    Pace(u16),
    /// Wastes so many T-states.
    Dawdle(u32),
    Rom(RomStatement),
}

/// A statement that the ROM runs from its tokens.
pub(crate) struct RomStatement {
    pub tokens: Vec<u8>,
    /// Whether it must be run from the interpreter's own loop.
    pub needs_interpreter: bool,
    /// The simple numbers that it can read. `None` is all of them, and every FN too.
    pub reads: Option<Vec<VariableId>>,
    pub effects: Vec<Effect>,
    /// Whether it may load, save or make something of a size that is not known.
    pub takes_unknown_room: bool,
}

/// What the ROM does that the compiler must know of. Any nodes are only there to be analysed.
pub(crate) enum Effect {
    /// Makes a variable, or sets the whole of it.
    Defines(VariableId),
    /// Sets a part of one.
    Changes(VariableId),
    /// May do anything to one, or remove it.
    Spoils(VariableId),
    Dimensions {
        array: VariableId,
        sizes: Vec<NodeId>,
    },
    /// Saves the program so that it will start at a line.
    SavesEntry {
        line: NodeId,
    },
    /// Loads bytes at an address.
    LoadsCode {
        address: NodeId,
    },
}

pub(crate) enum Exit {
    Onward(StepId),
    GoTo {
        line: NodeId,
    },
    If {
        condition: NodeId,
        then: StepId,
        otherwise: StepId,
    },
    GoSub {
        line: NodeId,
        back: StepId,
    },
    Return,
    /// Without a NEXT to `skip` to, a loop that does not run is an error.
    For {
        test: LoopTest,
        ordinal: usize,
        body: StepId,
        skip: Option<StepId>,
    },
    /// `counter` is the target of `sum`.
    Next {
        test: LoopTest,
        counter: NodeId,
        sum: NodeId,
        onward: StepId,
    },
    /// `ON ERR CONTINUE`.
    Retry {
        onward: StepId,
    },
    Stop,
    Finish,
    /// The last action does not come back.
    Gone,
}

/// Whether a loop is over.
pub(crate) struct LoopTest {
    pub of: usize,
    pub step: NodeId,
    /// The test for a step that is not negative.
    pub above: NodeId,
    pub below: NodeId,
}

/// What FOR keeps for one variable.
pub(crate) struct Loop {
    pub counter: VariableId,
    pub limit: VariableId,
    pub step: VariableId,
    /// Which FOR it was.
    pub state: VariableId,
    /// The first step of each FOR's body, by the FOR's ordinal.
    pub bodies: Vec<StepId>,
}

pub(crate) struct Function {
    pub label: String,
    pub parameters: Vec<VariableId>,
    pub body: NodeId,
}

pub(crate) struct Variable {
    /// As the machine has it, or else what it is for.
    pub name: String,
    pub label: String,
    pub kind: Kind,
}

pub(crate) enum Kind {
    /// A simple number, and its name as the ROM stores it.
    Number(Vec<u8>),
    /// A number that the program has no name for.
    Hidden,
    /// An array of numbers, and the first byte of its record.
    Numbers { first_byte: u8, extents: Vec<VariableId> },
    /// A string or an array of characters. Its last extent is its length.
    Text { first_byte: u8, extents: Vec<VariableId>, form: Form },
    /// A string that is given to a function.
    TextParameter,
    /// Something that is only analysed, and has no place in memory.
    Notional,
}

/// What a string's name is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Simple,
    Array,
    Either,
}

impl Variable {
    pub fn extents(&self) -> &[VariableId] {
        match &self.kind {
            Kind::Numbers { extents, .. } | Kind::Text { extents, .. } => extents,
            _ => &[],
        }
    }

    /// Whether it is one of the program's own, which CLEAR removes.
    pub fn is_named(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Numbers { .. } | Kind::Text { .. })
    }
}
