//! What `zxforge check` says, at places that an editor can show.

use crate::{Fix, Location, Workspace};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use zxforge_build::Cache;
use zxforge_project::{CheckOptions, Error, Project};
use zxforge_source::{Diagnostic, Files, Severity, Sources};

/// An error, a warning or a note.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is. One that is about no place is at the start of the root.
    pub location: Location,
    /// How much it matters.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    /// Other places that matter, and why.
    pub related: Vec<(Location, String)>,
    /// The hint as changes to the text, where it is that exact.
    pub fixes: Vec<Fix>,
}

/// The problems of one root.
pub(crate) struct Report {
    problems: Vec<Problem>,
    pub reads: BTreeSet<PathBuf>,
}

impl Workspace<'_> {
    /// The problems of a file's [`root`](Self::root), in all the files that it reads.
    pub fn problems(&mut self, path: &Path) -> Vec<Problem> {
        let Some(root) = self.root(path) else { return Vec::new() };
        let report = self.reports.remove(&root).unwrap_or_else(|| self.check(&root));
        self.reports.entry(root).or_insert(report).problems.clone()
    }

    fn check(&mut self, root: &Path) -> Report {
        let (files, mut sources) = (self.overlay(), Sources::default());
        let mut messages = check(root, &files, &mut sources, &self.cache);
        let reads = files.into_reads();
        // Two parts of a recipe may include the same file.
        let mut seen = BTreeSet::new();
        messages.retain(|it| seen.insert((it.span, it.message.clone())));
        let problems = messages.into_iter().map(|message| {
            let fix = self.fix(&message, &sources, root);
            Problem::new(message, fix, &sources, root)
        });
        Report { problems: problems.collect(), reads }
    }
}

/// What `zxforge check` would say.
pub(crate) fn check(
    path: &Path,
    files: &dyn Files,
    sources: &mut Sources,
    cache: &dyn Cache,
) -> Vec<Diagnostic> {
    let mut messages = Vec::new();
    let mut project = Project::new(files, sources, &mut messages).with_cache(cache);
    match project.check(path, &CheckOptions::default()) {
        Ok(()) | Err(Error::Reported) => {}
        Err(error) => messages.push(error.into()),
    }
    messages
}

impl Problem {
    fn new(diagnostic: Diagnostic, fix: Option<Fix>, sources: &Sources, root: &Path) -> Self {
        let Diagnostic { severity, message, span, hint, related } = diagnostic;
        let openable = |span| Some(Location::of(sources, span)).filter(|it| !it.is_built_in());
        let related = related.into_iter().filter_map(|(span, why)| Some((openable(span)?, why)));
        let related: Vec<_> = related.collect();
        let location = span.and_then(openable).or_else(|| Some(related.first()?.0.clone()));
        let location = location.unwrap_or_else(|| Location::start_of(root));
        Self { location, severity, message, hint, related, fixes: Vec::from_iter(fix) }
    }
}
