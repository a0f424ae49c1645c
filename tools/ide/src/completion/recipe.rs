//! What could be typed in a recipe.

use super::{Caret, Completion, Offer, words};
use crate::recipe::{self, Shape, Word};
use crate::{NameKind, reference};
use zxforge_build::family_of;
use zxforge_media::{Kind, Purpose, cartridge};
use zxforge_model::{AddOn, AddOns, Computer};
use zxforge_source::beside;

impl<'u> Caret<'u> {
    pub(super) fn recipe(&self) -> Offer<'u> {
        // With one more letter there is always a word at the caret.
        let (before, after) = self.unit.sources[self.file].text.split_at(self.offset as usize);
        let text = format!("{before}x{after}");
        let mut table = recipe::words(self.file, &text);
        let Some(at) = table.iter().rposition(|it| it.span.start <= self.offset) else {
            return ("", Vec::new());
        };
        let word = table.remove(at);
        table.retain(|it| it.table == word.table);
        match word.shape {
            Shape::Header if word.text.starts_with("[[") => self.choices("file"),
            Shape::Header => self.choices(reference::TABLES),
            Shape::Key => (self.word("_"), keys(word.table_name, &table)),
            Shape::Comment => ("", Vec::new()),
            _ if word.is_file() => self.files(match word.key {
                "basic" => &[Kind::Basic],
                "code" | "rem" => &[Kind::Assembly, Kind::Include],
                _ => &[],
            }),
            Shape::Text => {
                let texts = self.values_of(word.key, &table).into_iter().filter(|it| !is_bare(it));
                (self.word("@_."), texts.collect())
            }
            Shape::Bare => {
                let mut items = self.values_of(word.key, &table);
                for item in items.iter_mut().filter(|it| !is_bare(it)) {
                    item.text = format!("\"{}\"", item.text);
                }
                let is_list = matches!(word.key, "with" | "outputs");
                if is_list && self.lead(self.word("_")).trim_end().ends_with('=') {
                    for item in &mut items {
                        item.text = format!("[{}]", item.text);
                    }
                }
                (self.word("_"), items)
            }
        }
    }

    /// Those of a key that has few, without their quotes. `table` has the words around it.
    fn values_of(&self, key: &str, table: &[Word]) -> Vec<Completion> {
        let computer = self.unit.computer.unwrap_or(Computer::Zx48);
        let is_switch =
            |(name, entry): (&str, reference::Entry)| name == key && entry.syntax.ends_with("true");
        let choices = match key {
            "autostart" => return self.lines_of_entry(table),
            "entry" => return self.routines().collect(),
            "ram" => spaced(computer.ram_sizes().iter()),
            "with" => {
                let fitting = |&it: &_| AddOns::NONE.with(it).check(computer).is_ok();
                spaced(AddOns::all().iter().filter(fitting).map(AddOn::id))
            }
            "outputs" => {
                let kinds = Purpose::RecipeOutput.named_kinds();
                spaced(kinds.filter(|&it| is_output_for(it, computer)).map(|it| it.extensions()[0]))
            }
            _ if reference::keys_of(&|_| true).any(is_switch) => "true false".into(),
            _ => reference::choices(key),
        };
        words(&choices, NameKind::Constant).collect()
    }

    fn lines_of_entry(&self, table: &[Word]) -> Vec<Completion> {
        let (sources, basic) =
            (&self.unit.sources, table.iter().find(|it| it.is_value_of("basic")));
        let file =
            basic.and_then(|it| sources.find(&beside(&sources[self.file].path, it.inner().0)));
        let own = self.unit.programs.iter().filter(|it| file.is_none_or(|file| it.file == file));
        own.flat_map(|it| self.lines(it, |_| true)).collect()
    }
}

/// The keys that a table can still be given. Those of a `[[file]]` depend on what it holds.
fn keys(table_name: &str, table: &[Word]) -> Vec<Completion> {
    let has = |key: &str| table.iter().any(|it| it.shape == Shape::Key && it.text == key);
    let is_kind = |key: &str| reference::FILE_KINDS.contains(&key);
    let has_kind = reference::FILE_KINDS.into_iter().any(has);
    let fits = |owner: &str| match table_name {
        "file" if has_kind => is_kind(owner) && has(owner) || owner == "rem" && has(owner),
        _ => reference::is_within(owner, table_name),
    };
    let keys = reference::keys_of(&fits).filter(|it| !has(it.0));
    let key = |(name, entry)| Completion {
        kind: NameKind::Field,
        ..Completion::keyword(name, Some(entry))
    };
    keys.map(key).collect()
}

fn is_output_for(kind: Kind, computer: Computer) -> bool {
    match kind.snapshot_format() {
        Some(format) => format.check_for(computer).is_ok(),
        None if kind == Kind::Cartridge => computer.model() == cartridge::MODEL,
        None => Purpose::RecipeOutput.takes_for(kind, family_of(computer.model())),
    }
}

/// Whether a value is written with no quotes.
fn is_bare(value: &Completion) -> bool {
    value.text.parse::<u32>().is_ok() || value.text.parse::<bool>().is_ok()
}

fn spaced(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
}
