//! Collects the faults of one pass. Only the last pass's become diagnostics.

use crate::problem::{Details, Fault, Problem};
use crate::symbols::{Scope, Symbols};
use foldhash::HashSet;
use std::mem::{Discriminant, discriminant};
use zxforge_source::{Diagnostic, Severity, Span, nearest};

/// A source with more faults than this is probably not a source.
const MOST_FAULTS: usize = 500;
const MOST_SUGGESTIONS: usize = 100;
/// Each search for a near name compares it with every symbol.
const MOST_COMPARISONS: usize = 2_000_000;

#[derive(Default)]
pub struct Log {
    faults: Vec<(Details, Severity)>,
    seen: HashSet<(Span, Discriminant<Problem>)>,
    errors: usize,
    left_out: bool,
}

impl Log {
    /// Keeps a fault, unless a loop or a macro has met it before. Warnings never crowd out errors.
    pub fn add(&mut self, fault: Fault, lenient: bool) {
        let fault = *fault.0;
        let severity = fault.problem.severity(lenient);
        let is_error = severity == Severity::Error;
        let kept = if is_error { self.errors } else { self.faults.len() - self.errors };
        let may_repeat = matches!(fault.problem, Problem::Said(Severity::Note, _));
        if kept >= MOST_FAULTS {
            self.left_out = true;
        } else if self.seen.insert((fault.span, discriminant(&fault.problem))) || may_repeat {
            self.errors += usize::from(is_error);
            self.faults.push((fault, severity));
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether it is still worth searching for a helpful detail.
    pub fn wants_details(&self) -> bool {
        self.faults.len() < MOST_SUGGESTIONS
    }

    pub fn into_diagnostics(self, symbols: &Symbols) -> impl Iterator<Item = Diagnostic> {
        let searches = MOST_SUGGESTIONS.min(MOST_COMPARISONS / (1 + symbols.names().count()));
        let diagnostic = move |(index, (details, severity)): (usize, (Details, Severity))| {
            let Details { mut problem, span, related } = details;
            if let Problem::Undefined { name, within, near } = &mut problem
                && index < searches
            {
                *near = near_symbol(name, within, symbols);
            }
            let related = related.into_iter().map(|(span, why)| (span, why.to_string())).collect();
            Diagnostic { related, ..problem.diagnostic(severity).at(span) }
        };
        let rest = self.left_out.then(|| Problem::LeftOut.diagnostic(Severity::Note));
        self.faults.into_iter().enumerate().map(diagnostic).chain(rest)
    }
}

/// What `name` may have meant, where `within` starts the full names that are in scope.
fn near_symbol(name: &str, within: &str, symbols: &Symbols) -> Option<String> {
    let is_hex = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    if name.len() > 1 && name.strip_suffix(['h', 'H']).is_some_and(is_hex) {
        return Some(format!("0{name}"));
    }
    let in_scope =
        symbols.names().map(|full| full.strip_prefix(within).unwrap_or(Scope::written(full)));
    let elsewhere = || {
        let owner = |full: &&str| {
            full.strip_suffix(name)
                .is_some_and(|owner| name.starts_with('.') || owner.ends_with('.'))
        };
        symbols.names().filter(|full| Scope::is_public(full)).find(owner)
    };
    nearest(name, in_scope.filter(|near| *near != name)).or_else(elsewhere).map(str::to_owned)
}
