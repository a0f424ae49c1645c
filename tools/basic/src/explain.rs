//! Says more about a source than the grammar can: why a line was refused, and what was assumed.

use crate::dialect::Dialect;
use crate::error::{Error, Fault};
use crate::grammar::{Context, Kind};
use crate::notation::{Cell, Reader};
use crate::scan;
use crate::source::{Entry, Outline, Passage};
use crate::warning::Warning;
use std::ops::Range;
use zxforge_model::Charset;
use zxforge_source::{Diagnostic, Span, plain_char};

/// Adds what was found in place of what was expected.
pub(crate) fn found(fault: Fault, dialect: &Dialect, text: &str, cells: &[Cell]) -> Fault {
    let Fault { error: Error::Expected(wanted), range: Range { start, end } } = fault else {
        return fault;
    };
    let rest = &cells[cells.partition_point(|cell| cell.start < start)..];
    let keyword = scan::keyword(rest, dialect).map(|(_, length)| length);
    let length = keyword.unwrap_or(scan::alphanumerics(rest, dialect).clamp(1, 40));
    let end = rest.get(length - 1).map_or(end, |last| last.end);
    let found = text[start as usize..end as usize].to_owned();
    Fault { error: Error::Unexpected { wanted, found }, range: start..end }
}

/// Adds what was found, and whose BASIC the line is if it is another machine's.
pub(crate) fn refusal(fault: Fault, context: &Context, text: &str, cells: &[Cell]) -> Fault {
    let dialect = context.reader.dialect;
    let mut fault = found(fault, dialect, text, cells);
    if fault.error.is_grammatical() {
        let accepts = |other: &&'static Dialect| {
            let reader = Reader::new(other, context.reader.notation);
            let body = Context { reader, ..*context }.line(text, cells);
            body.is_ok_and(|body| body.lexemes.iter().all(|lexeme| lexeme.kind != Kind::Ignored))
                && is_plainly(other, dialect, cells)
        };
        if let Some(owner) = dialect.relatives().iter().find(|other| accepts(other)) {
            fault.error = Error::ForeignLine(fault.error.into(), owner.model, dialect.model);
        }
    }
    fault
}

/// The older machines accept some slips, such as `1 000`, and take newer keywords for names.
/// A line is theirs only if it has something that they alone do.
fn is_plainly(owner: &Dialect, rival: &Dialect, cells: &[Cell]) -> bool {
    let has = |text| (0..cells.len()).any(|at| scan::spelt(&cells[at..], text).is_some());
    match owner.charset() {
        Charset::Zx80 => ["RND (", "TL$", "LOAD", "SAVE"].into_iter().any(has),
        Charset::Zx81 if rival.is_spectrum() => has("**"),
        Charset::Zx81 | Charset::Spectrum => true,
    }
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
        let starts_well = || scan::keyword(&body.cells(reader), reader.dialect).is_some();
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
