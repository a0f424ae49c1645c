//! A first look at a line's text, for the jobs that come before the grammar.

/// The three kinds of text in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Segment {
    Code,
    /// With its quotes.
    Quoted,
    /// All that follows `REM`.
    Remark,
}

/// A statement, as far as it can be told by appearances.
pub(crate) struct Clause<'a> {
    /// Where in the line it starts.
    pub start: usize,
    /// Its first word, which may be empty.
    pub command: &'a str,
    /// Up to and with the `THEN`, or else up to the `:` or the end of the line.
    pub operands: &'a str,
}

impl Clause<'_> {
    pub fn is(&self, command: &str) -> bool {
        self.command.eq_ignore_ascii_case(command)
    }

    /// Where in the line its operands start.
    pub fn after_command(&self) -> usize {
        self.start + self.command.len()
    }
}

/// The statements of a line.
pub(crate) fn clauses(line: &str) -> impl Iterator<Item = Clause<'_>> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        let (command, after) =
            text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let mut clause = Clause { start: line.len() - text.len(), command, operands: after };
        let end = if clause.is("REM") { None } else { statement_end(after, clause.is("IF")) };
        rest = end.map(|end| after[end..].strip_prefix(':').unwrap_or(&after[end..]));
        clause.operands = &after[..end.unwrap_or(after.len())];
        Some(clause)
    })
}

fn statement_end(text: &str, conditional: bool) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        at += bytes[at..]
            .iter()
            .position(|&c| c == b':' || c == b'"' || conditional && c | 32 == b'n')?;
        match bytes[at] {
            b':' => return Some(at),
            b'"' => at += 1 + closing_quote(&text[at + 1..])?,
            _ if at >= 3 && bytes[at - 3..at].eq_ignore_ascii_case(b"THE") => return Some(at + 1),
            _ => {}
        }
        at += 1;
    }
}

/// Cuts a line into code, strings and a remark. Together they are the whole line.
pub(crate) fn segments(line: &str) -> impl Iterator<Item = (Segment, &str)> {
    let remark = clauses(line).find(|clause| clause.is("REM"));
    let (mut code, remark) = line.split_at(remark.map_or(line.len(), |rem| rem.after_command()));
    let before_remark = std::iter::from_fn(move || {
        let (segment, length) = match code.strip_prefix('"') {
            _ if code.is_empty() => return None,
            Some(inside) => {
                (Segment::Quoted, closing_quote(inside).map_or(code.len(), |at| at + 2))
            }
            None => (Segment::Code, code.find('"').unwrap_or(code.len())),
        };
        let text;
        (text, code) = code.split_at(length);
        Some((segment, text))
    });
    before_remark.chain((!remark.is_empty()).then_some((Segment::Remark, remark)))
}

fn closing_quote(inside: &str) -> Option<usize> {
    let mut escaped = false;
    inside.bytes().position(|c| {
        let closes = c == b'"' && !escaped;
        escaped = c == b'\\' && !escaped;
        closes
    })
}

/// Each run of letters, and where it starts.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text.as_bytes()[at..].iter().position(u8::is_ascii_alphabetic)?;
        at = start + text[start..].bytes().take_while(u8::is_ascii_alphabetic).count();
        Some((start, &text[start..at]))
    })
}

/// What follows `word`, if `text` starts with it.
pub(crate) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let whole = !rest.starts_with(|c: char| c.is_ascii_alphabetic());
    (whole && start.eq_ignore_ascii_case(word)).then(|| rest.trim_start())
}
