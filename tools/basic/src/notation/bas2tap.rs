//! The notation of bas2tap: everything odd is in braces, and a backslash is only a backslash.

use super::zmakebas::FIRST_UDG;
use super::{Escape, Key, braces};
use crate::dialect::Dialect;
use zxforge_model::Model;

/// The escape that `text` starts with, if any. Other text in braces is just text.
pub(super) fn escape<'a>(text: &'a str, dialect: &Dialect) -> Option<Escape<'a>> {
    if let Some(rest) = text.strip_prefix('`') {
        return Some(super::code(rest, b'`'));
    }
    let (inside, rest) = braces::closed(text.strip_prefix('{')?)?;
    Some((rest, codes(&inside.to_ascii_uppercase(), dialect)?.into_iter().map(Key::Code).collect()))
}

/// Whether `text` starts with something that a reader would take for bas2tap's.
pub(crate) fn starts_with_escape(text: &str) -> bool {
    text.starts_with('{') && escape(text, Dialect::of(Model::Zx48)).is_some()
}

fn codes(inside: &str, dialect: &Dialect) -> Option<Vec<u8>> {
    Some(vec![match *inside.as_bytes() {
        [letter @ b'A'..=b'U'] => FIRST_UDG + (letter - b'A'),
        // The blocks on the keys 1 to 8, without and with a shift.
        [b'-', key @ b'1'..=b'8'] => 128 + (key - b'0') % 8,
        [b'+', key @ b'1'..=b'8'] => 143 - (key - b'0') % 8,
        [b'(', b'C', b')'] => 127,
        [_, _] => braces::digits(inside, 16)?,
        _ if matches!(inside, "CODE" | "CAT") => braces::keyword(inside, dialect)?,
        _ => return braces::control(inside),
    }])
}
