//! The changes that a published listing needs, and the signs that it needs them.

use super::machine::is_valid;
use super::sketch::{Segment, segments, statements, words};
use crate::keyword::Keyword;
use crate::source::foreign_comment;

/// Rewrites the operands of each statement but `REM`.
fn rewrite(body: &str, mut change: impl FnMut(Option<Keyword>, &str) -> Option<String>) -> String {
    let (mut changed, mut done) = (String::new(), 0);
    for statement in statements(body).into_iter().filter(|it| it.command != Some(Keyword::Rem)) {
        if let Some(operands) = change(statement.command, &body[statement.operands.clone()]) {
            changed.extend([&body[done..statement.operands.start], &operands]);
            done = statement.operands.end;
        }
    }
    changed + &body[done..]
}

fn prints(command: Option<Keyword>) -> bool {
    matches!(command, Some(Keyword::Print | Keyword::Lprint))
}

/// A statement's operands, with characters replaced in their strings.
fn in_strings(operands: &str, replacement: impl Fn(char) -> Option<String>) -> String {
    let replace = |(segment, text)| match segment {
        Segment::Quoted => replace_plain(text, &replacement),
        _ => text.into(),
    };
    segments(operands).map(replace).collect()
}

/// `LOAD /"name"` is for the Oliger disk system.
pub(super) fn remove_disk_slashes(body: &str) -> String {
    rewrite(body, |command, operands| {
        let name = operands.trim_start().strip_prefix('/')?.trim_start_matches('/');
        command?.is_tape_command().then(|| format!(" {name}"))
    })
}

/// Gives `//` to another language's comment, at the end of a line that is wrong with it.
pub(super) fn convert_comment(body: &str) -> String {
    let (mut start, mut comments) = (0, Vec::new());
    for (segment, text) in segments(body) {
        let after_blanks = text.match_indices([' ', '\t']).map(|(at, _)| start + at + 1);
        let marked = after_blanks.filter_map(|at| Some((at, foreign_comment(&body[at..])?)));
        comments.extend(marked.filter(|_| segment == Segment::Code));
        start += text.len();
    }
    match comments.first() {
        Some(&(at, marker)) if is_valid(&body[..at]) && !is_valid(body) => {
            format!("{}//{}", &body[..at], &body[at + marker.len()..])
        }
        _ => body.into(),
    }
}

/// A page is a stranger's, and what it holds must not steer a terminal or an editor.
pub(super) fn escape_controls(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\n' | '\t' => c.to_string(),
        _ if c.is_control() => format!("\\{{{}}}", u32::from(c)),
        _ => c.to_string(),
    });
    escaped.collect()
}

pub(super) fn hashes_to_spaces(body: &str) -> String {
    rewrite(body, |_, operands| Some(in_strings(operands, |c| (c == '#').then(|| " ".into()))))
}

pub(super) fn letters_to_udgs(body: &str) -> String {
    let udg = |c| matches!(c, 'a'..='u').then(|| format!("\\{c}"));
    rewrite(body, |command, operands| prints(command).then(|| in_strings(operands, udg)))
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
fn strings<'a>(bodies: &[&'a str]) -> Vec<(&'a str, bool)> {
    let mut strings = Vec::new();
    for body in bodies {
        for statement in statements(body).into_iter().filter(|it| it.command != Some(Keyword::Rem))
        {
            let quoted = segments(&body[statement.operands]).filter(|it| it.0 == Segment::Quoted);
            strings.extend(quoted.map(|(_, text)| (text, prints(statement.command))));
        }
    }
    strings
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
    let lower =
        printed.flat_map(|(text, _)| words(text)).filter(|word| word.contains(char::is_lowercase));
    let is_picture = |word: &&str| {
        word.bytes().all(|c| matches!(c, b'a'..=b'u'))
            && word.as_bytes().windows(2).all(|pair| matches!(pair[1].wrapping_sub(pair[0]), 0 | 1))
    };
    let (pictures, others): (Vec<_>, Vec<_>) = lower.partition(is_picture);
    pictures.len() >= 2 && pictures.len() > 2 * others.len()
}
