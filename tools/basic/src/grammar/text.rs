//! Strings and remarks.

use super::input::{Input, Parsed};
use super::{Kind, literal};
use crate::error::Error;
use crate::names::Value;
use crate::notation::{Cell, Key, Notation};
use crate::number;

/// What bas2tap stores for a tab: the control code that `PRINT` sends for a comma.
const COMMA: u8 = 6;

/// A string, from its opening quote.
pub(super) fn string(start: Input) -> Parsed {
    let (end, closed) = open_string(start)?;
    if !closed {
        return Err(start.fail(start.distance(end), Error::OpenString));
    }
    let dialect = start.dialect();
    let bytes = start.line.bytes.borrow();
    let (quote, inside) = (bytes[start.stored()], &bytes[start.stored() + 1..end.stored() - 1]);
    let paired = |run: &[u8]| dialect.is_spectrum() && run.len().is_multiple_of(2);
    let mut runs = inside.chunk_by(|a, b| a == b);
    match runs.find(|run| run[0] == dialect.enter || run[0] == quote && !paired(run)) {
        Some(run) => Err(start.fail(start.distance(end), Error::EndsEarly(run[0], "string"))),
        None => Ok((end.mark(start, Kind::Text), ())),
    }
}

/// A string that may run to the end of the line, and whether it was closed.
pub(super) fn open_string(start: Input) -> Parsed<bool> {
    let inner_quote = start.dialect().inner_quote;
    let mut input = start.copy(1);
    loop {
        input = match (input.typed(0), input.typed(1)) {
            _ if input.cells.is_empty() => return Ok((input, false)),
            (b'"', b'"') if !inner_quote.is_empty() => {
                input.store(inner_quote.iter().copied()).advance(2)
            }
            (b'"', _) => return Ok((input.copy(1), true)),
            (b'@', _) if let Some((rest, value)) = literal::named(input) => match value {
                Value::Text(codes) => rest.store(codes.iter().copied()),
                Value::Number(value) => {
                    let digits = number::decimal(*value);
                    rest.store(digits.bytes().filter_map(|c| input.dialect().encode(c)))
                }
            },
            _ => characters(input)?.0,
        };
        input.within_limit()?;
    }
}

/// All that follows `REM`, but for one space.
pub(super) fn remark(mut input: Input) -> Parsed {
    if input.typed(0) == b' ' {
        input = input.advance(1);
    }
    let dialect = input.dialect();
    while let Some(key) = input.key() {
        if dialect.is_zx80() && key == Key::Code(dialect.enter) {
            return Err(input.fail(1, Error::EndsEarly(dialect.enter, "line")));
        }
        input = characters(input)?.0;
    }
    Ok((input, ()))
}

/// A run of ordinary characters, or else one of any kind.
fn characters(input: Input) -> Parsed {
    let reader = &input.line.context.reader;
    let ordinary = |cell: &Cell| {
        Some(cell.typed()).filter(|c| !b"\"@".contains(c)).and_then(|c| reader.text_code(c))
    };
    let end = input.store(input.cells.iter().map_while(ordinary));
    if end.stored() > input.stored() {
        return Ok((end.advance(end.stored() - input.stored()), ()));
    }
    let code = match input.key() {
        Some(Key::Block) => return block(input),
        Some(Key::Code(code)) => Some(code),
        Some(Key::Typed(b'\t')) => (reader.notation == Some(Notation::Bas2tap)).then_some(COMMA),
        Some(Key::Typed(ascii)) => Some(reader.text_code(ascii).ok_or_else(|| input.unusable())?),
        _ => return Err(input.unusable()),
    };
    Ok((input.store(code).advance(1), ()))
}

/// `\{CODE name}`.
fn block(input: Input) -> Parsed {
    let name = input.source(1).trim_end_matches('}').split_whitespace().last().unwrap_or("");
    let Some(bytes) = input.line.context.names.blocks.get(name) else {
        return Err(input.fail(1, Error::UnknownBlock(name.into())));
    };
    let code = input.dialect().enter;
    match bytes.iter().position(|&byte| byte == code) {
        Some(offset) if input.dialect().is_zx80() => {
            Err(input.fail(1, Error::BlockEndsLine { name: name.into(), offset, code }))
        }
        _ => input.store(bytes.iter().copied()).advance(1).within_limit(),
    }
}
