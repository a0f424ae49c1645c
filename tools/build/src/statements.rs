//! Just enough of a Spectrum's tokenized BASIC to see how it loads the rest of its tape.

use std::ops::Range;
use token::{CLEAR, ENTER, NUMBER, REM, THEN, VAL};
use zxforge_model::Model;

pub(crate) mod token {
    pub const ENTER: u8 = 0x0D;
    pub const NUMBER: u8 = 0x0E;
    pub const SCREEN: u8 = 0xAA;
    pub const CODE: u8 = 0xAF;
    pub const VAL: u8 = 0xB0;
    pub const THEN: u8 = 0xCB;
    pub const REM: u8 = 0xEA;
    pub const LOAD: u8 = 0xEF;
    pub const CLS: u8 = 0xFB;
    pub const CLEAR: u8 = 0xFD;
}

pub(crate) struct Statement<'a> {
    pub line: u16,
    /// Where it is in the program.
    pub place: Range<usize>,
    /// Its bytes, after any spaces.
    pub text: &'a [u8],
}

/// Every statement, in the order of the text. What follows THEN is one of its own.
pub(crate) fn statements(program: &[u8]) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    let mut start = 0;
    while let Some(&[first, second, low, high]) = program.get(start..start + 4) {
        let end = program.len().min(start + 4 + usize::from(u16::from_le_bytes([low, high])));
        let line = u16::from_be_bytes([first, second]);
        let mut at = start + 4;
        while at < end {
            let place = at..at + length(&program[at..end]);
            at = place.end + 1;
            statements.push(Statement { line, text: trim(&program[place.clone()]), place });
        }
        start = end;
    }
    statements
}

/// The length of the statement that the rest of a line starts with.
fn length(rest: &[u8]) -> usize {
    let mut in_string = false;
    let mut at = 0;
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b':' | THEN | ENTER => break,
            REM => return rest.len(),
            NUMBER => at += 5,
            _ => {}
        }
        at += 1;
    }
    at.min(rest.len())
}

/// Only at the start, since a hidden number can end in any byte.
pub(crate) fn trim(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

/// The value of a plain number, or of one in `VAL "…"`.
pub(crate) fn constant(text: &[u8]) -> Option<u16> {
    let value = match trim(text) {
        [VAL, rest @ ..] => {
            let digits = trim(rest).trim_ascii_end().strip_prefix(b"\"")?.strip_suffix(b"\"")?;
            str::from_utf8(digits).ok()?.parse().ok()?
        }
        text => {
            let (digits, rest) = text.split_at(text.iter().position(|&byte| byte == NUMBER)?);
            let (hidden, after) = rest[1..].split_first_chunk::<5>()?;
            let is_plain = digits.iter().all(|byte| b"0123456789.eE ".contains(byte));
            (is_plain && trim(after).is_empty())
                .then(|| zxforge_basic::decode_number(Model::Zx48, hidden))??
        }
    };
    (0.0..65535.5_f64).contains(&value).then(|| value.round() as u16)
}

/// The RAMTOP that each CLEAR sets, or `None` where that is worked out as the program runs.
pub(crate) fn ramtops(program: &[u8]) -> Vec<Option<u16>> {
    let statements = statements(program);
    let operands = statements.iter().filter_map(|statement| statement.text.strip_prefix(&[CLEAR]));
    let ramtops = operands.filter(|operand| !trim(operand).is_empty()).map(constant);
    // CLEAR 0 is a CLEAR with no number.
    ramtops.filter(|&ramtop| ramtop != Some(0)).collect()
}
