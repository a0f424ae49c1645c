//! What `@name` stands for: a label, a constant or an assembler's symbol.

use crate::error::Error;
use std::collections::BTreeMap;
use zxforge_source::nearest;

/// The longest name that is looked for.
const LONGEST: usize = 100;

/// The value of a label or a constant.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number. A label's is that of its line.
    Number(f64),
    /// A string, as the machine stores it between the quotes.
    Text(Vec<u8>),
}

pub(crate) struct Names<'a> {
    pub values: BTreeMap<String, Value>,
    pub blocks: &'a BTreeMap<String, Vec<u8>>,
}

impl Default for Names<'_> {
    fn default() -> Self {
        static NO_BLOCKS: BTreeMap<String, Vec<u8>> = BTreeMap::new();
        Self { values: BTreeMap::new(), blocks: &NO_BLOCKS }
    }
}

impl Names<'_> {
    pub fn get(&self, name: &str) -> Result<Value, Error> {
        self.values.get(name).cloned().ok_or_else(|| self.undefined(name))
    }

    /// The longest name that `text` starts with. A label may hold punctuation, as in zmakebas.
    pub fn longest(&self, text: &str) -> Option<(usize, &Value)> {
        let bytes = text.as_bytes();
        let run = bytes.iter().take(LONGEST).take_while(|&&c| is_label_character(c)).count();
        let inside =
            |at: usize| bytes.get(at).is_some_and(|&c| c.is_ascii_alphanumeric() || c == b'_');
        let mut ends = (1..=run).rev().filter(|&end| !(inside(end - 1) && inside(end)));
        ends.find_map(|end| Some((end, self.values.get(&text[..end])?)))
    }

    pub fn undefined(&self, name: &str) -> Error {
        // A suggestion is not worth a search through a huge table for each of many errors.
        let nearest = nearest(name, self.values.keys().take(2000).map(String::as_str));
        Error::Undefined { name: name.into(), nearest: nearest.map(Into::into) }
    }
}

pub(crate) fn is_label_character(c: u8) -> bool {
    c.is_ascii_graphic() && c != b':'
}

/// The name of a constant or a symbol that `text` starts with, which may be empty.
pub(crate) fn identifier(text: &str) -> &str {
    let is_part = |c: &u8| c.is_ascii_alphanumeric() || matches!(c, b'_' | b'.');
    let length = text.bytes().take_while(is_part).count();
    &text[..length + usize::from(length > 0 && text[length..].starts_with('$'))]
}
