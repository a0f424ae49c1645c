//! What there is to say about the thing under the pointer.

mod basic;
mod code;
mod names;
mod pixels;
mod udgs;

use crate::position::holds;
use crate::recipe::{self, Shape};
use crate::sections::is_alone;
use crate::unit::{Reading, Unit};
use crate::{Position, Range, Workspace, reference};
use std::path::Path;
use zxforge_source::{FileId, Span};

/// A description of a part of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The part.
    pub range: Range,
    /// Paragraphs with `code` in them, and fenced blocks. It has no other markup.
    pub markdown: String,
}

/// A place, and paragraphs about it.
type Description = (Span, Vec<String>);

impl Workspace<'_> {
    /// Describes the name, keyword, instruction, address or picture at a position.
    pub fn hover(&mut self, path: &Path, at: Position) -> Option<Hover> {
        let (unit, file, offset) = self.find_at(path, at)?;
        let named = unit.mention_at(file, offset).map(|it| unit.describe_name(it));
        let (span, paragraphs) = named.or_else(|| match unit.reading(file)? {
            Reading::Basic(program) => unit.describe_basic(&program.analysis.tree, file, offset),
            Reading::Code(assembly) => unit.describe_code(assembly, file, offset),
            Reading::Recipe => unit.describe_key(file, offset),
            Reading::Script => unit.describe_step(file, offset),
        })?;
        let markdown = paragraphs.join("\n\n");
        (!markdown.is_empty()).then(|| Hover { range: Range::of(&unit.sources, span), markdown })
    }
}

impl Unit {
    fn describe_key(&self, file: FileId, offset: u32) -> Option<Description> {
        let words = recipe::words(file, &self.sources[file].text);
        let word =
            words.iter().find(|it| it.shape == Shape::Key && holds(it.span, file, offset))?;
        let is_owner = |owner: &str| reference::is_within(owner, word.table_name);
        let (_, entry) = reference::keys_of(&is_owner).find(|(name, _)| *name == word.text)?;
        Some((word.span, entry.paragraphs()))
    }

    fn describe_step(&self, file: FileId, offset: u32) -> Option<Description> {
        let span = self.script_words(file).map(|it| it.span).find(|&it| holds(it, file, offset))?;
        let entry = reference::step(&self.sources[span])
            .filter(|_| is_alone(&self.sources[file].text, span))?;
        Some((span, entry.paragraphs()))
    }
}

/// Text that is shown as it is.
pub(crate) fn fenced(text: &str) -> String {
    format!("```text\n{}\n```", text.replace("```", "'''"))
}
