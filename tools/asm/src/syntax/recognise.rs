//! Tells a TASM source from others.

use memchr::memchr2_iter;
use std::ops::Range;

/// A word that only TASM would have there: a preprocessor line, or `.end` after `.org`.
pub fn sign_of_tasm(text: &str) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut has_org = false;
    for start in memchr2_iter(b'#', b'.', bytes) {
        let letters = bytes[start + 1..].iter().take_while(|byte| byte.is_ascii_alphanumeric());
        let word = start..start + 1 + letters.count();
        let is = |name: &str| text[word.clone()].eq_ignore_ascii_case(name);
        let starts_statement = || {
            let before = bytes[..start].iter().rfind(|byte| !matches!(byte, b' ' | b'\t'));
            let stands_alone = bytes.get(word.end).is_none_or(|&next| !b":_.".contains(&next));
            stands_alone && before.is_none_or(|&byte| byte == b'\n')
        };
        let is_preprocessor = ["#define", "#include", "#ifdef", "#ifndef"].into_iter().any(is);
        if (is_preprocessor || has_org && is(".end")) && starts_statement() {
            return Some(word);
        }
        has_org |= is(".org") && starts_statement();
    }
    None
}
