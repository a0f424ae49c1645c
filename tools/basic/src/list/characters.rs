//! Writes the codes of a string or a remark in zmakebas notation.

use crate::dialect::{Dialect, Escapes};
use crate::keyword::Keyword;
use crate::notation::{drawing, starts_with_bas2tap};
use std::fmt::Write;
use zxforge_model::INVERSE;

/// Writes text that reads back as exactly the codes that it was made from.
#[derive(Clone, Copy)]
pub(crate) struct Speller {
    pub dialect: &'static Dialect,
    /// Escapes in place of `£`, `©` and the block characters.
    pub ascii: bool,
}

impl Speller {
    pub fn string(self, codes: &[u8], out: &mut String) {
        self.write(codes, true, out);
    }

    /// Machine code is easier to read as numbers than as the keywords that it happens to hold.
    pub fn remark(self, codes: &[u8], out: &mut String) {
        let runs = self.dialect.characters.untypeable;
        let untypeable = |code: &&u8| runs.iter().any(|run| run.contains(code));
        let is_machine_code =
            codes.len() > 8 && codes.iter().filter(untypeable).count() > codes.len() / 50;
        if is_machine_code {
            numbers(codes, out);
        } else {
            self.write(codes, false, out);
        }
    }

    fn write(self, mut codes: &[u8], quoted: bool, out: &mut String) {
        let mut parts = Vec::new();
        while !codes.is_empty() {
            let (length, part) = self.part(codes, quoted);
            parts.push((codes[0], part));
            codes = &codes[length..];
        }
        for (at, (code, part)) in parts.iter().enumerate() {
            let following =
                || parts[at + 1..].iter().take(20).map(|(_, part)| &**part).collect::<String>();
            if Self::runs_on(part, following) {
                numbers(&[*code], out);
            } else {
                out.push_str(part);
            }
        }
    }

    /// Whether `part` would join with what follows it to mean something else.
    fn runs_on(part: &str, following: impl Fn() -> String) -> bool {
        match part {
            "{" => starts_with_bas2tap(&format!("{{{}", following())),
            "\\:" | "\\." => following().starts_with([' ', '\'', '.', ':']),
            "\\," | "\\;" => following().starts_with(&part[1..]),
            "\\  " => following().trim_start().starts_with("//"),
            _ => false,
        }
    }

    /// The text for the first code, and how many codes it covers.
    fn part(self, codes: &[u8], quoted: bool) -> (usize, String) {
        let dialect = self.dialect;
        let code = codes[0];
        if let Some(control) = control(codes, dialect) {
            return control;
        }
        let text = match dialect.decode(code) {
            Some(b'\\') => Some("\\\\".into()),
            Some(b'@') if quoted => Some("\\@".into()),
            Some(ascii) => Some(char::from(ascii).into()),
            None if dialect.inner_quote == [code] => Some(if quoted { "\"\"" } else { "`" }.into()),
            None => self.graphic(code).or_else(|| self.keyword(code)),
        };
        (1, text.unwrap_or_else(|| format!("\\{{{code}}}")))
    }

    fn graphic(self, code: u8) -> Option<String> {
        let charset = self.dialect.charset();
        let spectrum = self.dialect.characters.escapes == Escapes::Spectrum;
        Some(match charset.to_char(code) {
            // Few fonts have the greys beyond the first.
            Some(c @ '£'..='\u{FFFF}') if !self.ascii => c.into(),
            Some('£') => if spectrum { "`" } else { "\\\\" }.into(),
            Some('©') => "\\*".into(),
            _ if let Some(drawing) = drawing(code, charset) => format!("\\{drawing}"),
            _ if spectrum => {
                format!("\\{}", char::from(b'a' + code.checked_sub(144).filter(|&udg| udg < 21)?))
            }
            _ => match charset.to_char(code.checked_sub(INVERSE)?)? {
                letter @ 'A'..='Z' => letter.to_ascii_lowercase().into(),
                '£' => "\\@".into(),
                other => format!("\\{other}"),
            },
        })
    }

    fn keyword(self, code: u8) -> Option<String> {
        let word = self.dialect.keyword(code).filter(|&word| word != Keyword::Delete)?;
        Some(format!("\\{{{}}}", self.dialect.spelling(word)))
    }
}

/// A Spectrum's colour, `AT` or `TAB` code with its operands, and their length.
pub(super) fn control(codes: &[u8], dialect: &Dialect) -> Option<(usize, String)> {
    Some(match *codes {
        _ if !dialect.characters.control_codes => return None,
        [code @ 16..=21, value @ 0..=9, ..] => {
            let name = Keyword::COLOURS[usize::from(code - 16)].spelling();
            (2, format!("\\{{{name} {value}}}"))
        }
        [22, row @ 0..=23, column @ 0..=31, ..] => (3, format!("\\{{AT {row},{column}}}")),
        [23, column @ 0..=31, 0, ..] => (3, format!("\\{{TAB {column}}}")),
        _ => return None,
    })
}

/// Each code as `\{n}`.
pub(super) fn numbers(codes: &[u8], out: &mut String) {
    for code in codes {
        let _ = write!(out, "\\{{{code}}}");
    }
}
