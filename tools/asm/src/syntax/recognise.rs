//! Tells the sources that are plainly another assembler's.

use crate::Dialect;
use memchr::{memchr2_iter, memmem};
use std::ops::Range;

/// The dialect, and the word that gives it away.
pub fn recognise(text: &str) -> Option<(Dialect, Range<usize>)> {
    let sjasmplus = sign_of_sjasmplus(text).map(|word| (Dialect::Sjasmplus, word));
    sjasmplus.or_else(|| sign_of_tasm(text).map(|word| (Dialect::Tasm, word)))
}

/// `device`, with the name of one.
fn sign_of_sjasmplus(text: &str) -> Option<Range<usize>> {
    const DEVICES: [&str; 3] = ["zxspectrum", "noslot64k", "none"];
    ["device", "DEVICE"].into_iter().find_map(|device| {
        let mut words =
            memmem::find_iter(text.as_bytes(), device).map(|start| start..start + device.len());
        words.find(|word| {
            let name = text[word.end..].trim_start_matches([' ', '\t']);
            let is = |known: &str| {
                name.get(..known.len()).is_some_and(|it| it.eq_ignore_ascii_case(known))
            };
            DEVICES.into_iter().any(is) && starts_line(text, word)
        })
    })
}

/// A preprocessor line, or `.end` after `.org`.
fn sign_of_tasm(text: &str) -> Option<Range<usize>> {
    const PREPROCESSOR: [&str; 4] = ["#define", "#include", "#ifdef", "#ifndef"];
    let mut has_org = false;
    memchr2_iter(b'#', b'.', text.as_bytes()).find_map(|start| {
        let letters = text[start + 1..].bytes().take_while(u8::is_ascii_alphanumeric);
        let word = start..start + 1 + letters.count();
        let is =
            |name: &str| text[word.clone()].eq_ignore_ascii_case(name) && starts_line(text, &word);
        has_org |= is(".org");
        (PREPROCESSOR.into_iter().any(is) || has_org && is(".end")).then_some(word)
    })
}

/// Whether `word` is the first on its line, and is not a label or a part of one.
fn starts_line(text: &str, word: &Range<usize>) -> bool {
    let before = text[..word.start].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')) && !text[word.end..].starts_with([':', '_', '.'])
}
