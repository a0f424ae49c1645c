//! What `zxforge check` says, at places that an editor can show.

use crate::{Edit, Location, Range, Workspace};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use zxforge_project::{CheckOptions, Error, Project};
use zxforge_source::{Diagnostic, Severity, Sources, Span};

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

/// A change that follows a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to call it in a menu.
    pub title: String,
    /// The change.
    pub edit: Edit,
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

    fn check(&self, root: &Path) -> Report {
        let (files, mut sources, mut messages) = (self.overlay(), Sources::default(), Vec::new());
        let mut project = Project::new(&files, &mut sources, &mut messages).with_cache(&self.cache);
        match project.check(root, &CheckOptions::default()) {
            Ok(()) | Err(Error::Reported) => {}
            Err(error) => messages.push(error.into()),
        }
        // Two parts of a recipe may include the same file.
        let mut seen = BTreeSet::new();
        messages.retain(|it| seen.insert((it.span, it.message.clone())));
        let problems = messages.into_iter().map(|it| Problem::new(it, &sources, root)).collect();
        Report { problems, reads: files.into_reads() }
    }
}

impl Problem {
    fn new(diagnostic: Diagnostic, sources: &Sources, root: &Path) -> Self {
        let Diagnostic { severity, message, span, hint, related } = diagnostic;
        let openable = |span| Some(Location::of(sources, span)).filter(|it| !it.is_built_in());
        let related = related.into_iter().filter_map(|(span, why)| Some((openable(span)?, why)));
        let related: Vec<_> = related.collect();
        let span = span.filter(|&span| openable(span).is_some());
        let location = span.and_then(openable).or_else(|| Some(related.first()?.0.clone()));
        let location = location.unwrap_or_else(|| Location::start_of(root));
        let fixes = span
            .zip(hint.as_deref())
            .and_then(|(span, hint)| Fix::of(&message, hint, span, sources));
        Self { location, severity, message, hint, related, fixes: Vec::from_iter(fixes) }
    }
}

impl Fix {
    fn of(message: &str, hint: &str, span: Span, sources: &Sources) -> Option<Self> {
        let quoted_after = |lead: &str| Some(hint.split_once(lead)?.1.split_once('`')?.0);
        if let Some(notation) = quoted_after("or `#notation ") {
            let location = Location { range: Range::default(), ..Location::of(sources, span) };
            let edit = Edit { location, text: format!("#notation {notation}\n") };
            return Some(Self { title: format!("Add `#notation {notation}`"), edit });
        }
        let meant =
            ["did you mean `", "if it is a label, write `"].into_iter().find_map(quoted_after)?;
        let (written, before) = (&sources[span], &sources[Span { start: 0, ..span }]);
        // A name that came from a `define`, or from parts in a macro, is not what is written here.
        let undefined = message.strip_suffix("` is not defined");
        if undefined
            .is_some_and(|it| it.trim_start_matches(['`', '@']) != written.trim_start_matches('@'))
        {
            return None;
        }
        let is_quoted = written.len() > 1 && written.starts_with(['"', '\'']);
        let quote = u32::from(is_quoted);
        let location = Location::of(
            sources,
            Span { start: span.start + quote, end: span.end - quote, ..span },
        );
        let text =
            meant.strip_prefix('@').filter(|_| before.ends_with('@')).unwrap_or(meant).into();
        Some(Self { title: format!("Change to `{meant}`"), edit: Edit { location, text } })
    }
}
