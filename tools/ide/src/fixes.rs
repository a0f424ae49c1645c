//! Turns a hint into an edit, which changes only what was wrong.

use crate::problems::check;
use crate::unit::{Reading, Unit};
use crate::{Edit, Location, NameKind, Range, Workspace};
use std::cmp::Reverse;
use std::path::Path;
use zxforge_build::NoCache;
use zxforge_source::{Diagnostic, MemoryFiles, Sources, Span, slips};

const UNDEFINED: &str = "is not defined";

/// A change that follows a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to call it in a menu.
    pub title: String,
    /// The change.
    pub edit: Edit,
}

/// A word that is nearly right, in its line.
#[derive(Clone, Copy)]
struct Slip<'t> {
    before: &'t str,
    written: &'t str,
    after: &'t str,
    meant: &'t str,
}

/// A file with one statement in it, in which to try what a slip could become.
struct Trial {
    name: &'static str,
    lead: String,
    tail: String,
}

impl Workspace<'_> {
    pub(crate) fn fix(
        &mut self,
        fault: &Diagnostic,
        sources: &Sources,
        root: &Path,
    ) -> Option<Fix> {
        let (span, hint) = (without_quotes(sources, fault.span?), fault.hint.as_deref()?);
        let location = Some(Location::of(sources, span)).filter(|it| !it.is_built_in())?;
        let quoted_after = |lead: &str| Some(hint.split_once(lead)?.1.split_once('`')?.0);
        if let Some(notation) = quoted_after("or `#notation ") {
            let location = Location { range: Range::default(), ..location };
            let edit = Edit { location, text: format!("#notation {notation}\n") };
            return Some(Fix { title: format!("Add `#notation {notation}`"), edit });
        }
        let label = quoted_after("if it is a label, write `");
        let slip = Slip::new(sources, span, label.or_else(|| quoted_after("did you mean `"))?);
        let unit = self.unit(root);
        let reading = unit.reading(unit.sources.find(&location.path)?)?;
        let is_undefined = fault.message.ends_with(UNDEFINED);
        // A name that came from a `define`, or from parts in a macro, is not what is written here.
        let is_written = |name: &str| without_sign(name) == without_sign(slip.written);
        if (is_undefined || matches!(reading, Reading::Code(_)))
            && !fault.message.split('`').any(is_written)
        {
            return None;
        }
        let text = match reading {
            _ if label.is_some() => slip.meant.into(),
            _ if is_undefined || slip.meant.starts_with('@') => slip.as_name(),
            Reading::Basic(_) if !fault.is_error() => unit.spelling_of_variable(slip.meant).into(),
            Reading::Recipe => slip.meant.into(),
            _ => slip.as_operation(&Trial::of(reading, slip), reading),
        };
        Some(Fix { title: format!("Change to `{text}`"), edit: Edit { location, text } })
    }
}

impl Unit {
    /// As it is where it is first set, with its capitals and its spaces.
    fn spelling_of_variable<'u>(&'u self, key: &'u str) -> &'u str {
        let own = self.names.iter().filter(|it| it.kind == NameKind::Variable && it.full == key);
        own.flat_map(|it| &it.definitions).next().map_or(key, |&span| &self.sources[span])
    }
}

impl<'t> Slip<'t> {
    fn new(sources: &'t Sources, span: Span, meant: &'t str) -> Self {
        let (source, word) = (&sources[span.file], span.range());
        let before = &source.text[source.line_range(span.start).start..word.start];
        let after = &source.text[word.end..source.line_range(span.end).end];
        Self { before, written: &sources[span], after, meant }
    }

    /// It keeps its `@`, or its lack of one, unless that is all that is wrong.
    fn as_name(self) -> String {
        let sign = if self.written.starts_with('@') { "@" } else { "" };
        let text = format!("{sign}{}", without_sign(self.meant));
        if text == self.written { self.meant.into() } else { text }
    }

    /// An operand that has run into it, as in `PRNTa`, is kept if the statement reads as well with it.
    fn as_operation(self, trial: &Trial, reading: Reading) -> String {
        let (word, rest) = self.written.split_at(self.end_of_operation());
        let is_macro = matches!(reading, Reading::Code(_))
            && zxforge_asm::keywords().all(|(name, _)| name != self.meant);
        let alone = match () {
            () if is_macro => self.meant.into(),
            () if !word.contains(char::is_lowercase) => self.meant.to_uppercase(),
            () if !word.contains(char::is_uppercase) => self.meant.to_lowercase(),
            () => self.meant.into(),
        };
        if rest.is_empty() {
            return alone;
        }
        let joined = format!("{alone} {rest}");
        let (with, without) = (trial.progress(&joined), trial.progress(&alone));
        // A name can have spaces in it, so `GO SUB B 10` would read too.
        let is_stutter =
            word.ends_with(rest) && self.after.trim_start().starts_with(char::is_alphanumeric);
        let is_likely = self.has_seam_at(word.len()) || with > 0 && !is_stutter;
        let is_kept = with > without || with == without && is_likely;
        if is_kept { joined } else { alone }
    }

    /// The length of the start that is most like what was meant.
    fn end_of_operation(self) -> usize {
        let letters = self.meant.replace(' ', "");
        let ends = (1..=self.written.len()).filter(|&end| self.written.is_char_boundary(end));
        let unlikeness = |&end: &usize| {
            (slips(&self.written[..end], &letters), !self.has_seam_at(end), Reverse(end))
        };
        ends.min_by_key(unlikeness).unwrap_or_default()
    }

    /// Whether the case changes there, or digits start.
    fn has_seam_at(self, at: usize) -> bool {
        let class = |c: &u8| (c.is_ascii_uppercase(), c.is_ascii_lowercase());
        let class_at = |at| self.written.as_bytes().get(at).map(class);
        class_at(at).is_some_and(|it| Some(it) != class_at(at - 1))
    }
}

impl Trial {
    fn of(reading: Reading, slip: Slip) -> Self {
        let (name, lead, end) = match reading {
            Reading::Basic(program) => {
                ("a.bas", format!("#machine {}\n10 ", program.analysis.tree.computer().id()), "")
            }
            Reading::Code(_) => ("a.asm", " ".into(), ""),
            _ => ("a.zxtest", slip.before.into(), "\nexpect running"),
        };
        Self { name, lead, tail: format!("{}{end}", slip.after) }
    }

    /// How far past some words the statement reads without an error. It is 0 if they have one.
    fn progress(&self, words: &str) -> usize {
        let Self { name, lead, tail } = self;
        let files = MemoryFiles::default().with(name, format!("{lead}{words}{tail}"));
        let faults = check(Path::new(name), &files, &mut Sources::default(), &NoCache);
        let errors = faults.iter().filter(|it| it.is_error() && !it.message.ends_with(UNDEFINED));
        let first = errors.filter_map(|it| Some(it.span?.start as usize)).min();
        first.map_or(usize::MAX, |at| (at + 1).saturating_sub(lead.len() + words.len()))
    }
}

fn without_sign(name: &str) -> &str {
    name.trim_start_matches('@')
}

fn without_quotes(sources: &Sources, span: Span) -> Span {
    let rest = sources[span].trim_start_matches(['"', '\'']);
    let start = span.end - rest.len() as u32;
    Span { start, end: start + rest.trim_end_matches(['"', '\'']).len() as u32, ..span }
}
