//! Splits a file into logical lines.

use std::ops::Range;

/// One line of BASIC, or a directive. A final backslash continues it on the next line of the file.
#[derive(Clone, Debug)]
pub(crate) struct LogicalLine {
    /// Its part of each line of the file, without the backslashes.
    pub pieces: Vec<Range<usize>>,
}

impl LogicalLine {
    pub fn range(&self) -> Range<usize> {
        self.pieces[0].start..self.pieces[self.pieces.len() - 1].end
    }

    /// What is left of the first piece.
    pub fn first<'a>(&self, file: &'a str) -> &'a str {
        &file[self.pieces[0].clone()]
    }

    /// Drops the first `length` bytes, and any blanks after them.
    pub fn consume(&mut self, file: &str, length: usize) {
        let rest = self.first(file)[length..].trim_start_matches(is_blank);
        self.pieces[0].start = self.pieces[0].end - rest.len();
    }

    /// Whether nothing is left but a comment.
    pub fn is_empty(&self, file: &str) -> bool {
        let first = self.first(file);
        self.pieces.len() == 1 && (first.is_empty() || first.starts_with("//"))
    }
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

/// The lines of a file that are neither blank nor `//` comments.
pub(super) struct Lines<'a> {
    file: &'a str,
    at: usize,
    /// The comments that have been left out.
    pub comments: Vec<Range<usize>>,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a str) -> Self {
        Self { file, at: 0, comments: Vec::new() }
    }

    pub fn next(&mut self, continuable: bool) -> Option<LogicalLine> {
        let mut line = loop {
            let mut line = LogicalLine { pieces: vec![self.physical()?] };
            line.consume(self.file, 0);
            if !line.is_empty(self.file) {
                break line;
            }
            self.note_comment(line.range());
        };
        if continuable && !line.first(self.file).starts_with('#') {
            self.join(&mut line.pieces);
        }
        Some(line)
    }

    fn join(&mut self, pieces: &mut Vec<Range<usize>>) {
        let mut state = Within::default();
        while let Some(last) = pieces.last_mut()
            && let Some(backslash) = continuation(&self.file[last.clone()], &mut state)
        {
            // A remark takes any text, so it would swallow a numbered line without a word.
            let is_doubtful = state.remark && last.start + backslash + 1 < last.end;
            let next_row = self.file.get(self.at..).unwrap_or_default().trim_start();
            if is_doubtful && next_row.starts_with(|c: char| c.is_ascii_digit()) {
                return;
            }
            self.note_comment(last.start + backslash + 1..last.end);
            last.end = last.start + backslash;
            let next = loop {
                let Some(row) = self.physical() else { return };
                if state.string || !self.note_comment(row.clone()) {
                    break row;
                }
            };
            pieces.push(next);
        }
    }

    /// Keeps the place of some text if it is only a comment, and says whether it is.
    fn note_comment(&mut self, text: Range<usize>) -> bool {
        let comment = self.file[text.clone()].trim_start();
        let is_comment = comment.starts_with("//");
        self.comments.extend(is_comment.then(|| text.end - comment.len()..text.end));
        is_comment
    }

    fn physical(&mut self) -> Option<Range<usize>> {
        let rest = self.file.get(self.at..).filter(|rest| !rest.is_empty())?;
        let line = self.at..self.at + rest.find('\n').unwrap_or(rest.len());
        self.at = line.end + 1;
        Some(line)
    }
}

/// What the rows of a line have led into so far.
#[derive(Default)]
struct Within {
    string: bool,
    /// It may be only a word in a string.
    remark: bool,
}

/// Finds a backslash that has only blanks or a comment after it.
fn continuation(line: &str, within: &mut Within) -> Option<usize> {
    if !line.contains('\\') {
        return None;
    }
    let mut words = line.split(|c: char| !c.is_ascii_alphabetic());
    within.remark |= words.any(|word| word.eq_ignore_ascii_case("REM"));
    let mut bytes = line.bytes().enumerate();
    while let Some((at, c)) = bytes.next() {
        within.string ^= c == b'"';
        if c == b'\\' {
            let (rest, is_text) = (&line[at + 1..], within.string || within.remark);
            let after_blanks = rest.trim_start_matches(is_blank);
            // In text, two spaces draw an empty block, and a slash is an inverse one.
            let is_last = after_blanks.is_empty() && !(is_text && rest.starts_with("  "));
            let has_comment = after_blanks.starts_with("//")
                && !within.string
                && (!is_text || after_blanks != rest);
            if is_last || has_comment {
                return Some(at);
            }
            bytes.next();
        }
    }
    None
}

/// The sign that `text` starts with, if that would start a comment in another language.
pub(crate) fn foreign_comment(text: &str) -> Option<&'static str> {
    let marker = ["'", ";", "/*", "--", "!"].into_iter().find(|marker| text.starts_with(marker))?;
    // `'"text"` is a part of a `PRINT`.
    (!text[marker.len()..].trim_start().starts_with('"')).then_some(marker)
}

/// Whether the text after a line's number would be taken whole, with no label and no continuation.
pub(crate) fn is_one_plain_line(body: &str) -> bool {
    !body.starts_with('@') && continuation(body, &mut Within::default()).is_none()
}
