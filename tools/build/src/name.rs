//! The names of files on tape, as text.
//!
//! A code with no character of its own is written `\{n}`, and a backslash is doubled.

use std::path::Path;
use zxforge_model::{Charset, INVERSE};
use zxtape::{Block, Tape};

/// Why text cannot be a name on tape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// The machine lacks a character.
    #[error("the machine has no `{0}` to put in a name")]
    NoSuchCharacter(char),
    /// A backslash starts nothing.
    #[error(r"a backslash in a name starts `\{{n}}`, a code up to 255, or is doubled")]
    BadEscape,
    /// There are too many characters.
    #[error("the name has {0} characters, and a tape has room for {1}")]
    TooLong(usize, usize),
    /// A ZX81 ends a name at its first inverse character.
    #[error("a ZX81's name cannot hold an inverse character")]
    Inverse,
}

/// What a name can be.
struct Rules {
    longest: usize,
    /// A ZX81 marks the last character by making it inverse, so no other can be.
    ends_at_inverse: bool,
}

impl Rules {
    fn of(charset: Charset) -> Self {
        match charset {
            Charset::Zx80 | Charset::Zx81 => Self { longest: 127, ends_at_inverse: true },
            Charset::Spectrum => Self { longest: 10, ends_at_inverse: false },
        }
    }
}

/// A name as text that is safe to show, and that [`name_codes`] reads back.
pub fn name_text(charset: Charset, codes: &[u8]) -> String {
    let mask = if Rules::of(charset).ends_at_inverse { !INVERSE } else { 0xFF };
    let text = codes.iter().map(|code| code & mask).map(|code| match charset.to_char(code) {
        Some('\\') => r"\\".to_owned(),
        Some(c) => c.to_string(),
        None => format!(r"\{{{code}}}"),
    });
    text.collect()
}

/// A name in the machine's codes.
pub fn name_codes(charset: Charset, text: &str) -> Result<Vec<u8>, NameError> {
    let mut codes = Vec::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        if c == '\\'
            && let Some((number, after)) =
                rest.strip_prefix('{').and_then(|inside| inside.split_once('}'))
        {
            codes.push(number.parse().map_err(|_| NameError::BadEscape)?);
            rest = after;
            continue;
        }
        if c == '\\' {
            rest = rest.strip_prefix('\\').ok_or(NameError::BadEscape)?;
        }
        codes.push(code(charset, c).ok_or(NameError::NoSuchCharacter(c))?);
    }
    let Rules { longest, ends_at_inverse } = Rules::of(charset);
    if codes.len() > longest {
        Err(NameError::TooLong(codes.len(), longest))
    } else if ends_at_inverse && codes.iter().any(|&code| code >= 0x80) {
        Err(NameError::Inverse)
    } else {
        Ok(codes)
    }
}

/// As much of a file's stem as the machine can put in a name.
pub fn name_from_path(charset: Charset, path: &Path) -> Vec<u8> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let codes = stem.chars().filter_map(|c| code(charset, c)).filter(|&code| code < 0x80);
    codes.take(Rules::of(charset).longest).collect()
}

/// The same tape, where any ZX81's program that had no name is called after a file.
pub fn named_after(file: &Path, mut tape: Tape) -> Tape {
    for block in &mut tape.blocks {
        if let Block::Zx81 { name, .. } = block
            && name.is_empty()
        {
            *name = zxtape::zx81_name(&name_from_path(Charset::Zx81, file));
        }
    }
    tape
}

fn code(charset: Charset, c: char) -> Option<u8> {
    charset.to_code(c).or_else(|| charset.to_code(c.to_ascii_uppercase()))
}

#[cfg(test)]
mod tests {
    use super::{Charset, NameError, name_codes, name_text};

    #[test]
    fn every_code_survives_as_printable_text() {
        for code in 0..=u8::MAX {
            let text = name_text(Charset::Spectrum, &[code, b'{']);
            assert!(!text.chars().any(char::is_control));
            assert_eq!(name_codes(Charset::Spectrum, &text), Ok(vec![code, b'{']));
        }
    }

    #[test]
    fn a_name_must_suit_the_machine() {
        assert_eq!(name_codes(Charset::Zx81, "a1"), Ok(vec![0x26, 0x1D]));
        assert_eq!(name_codes(Charset::Zx81, "a!"), Err(NameError::NoSuchCharacter('!')));
        assert_eq!(name_codes(Charset::Spectrum, "hyperchess2"), Err(NameError::TooLong(11, 10)));
        assert_eq!(name_codes(Charset::Spectrum, r"\{256}"), Err(NameError::BadEscape));
    }
}
