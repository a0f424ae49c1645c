//! What went wrong in a machine.

use zxforge_debug::Crash;
use zxforge_source::Diagnostic;

/// An error, and where the program was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trouble {
    /// What happened.
    pub error: Diagnostic,
    /// The cause, the call stack and so on, in whole lines. There may be none.
    pub details: String,
}

impl Trouble {
    pub(super) fn new(error: impl Into<Diagnostic>, details: Option<impl ToString>) -> Self {
        Self { error: error.into(), details: details.map(|it| it.to_string()).unwrap_or_default() }
    }
}

impl From<&Crash> for Trouble {
    fn from(crash: &Crash) -> Self {
        Self::new(crate::remark::Remark::Crashed(&crash.symptom), Some(crash.details()))
    }
}
