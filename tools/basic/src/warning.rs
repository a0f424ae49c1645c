//! What is allowed but probably not meant, in the user's words.

use zxforge_model::Model;
use zxforge_source::{Diagnostic, Severity, Span};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Warning {
    #[error("curly quotes are read as straight ones")]
    CurlyQuotes,
    #[error("lower-case letters are stored as inverse video, as in zmakebas")]
    InverseVideo,
    #[error("this is left out: a source holds a program, but no variables or screen")]
    SavedState,
    #[error("the source is for the {0}, but is being built for the {1}")]
    OtherMachine(Model, Model),
    #[error("the editor accepts this, but the machine ignores it")]
    Ignored,
}

impl Warning {
    pub fn at(self, span: Span) -> Diagnostic {
        let (severity, hint) = match self {
            Self::CurlyQuotes => (Severity::Note, None),
            Self::InverseVideo => (
                Severity::Note,
                Some("`--notation zxtext2p` stores capitals; `--notation zmakebas` ends this note"),
            ),
            _ => (Severity::Warning, None),
        };
        Diagnostic { hint: hint.map(Into::into), ..Diagnostic::new(severity, self).at(span) }
    }
}
