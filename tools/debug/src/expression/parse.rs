//! Reads an expression, in C's spelling or BASIC's.

use super::names::{Scope, of_cpu};
use super::{Binary, Expression, Unary, Value, Variable};
use crate::{Error, Result, variables};
use std::cmp::Ordering;
use zxforge_asm::parse_number;

/// Reading, working out and dropping an expression each go as deep as it has parts.
const MOST_PARTS: usize = 200;
/// What marks a name as a variable's, whatever else has that name.
const OF_BASIC: &str = "basic.";

/// Each with how tightly it binds. A spelling comes before any that it starts with.
const OPERATORS: [(&str, u8, Binary); 23] = [
    ("||", 1, Binary::Or),
    ("or", 1, Binary::Or),
    ("&&", 2, Binary::And),
    ("and", 2, Binary::And),
    ("<<", 7, Binary::Shift(1.0)),
    (">>", 7, Binary::Shift(-1.0)),
    ("==", COMPARISON, Binary::Compare(Ordering::is_eq)),
    ("!=", COMPARISON, Binary::Compare(Ordering::is_ne)),
    ("<>", COMPARISON, Binary::Compare(Ordering::is_ne)),
    ("<=", COMPARISON, Binary::Compare(Ordering::is_le)),
    (">=", COMPARISON, Binary::Compare(Ordering::is_ge)),
    ("<", COMPARISON, Binary::Compare(Ordering::is_lt)),
    (">", COMPARISON, Binary::Compare(Ordering::is_gt)),
    ("=", COMPARISON, Binary::Compare(Ordering::is_eq)),
    ("|", 4, Binary::Bits(|a, b| a | b)),
    ("^", 5, Binary::Bits(|a, b| a ^ b)),
    ("&", 6, Binary::Bits(|a, b| a & b)),
    ("+", 8, Binary::Add),
    ("-", 8, Binary::Subtract),
    ("*", 9, Binary::Multiply),
    ("/", 9, Binary::Divide),
    ("%", 9, Binary::Remainder),
    ("mod", 9, Binary::Remainder),
];
const COMPARISON: u8 = 3;

struct Parser<'a> {
    rest: &'a str,
    scope: &'a Scope<'a>,
    parts: usize,
}

impl Scope<'_> {
    pub fn expression(&self, text: &str) -> Result<Expression> {
        self.read(text, |parser| parser.binary(0))
    }

    /// What is to be watched, and any expressions that follow it after commas.
    pub fn targets(&self, text: &str) -> Result<Vec<Expression>> {
        self.read(text, |parser| {
            let first = parser.target()?;
            let mut all = vec![parser.operators(first, 0)?];
            if parser.eat(",") {
                all.extend(parser.list()?);
            }
            Ok(all)
        })
    }

    /// `TARGET = VALUE, …`.
    pub fn assignment(&self, text: &str) -> Result<(Expression, Vec<Expression>)> {
        self.read(text, |parser| {
            let target = parser.target()?;
            parser.require("=", "`=` and a value")?;
            Ok((target, parser.list()?))
        })
    }

    fn read<'a, T>(
        &'a self,
        text: &'a str,
        read: impl FnOnce(&mut Parser<'a>) -> Result<T>,
    ) -> Result<T> {
        let mut parser = Parser { rest: text.trim(), scope: self, parts: 0 };
        let result = read(&mut parser)?;
        match parser.rest {
            "" => Ok(result),
            rest => Err(Error::expected("an operator or the end", rest)),
        }
    }
}

/// Whether it is a pair, or IX or IY with a displacement.
fn is_pointer(expression: &Expression) -> bool {
    match expression {
        Expression::Register(register) => register.bytes() == 2,
        Expression::Binary(Binary::Add | Binary::Subtract, operands) => {
            matches!(&operands[0], Expression::Register(it) if ["ix", "iy"].contains(&it.name()))
        }
        _ => false,
    }
}

/// `(hl)` and `(ix+1)` are memory. Other brackets only group.
fn as_z80_reads_it(bracketed: Expression) -> Expression {
    match &bracketed {
        Expression::Register(it) if it.name() == "sp" => Expression::Memory(2, bracketed.into()),
        _ if is_pointer(&bracketed) => Expression::Memory(1, bracketed.into()),
        _ => bracketed,
    }
}

impl<'a> Parser<'a> {
    fn list(&mut self) -> Result<Vec<Expression>> {
        let mut all = vec![self.binary(0)?];
        while self.eat(",") {
            all.push(self.binary(0)?);
        }
        Ok(all)
    }

    /// An operand that is to be set or watched. After `byte` or `word`, its address may be a sum.
    fn target(&mut self) -> Result<Expression> {
        let start = self.rest;
        match self.width() {
            Some(bytes) if !self.rest.starts_with('(') => {
                Ok(Expression::Memory(bytes, self.binary(COMPARISON)?.into()))
            }
            _ => {
                self.rest = start;
                self.operand()
            }
        }
    }

    fn binary(&mut self, level: u8) -> Result<Expression> {
        let left = self.operand()?;
        self.operators(left, level)
    }

    /// Takes those that bind more tightly than `level`.
    fn operators(&mut self, mut left: Expression, level: u8) -> Result<Expression> {
        while let Some(&(sign, its_level, operator)) =
            OPERATORS.iter().find(|(sign, ..)| self.is_at(sign)).filter(|it| it.1 > level)
        {
            self.take(sign.len());
            left = Expression::Binary(operator, [left, self.binary(its_level)?].into());
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(Error::TooDeep);
        }
        let signs = [("-", Unary::Minus), ("!", Unary::Not), ("~", Unary::Complement)];
        if let Some((_, operator)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) {
            Ok(Expression::Unary(operator, self.operand()?.into()))
        } else if self.eat("not") {
            Ok(Expression::Unary(Unary::Not, self.binary(COMPARISON - 1)?.into()))
        } else if let Some(bytes) = self.width().or_else(|| self.eat("*").then_some(1)) {
            // In `word (hl)` the brackets say the same thing again.
            let is_bracketed = self.rest.strip_prefix('(').is_some_and(|rest| {
                rest.split(|c: char| !c.is_alphabetic()).next().and_then(of_cpu).is_some()
            });
            Ok(match self.operand()? {
                Expression::Memory(_, address) if is_bracketed && is_pointer(&address) => {
                    Expression::Memory(bytes, address)
                }
                address => Expression::Memory(bytes, address.into()),
            })
        } else if self.eat("[") {
            let address = self.binary(0)?;
            self.require("]", "`]`").map(|()| Expression::Memory(1, address.into()))
        } else if self.eat("(") {
            let inner = self.binary(0)?;
            self.require(")", "`)`").map(|()| as_z80_reads_it(inner))
        } else if self.eat("@") {
            self.scope.symbol(self.take(self.word().len()))
        } else if self.rest.starts_with(['"', '\'']) {
            self.text()
        } else if self.rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            self.name()
        } else {
            self.number()
        }
    }

    /// `byte`, `peek` or `word`, if an address follows it.
    fn width(&mut self) -> Option<usize> {
        let starts_operand = |c: char| c.is_alphanumeric() || "_$@(#[".contains(c);
        let has_operand = self.rest[self.word().len()..].trim_start().starts_with(starts_operand);
        let widths = [("byte", 1), ("peek", 1), ("word", 2)];
        widths.into_iter().find(|(word, _)| has_operand && self.eat(word)).map(|(_, bytes)| bytes)
    }

    fn name(&mut self) -> Result<Expression> {
        let word = self.take(self.word().len());
        let forced = word.strip_prefix(OF_BASIC);
        let mut subscripts = self.eat("(").then(Vec::new);
        let mut slice_end = None;
        if subscripts.is_some() && !self.eat(")") {
            subscripts = Some(self.list()?);
            slice_end = self.eat("to").then(|| self.binary(0).map(Box::new)).transpose()?;
            self.require(")", "`)`")?;
        }
        let variable = match forced {
            Some(name) => Variable { name: name.into(), subscripts, slice_end },
            None if subscripts.is_none() => return self.scope.plain(word),
            None => Variable { slice_end, ..self.scope.variable(word, subscripts)? },
        };
        Ok(Expression::Variable(variable))
    }

    /// A string, in which a doubled quote stands for one, or a character in single quotes.
    fn text(&mut self) -> Result<Expression> {
        let (quote, mut end) = (&self.rest[..1], 0);
        while self.rest[end..].starts_with(quote) {
            let length = self.rest[end + 1..].find(quote);
            end += 2 + length.ok_or_else(|| Error::expected("a closing quote", ""))?;
        }
        let (literal, model) = (self.take(end), self.scope.machine.model());
        let text = literal[1..end - 1].replace(&quote.repeat(2), quote);
        Ok(Expression::Constant(match (quote, &variables::codes(model, &text)?[..]) {
            ("'", &[code]) => u16::from(code).into(),
            ("'", _) => return Err(Error::expected("one character", literal)),
            (_, codes) => Value::Text(model, codes.to_vec()),
        }))
    }

    fn number(&mut self) -> Result<Expression> {
        let start = self.rest;
        let prefix = usize::from(start.starts_with(['$', '%', '#']));
        self.rest = &start[prefix..];
        let mut length = prefix + self.word().len();
        let is_decimal = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == '.');
        if start[..length].strip_suffix(['e', 'E']).is_some_and(is_decimal)
            && let Some(exponent) = start[length..].strip_prefix(['+', '-'])
        {
            length += 1 + exponent.chars().take_while(char::is_ascii_digit).count();
        }
        self.rest = start;
        let word = self.take(length);
        // As in gdb. `$DE` and `$0a` are numbers.
        let register = word
            .strip_prefix('$')
            .and_then(of_cpu)
            .filter(|_| !word.contains(char::is_uppercase) || parse_number(word).is_none());
        let is_digits = word.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let decimal = word.parse().ok().filter(|number: &f64| is_digits && number.is_finite());
        let number = decimal.or_else(|| parse_number(word).map(|number| number as f64));
        let constant = number.map(|number| Expression::Constant(Value::Number(number)));
        register.or(constant).ok_or_else(|| Error::expected("a number or a name", start))
    }

    /// The letters and digits that are next, with the `$` of a string or the prime of `hl'`.
    fn word(&self) -> &'a str {
        let is_part = |c: char| c.is_alphanumeric() || "_.".contains(c);
        let end = self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len());
        &self.rest[..end + usize::from(end > 0 && self.rest[end..].starts_with(['$', '\'']))]
    }

    fn is_at(&self, wanted: &str) -> bool {
        if wanted.starts_with(char::is_alphabetic) {
            self.word().eq_ignore_ascii_case(wanted)
        } else {
            self.rest.starts_with(wanted)
        }
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.is_at(wanted) && !self.take(wanted.len()).is_empty()
    }

    fn require(&mut self, sign: &str, wanted: &'static str) -> Result {
        if self.eat(sign) { Ok(()) } else { Err(Error::expected(wanted, self.rest)) }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }
}
