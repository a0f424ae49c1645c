//! Cuts a program's bytes into lines, however damaged they are.

use super::LineRecord;
use crate::dialect::Dialect;

/// The ROMs take a line number from here up for the end of the program.
const END_OF_PROGRAM: u16 = 0x4000;

/// The lines, up to the first bytes that cannot be one.
pub(super) fn split(program: &[u8], dialect: &Dialect) -> Vec<LineRecord> {
    let measure = if dialect.line_lengths { measured_text } else { unmeasured_text };
    let (mut lines, mut start) = (Vec::new(), 0);
    while let Some(&number) = program[start..].first_chunk()
        && let number = u16::from_be_bytes(number)
        && let Some(text) = measure(number < END_OF_PROGRAM, &program[start + 2..], dialect)
    {
        let body = start + dialect.line_header();
        let end = body + text.len();
        let ended = text.last() == Some(&dialect.enter);
        lines.push(LineRecord::new(number, start..end, body..end - usize::from(ended)));
        start = end;
    }
    lines
}

/// What follows the number of a line that has no length.
fn unmeasured_text<'a>(plausible: bool, bytes: &'a [u8], dialect: &Dialect) -> Option<&'a [u8]> {
    let text = up_to_enter(bytes, dialect);
    (plausible || text.last() == Some(&dialect.enter)).then_some(text)
}

/// What follows the length that `bytes` start with, which may be false.
fn measured_text<'a>(plausible: bool, bytes: &'a [u8], dialect: &Dialect) -> Option<&'a [u8]> {
    let (&stated, rest) = bytes.split_first_chunk()?;
    let stated = u16::from_le_bytes(stated);
    let believed = rest.split_at_checked(stated.into()).filter(|(text, after)| {
        text.last() == Some(&dialect.enter)
            || plausible && stated > 0 && starts_well(after, dialect)
    });
    let starts_with_keyword = rest.first().is_some_and(|&code| dialect.keyword(code).is_some());
    match believed {
        Some((text, _)) => Some(text),
        None if plausible && (stated > 0 || starts_with_keyword) => {
            Some(up_to_enter(rest, dialect))
        }
        None => None,
    }
}

/// Whether `bytes` are nothing, or start with a sound line.
fn starts_well(bytes: &[u8], dialect: &Dialect) -> bool {
    match *bytes {
        [] => true,
        [0..0x40, _, a, b, ..] => {
            bytes.get(3 + usize::from(u16::from_le_bytes([a, b]))) == Some(&dialect.enter)
        }
        _ => false,
    }
}

/// The bytes up to and with the first ENTER that is not part of a hidden number.
fn up_to_enter<'a>(bytes: &'a [u8], dialect: &Dialect) -> &'a [u8] {
    let mut at = 0;
    while let Some(&code) = bytes.get(at) {
        at += if Some(code) == dialect.marker() { 6 } else { 1 };
        if code == dialect.enter {
            break;
        }
    }
    &bytes[..at.min(bytes.len())]
}
