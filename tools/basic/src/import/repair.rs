//! The changes that a published listing needs, and the signs that it needs them.

use crate::segments::{Segment, commands, segments, words};

/// Rewrites each segment of a line. `change` is told whether it is in a `PRINT` statement.
fn rewrite(body: &str, mut change: impl FnMut(Segment, &str, bool) -> Option<String>) -> String {
    let mut printing = false;
    let mut changed = String::new();
    for (segment, text) in segments(body) {
        if let Some((_, command)) = commands(text).last().filter(|_| segment == Segment::Code) {
            // What follows a string is no command, though it comes first in its segment.
            let is_infix = ["AND", "OR"].iter().any(|word| word.eq_ignore_ascii_case(command));
            let prints = ["PRINT", "LPRINT"].iter().any(|word| word.eq_ignore_ascii_case(command));
            printing = prints || is_infix && printing;
        }
        changed += change(segment, text, printing).as_deref().unwrap_or(text);
    }
    changed
}

/// `LOAD /"name"` is for the Oliger disk system.
pub(super) fn remove_disk_slashes(body: &str) -> String {
    rewrite(body, |segment, text, _| (segment == Segment::Code).then(|| without_disk_slashes(text)))
}

pub(super) fn without_disk_slashes(code: &str) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for (at, word) in commands(code) {
        let after = code[at + word.len()..].trim_start();
        let name = after.trim_start_matches('/');
        let is_tape =
            ["LOAD", "SAVE", "MERGE", "VERIFY"].iter().any(|w| w.eq_ignore_ascii_case(word));
        if is_tape && name.len() < after.len() {
            kept += &code[from..at + word.len()];
            kept.push(' ');
            from = code.len() - name.len();
        }
    }
    kept + &code[from..]
}

pub(super) fn hashes_to_spaces(body: &str) -> String {
    rewrite(body, |segment, text, _| {
        (segment == Segment::Quoted)
            .then(|| replace_plain(text, |c| (c == '#').then(|| " ".into())))
    })
}

pub(super) fn letters_to_udgs(body: &str) -> String {
    let udg = |c| matches!(c, 'a'..='u').then(|| format!("\\{c}"));
    rewrite(body, |segment, text, printing| {
        (segment == Segment::Quoted && printing).then(|| replace_plain(text, udg))
    })
}

/// Replaces the characters that are not part of an escape.
fn replace_plain(mut text: &str, replacement: impl Fn(char) -> Option<String>) -> String {
    let mut changed = String::new();
    while let Some(c) = text.chars().next() {
        let length = match text.as_bytes() {
            [b'\\', b'{', ..] => text.find('}').map_or(text.len(), |end| end + 1),
            [b'\\', b'#', b'#', ..] => 3,
            [b'\\', ..] => text.ceil_char_boundary(2),
            _ => c.len_utf8(),
        };
        changed += replacement(c).as_deref().unwrap_or(&text[..length]);
        text = &text[length..];
    }
    changed
}

/// Each string, and whether it is printed.
fn strings(bodies: &[&str]) -> Vec<(String, bool)> {
    let mut found = Vec::new();
    for body in bodies {
        rewrite(body, |segment, text, printing| {
            found.extend((segment == Segment::Quoted).then(|| (text.to_owned(), printing)));
            None
        });
    }
    found
}

/// A machine that has a `#` may mean one, but hardly in runs or at the edge of most strings.
pub(super) fn hashes_look_like_spaces(bodies: &[&str], machine_has_hash: bool) -> bool {
    let strings = strings(bodies);
    let hashed = bodies.iter().filter(|body| hashes_to_spaces(body) != **body).count();
    let padded = strings
        .iter()
        .any(|(text, _)| text.contains("  ") || text.starts_with("\" ") || text.ends_with(" \""));
    if machine_has_hash { hashed >= 2 && !padded } else { hashed >= 1 }
}

/// UDGs come in runs such as `ab` and `cccc`, which few words do.
pub(super) fn letters_look_like_udgs(bodies: &[&str]) -> bool {
    let strings = strings(bodies);
    let printed = strings.iter().filter(|(text, printed)| *printed && !text.contains('\\'));
    let lower = printed
        .flat_map(|(text, _)| words(text))
        .filter(|(_, word)| word.contains(char::is_lowercase));
    let is_picture = |&(_, word): &(usize, &str)| {
        word.bytes().all(|c| matches!(c, b'a'..=b'u'))
            && word.as_bytes().windows(2).all(|pair| matches!(pair[1].wrapping_sub(pair[0]), 0 | 1))
    };
    let (pictures, others): (Vec<_>, Vec<_>) = lower.partition(is_picture);
    pictures.len() >= 2 && pictures.len() > 2 * others.len()
}
