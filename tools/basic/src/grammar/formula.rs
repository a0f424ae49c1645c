//! The expressions that define constants. They are worked out here, and cost the machine nothing.

use super::parser::{Checkpoint, Parsed, Parser};
use crate::error::{Error, MAX_PROGRAM_BYTES, Wanted};
use crate::keyword::Type;
use crate::names::{Value, identifier};
use nom::Parser as _;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::number::complete::recognize_float;
use nom::sequence::preceded;
use std::ops::Range;

/// An expression in reverse Polish order, each step with its place in the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formula(Vec<(Step, Range<u32>)>);

#[derive(Clone, Debug)]
enum Step {
    Value(Value),
    Name(String),
    Operator(u8),
}

/// The binary operators, loosest first.
const LEVELS: [&[u8]; 2] = [b"+-", b"*/"];
const NEGATE: u8 = b'n';
const INT: u8 = b'i';

impl Formula {
    /// Works out the value, asking `look_up` about each name.
    pub fn evaluate(&self, mut look_up: impl FnMut(&str) -> Result<Value, Error>) -> Parsed<Value> {
        let mut stack = Vec::new();
        for (step, range) in &self.0 {
            let mut pop = || stack.pop().expect("each operator follows its operands");
            let value = match *step {
                Step::Value(ref value) => Ok(value.clone()),
                Step::Name(ref name) => look_up(name),
                Step::Operator(operator @ (NEGATE | INT)) => {
                    apply(Value::Number(0.0), operator, pop())
                }
                Step::Operator(operator) => {
                    let right = pop();
                    apply(pop(), operator, right)
                }
            };
            stack.push(value.map_err(|error| error.about(range.clone()))?);
        }
        Ok(stack.pop().expect("a formula is never empty"))
    }
}

impl Parser<'_> {
    /// All that follows the `=` of a constant.
    pub fn definition(&mut self) -> Parsed<Formula> {
        let mut formula = Formula::default();
        self.level(&mut formula, 0)?;
        if self.input.is_empty() { Ok(formula) } else { Err(self.expected(Wanted::Operator)) }
    }

    /// What follows the `@` of `@(…)`.
    pub fn bracketed_formula(&mut self) -> Parsed<Formula> {
        let (mut formula, start) = (Formula::default(), self.out.mark());
        self.term(&mut formula)?;
        // Strings are stored on their way into the formula, and must not stay in the line.
        self.rewind(Checkpoint { input: self.input, mark: start });
        Ok(formula)
    }

    fn level(&mut self, formula: &mut Formula, level: usize) -> Parsed {
        let Some(operators) = LEVELS.get(level) else { return self.signed(formula) };
        self.level(formula, level + 1)?;
        while operators.contains(&self.peek()) {
            let step = (Step::Operator(self.input.typed(0)), self.input.range(1));
            self.skip(1);
            self.level(formula, level + 1)?;
            formula.0.push(step);
        }
        Ok(())
    }

    fn signed(&mut self, formula: &mut Formula) -> Parsed {
        let mut prefixes = Vec::new();
        loop {
            let next = self.peek();
            let (operator, length) = match identifier(self.input.text()) {
                name if name.eq_ignore_ascii_case("INT") => (INT, name.len()),
                _ if next == b'-' => (NEGATE, 1),
                _ => break,
            };
            prefixes.push((Step::Operator(operator), self.input.range(length)));
            self.skip(self.input.cells_in(length));
        }
        self.term(formula)?;
        formula.0.extend(prefixes.into_iter().rev());
        Ok(())
    }

    fn term(&mut self, formula: &mut Formula) -> Parsed {
        let input = self.input;
        let step = match input.typed(0) {
            b'(' => {
                self.skip(1);
                self.nested(|parser| parser.level(formula, 0))?;
                return self.expect(b')');
            }
            b'"' => {
                let start = self.out.bytes.len();
                self.quoted()?;
                let stored = &self.out.bytes[start..];
                Step::Value(Value::Text(stored[1..stored.len() - 1].to_vec()))
            }
            _ if let Some((length, value)) = number(input.text()) => {
                self.skip(input.cells_in(length));
                Step::Value(Value::Number(value))
            }
            first => {
                let at = usize::from(first == b'@');
                // Stored bytes have no text, and so no names.
                let name = identifier(input.text().get(at..).unwrap_or_default());
                if name.is_empty() {
                    return Err(self.expected(Wanted::Term));
                }
                self.annotate_name(at, name.len());
                self.skip(input.cells_in(at + name.len()));
                Step::Name(name.into())
            }
        };
        formula.0.push((step, input.range_to(self.input)));
        Ok(())
    }
}

/// A decimal, or a whole number after `0x`, `$`, `0b` or `BIN`, with its length.
fn number(text: &str) -> Option<(usize, f64)> {
    let whole = |prefix, radix: u32| {
        preceded(tag_no_case(prefix), take_while1(move |c: char| c.is_digit(radix)))
            .map_opt(move |digits| u32::from_str_radix(digits, radix).ok().map(f64::from))
    };
    let decimal = recognize_float.map_opt(|digits: &str| digits.parse().ok());
    let mut any = alt((whole("0x", 16), whole("$", 16), whole("0b", 2), whole("BIN ", 2), decimal));
    let parsed: nom::IResult<_, f64> = any.parse(text);
    parsed.ok().map(|(rest, value)| (text.len() - rest.len(), value))
}

fn apply(left: Value, operator: u8, right: Value) -> Result<Value, Error> {
    let wrong = |wanted, found| Err(Error::WrongType { wanted, found });
    let value = match (left, right) {
        (Value::Text(mut left), Value::Text(right)) if operator == b'+' => {
            left.extend(right);
            return if left.len() > MAX_PROGRAM_BYTES {
                Err(Error::TooLarge)
            } else {
                Ok(Value::Text(left))
            };
        }
        (Value::Text(_), _) if operator == b'+' => return wrong(Type::Text, Type::Number),
        (Value::Text(_), _) => return Err(Error::TextOperator),
        (_, Value::Text(_)) => return wrong(Type::Number, Type::Text),
        (Value::Number(left), Value::Number(right)) => match operator {
            b'+' => left + right,
            b'*' => left * right,
            b'/' if right == 0.0 => return Err(Error::DivisionByZero),
            b'/' => left / right,
            INT => right.floor(),
            _ => left - right,
        },
    };
    if value.is_finite() { Ok(Value::Number(value)) } else { Err(Error::OutOfRange) }
}
