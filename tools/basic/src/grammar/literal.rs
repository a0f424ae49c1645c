//! Numbers, with the value that the editor hides behind each, and `@names` that stand for values.

use super::input::{Input, Parsed, Stop};
use super::{Kind, formula};
use crate::error::{Error, Wanted};
use crate::names::Value;
use crate::notation::Key;
use crate::word::{Type, Word};
use crate::{number, scan};

const ZX80_LARGEST: f64 = 32767.0;

pub(super) fn decimal(input: Input) -> Parsed {
    let literal = scan::literal(input.cells, input.dialect())
        .map_err(|at| input.advance(at).fail(1, Error::Expected(Wanted::Phrase("a digit"))))?;
    if input.dialect().is_zx80() && input.typed(literal.length) == b'.' {
        let whole = Wanted::Phrase("a whole number, as the ZX80 has no others");
        return Err(input.fail(literal.length + 1, Error::Expected(whole)));
    }
    hide_decimal(input, input.copy(literal.length), &literal.digits)
}

/// The digits after `BIN`.
pub(super) fn binary(input: Input) -> Parsed {
    let start = input.advance(scan::spaces(input.cells));
    let (length, value) = scan::binary(start.cells, input.dialect());
    let arithmetic = input.line.context.reader.arithmetic;
    let hidden = value.and_then(|value| arithmetic.nearest(value.into()).ok());
    hide(start, start.copy(length), hidden)
}

/// Ends the literal that runs from `start` to `end`.
fn hide_decimal<'a>(start: Input<'a>, end: Input<'a>, digits: &str) -> Parsed<'a> {
    if !start.dialect().is_zx80() {
        return hide(start, end, start.line.context.reader.arithmetic.read(digits).ok());
    }
    match digits.parse() {
        Ok(..=ZX80_LARGEST) if !digits.contains(['.', 'E']) => {
            Ok((end.mark(start, Kind::Number), ()))
        }
        _ => Err(start.fail(start.distance(end), Error::OutOfRange)),
    }
}

fn hide<'a>(start: Input<'a>, end: Input<'a>, value: Option<[u8; 5]>) -> Parsed<'a> {
    // The editor steps over any blanks before it puts the value in.
    let next = end.skip_blanks();
    let (rest, value) = match (next.key(), value) {
        (Some(Key::Hidden(stated)), _) => (next.advance(1), stated),
        (_, Some(value)) if next.stored() == end.stored() => (end, Some(value)),
        (_, Some(value)) => (next, Some(value)),
        (_, None) => return Err(start.fail(start.distance(end), Error::OutOfRange)),
    };
    Ok((store_hidden(rest, value).mark(start, Kind::Number), ()))
}

pub(super) fn store_hidden(input: Input, value: Option<[u8; 5]>) -> Input {
    match (input.dialect().marker(), value) {
        (Some(marker), Some(value)) if input.line.context.entered => {
            input.store([marker]).store(value)
        }
        _ => input,
    }
}

/// `@name` or `@(formula)`, as an operand.
pub(super) fn reference(start: Input) -> Parsed<Type> {
    let (end, value) = if start.typed(1) == b'(' {
        let (end, formula) = formula::bracketed(start.advance(1))?;
        let value = formula.evaluate(|name| start.line.context.names.get(name));
        (end, value.map_err(nom::Err::Failure)?)
    } else {
        named(start).map(|(end, value)| (end, value.clone())).ok_or_else(|| undefined(start))?
    };
    let dialect = start.dialect();
    match value {
        Value::Text(codes) => {
            let quote = dialect.encode(b'"');
            Ok((end.store(quote).store(codes).store(quote).mark(start, Kind::Text), Type::Text))
        }
        Value::Number(value) => {
            let next = end.advance(scan::spaces(end.cells));
            // A power binds tighter than a minus sign.
            let raised = next.typed(0) == b'^' || matches!(next.keyword(), Some((Word::Power, _)));
            let (before, after) = match value {
                0.0.. => ("", ""),
                _ if raised => ("(-", ")"),
                _ => ("-", ""),
            };
            let codes = |text: &'static str| text.bytes().filter_map(|c| dialect.encode(c));
            let mut signed = end.store(codes(before));
            if !before.is_empty() {
                signed = signed.mark(start, Kind::Symbol(b'-'));
            }
            let digits = number::decimal(value.abs());
            let written = signed.store(digits.bytes().filter_map(|c| dialect.encode(c)));
            let (end, ()) = hide_decimal(start, written, &digits)?;
            Ok((end.store(codes(after)), Type::Number))
        }
    }
}

/// The value of the `@name` here, if it has one.
pub(super) fn named(input: Input<'_>) -> Option<(Input<'_>, &Value)> {
    let (length, value) = input.line.context.names.longest(&input.text()[1..])?;
    Some((input.advance_over(1 + length), value))
}

fn undefined(input: Input) -> Stop {
    let name = crate::names::identifier(&input.text()[1..]);
    let error = input.line.context.names.undefined(name);
    input.fail(input.distance(input.advance_over(1 + name.len())), error)
}
