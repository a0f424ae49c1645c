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
        let mut quoted = false;
        while let Some(last) = pieces.last_mut()
            && let Some(backslash) = continuation(&self.file[last.clone()], &mut quoted)
        {
            self.note_comment(last.start + backslash + 1..last.end);
            last.end = last.start + backslash;
            let next = loop {
                let Some(row) = self.physical() else { return };
                if quoted || !self.note_comment(row.clone()) {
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

/// Finds a backslash that ends a line, or that has only a comment after it.
fn continuation(line: &str, quoted: &mut bool) -> Option<usize> {
    if !line.contains('\\') {
        return None;
    }
    let mut bytes = line.bytes().enumerate();
    while let Some((at, c)) = bytes.next() {
        *quoted ^= c == b'"';
        if c == b'\\' {
            let rest = &line[at + 1..];
            let comment = !*quoted && rest.starts_with(' ') && rest.trim_start().starts_with("//");
            if rest.is_empty() || comment {
                return Some(at);
            }
            bytes.next();
        }
    }
    None
}

/// Whether the text after a line's number would be taken whole, with no label and no continuation.
pub(crate) fn is_one_plain_line(body: &str) -> bool {
    !body.starts_with('@') && continuation(body, &mut false).is_none()
}
