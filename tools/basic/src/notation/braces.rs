//! What can stand between `\{` and `}`.

use super::{Escape, Flaw, Key, Reader, flaw};
use crate::dialect::Dialect;
use crate::keyword::Keyword;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, u8 as byte};
use nom::combinator::{all_consuming, value};
use nom::multi::many1;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

/// The control code of the first of [`Keyword::COLOURS`].
const INK: u8 = 16;
const INVERSE: u8 = 20;
const AT: u8 = 22;
const TAB: u8 = 23;

/// Reads an escape from just after its opening brace.
pub(super) fn escape<'a>(text: &'a str, reader: &Reader) -> Escape<'a> {
    match closed(text) {
        Some((inside, rest)) => match keys(inside.trim(), reader) {
            Some(keys) => (rest, keys),
            None => flaw(rest, Flaw::Escape),
        },
        None => flaw(text, Flaw::Escape),
    }
}

/// The text before a closing brace that is near, and the text after it.
pub(super) fn closed(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 80;
    let end = text.bytes().take(LONGEST).position(|c| c == b'}')?;
    Some((&text[..end], &text[end + 1..]))
}

fn keys(inside: &str, reader: &Reader) -> Option<Vec<Key>> {
    let dialect = reader.dialect;
    let upper = inside.to_ascii_uppercase();
    let (name, argument) = upper.split_once(' ').unwrap_or((&upper, ""));
    let key = match (name, argument.trim()) {
        ("ENTER" | "NEWLINE", "") => Key::Code(dialect.enter),
        ("UNCHECKED", "") => Key::Unchecked,
        ("UNENDED", "") => Key::Unended,
        ("LENGTH", length) if dialect.line_lengths => Key::Length(length.parse().ok()?),
        ("NUMBER", "NONE") => Key::Hidden(None),
        ("NUMBER", value) if dialect.marker().is_some() => {
            Key::Hidden(Some(hidden(value, reader)?))
        }
        ("CODE", block) if !block.is_empty() => Key::Block,
        _ => match c_number(&upper).or_else(|| keyword(inside, dialect)) {
            Some(code) => Key::Code(code),
            None if dialect.characters.control_codes => {
                let codes = control(&upper).or_else(|| basin_controls(inside))?;
                return Some(codes.into_iter().map(Key::Code).collect());
            }
            None => return None,
        },
    };
    Some(vec![key])
}

/// Ten hex digits, or a decimal to be read as the ROM would.
fn hidden(text: &str, reader: &Reader) -> Option<[u8; 5]> {
    if let Some(hex) = text.strip_prefix("0X") {
        let [_, _, _, bytes @ ..] = u64::from_str_radix(hex, 16).ok()?.to_be_bytes();
        return (hex.len() == 10).then_some(bytes);
    }
    let value: f64 = text.parse().ok().filter(|value: &f64| value.is_finite())?;
    if value < 0.0 { reader.arithmetic.nearest(value) } else { reader.arithmetic.read(text) }.ok()
}

/// A byte in decimal, in hex after `0X`, or in octal after `0`.
fn c_number(text: &str) -> Option<u8> {
    match text.strip_prefix("0X") {
        Some(hex) => digits(hex, 16),
        None => digits(text, if text.starts_with('0') { 8 } else { 10 }),
    }
}

pub(super) fn digits(text: &str, radix: u32) -> Option<u8> {
    u8::from_str_radix(text, radix).ok().filter(|_| !text.starts_with('+'))
}

/// The code of the keyword that is spelt `text`.
pub(super) fn keyword(text: &str, dialect: &Dialect) -> Option<u8> {
    let letters = |text: &str| text.replace(' ', "").to_ascii_uppercase();
    let (wanted, mut spellings) =
        (letters(text), dialect.spellings_from(text.bytes().next()?).iter());
    dialect.code(spellings.find(|(spelling, _)| letters(spelling) == wanted)?.1)
}

/// `INK 2`, `AT 1,10` or `TAB 5`, in capitals.
pub(super) fn control(text: &str) -> Option<Vec<u8>> {
    let (name, argument) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let number = |text: &str| text.trim().parse::<u8>().ok();
    match name {
        "AT" => {
            let (row, column) = argument.split_once(',')?;
            Some(vec![AT, number(row)?, number(column)?])
        }
        "TAB" => {
            let [low, high] = argument.trim().parse::<u16>().ok()?.to_le_bytes();
            Some(vec![TAB, low, high])
        }
        _ => {
            let colour = Keyword::COLOURS.iter().position(|word| word.spelling() == name)?;
            Some(vec![INK + colour as u8, number(argument)?])
        }
    }
}

/// The controls of BASinC, which can be run together: `i2p6vi`.
fn basin_controls(text: &str) -> Option<Vec<u8>> {
    const COLOURS: &str = "ipfb_o";
    let colour = (one_of("ipfbo"), byte)
        .map(|(letter, n)| vec![INK + COLOURS.find(letter).unwrap_or(0) as u8, n]);
    let control = alt((
        value(vec![INVERSE, 1], tag("vi")),
        value(vec![INVERSE, 0], tag("vn")),
        preceded(char('a'), separated_pair(byte, char(','), byte)).map(|(y, x)| vec![AT, y, x]),
        preceded(char('t'), byte).map(|column| vec![TAB, column, 0]),
        colour,
    ));
    let parsed: IResult<_, _> = all_consuming(many1(control)).parse(text);
    parsed.ok().map(|(_, controls)| controls.concat())
}
