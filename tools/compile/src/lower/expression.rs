//! Expressions.

use super::{Lowered, Lowering, Obstacle};
use crate::ir::{Arithmetic, Kind, Node, NodeId, Relation};
use crate::number::Number;
use crate::problem::Problem;
use zxforge_basic::syntax::{self, Expression, ExpressionKind, Name, Operator, Subscript, Type};

/// Every pass recurses, so an expression with more parts than this is left to the ROM.
const MOST_PARTS: usize = 250;

impl Lowering<'_> {
    /// One of a statement's own operands, which the ROM works out if we cannot.
    pub(super) fn operand(&mut self, expression: Expression) -> Lowered {
        let stacked = self.scope.stacked;
        let lowered = self.bounded(expression);
        self.scope.stacked = stacked;
        match lowered {
            Err(Obstacle::Stray) if stacked > 0 => lowered,
            Err(Obstacle::Unusual | Obstacle::Stray) => {
                let tokens = self.tree.bytes()[expression.range()].to_vec();
                Ok(self.node(Node::Rom(expression.gives(), tokens)))
            }
            Ok(_) | Err(Obstacle::Refused(_)) => lowered,
        }
    }

    /// Operands that the ROM would have on its stack together.
    pub(super) fn operands<const N: usize>(
        &mut self,
        expressions: [Expression; N],
    ) -> Lowered<[NodeId; N]> {
        self.stacked(expressions, Self::operand)
    }

    pub(super) fn stacked<const N: usize>(
        &mut self,
        expressions: [Expression; N],
        lower: fn(&mut Self, Expression) -> Lowered,
    ) -> Lowered<[NodeId; N]> {
        let (mut nodes, stacked) = ([0; N], self.scope.stacked);
        for (node, expression) in nodes.iter_mut().zip(expressions) {
            *node = lower(self, expression)?;
            self.scope.stacked += 1;
        }
        self.scope.stacked = stacked;
        Ok(nodes)
    }

    pub(super) fn bounded(&mut self, expression: Expression) -> Lowered {
        if expression.parts().count() > MOST_PARTS {
            return Err(Obstacle::Unusual);
        }
        self.expression(expression)
    }

    pub(super) fn expression(&mut self, expression: Expression) -> Lowered {
        let node = match expression.kind() {
            ExpressionKind::Number(number) => Node::Number(self.literal(expression, number)?),
            ExpressionKind::Text(codes) => Node::Text(codes),
            ExpressionKind::Variable { name, subscripts } => {
                return self.reference(expression, name, &subscripts);
            }
            ExpressionKind::Slice { text, subscript } => {
                let text = self.expression(text)?;
                return self.slice(text, subscript);
            }
            ExpressionKind::Brackets(inside) => return self.expression(inside),
            ExpressionKind::Negate(operand) => Node::Negate(self.expression(operand)?),
            ExpressionKind::Function { keyword, arguments } => {
                return self.built_in(keyword, &arguments);
            }
            ExpressionKind::Call { name, arguments } => self.call(name, &arguments)?,
            ExpressionKind::Binary { operator, left, right } => {
                let [first, second] = self.stacked([left, right], Self::expression)?;
                binary(operator, left.gives(), first, second)?
            }
            _ => return Err(Obstacle::Unusual),
        };
        Ok(self.simplified(node))
    }

    fn literal(&self, expression: Expression, number: syntax::Number) -> Lowered<Number> {
        let nearest = Number::nearest(number.value).ok_or(Obstacle::Unusual);
        let Some(quoted) = &self.scope.quoted else {
            let hidden = number.hidden.ok_or(Obstacle::Refused(Problem::NoHiddenNumber))?;
            return if self.target.is_zx81() { nearest } else { Ok(Number(hidden)) };
        };
        // Which form the ROM gives a whole number such as 1.5e1 depends on how it got there.
        let signs = ['.', '-'].map(|it| self.target.code_of(it));
        let is_roundabout = quoted[expression.range()].iter().any(|code| signs.contains(code));
        match nearest? {
            whole if is_roundabout && whole.as_small().is_some() => Err(Obstacle::Unusual),
            other => Ok(other),
        }
    }

    fn reference(&mut self, whole: Expression, name: Name, subscripts: &[Subscript]) -> Lowered {
        let is_array = name.holds() == Type::Number && !subscripts.is_empty();
        let mut parameters = self.scope.parameters.iter().flatten();
        let parameter = parameters.find(|(key, _)| *key == name.key() && !is_array);
        let variable = match parameter {
            Some(&(_, parameter)) if subscripts.len() <= 1 => parameter,
            None if self.shapes.allow(whole) => self.variable(name).ok_or(Obstacle::Unusual)?,
            _ => return Err(Obstacle::Unusual),
        };
        let rows = match &self.program.variables[variable].kind {
            Kind::Text { extents, .. } => extents.len() - 1,
            Kind::TextParameter => 0,
            _ => subscripts.len(),
        };
        let indices = subscripts[..rows].iter().map(|subscript| match subscript {
            Subscript::Index(index) => self.expression(*index),
            _ => Err(Obstacle::Unusual),
        });
        let indices = indices.collect::<Lowered<Vec<_>>>()?;
        let node = self.node(match name.holds() {
            Type::Text => Node::String { variable, rows: indices },
            _ if is_array => Node::Element { array: variable, subscripts: indices },
            _ => Node::Variable(variable),
        });
        subscripts.get(rows).map_or(Ok(node), |&last| self.slice(node, last))
    }

    fn slice(&mut self, text: NodeId, subscript: Subscript) -> Lowered {
        let node = match subscript {
            Subscript::Index(index) => Node::Character { text, index: self.expression(index)? },
            Subscript::Range { first, last } => {
                let first = first.map(|it| self.expression(it)).transpose()?;
                let last = last.map(|it| self.expression(it)).transpose()?;
                match first.zip(last) {
                    Some((index, last)) if self.program.are_same(index, last) => {
                        Node::Character { text, index }
                    }
                    _ => Node::Slice { text, first, last },
                }
            }
            _ => return Err(Obstacle::Unusual),
        };
        Ok(self.node(node))
    }
}

fn binary(operator: Operator, operands: Type, left: NodeId, right: NodeId) -> Lowered<Node> {
    let is_text = operands == Type::Text;
    let arithmetic = |operation| Node::Arithmetic(operation, left, right);
    let compare = |relation| {
        if is_text {
            Node::CompareTexts(relation, left, right)
        } else {
            Node::Compare(relation, left, right)
        }
    };
    Ok(match operator {
        Operator::Add if is_text => Node::Join(left, right),
        Operator::And if is_text => Node::TextIf(left, right),
        Operator::And => Node::And(left, right),
        Operator::Or => Node::Or(left, right),
        Operator::Add => arithmetic(Arithmetic::Add),
        Operator::Subtract => arithmetic(Arithmetic::Subtract),
        Operator::Multiply => arithmetic(Arithmetic::Multiply),
        Operator::Divide => arithmetic(Arithmetic::Divide),
        Operator::Power => arithmetic(Arithmetic::Power),
        Operator::Equal => compare(Relation::Equal),
        Operator::Unequal => compare(Relation::Unequal),
        Operator::Less => compare(Relation::Less),
        Operator::Greater => compare(Relation::Greater),
        Operator::AtMost => compare(Relation::AtMost),
        Operator::AtLeast => compare(Relation::AtLeast),
        _ => return Err(Obstacle::Unusual),
    })
}
