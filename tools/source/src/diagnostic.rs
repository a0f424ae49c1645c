//! One message to the user.

use crate::Span;
use std::fmt::Display;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Says what was assumed or changed.
    Note,
    /// The result is made, but is probably not what was meant.
    Warning,
    /// There is no result.
    Error,
}

/// A message, the place that it is about, and what to do.
///
/// Messages are in lower case, with names in backticks and no full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The cause, in the user's terms.
    pub message: String,
    /// Where, if it is about a text.
    pub span: Option<Span>,
    /// What to try.
    pub hint: Option<String>,
    /// Other places that matter, such as the chain of macro calls, innermost first.
    pub related: Vec<(Span, String)>,
}

impl Diagnostic {
    /// A message about no place in particular.
    pub fn new(severity: Severity, message: impl Display) -> Self {
        Self { severity, message: message.to_string(), span: None, hint: None, related: Vec::new() }
    }

    /// An error.
    pub fn error(message: impl Display) -> Self {
        Self::new(Severity::Error, message)
    }

    /// A warning.
    pub fn warning(message: impl Display) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// A note.
    pub fn note(message: impl Display) -> Self {
        Self::new(Severity::Note, message)
    }

    /// Points the message at a place.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    /// Says what to try.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Display) -> Self {
        self.hint = Some(hint.to_string());
        self
    }

    /// Adds another place that matters.
    #[must_use]
    pub fn with_related(mut self, span: Span, why: impl Display) -> Self {
        self.related.push((span, why.to_string()));
        self
    }

    /// Whether it stops the job.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
