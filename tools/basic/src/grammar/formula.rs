//! The expressions that define constants. They are worked out here, and cost the machine nothing.

use super::input::{Input, Parsed};
use super::text;
use crate::error::{Error, Fault, MAX_PROGRAM_BYTES, Wanted};
use crate::names::{Value, identifier};
use crate::word::Type;
use nom::Parser;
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

pub(super) fn definition(input: Input) -> Parsed<Formula> {
    let mut formula = Formula::default();
    let end = formula.level(input, 0)?.0.skip_blanks();
    if end.cells.is_empty() {
        Ok((end, formula))
    } else {
        Err(end.expected(Wanted::Phrase("an operator")))
    }
}

pub(super) fn bracketed(input: Input) -> Parsed<Formula> {
    let mut formula = Formula::default();
    let (end, ()) = formula.operand(input).map_err(|stop| match stop {
        nom::Err::Error(fault) => nom::Err::Failure(fault),
        other => other,
    })?;
    // Strings are stored on their way into the formula, and must not stay in the line.
    Ok((input.advance(input.distance(end)), formula))
}

impl Formula {
    /// Works out the value, asking `look_up` about each name.
    pub fn evaluate(
        &self,
        mut look_up: impl FnMut(&str) -> Result<Value, Error>,
    ) -> Result<Value, Fault> {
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
            stack.push(value.map_err(|error| Fault { error, range: range.clone() })?);
        }
        Ok(stack.pop().expect("a formula is never empty"))
    }

    fn level<'a>(&mut self, input: Input<'a>, level: usize) -> Parsed<'a> {
        let Some(operators) = LEVELS.get(level) else { return self.signed(input) };
        let mut input = self.level(input, level + 1)?.0.skip_blanks();
        while operators.contains(&input.typed(0)) {
            let (rest, ()) = self.level(input.advance(1), level + 1)?;
            self.0.push((Step::Operator(input.typed(0)), input.range(1)));
            input = rest.skip_blanks();
        }
        Ok((input, ()))
    }

    fn signed<'a>(&mut self, mut input: Input<'a>) -> Parsed<'a> {
        let mut prefixes = Vec::new();
        loop {
            input = input.skip_blanks();
            let (operator, length) = match identifier(input.text()) {
                name if name.eq_ignore_ascii_case("INT") => (INT, name.len()),
                _ if input.typed(0) == b'-' => (NEGATE, 1),
                _ => break,
            };
            prefixes.push((Step::Operator(operator), input.range(length)));
            input = input.advance_over(length);
        }
        let (rest, ()) = self.operand(input)?;
        self.0.extend(prefixes.into_iter().rev());
        Ok((rest, ()))
    }

    fn operand<'a>(&mut self, input: Input<'a>) -> Parsed<'a> {
        let at = usize::from(input.typed(0) == b'@');
        let (rest, step) = match input.typed(0) {
            b'(' => {
                let end = input.advance(1).nested(|inner| self.level(inner, 0))?.0;
                return match end.typed(0) {
                    b')' => Ok((end.advance(1), ())),
                    _ => Err(end.expected(Wanted::Symbol(b')'))),
                };
            }
            b'"' => {
                let (end, ()) = text::string(input)?;
                let codes =
                    input.line.bytes.borrow()[input.stored() + 1..end.stored() - 1].to_vec();
                (input.advance(input.distance(end)), Step::Value(Value::Text(codes)))
            }
            _ if let Some((length, value)) = number(input.text()) => {
                (input.advance_over(length), Step::Value(Value::Number(value)))
            }
            _ => match identifier(&input.text()[at..]) {
                "" => return Err(input.expected(Wanted::Phrase("a number, a string or a name"))),
                name => (input.advance_over(at + name.len()), Step::Name(name.into())),
            },
        };
        self.0.push((step, input.range(input.distance(rest))));
        Ok((rest, ()))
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
