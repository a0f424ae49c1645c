//! A recipe that is being written, and the files that it names.

use super::RECIPE_NAME;
use std::fmt::{Display, Write};
use zxforge_model::Computer;
use zxtape::{Block, Format, Tape};

pub(crate) struct Draft {
    pub computer: Computer,
    pub format: Format,
    pub entries: Vec<Entry>,
    /// An image whose signal stands for the entries.
    pub original: Option<Vec<u8>>,
    /// The keys of `[cartridge]`, if it is to write a cartridge and not a tape.
    pub cartridge: Option<Vec<String>>,
    tzx_revision: u8,
    trailing: Option<Vec<u8>>,
}

/// One `[[file]]`.
#[derive(Default)]
pub(crate) struct Entry {
    /// The name on tape, which its files are called after.
    name: String,
    keys: Vec<(String, Value)>,
}

enum Value {
    Toml(String),
    File { extension: &'static str, contents: Vec<u8> },
}

impl Entry {
    pub fn new(key: &str, value: impl Display) -> Self {
        let mut entry = Self::default();
        entry.set(key, value);
        entry
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        self.keys.push((key.into(), Value::Toml(value.to_string())));
    }

    /// Sets a key only if its value is not the one that it would have anyway.
    pub fn set_unless<T: Display + PartialEq + Copy>(&mut self, key: &str, value: T, usual: T) {
        if value != usual {
            self.set(key, value);
        }
    }

    pub fn set_name(&mut self, name: String) {
        self.set("name", quoted(&name));
        self.name = name;
    }

    /// Sets a key to the name of a new file.
    pub fn attach(&mut self, key: &str, extension: &'static str, contents: impl Into<Vec<u8>>) {
        self.keys.push((key.into(), Value::File { extension, contents: contents.into() }));
    }

    /// The number keeps the files in order and apart, and no system reserves a name that has one.
    fn file_name(&self, number: usize, extension: &str) -> String {
        let words =
            self.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.fold(format!("{number:02}"), |stem, word| stem + "-" + word);
        format!("{stem:.40}.{extension}").to_lowercase()
    }

    fn text(&self, number: usize) -> String {
        self.keys.iter().fold("\n[[file]]\n".into(), |mut text, (key, value)| {
            let _ = match value {
                Value::Toml(value) => writeln!(text, "{key} = {value}"),
                Value::File { extension, .. } => {
                    writeln!(text, "{key} = \"{}\"", self.file_name(number, extension))
                }
            };
            text
        })
    }
}

impl Draft {
    const TRAILING_NAME: &str = "trailing.bin";
    const ORIGINAL_NAME: &str = "original.tzx";

    pub fn new(computer: Computer, format: Format, tzx_revision: u8) -> Self {
        Self {
            computer,
            format,
            entries: Vec::new(),
            original: None,
            cartridge: None,
            tzx_revision,
            trailing: None,
        }
    }

    pub fn trail(&mut self, bytes: &[u8]) {
        self.trailing = Some(bytes.to_vec());
    }

    /// Adds blocks that a recipe has no words for, as an image of their own.
    pub fn opaque(&mut self, blocks: &[Block]) {
        let tape: Tape = blocks.iter().cloned().collect();
        if let Some(written) = tape.write(self.format).ok().filter(|_| !blocks.is_empty()) {
            let mut entry = Entry { name: blocks[0].kind().into(), keys: Vec::new() };
            entry.attach("tape", self.format.extension(), written.bytes);
            self.entries.push(entry);
        }
    }

    /// Marks as `unchecked` the entries that hold these offsets of the recipe's text.
    pub fn excuse(&mut self, offsets: impl Iterator<Item = usize>) {
        let mut end = self.head().len();
        let ends: Vec<usize> = (1..)
            .zip(&self.entries)
            .map(|(number, entry)| {
                end += entry.text(number).len();
                end
            })
            .collect();
        let excused: std::collections::BTreeSet<_> =
            offsets.map(|offset| ends.partition_point(|&end| end <= offset)).collect();
        for index in excused {
            self.entries.get_mut(index).into_iter().for_each(|entry| entry.set("unchecked", true));
        }
    }

    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let numbered = || (1..).zip(&self.entries);
        let recipe =
            self.head() + &numbered().map(|(number, entry)| entry.text(number)).collect::<String>();
        let mut files = vec![(RECIPE_NAME.into(), recipe.into_bytes())];
        for (number, entry) in numbered() {
            for (_, value) in &entry.keys {
                if let Value::File { extension, contents } = value {
                    files.push((entry.file_name(number, extension), contents.clone()));
                }
            }
        }
        files.extend(self.original.clone().map(|bytes| (Self::ORIGINAL_NAME.into(), bytes)));
        files.extend(self.trailing.clone().map(|bytes| (Self::TRAILING_NAME.into(), bytes)));
        files
    }

    fn head(&self) -> String {
        let machine = self.computer.id();
        let output = if self.cartridge.is_some() { "dck" } else { self.format.extension() };
        let mut head = format!("machine = \"{machine}\"\noutputs = [\"{output}\"]\n");
        if self.tzx_revision != Tape::default().tzx_revision {
            let _ = writeln!(head, "tzx_revision = {}", self.tzx_revision);
        }
        if self.original.is_some() {
            let _ = writeln!(head, "original = \"{}\"", Self::ORIGINAL_NAME);
        }
        if self.trailing.is_some() {
            let _ = writeln!(head, "trailing = \"{}\"", Self::TRAILING_NAME);
        }
        if self.entries.is_empty() {
            head += "file = []\n";
        }
        if let Some(keys) = &self.cartridge {
            let _ = writeln!(head, "\n[cartridge]\n{}", keys.join("\n"));
        }
        head
    }
}

/// Any text as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    if text.contains(['\\', '"']) && !text.contains(|c: char| c == '\'' || c.is_control()) {
        return format!("'{text}'");
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\r' => "\\r".into(),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
