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

/// Cuts a line into code, strings and a remark. Together they are the whole line.
pub(crate) fn segments(mut line: &str) -> impl Iterator<Item = (Segment, &str)> {
    let mut in_remark = false;
    std::iter::from_fn(move || {
        let (segment, length) = match line.strip_prefix('"') {
            _ if line.is_empty() => return None,
            _ if in_remark => (Segment::Remark, line.len()),
            Some(inside) => {
                (Segment::Quoted, closing_quote(inside).map_or(line.len(), |at| at + 2))
            }
            None => {
                let code = &line[..line.find('"').unwrap_or(line.len())];
                let remark = remark_start(code);
                in_remark = remark.is_some();
                (Segment::Code, remark.unwrap_or(code.len()))
            }
        };
        let text;
        (text, line) = line.split_at(length);
        Some((segment, text))
    })
}

fn closing_quote(inside: &str) -> Option<usize> {
    let mut escaped = false;
    inside.bytes().position(|c| {
        let closes = c == b'"' && !escaped;
        escaped = c == b'\\' && !escaped;
        closes
    })
}

/// Just after a `REM` that starts a statement.
fn remark_start(code: &str) -> Option<usize> {
    if !code.contains('M') && !code.contains('m') {
        return None;
    }
    let mut remarks = commands(code).filter(|(_, word)| word.eq_ignore_ascii_case("REM"));
    remarks.next().map(|(at, word)| at + word.len())
}

/// The words that start statements, and where each is.
pub(crate) fn commands(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = code.as_bytes();
    let ends_statement = move |at: usize| match bytes[at] {
        b':' => true,
        b'N' | b'n' if at >= 3 => bytes[at - 3..=at].eq_ignore_ascii_case(b"THEN"),
        _ => false,
    };
    let later = (0..bytes.len()).filter(move |&at| ends_statement(at)).map(|at| at + 1);
    std::iter::once(0).chain(later).filter_map(|start| {
        let rest = code[start..].trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        let length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        (length > 0).then(|| (code.len() - rest.len(), &rest[..length]))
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
