//! Test scripts.

use crate::{Project, Result};
use std::path::Path;
use zxforge_media::Purpose;
use zxforge_script::Script;
use zxforge_source::FileId;

impl Project<'_> {
    /// Reads a test script, and what it includes.
    pub fn script(&mut self, path: &Path) -> Result<Script> {
        self.in_language(path, Purpose::Test, Self::parse_script)
    }

    pub(crate) fn parse_script(&mut self, file: FileId) -> Result<Script> {
        Script::read(file, self.sources, &self.files).map_err(|errors| self.fail(errors))
    }
}
