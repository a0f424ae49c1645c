//! Constants that are spelt out to save memory, and the usual ways of writing what BASIC lacks.

use super::Lowering;
use crate::ir::{Arithmetic, Idiom, Node, NodeId, Relation};
use crate::number::{LARGEST_SMALL, Number};

impl Lowering<'_> {
    /// Adds a node, or something simpler that gives just the same.
    pub(super) fn simplified(&mut self, node: Node) -> NodeId {
        if let Some(number) = self.folded(&node) {
            return self.node(Node::Number(number));
        }
        let idiom = match node {
            Node::Floor(operand) => self.quotient(operand).or_else(|| self.dice(operand)),
            Node::Arithmetic(Arithmetic::Subtract, left, right) => self.modulo(left, right),
            Node::Compare(relation @ (Relation::Equal | Relation::Unequal), left, right) => {
                self.divides(left, right, relation == Relation::Unequal)
            }
            _ => None,
        };
        let plain = self.node(node);
        idiom.map_or(plain, |idiom| self.node(Node::Idiom { idiom, plain }))
    }

    fn folded(&self, node: &Node) -> Option<Number> {
        let number = |node: NodeId| match self.program[node] {
            Node::Number(number) if number.0[0] != 0 || number.as_small().is_some() => Some(number),
            _ => None,
        };
        let text = |node: NodeId| match &self.program[node] {
            Node::Text(codes) => Some(codes),
            _ => None,
        };
        let small = |value: f64| {
            (value.abs() < LARGEST_SMALL.into()).then(|| Number::small(value.floor() as i32))
        };
        match *node {
            Node::Negate(operand) => number(operand)?.negated(),
            Node::Not(operand) => small((number(operand)?.value() == 0.0).into()),
            Node::Sign(operand) => {
                small(f64::from(number(operand)?.value().partial_cmp(&0.0)? as i32))
            }
            Node::Floor(operand) => small(number(operand).filter(|it| it.value() >= 0.0)?.value()),
            Node::Length(operand) => small(text(operand)?.len() as f64),
            Node::Code(operand) => small(text(operand)?.first().copied().unwrap_or(0).into()),
            Node::Arithmetic(Arithmetic::Divide, left, right) => {
                let (left, right) = (number(left)?, number(right)?);
                let one =
                    if self.target.is_zx81() { Number::small(1) } else { Number::FLOATING_ONE };
                (left == right && right.value() != 0.0).then_some(one)
            }
            _ => None,
        }
    }

    fn operands_of(&self, node: NodeId, wanted: Arithmetic) -> Option<(NodeId, NodeId)> {
        match self.program[node] {
            Node::Arithmetic(operation, left, right) if operation == wanted => Some((left, right)),
            _ => None,
        }
    }

    /// The operands of a sum or a product, in both orders.
    fn either_way(&self, node: NodeId, wanted: Arithmetic) -> Vec<(NodeId, NodeId)> {
        self.operands_of(node, wanted).map_or(Vec::new(), |(a, b)| vec![(a, b), (b, a)])
    }

    fn quotient(&self, floored: NodeId) -> Option<Idiom> {
        let (dividend, divisor) = self.operands_of(floored, Arithmetic::Divide)?;
        Some(Idiom::Quotient(dividend, divisor))
    }

    fn modulo(&self, left: NodeId, right: NodeId) -> Option<Idiom> {
        self.either_way(right, Arithmetic::Multiply).into_iter().find_map(|(factor, quotient)| {
            let Node::Idiom { idiom: Idiom::Quotient(dividend, divisor), .. } =
                self.program[quotient]
            else {
                return None;
            };
            let is_modulo =
                self.program.are_same(left, dividend) && self.program.are_same(factor, divisor);
            // The first to be worked out is the one that checks its variables.
            is_modulo.then_some(Idiom::Modulo(left, factor.min(divisor)))
        })
    }

    fn divides(&self, left: NodeId, right: NodeId, is_negated: bool) -> Option<Idiom> {
        let mut orders = [(left, right, false), (right, left, true)].into_iter();
        orders.find_map(|(exact, floored, is_floor_first)| {
            let (a, b) = self.operands_of(exact, Arithmetic::Divide)?;
            let Node::Idiom { idiom: Idiom::Quotient(c, d), .. } = self.program[floored] else {
                return None;
            };
            let (dividend, divisor) = if is_floor_first { (c, d) } else { (a, b) };
            (self.program.are_same(a, c) && self.program.are_same(b, d)).then_some(Idiom::Divides {
                dividend,
                divisor,
                is_negated,
                is_floor_first,
            })
        })
    }

    fn dice(&self, floored: NodeId) -> Option<Idiom> {
        // Only what cannot fail may be worked out before RND, or in another order.
        let is_plain = |node: NodeId| {
            !self.program.any_part(node, &|part| {
                use Arithmetic::{Add, Multiply, Subtract};
                !matches!(
                    part,
                    Node::Number(_)
                        | Node::Variable(_)
                        | Node::Arithmetic(Add | Subtract | Multiply, ..)
                )
            })
        };
        let count_in = |product: NodeId| {
            let mut pairs = self.either_way(product, Arithmetic::Multiply).into_iter();
            pairs.find_map(|(random, count)| {
                (matches!(self.program[random], Node::Random) && is_plain(count)).then_some(count)
            })
        };
        let mut sums = self.either_way(floored, Arithmetic::Add).into_iter();
        count_in(floored).map(|count| Idiom::Dice { count, first: None }).or_else(|| {
            sums.find_map(|(product, first)| {
                let count = count_in(product).filter(|_| is_plain(first))?;
                Some(Idiom::Dice { count, first: Some(first) })
            })
        })
    }
}
