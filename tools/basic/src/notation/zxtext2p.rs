//! The notation of zxtext2p, with what EightyOne and zx81-bastop add to it.

use super::blocks::{block, zmakebas_grey, zxtext2p_grey};
use super::{Escape, Flaw, Key, Notation, Reader, after_one, braces, code, flaw, zmakebas};
use crate::dialect::Escapes;
use zxforge_model::INVERSE;
use zxforge_source::plain_char;

/// The escape that `text` starts with, if any.
pub(super) fn escape<'a>(text: &'a str, reader: &Reader) -> Option<Escape<'a>> {
    let (first, rest) = text.split_at(1);
    let charset = reader.dialect.charset();
    match first {
        "\\" => Some(backslash(rest, reader)),
        "[" => brackets(rest, reader),
        _ if reader.dialect.characters.escapes == Escapes::Spectrum => None,
        "#" => charset.to_code('£').map(|pound| code(rest, pound)),
        "%" => {
            let c = rest.chars().next().map(|c| plain_char(c).to_ascii_uppercase());
            Some(match c.and_then(|c| charset.to_code(if c == '#' { '£' } else { c })) {
                Some(plain) => code(after_one(rest), plain | INVERSE),
                None => flaw(after_one(rest), Flaw::Escape),
            })
        }
        _ => None,
    }
}

fn backslash<'a>(text: &'a str, reader: &Reader) -> Escape<'a> {
    let charset = reader.dialect.charset();
    let hex = || text.get(..2).and_then(|digits| braces::digits(digits, 16));
    if let Some(byte) = block(text, charset).or_else(|| zxtext2p_grey(text, charset)).or_else(hex) {
        return code(&text[2..], byte);
    }
    match (text.bytes().next(), reader.dialect.inner_quote) {
        (Some(b'{'), _) => braces::escape(&text[1..], reader),
        _ if reader.dialect.characters.escapes == Escapes::Spectrum => {
            zmakebas::spectrum_backslash(text)
        }
        (Some(b'"'), &[quote]) => code(&text[1..], quote),
        _ if zmakebas_grey(text, charset).is_some() => {
            flaw(&text[2..], Flaw::Foreign(Notation::Zmakebas))
        }
        _ => flaw(after_one(text), Flaw::Escape),
    }
}

/// `[HEX:3E41,C9]`, `[DEC:62,65]`, `[BIN:00111110]`, `[201]` or `[PRINT]`.
fn brackets<'a>(text: &'a str, reader: &Reader) -> Option<Escape<'a>> {
    let (inside, rest) = text.split_at(text.find([']', '['])?);
    let rest = rest.strip_prefix(']')?;
    let bytes = match inside.split_once(':') {
        Some((base, list)) => byte_list(base, list)?,
        None if reader.dialect.characters.escapes == Escapes::Spectrum => return None,
        None => vec![inside.parse().ok().or_else(|| braces::keyword(inside, reader.dialect))?],
    };
    Some((rest, bytes.into_iter().map(Key::Code).collect()))
}

fn byte_list(base: &str, list: &str) -> Option<Vec<u8>> {
    let bases = [("HEX", 16, 2), ("DEC", 10, 3), ("BIN", 2, 8)];
    let (_, radix, width) = bases.into_iter().find(|(name, ..)| name.eq_ignore_ascii_case(base))?;
    let groups = list.split([',', ' ']).flat_map(|group| group.as_bytes().chunks(width));
    groups.map(|digits| braces::digits(str::from_utf8(digits).ok()?, radix)).collect()
}
