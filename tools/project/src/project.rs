//! What every operation works with.

use crate::remark::Remark;
use crate::{Error, Result, Roms};
use zxforge_build::{Builder, Cache, NoCache};
use zxforge_media::archive::WithArchives;
use zxforge_source::{Diagnostic, Files, Sources};

/// A host's files, and the place for what is said about them. It is cheap to make for each job.
///
/// An operation adds its errors, warnings and notes to the messages. One that can still give
/// something, such as what is left of a damaged tape, does. So a job has succeeded only if it
/// returns `Ok` and no message is an error.
pub struct Project<'a> {
    pub(crate) files: WithArchives<'a>,
    pub(crate) sources: &'a mut Sources,
    pub(crate) messages: &'a mut Vec<Diagnostic>,
    cache: &'a dyn Cache,
    pub(crate) roms: Option<&'a dyn Roms>,
}

impl<'a> Project<'a> {
    /// `sources` receives each text that is read, and the `messages` point into it.
    pub fn new(
        files: &'a dyn Files,
        sources: &'a mut Sources,
        messages: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self { files: WithArchives::new(files), sources, messages, cache: &NoCache, roms: None }
    }

    /// Keeps what is slow to build.
    #[must_use]
    pub fn with_cache(self, cache: &'a dyn Cache) -> Self {
        Self { cache, ..self }
    }

    /// Lets `savesna` fill the user-defined graphics from a ROM, as sjasmplus does from its own copy.
    #[must_use]
    pub fn with_roms(self, roms: &'a dyn Roms) -> Self {
        Self { roms: Some(roms), ..self }
    }

    pub(crate) fn builder(&mut self) -> Builder<'_> {
        Builder { files: &self.files, sources: self.sources, cache: self.cache }
    }

    pub(crate) fn remark(&mut self, remark: Remark) {
        self.messages.push(remark.into());
    }

    pub(crate) fn remark_if(&mut self, is_due: bool, remark: Remark) {
        self.messages.extend(is_due.then(|| remark.into()));
    }

    /// Adds messages, and stops the job if any is an error.
    pub(crate) fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Result {
        let earlier = self.messages.len();
        self.messages.extend(diagnostics);
        let has_error = self.messages[earlier..].iter().any(Diagnostic::is_error);
        if has_error { Err(Error::Reported) } else { Ok(()) }
    }

    /// Stops the job, for these reasons.
    pub(crate) fn fail(&mut self, diagnostics: Vec<Diagnostic>) -> Error {
        self.messages.extend(diagnostics);
        Error::Reported
    }
}
