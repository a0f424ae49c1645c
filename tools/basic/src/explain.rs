//! Says more about a source than the grammar can: why a line was refused, and what was assumed.

use crate::dialect::Dialect;
use crate::error::{Error, Fault, Wanted};
use crate::grammar::{Context, Mark};
use crate::lex::{Form, Line};
use crate::notation::{Cell, Reader};
use crate::source::{Entry, Outline, Passage, foreign_comment};
use crate::warning::Warning;
use std::ops::Range;
use zxforge_source::{Diagnostic, Span, plain_char};

/// Adds what was found in place of what was expected.
pub(crate) fn found(fault: Fault, dialect: &'static Dialect, text: &str, cells: &[Cell]) -> Fault {
    if let Some(marker) = comment_marker(&fault, text) {
        return Fault { error: Error::ForeignComment(marker), ..fault };
    }
    let Fault { error: Error::Expected(wanted), range: Range { start, end } } = fault else {
        return fault;
    };
    let line = Line::new(dialect, Form::Source, text, cells);
    let rest = line.input().advance(cells.partition_point(|cell| cell.start < start));
    let length = rest.keyword().map_or(rest.word_length().clamp(1, 40), |(_, length)| length);
    let end = rest.cells.get(length - 1).map_or(end, |last| last.end);
    let found = line.source(start..end).to_owned();
    Fault { error: Error::Unexpected { wanted, found }, range: start..end }
}

/// Another language's sign for a comment, if one stands apart where a statement could end or start.
fn comment_marker(fault: &Fault, text: &str) -> Option<&'static str> {
    let (before, rest) = text.split_at(fault.range.start as usize);
    let (before, rest) = match fault.error {
        Error::Expected(Wanted::Command | Wanted::EndOfStatement | Wanted::EndOfLine)
        | Error::ForeignNotation(..) => (before, rest),
        // The slash was taken for a division.
        Error::Expected(Wanted::Expression) if before.ends_with('/') => {
            text.split_at(before.len() - 1)
        }
        _ => return None,
    };
    // After these, a Spectrum's `#` names a stream.
    let last = before.trim_end().rsplit([' ', ':']).next().unwrap_or("").to_ascii_uppercase();
    let is_stream = ["LIST", "PRINT", "INPUT", "INKEY$"].iter().any(|word| last.ends_with(word));
    let marker = foreign_comment(rest).or((rest.starts_with("# ") && !is_stream).then_some("#"));
    let is_quoted = before.rsplit('\n').next().is_some_and(|row| row.matches('"').count() % 2 == 1);
    marker.filter(|_| before.ends_with([' ', '\t', ':']) && !is_quoted)
}

/// Explains the faults of a line. If it is another machine's BASIC, that is its one fault, and
/// nothing in a comment is another.
pub(crate) fn refusals(
    faults: &[Fault],
    context: &Context,
    text: &str,
    cells: &[Cell],
) -> Vec<Fault> {
    let mut faults = faults.iter().cloned();
    let mut explained =
        Vec::from_iter(faults.next().map(|first| refusal(first, context, text, cells)));
    for fault in faults {
        if let [.., Fault { error: Error::ForeignLine(..) | Error::ForeignComment(_), .. }] =
            explained[..]
        {
            break;
        }
        explained.push(found(fault, context.reader.dialect, text, cells));
    }
    explained
}

/// Adds what was found, and whose BASIC the line is if it is another machine's.
pub(crate) fn refusal(fault: Fault, context: &Context, text: &str, cells: &[Cell]) -> Fault {
    let dialect = context.reader.dialect;
    let mut fault = found(fault, dialect, text, cells);
    if fault.error.is_grammatical() {
        let accepts = |other: &&'static Dialect| {
            let reader = Reader::new(other, context.reader.notation);
            let parsed = Context { reader, ..*context }.lone_line(text, cells);
            parsed.is_ok_and(|out| out.ignored(Mark::START).next().is_none())
                && is_plainly(other, &Line::new(dialect, Form::Source, text, cells))
        };
        let with_interface1 = Context { reader: context.reader.with_interface1(true), ..*context };
        if let Some(owner) = dialect.relatives().find(accepts) {
            fault.error = Error::ForeignLine(fault.error.into(), owner.computer, dialect.computer);
        } else if with_interface1.lone_line(text, cells).is_ok() {
            fault.error = Error::NeedsInterface1(fault.error.into());
        }
    }
    fault
}

/// An older machine accepts some of a newer one's mistakes. A line is plainly the older one's only
/// if it has something that it alone does.
fn is_plainly(owner: &Dialect, line: &Line) -> bool {
    let has =
        |text| (0..line.cells.len()).any(|at| line.input().advance(at).spells(text).is_some());
    owner.year >= line.dialect.year
        || owner.syntax.hallmarks.is_none_or(|all| all.iter().copied().any(has))
}

/// The first prose in a numbered listing that has a title or paragraphs around it.
pub(crate) fn prose(outline: &Outline, reader: &Reader) -> Option<Span> {
    let is_label = |entry: &Entry| matches!(entry, Entry::Label(..));
    let is_numbered = |entry: &&Entry| matches!(entry, Entry::Line { number: Some(_), .. });
    if outline.entries.iter().any(is_label)
        || outline.entries.iter().filter(is_numbered).count() < 2
    {
        return None;
    }
    let is_prose = |body: &Passage, first: bool| {
        let words = body.source().split(' ').filter(|word| word.starts_with(char::is_lowercase));
        let starts_well = || {
            let cells = body.cells(reader);
            Line::new(reader.dialect, Form::Source, &body.text, &cells).input().keyword().is_some()
        };
        (first || words.count() >= 6) && !body.source().contains('=') && !starts_well()
    };
    outline.entries.iter().enumerate().find_map(|(at, entry)| match entry {
        Entry::Line { number: None, body, span } if is_prose(body, at == 0) => Some(*span),
        _ => None,
    })
}

/// One note for each way in which the text was not taken at its face.
pub(crate) fn assumptions(outline: &Outline, reader: &Reader) -> Vec<Diagnostic> {
    let curly = outline.bodies().filter(|body| !body.source().is_ascii()).find_map(|body| {
        let (at, quote) =
            body.source().char_indices().find(|&(_, c)| c != '"' && plain_char(c) == '"')?;
        let start = body.line.range().start + at;
        Some(Warning::CurlyQuotes.at(Span::new(body.file, start..start + quote.len_utf8())))
    });
    let guessed = reader.notation.is_none() && reader.lower_case_is_inverse();
    let inverse = guessed.then(|| mixed_case(outline)).flatten();
    curly.into_iter().chain(inverse.map(|span| Warning::InverseVideo.at(span))).collect()
}

/// A string with a word like `Hello`, whose writer may not have known what lower case means.
fn mixed_case(outline: &Outline) -> Option<Span> {
    let capitalised =
        |word: &[u8]| word[0].is_ascii_uppercase() && word[1..].iter().all(u8::is_ascii_lowercase);
    outline.bodies().find_map(|body| {
        let mut strings = body.source().split('"').skip(1).step_by(2);
        strings.any(|string| string.as_bytes().windows(4).any(capitalised)).then(|| body.span())
    })
}
