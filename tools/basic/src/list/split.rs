//! Cuts a program's bytes into lines, however damaged they are.

use super::pieces::{Piece, pieces};
use crate::dialect::Dialect;

/// The ROMs take a line number from here up for the end of the program.
const END_OF_PROGRAM: u16 = 0x4000;

/// A line as it is stored.
#[derive(Clone, Debug)]
pub(super) struct StoredLine<'a> {
    pub offset: usize,
    pub number: u16,
    /// Without the final ENTER.
    pub body: &'a [u8],
    pub pieces: Vec<Piece<'a>>,
    pub ended: bool,
    /// The stored length, if it is not the true one.
    pub false_length: Option<u16>,
}

/// The lines, and what is left after them.
pub(super) fn split<'a>(
    program: &'a [u8],
    dialect: &'static Dialect,
) -> (Vec<StoredLine<'a>>, &'a [u8]) {
    let (mut lines, mut rest) = (Vec::new(), program);
    let next = if dialect.is_zx80() { zx80_line } else { measured_line };
    while let Some((line, after)) = next(rest, dialect) {
        lines.push(StoredLine { offset: program.len() - rest.len(), ..line });
        rest = after;
    }
    (lines, rest)
}

fn zx80_line<'a>(bytes: &'a [u8], dialect: &'static Dialect) -> Option<(StoredLine<'a>, &'a [u8])> {
    let (&number, rest) = bytes.split_first_chunk()?;
    let (text, rest) = rest.split_at(up_to_enter(rest, dialect));
    let line = StoredLine::new(number, text, dialect);
    (line.ended || line.number < END_OF_PROGRAM).then_some((line, rest))
}

fn measured_line<'a>(
    bytes: &'a [u8],
    dialect: &'static Dialect,
) -> Option<(StoredLine<'a>, &'a [u8])> {
    let (&[high, low, a, b], rest) = bytes.split_first_chunk()?;
    let stated = u16::from_le_bytes([a, b]);
    let plausible = u16::from_be_bytes([high, low]) < END_OF_PROGRAM;
    let believed = rest.split_at_checked(stated.into()).filter(|(text, after)| {
        text.last() == Some(&dialect.enter)
            || plausible && stated > 0 && starts_well(after, dialect)
    });
    let (text, rest) = match believed {
        Some(parts) => parts,
        None if plausible && (stated > 0 || starts_with_keyword(rest, dialect)) => {
            rest.split_at(up_to_enter(rest, dialect))
        }
        None => return None,
    };
    let false_length = (text.len() != usize::from(stated)).then_some(stated);
    Some((StoredLine { false_length, ..StoredLine::new([high, low], text, dialect) }, rest))
}

/// Whether `bytes` are nothing, or start with a sound line.
fn starts_well(bytes: &[u8], dialect: &'static Dialect) -> bool {
    match *bytes {
        [] => true,
        [0..0x40, _, a, b, ..] => {
            bytes.get(3 + usize::from(u16::from_le_bytes([a, b]))) == Some(&dialect.enter)
        }
        _ => false,
    }
}

fn starts_with_keyword(bytes: &[u8], dialect: &'static Dialect) -> bool {
    bytes.first().is_some_and(|&code| dialect.word(code).is_some())
}

/// The length up to and with the first ENTER that is not part of a hidden number.
fn up_to_enter(bytes: &[u8], dialect: &'static Dialect) -> usize {
    let mut at = 0;
    while let Some(&code) = bytes.get(at) {
        at += if Some(code) == dialect.marker() { 6 } else { 1 };
        if code == dialect.enter {
            break;
        }
    }
    at.min(bytes.len())
}

impl<'a> StoredLine<'a> {
    fn new(number: [u8; 2], text: &'a [u8], dialect: &'static Dialect) -> Self {
        let ended = text.last() == Some(&dialect.enter);
        let body = &text[..text.len() - usize::from(ended)];
        let number = u16::from_be_bytes(number);
        Self { offset: 0, number, body, pieces: pieces(body, dialect), ended, false_length: None }
    }
}
