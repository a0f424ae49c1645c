//! The default notation. Its Spectrum and ZX81 forms share little but the backslash.

use super::blocks::{block, zmakebas_grey, zxtext2p_grey};
use super::{Escape, Flaw, Notation, Reader, after_one, bas2tap, braces, code, flaw};
use crate::dialect::Escapes;
use zxforge_model::{Charset, INVERSE};

const POUND: u8 = 96;
const COPYRIGHT: u8 = 127;
pub(super) const FIRST_UDG: u8 = 144;

/// The escape that `text` starts with, if any.
pub(super) fn escape<'a>(text: &'a str, reader: &Reader) -> Option<Escape<'a>> {
    if let Some(inside) = text.strip_prefix("\\{") {
        return Some(braces::escape(inside, reader));
    }
    match reader.dialect.characters.escapes {
        Escapes::Spectrum => spectrum(text, reader),
        Escapes::Zx81 => zx81(text, reader),
    }
}

fn spectrum<'a>(text: &'a str, reader: &Reader) -> Option<Escape<'a>> {
    let (first, rest) = text.split_at(1);
    match first {
        "`" => Some(code(rest, POUND)),
        "\\" => Some(spectrum_backslash(rest)),
        "{" if reader.notation.is_none() && bas2tap::starts_with_escape(text) => {
            let (rest, _) = bas2tap::escape(text, reader.dialect)?;
            Some(flaw(rest, Flaw::Foreign(Notation::Bas2tap)))
        }
        _ => None,
    }
}

pub(super) fn spectrum_backslash(text: &str) -> Escape<'_> {
    if let Some(block) = block(text, Charset::Spectrum) {
        return code(&text[2..], block);
    }
    let rest = after_one(text);
    match text.bytes().next().map(|c| c.to_ascii_lowercase()) {
        Some(letter @ b'a'..=b'u') => code(rest, FIRST_UDG + (letter - b'a')),
        Some(itself @ (b'\\' | b'@' | b'`')) => code(rest, itself),
        Some(b'*') => code(rest, COPYRIGHT),
        Some(b'#') => match rest.get(..3).and_then(|digits| digits.parse().ok()) {
            Some(byte) => code(&rest[3..], byte),
            None => flaw(rest, Flaw::Escape),
        },
        _ => flaw(rest, Flaw::Escape),
    }
}

fn zx81<'a>(text: &'a str, reader: &Reader) -> Option<Escape<'a>> {
    let (first, rest) = text.split_at(1);
    match first {
        "`" => reader.dialect.inner_quote.first().map(|&quote| code(rest, quote)),
        "\\" => Some(zx81_backslash(rest, reader)),
        "%" | "#" => Some(flaw(rest, Flaw::Foreign(Notation::Zxtext2p))),
        _ => None,
    }
}

fn zx81_backslash<'a>(text: &'a str, reader: &Reader) -> Escape<'a> {
    let charset = reader.dialect.charset();
    if let Some(block) = block(text, charset).or_else(|| zmakebas_grey(text, charset)) {
        return code(&text[2..], block);
    }
    if reader.notation.is_none() && zxtext2p_grey(text, charset).is_some() {
        return flaw(&text[2..], Flaw::Foreign(Notation::Zxtext2p));
    }
    let (character, video) = match text.chars().next() {
        Some('\\') => ('£', 0),
        Some('@') => ('£', INVERSE),
        Some(c) if c.is_ascii_graphic() || c == '£' => (c.to_ascii_uppercase(), INVERSE),
        _ => return flaw(after_one(text), Flaw::Escape),
    };
    match charset.to_code(character) {
        Some(plain) => code(after_one(text), plain | video),
        None => flaw(after_one(text), Flaw::Escape),
    }
}
