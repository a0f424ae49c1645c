//! Diagnostics, as the page shows them.

use serde_json::{Value, json};
use zxforge_source::{Diagnostic, Severity, SourceFile, Sources, Span};

/// A page of more would only be slow.
const MOST_MESSAGES: usize = 500;

pub fn describe_all(all: &[Diagnostic], sources: &Sources) -> Vec<Value> {
    let mut shown: Vec<_> = all.iter().collect();
    let mut rest = None;
    if all.len() > MOST_MESSAGES {
        shown.sort_by_key(|it| !it.is_error());
        shown.truncate(MOST_MESSAGES);
        rest = Some(Diagnostic::note(format!("and {} more", all.len() - MOST_MESSAGES)));
    }
    shown.into_iter().chain(&rest).map(|it| describe(it, sources)).collect()
}

fn describe(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let related = diagnostic.related.iter();
    let related = related.map(|(span, why)| json!({ "text": why, "place": place(*span, sources) }));
    json!({
        "severity": severity(diagnostic.severity),
        "text": diagnostic.message,
        "hint": diagnostic.hint,
        "place": diagnostic.span.map(|span| place(span, sources)),
        "related": related.collect::<Vec<_>>(),
    })
}

pub fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

fn place(span: Span, sources: &Sources) -> Value {
    let file = &sources[span.file];
    json!({
        "path": file.path,
        "from": position(file, span.start),
        "to": position(file, span.end),
        "source": file.text[file.line_range(span.start)].chars().take(200).collect::<String>(),
    })
}

/// Lines count from 1, and columns from 0 in JavaScript's units.
fn position(file: &SourceFile, offset: u32) -> Value {
    let before = file.text.get(file.line_range(offset).start..offset as usize).unwrap_or_default();
    json!({ "line": file.line_number(offset), "column": before.encode_utf16().count() })
}
