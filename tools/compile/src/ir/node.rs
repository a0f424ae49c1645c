//! Expressions.

use super::{Action, Exit, NodeId, Program, StepId, VariableId};
use crate::number::Number;
use zxforge_basic::syntax::Type;

#[derive(Clone)]
pub(crate) enum Node {
    Number(Number),
    Variable(VariableId),
    Element {
        array: VariableId,
        subscripts: Vec<NodeId>,
    },
    Negate(NodeId),
    Abs(NodeId),
    Sign(NodeId),
    Floor(NodeId),
    Not(NodeId),
    Arithmetic(Arithmetic, NodeId, NodeId),
    Compare(Relation, NodeId, NodeId),
    CompareTexts(Relation, NodeId, NodeId),
    And(NodeId, NodeId),
    Or(NodeId, NodeId),
    /// SIN and its like, by the library's name for it.
    Maths(&'static str, NodeId),
    Random,
    /// A quicker way to the same value as `plain`, which it shares its operands with.
    Idiom {
        idiom: Idiom,
        plain: NodeId,
    },
    Peek(NodeId),
    In(NodeId),
    Usr(NodeId),
    /// USR of a string.
    Graphic(NodeId),
    Length(NodeId),
    Code(NodeId),
    /// VAL or VAL$.
    Value(Type, NodeId),
    /// A routine that gives a word from 0 to `most`, or else a text.
    Query {
        routine: &'static str,
        operands: Vec<Operand>,
        most: Option<u16>,
    },
    Call {
        function: usize,
        arguments: Vec<NodeId>,
    },
    /// The next item of DATA.
    Read(Type),
    /// What the ROM works out from these tokens.
    Rom(Type, Vec<u8>),

    Text(Vec<u8>),
    /// A whole string, or a row of an array.
    String {
        variable: VariableId,
        rows: Vec<NodeId>,
    },
    Character {
        text: NodeId,
        index: NodeId,
    },
    Slice {
        text: NodeId,
        first: Option<NodeId>,
        last: Option<NodeId>,
    },
    Join(NodeId, NodeId),
    /// `text AND condition`.
    TextIf(NodeId, NodeId),
    Chr(NodeId),
    /// STR$. If it `is_strict`, a fraction between -1 and 1 stops the program.
    Str {
        number: NodeId,
        is_strict: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
}

impl Relation {
    /// The same, with its operands changed round.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Idiom {
    /// `INT (a/b)`.
    Quotient(NodeId, NodeId),
    /// `a-b*INT (a/b)`.
    Modulo(NodeId, NodeId),
    /// `a/b=INT (a/b)`, or with `<>` if it `is_negated`.
    Divides { dividend: NodeId, divisor: NodeId, is_negated: bool, is_floor_first: bool },
    /// `INT (RND*count+first)`.
    Dice { count: NodeId, first: Option<NodeId> },
}

/// A number that a routine takes as a word.
#[derive(Clone, Copy)]
pub(crate) enum Operand {
    /// From 0 to 65535, or else report B.
    Unsigned(NodeId),
    /// Held to 32767 either way.
    Signed(NodeId),
    /// The same, and the routine does not come back if it is beyond 255.
    Checked(NodeId),
}

impl Operand {
    pub fn node(self) -> NodeId {
        let (Self::Unsigned(node) | Self::Signed(node) | Self::Checked(node)) = self;
        node
    }
}

impl Node {
    /// Its operands, in the order that they are worked out.
    pub fn operands(&self) -> Vec<NodeId> {
        match *self {
            Self::Number(_)
            | Self::Variable(_)
            | Self::Random
            | Self::Read(_)
            | Self::Rom(..)
            | Self::Text(_) => Vec::new(),
            Self::Negate(only)
            | Self::Abs(only)
            | Self::Sign(only)
            | Self::Floor(only)
            | Self::Not(only)
            | Self::Maths(_, only)
            | Self::Idiom { plain: only, .. }
            | Self::Peek(only)
            | Self::In(only)
            | Self::Usr(only)
            | Self::Graphic(only)
            | Self::Length(only)
            | Self::Code(only)
            | Self::Value(_, only)
            | Self::Chr(only)
            | Self::Str { number: only, .. } => vec![only],
            Self::Arithmetic(_, left, right)
            | Self::Compare(_, left, right)
            | Self::CompareTexts(_, left, right)
            | Self::And(left, right)
            | Self::Or(left, right)
            | Self::Character { text: left, index: right }
            | Self::Join(left, right)
            | Self::TextIf(left, right) => vec![left, right],
            Self::Element { subscripts: ref all, .. }
            | Self::Call { arguments: ref all, .. }
            | Self::String { rows: ref all, .. } => all.clone(),
            Self::Query { ref operands, .. } => operands.iter().map(|it| it.node()).collect(),
            Self::Slice { text, first, last } => {
                [Some(text), first, last].into_iter().flatten().collect()
            }
        }
    }
}

impl Program {
    pub fn is_text(&self, node: NodeId) -> bool {
        match self[node] {
            Node::Value(gives, _) | Node::Read(gives) | Node::Rom(gives, _) => gives == Type::Text,
            Node::Query { most, .. } => most.is_none(),
            Node::Call { function, .. } => self.is_text(self.functions[function].body),
            Node::Text(_)
            | Node::String { .. }
            | Node::Character { .. }
            | Node::Slice { .. }
            | Node::Join(..)
            | Node::TextIf(..)
            | Node::Chr(_)
            | Node::Str { .. } => true,
            _ => false,
        }
    }

    /// Whether a node, or any that it is made of, passes a test.
    pub fn any_part(&self, node: NodeId, test: &impl Fn(&Node) -> bool) -> bool {
        test(&self[node]) || self[node].operands().into_iter().any(|it| self.any_part(it, test))
    }

    /// All the nodes of a step that only sets, pokes, tests or counts, and runs no other code.
    pub fn nodes_of_simple_step(&self, step: StepId) -> Option<Vec<NodeId>> {
        let mut nodes = match (&self.steps[step].actions[..], &self.steps[step].exit) {
            (&[Action::Assign { target, value }], Exit::Onward(_)) => vec![target, value],
            (&[Action::Poke { address, value }], Exit::Onward(_)) => vec![address, value],
            ([], &Exit::If { condition, .. }) => vec![condition],
            ([], &Exit::Next { ref test, counter, sum, .. }) => {
                vec![counter, sum, test.step, test.above, test.below]
            }
            _ => return None,
        };
        let mut next = 0;
        while let Some(node) = nodes.get(next).map(|&it| &self[it]) {
            if let Node::Call { .. } | Node::Read(_) | Node::Usr(_) | Node::Rom(..) = node {
                return None;
            }
            nodes.extend(node.operands());
            next += 1;
        }
        Some(nodes)
    }

    /// Whether two nodes are bound to give the same, one after the other.
    pub fn are_same(&self, one: NodeId, other: NodeId) -> bool {
        let is_same_kind = match (&self[one], &self[other]) {
            (Node::Number(a), Node::Number(b)) => a == b,
            (Node::Variable(a), Node::Variable(b))
            | (Node::Element { array: a, .. }, Node::Element { array: b, .. })
            | (Node::String { variable: a, .. }, Node::String { variable: b, .. }) => a == b,
            (Node::Arithmetic(a, ..), Node::Arithmetic(b, ..)) => a == b,
            (Node::Negate(_), Node::Negate(_))
            | (Node::Abs(_), Node::Abs(_))
            | (Node::Floor(_), Node::Floor(_))
            | (Node::Length(_), Node::Length(_))
            | (Node::Code(_), Node::Code(_))
            | (Node::Character { .. }, Node::Character { .. })
            | (Node::Idiom { .. }, Node::Idiom { .. }) => true,
            _ => false,
        };
        let mut pairs = self[one].operands().into_iter().zip(self[other].operands());
        is_same_kind && pairs.all(|(one, other)| self.are_same(one, other))
    }
}
