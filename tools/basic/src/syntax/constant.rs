//! Works out the expressions that depend on nothing but their own text.

use super::{Expression, ExpressionKind, Keyword, Operator, StatementKind, Subscript, Tree};
use crate::dialect::Numbers;
use crate::names::Value;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// The largest number that five bytes can hold.
const LARGEST: f64 = 1.701_411_834e38;

/// How many `VAL`s, one inside another's text, are followed.
const DEEPEST: usize = 4;

impl Expression<'_> {
    /// The value of a number that is always the same, such as `VAL "3e4"+2*CODE "a"`.
    ///
    /// This is for warnings and for addresses: a fraction may differ from the ROM's in its last
    /// places. There is none where the ROM would stop with a report.
    pub fn constant(self) -> Option<f64> {
        match self.evaluate(0)? {
            Value::Number(value) => Some(value),
            Value::Text(_) => None,
        }
    }

    /// A constant as the machine takes it for an address, a size or a line number.
    pub fn constant_word(self) -> Option<u16> {
        let value = (self.constant()? + 0.5).floor();
        (0.0..=65535.0).contains(&value).then_some(value as u16)
    }

    /// The codes of a string that is always the same.
    pub fn constant_text(self) -> Option<Vec<u8>> {
        match self.evaluate(0)? {
            Value::Text(codes) => Some(codes),
            Value::Number(_) => None,
        }
    }

    fn evaluate(self, depth: usize) -> Option<Value> {
        let tree = self.tree();
        let is_whole = tree.dialect().numbers == Numbers::Whole;
        let mut calculator = Calculator { tree, is_whole, depth, values: BTreeMap::new() };
        for part in self.parts() {
            let value = calculator.value(part)?;
            calculator.values.insert(part.id(), value);
        }
        calculator.take(self)
    }
}

struct Calculator<'t> {
    tree: &'t Tree,
    is_whole: bool,
    depth: usize,
    /// The operands that are waiting for their operators.
    values: BTreeMap<usize, Value>,
}

impl Calculator<'_> {
    fn take(&mut self, operand: Expression) -> Option<Value> {
        self.values.remove(&operand.id())
    }

    fn take_number(&mut self, operand: Expression) -> Option<f64> {
        if let Value::Number(value) = self.take(operand)? { Some(value) } else { None }
    }

    fn value(&mut self, expression: Expression) -> Option<Value> {
        let value = match expression.kind() {
            ExpressionKind::Number(number) => Value::Number(number.value),
            ExpressionKind::Text(codes) => Value::Text(codes),
            ExpressionKind::Brackets(inner) => self.take(inner)?,
            ExpressionKind::Negate(operand) => Value::Number(-self.take_number(operand)?),
            ExpressionKind::Slice { text, subscript } => self.slice(text, subscript)?,
            ExpressionKind::Function { keyword, arguments } => match arguments[..] {
                [] if keyword == Keyword::Pi => Value::Number(std::f64::consts::PI),
                [argument] => self.take(argument).and_then(|it| self.function(keyword, it))?,
                _ => return None,
            },
            ExpressionKind::Binary { operator, left, right } => {
                let operands = (self.take(left)?, self.take(right)?);
                self.binary(operator, operands)?
            }
            ExpressionKind::Variable { .. } | ExpressionKind::Call { .. } => return None,
        };
        let range = if self.is_whole { -32768.0..=32767.0 } else { -LARGEST..=LARGEST };
        (!matches!(value, Value::Number(number) if !range.contains(&number))).then_some(value)
    }

    fn truth(&self, holds: bool) -> f64 {
        f64::from(u8::from(holds)) * if self.is_whole { -1.0 } else { 1.0 }
    }

    fn function(&self, keyword: Keyword, argument: Value) -> Option<Value> {
        Some(Value::Number(match (keyword, argument) {
            (Keyword::Val, Value::Text(codes)) => return self.val(&codes),
            (Keyword::Len, Value::Text(codes)) => codes.len() as f64,
            // The ZX80 reads the closing quote of an empty string.
            (Keyword::Code, Value::Text(codes)) => {
                codes.first().copied().unwrap_or(self.is_whole.into()).into()
            }
            (Keyword::Chr, Value::Number(code @ 0.0..=255.0)) if !self.is_whole => {
                return Some(Value::Text(vec![code.round() as u8]));
            }
            (Keyword::Not, Value::Number(x)) if self.is_whole => (!(x as i16)).into(),
            (Keyword::Not, Value::Number(x)) => self.truth(x == 0.0),
            (Keyword::Sgn, Value::Number(x)) => self.truth(x > 0.0) - self.truth(x < 0.0),
            (_, Value::Number(x)) => mathematical(keyword)?(x),
            (_, Value::Text(_)) => return None,
        }))
    }

    /// Reads the text as the operand of a statement of its own.
    fn val(&self, codes: &[u8]) -> Option<Value> {
        let dialect = self.tree.dialect();
        let length = u16::try_from(codes.len() + 2).ok().filter(|_| self.depth < DEEPEST)?;
        let command = dialect.code(Keyword::Pause)?;
        let line = [&[0, 1][..], &length.to_le_bytes(), &[command], codes, &[dialect.enter]];
        let tree = Tree::from_bytes(self.tree.model(), &line.concat());
        let kinds: Vec<_> = tree.statements().map(super::Statement::kind).collect();
        let [StatementKind::Pause(operand)] = kinds[..] else { return None };
        operand.evaluate(self.depth + 1)
    }

    fn slice(&mut self, text: Expression, subscript: Subscript) -> Option<Value> {
        let Value::Text(codes) = self.take(text)? else { return None };
        let mut place = |end: Option<Expression>, usual: usize| match end {
            Some(end) => {
                self.take_number(end).filter(|&at| at >= 0.0).map(|at| at.round() as usize)
            }
            None => Some(usual),
        };
        let (first, last) = match subscript {
            Subscript::Index(only) => place(Some(only), 0).map(|at| (at, at))?,
            Subscript::Range { first, last } => (place(first, 1)?, place(last, codes.len())?),
        };
        let slice = if first > last { &[] } else { codes.get(first.checked_sub(1)?..last)? };
        Some(Value::Text(slice.to_vec()))
    }

    fn binary(&self, operator: Operator, operands: (Value, Value)) -> Option<Value> {
        Some(match (operator, operands) {
            (_, (Value::Number(left), Value::Number(right))) => {
                Value::Number(self.arithmetic(operator, left, right)?)
            }
            (Operator::Add, (Value::Text(mut left), Value::Text(right))) => {
                left.extend(right);
                Value::Text(left)
            }
            (Operator::And, (text, Value::Number(right))) => {
                if right == 0.0 {
                    Value::Text(Vec::new())
                } else {
                    text
                }
            }
            (_, (Value::Text(left), Value::Text(right))) if !self.is_whole => {
                Value::Number(self.compare(operator, left.cmp(&right))?)
            }
            _ => return None,
        })
    }

    fn arithmetic(&self, operator: Operator, left: f64, right: f64) -> Option<f64> {
        Some(match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide if self.is_whole => (left / right).trunc(),
            Operator::Divide => left / right,
            Operator::Power if self.is_whole => Some(left.powf(right)).filter(|_| right >= 0.0)?,
            // The ROM goes by logarithms.
            Operator::Power => Some(left.powf(right)).filter(|_| left >= 0.0)?,
            Operator::And if self.is_whole => (left as i16 & right as i16).into(),
            Operator::Or if self.is_whole => (left as i16 | right as i16).into(),
            Operator::And if right == 0.0 => 0.0,
            Operator::Or if right != 0.0 => 1.0,
            Operator::And | Operator::Or => left,
            _ => self.compare(operator, left.partial_cmp(&right)?)?,
        })
    }

    fn compare(&self, operator: Operator, order: Ordering) -> Option<f64> {
        Some(self.truth(match operator {
            Operator::Equal => order.is_eq(),
            Operator::Unequal => order.is_ne(),
            Operator::Less => order.is_lt(),
            Operator::Greater => order.is_gt(),
            Operator::AtMost => order.is_le(),
            Operator::AtLeast => order.is_ge(),
            _ => return None,
        }))
    }
}

fn mathematical(keyword: Keyword) -> Option<fn(f64) -> f64> {
    Some(match keyword {
        Keyword::Abs => f64::abs,
        Keyword::Acs => f64::acos,
        Keyword::Asn => f64::asin,
        Keyword::Atn => f64::atan,
        Keyword::Cos => f64::cos,
        Keyword::Exp => f64::exp,
        Keyword::Int => f64::floor,
        Keyword::Ln => f64::ln,
        Keyword::Sin => f64::sin,
        Keyword::Sqr => f64::sqrt,
        Keyword::Tan => f64::tan,
        _ => return None,
    })
}
