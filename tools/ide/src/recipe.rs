//! The words of a recipe. A TOML parser would give nothing for one that is half typed.

use zxforge_source::{FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Comment,
    /// `[wav]` or `[[file]]`.
    Header,
    /// A word that is not a value.
    Key,
    /// With its quotes, of which the second may be missing.
    Text,
    /// A number, `true` or `false`.
    Bare,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'t> {
    pub shape: Shape,
    pub text: &'t str,
    pub span: Span,
    /// A number that only the words of one table share.
    pub table: usize,
    /// The name of that table, which is empty at the top.
    pub table_name: &'t str,
    /// For a value, its key.
    pub key: &'t str,
}

/// The keys whose values are files.
const FILE_KEYS: &str =
    "basic code rem bytes screen tape variables spare trailing original followed_by";

impl<'t> Word<'t> {
    /// Its text and its place, without quotes or brackets.
    pub fn inner(&self) -> (&'t str, Span) {
        let is_mark = |c| matches!(c, '"' | '\'' | '[' | ']');
        let rest = self.text.trim_start_matches(is_mark);
        let (start, inner) = (self.span.end - rest.len() as u32, rest.trim_end_matches(is_mark));
        (inner, Span { start, end: start + inner.len() as u32, ..self.span })
    }

    pub fn is_value_of(&self, key: &str) -> bool {
        matches!(self.shape, Shape::Text | Shape::Bare) && self.key == key
    }

    pub fn is_file(&self) -> bool {
        self.shape == Shape::Text && FILE_KEYS.split(' ').any(|key| key == self.key)
    }
}

pub(crate) fn words(file: FileId, text: &str) -> Vec<Word<'_>> {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.' | '+');
    let mut words = Vec::new();
    let (mut table, mut table_name, mut key) = (0, "", "");
    // What to go back to at the end of each open bracket or brace.
    let mut open = Vec::new();
    let (mut at, mut is_in_value) = (0, false);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |is_end: &dyn Fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
        let (shape, length) = match first {
            '#' => (Some(Shape::Comment), until(&|c| c == '\n')),
            '[' if !is_in_value => (Some(Shape::Header), until(&|c| c.is_whitespace() || c == '#')),
            '"' | '\'' => {
                let end = rest[1..].find([first, '\n']).map_or(rest.len(), |end| end + 1);
                (Some(Shape::Text), end + usize::from(rest[end..].starts_with(first)))
            }
            _ if is_bare(first) => {
                (Some(if is_in_value { Shape::Bare } else { Shape::Key }), until(&|c| !is_bare(c)))
            }
            _ => (None, first.len_utf8()),
        };
        let written = &rest[..length];
        match (shape, first) {
            (Some(Shape::Header), _) => {
                (table, table_name) = (at + 1, written.trim_matches(['[', ']']));
            }
            (Some(Shape::Key), _) => key = written,
            (None, '=') => is_in_value = true,
            (None, '[') => open.push((first, table, table_name, key)),
            (None, '{') => {
                open.push((first, table, table_name, key));
                (table, table_name, is_in_value) = (at + 1, key, false);
            }
            (None, ']' | '}') => {
                if let Some(outer) = open.pop() {
                    ((_, table, table_name, key), is_in_value) = (outer, true);
                }
            }
            (None, ',' | '\n') => is_in_value = open.last().is_some_and(|outer| outer.0 == '['),
            _ => {}
        }
        let span = Span::new(file, at..at + length);
        words.extend(shape.map(|shape| Word {
            shape,
            text: written,
            span,
            table,
            table_name,
            key,
        }));
        at += length;
    }
    words
}
