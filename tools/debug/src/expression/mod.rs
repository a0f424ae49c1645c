//! Expressions over registers, symbols, memory and BASIC's variables.
//!
//! Names are looked up as an expression is read, so a condition costs little each time it is tried.

mod assign;
mod names;
mod parse;
mod value;

pub(crate) use assign::poke;
pub(crate) use names::Scope;
pub use value::Value;

use crate::registers::Register;
use crate::variables::{Held, Selector};
use crate::{Error, Result};
use std::cmp::Ordering;
use zxforge_machine::Machine;

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Constant(Value),
    Symbol(String, f64),
    Register(&'static Register),
    Flag(u8),
    Variable(Variable),
    /// One byte or two, at an address.
    Memory(usize, Box<Self>),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    subscripts: Option<Vec<Expression>>,
    slice_end: Option<Box<Expression>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unary {
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Binary {
    Or,
    And,
    /// With the orderings that make it true.
    Compare(fn(Ordering) -> bool),
    Bits(fn(i64, i64) -> i64),
    /// 1 to the left, and -1 to the right.
    Shift(f64),
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Expression {
    pub fn value(&self, machine: &Machine) -> Result<Value> {
        let number = |expression: &Self| expression.value(machine)?.number();
        Ok(match self {
            Self::Constant(value) => value.clone(),
            Self::Symbol(_, value) => Value::Number(*value),
            Self::Register(register) => register.get(&machine.cpu).into(),
            Self::Flag(mask) => (machine.cpu.f & mask != 0).into(),
            Self::Variable(variable) => {
                Value::of(&variable.selector(machine)?.find(machine)?, machine)
            }
            Self::Memory(1, address) => u16::from(machine.peek(address.word(machine)?)).into(),
            Self::Memory(_, address) => machine.peek_word(address.word(machine)?).into(),
            Self::Unary(Unary::Minus, operand) => Value::Number(0.0 - number(operand)?),
            Self::Unary(Unary::Not, operand) => (!operand.holds(machine)?).into(),
            Self::Unary(Unary::Complement, operand) => {
                Value::Number(!whole(number(operand)?)? as f64)
            }
            Self::Binary(operator, operands) => operator.apply(operands, machine)?,
        })
    }

    /// The same, with the variables read already.
    pub fn value_among(&self, all: &[zxforge_basic::Variable], machine: &Machine) -> Result<Value> {
        let Self::Variable(variable) = self else { return self.value(machine) };
        Ok(Value::of(&variable.selector(machine)?.find_among(all, machine.model())?, machine))
    }

    pub fn holds(&self, machine: &Machine) -> Result<bool> {
        Ok(self.value(machine)?.number()? != 0.0)
    }

    /// Whether it is only true or false, and so is no address.
    pub fn is_condition(&self) -> bool {
        matches!(
            self,
            Self::Flag(_)
                | Self::Unary(Unary::Not, _)
                | Self::Binary(Binary::Or | Binary::And | Binary::Compare(_), _)
        )
    }

    /// An address, or any other whole number of 16 bits.
    pub fn word(&self, machine: &Machine) -> Result<u16> {
        self.value(machine)?.integer(2)
    }
}

impl Variable {
    pub fn selector(&self, machine: &Machine) -> Result<Selector> {
        let words = |all: &Vec<Expression>| all.iter().map(|it| it.word(machine)).collect();
        let subscripts = self.subscripts.as_ref().map(words).transpose()?;
        let slice_end = self.slice_end.as_ref().map(|end| end.word(machine)).transpose()?;
        Ok(Selector::new(&self.name, subscripts, slice_end))
    }
}

impl Binary {
    fn apply(self, [left, right]: &[Expression; 2], machine: &Machine) -> Result<Value> {
        let numbers =
            || Ok::<_, Error>((left.value(machine)?.number()?, right.value(machine)?.number()?));
        let result = match self {
            Self::Or => return Ok((left.holds(machine)? || right.holds(machine)?).into()),
            Self::And => return Ok((left.holds(machine)? && right.holds(machine)?).into()),
            Self::Compare(accepts) => {
                return Ok(accepts(left.value(machine)?.compare(&right.value(machine)?)?).into());
            }
            Self::Bits(combine) => {
                let (left, right) = numbers()?;
                combine(whole(left)?, whole(right)?) as f64
            }
            Self::Shift(direction) => {
                let (left, right) = numbers()?;
                whole(left).and(whole(right))?;
                (left * 2_f64.powi((direction * right) as i32)).floor()
            }
            Self::Add => numbers().map(|(left, right)| left + right)?,
            Self::Subtract => numbers().map(|(left, right)| left - right)?,
            Self::Multiply => numbers().map(|(left, right)| left * right)?,
            Self::Divide | Self::Remainder => match numbers()? {
                (_, 0.0) => return Err(Error::DivisionByZero),
                (left, right) if matches!(self, Self::Divide) => left / right,
                (left, right) => left.rem_euclid(right),
            },
        };
        if result.is_finite() { Ok(Value::Number(result)) } else { Err(Error::TooBig) }
    }
}

fn whole(number: f64) -> Result<i64> {
    const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if number.fract() != 0.0 {
        return Err(Error::NotWhole(number));
    }
    if number.abs() <= LARGEST_EXACT { Ok(number as i64) } else { Err(Error::TooBig) }
}

impl Value {
    /// What a variable holds.
    pub fn of(held: &Held, machine: &Machine) -> Self {
        match held {
            Held::Numbers(numbers) => match &numbers[..] {
                [only] => Self::Number(only.value),
                all => Self::Numbers(all.iter().map(|number| number.value).collect()),
            },
            Held::Text { codes, .. } => Self::Text(machine.model(), codes.clone()),
        }
    }
}
