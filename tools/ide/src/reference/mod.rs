//! What each word of each language means. The tables are text: a row is `names | syntax | meaning`.

mod flags;

pub(crate) use flags::{describe_flags, flags};

use crate::hover::fenced;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use zxforge_asm::{Dialect, WordKind};
use zxforge_basic::Notation;
use zxforge_basic::syntax::Keyword;
use zxforge_model::Computer;

/// The tables of a recipe, but for its `[[file]]`s.
pub(crate) const TABLES: &str = "wav turbo cartridge snapshot";
/// The keys that say what a `[[file]]` holds.
pub(crate) const FILE_KINDS: [&str; 7] =
    ["basic", "code", "bytes", "screen", "tape", "text", "silence"];

static BASIC: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("basic.txt")));
static Z80: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("z80.txt")));
static SCRIPT: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("script.txt")));

/// The rows that have each word among their names, in order. The words are in lower case.
struct Table(BTreeMap<String, Vec<(&'static str, Entry)>>);

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub syntax: &'static str,
    pub meaning: &'static str,
}

impl Entry {
    pub fn paragraphs(self) -> Vec<String> {
        vec![fenced(self.syntax), self.meaning.into()]
    }
}

/// A row for only some machines has their names in front, and comes before the one for the rest.
pub(crate) fn keyword(keyword: Keyword, computer: Computer) -> Option<Entry> {
    let machine = if computer == Computer::Ts1000 { Computer::Zx81 } else { computer };
    let is_it = |names: &str| match names.split_once(": ") {
        Some((machines, name)) => name == keyword.spelling() && has_word(machines, machine.id()),
        None => names == keyword.spelling(),
    };
    let rows = BASIC.rows_with(keyword.spelling().split(' ').next()?);
    rows.iter().find(|it| is_it(it.0)).map(|it| it.1)
}

pub(crate) fn basic_directive(name: &str) -> Option<Entry> {
    BASIC.find(&format!("#{name}"))
}

/// An instruction or a directive of the assembler.
pub(crate) fn operation(name: &str) -> Option<Entry> {
    Z80.find(name).or_else(|| Z80.find(name.strip_prefix(['.', '#', '@'])?))
}

pub(crate) fn is_keyword(kind: WordKind) -> bool {
    matches!(
        kind,
        WordKind::Instruction | WordKind::Directive | WordKind::Opener | WordKind::Closer
    )
}

/// The first word of a line of a test script.
pub(crate) fn step(name: &str) -> Option<Entry> {
    SCRIPT.find(name)
}

/// Some of a recipe's keys. Each has owners: tables, or the keys of a `[[file]]` that it goes with.
pub(crate) fn keys_of(
    is_owner: &dyn Fn(&str) -> bool,
) -> impl Iterator<Item = (&'static str, Entry)> {
    rows(include_str!("recipe.txt")).filter_map(move |(names, entry)| {
        let (owners, key) = names.split_once(": ")?;
        owners.split(' ').any(is_owner).then_some((key, entry))
    })
}

/// Whether an owner's keys can be in a table. The top of the recipe has no name.
pub(crate) fn is_within(owner: &str, table: &str) -> bool {
    match table {
        "" => owner == "top",
        "file" => owner == table || FILE_KINDS.contains(&owner),
        _ => owner == table,
    }
}

/// The words that a recipe's key or a directive of BASIC takes.
pub(crate) fn choices(key: &str) -> String {
    match key {
        "machine" => Computer::ids().replace(',', ""),
        "dialect" => Dialect::ALL.map(|it| it.to_string()).join(" "),
        "notation" => Notation::ALL.map(Notation::id).join(" "),
        "numbers" => "zx48 ts2068 zx81 ts1500 nearest".into(),
        "addon" => "interface1".into(),
        "lines" => "unchecked".into(),
        "speed" => "cassette digital".into(),
        "bits" => "8 16".into(),
        "page" => "0 1 2 3 4 5 6 7".into(),
        "display" => "expanded".into(),
        "cartridge" => "dock exrom home".into(),
        "compress" => "zx0".into(),
        _ => String::new(),
    }
}

fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, Entry)> {
    table.lines().filter_map(|row| {
        let (names, rest) = row.split_once(" | ")?;
        let (syntax, meaning) = rest.split_once(" | ")?;
        Some((names, Entry { syntax, meaning }))
    })
}

impl Table {
    fn new(text: &'static str) -> Self {
        let mut by_word = BTreeMap::<_, Vec<_>>::new();
        for row in rows(text) {
            for word in row.0.split(' ') {
                by_word.entry(word.to_ascii_lowercase()).or_default().push(row);
            }
        }
        Self(by_word)
    }

    fn rows_with(&self, word: &str) -> &[(&'static str, Entry)] {
        self.0.get(&word.to_ascii_lowercase()).map_or(&[], |rows| rows)
    }

    fn find(&self, name: &str) -> Option<Entry> {
        Some(self.rows_with(name).first()?.1)
    }
}

fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::{Computer, basic_directive, keyword, operation, step};

    #[test]
    fn every_word_of_every_language_is_explained() {
        for &computer in Computer::ALL {
            for (word, spelling) in zxforge_basic::keywords(computer) {
                let entry =
                    keyword(word, computer).unwrap_or_else(|| panic!("{spelling}, {computer}"));
                assert!(
                    entry.syntax.contains(spelling) || spelling == "**",
                    "{spelling}, {computer}"
                );
            }
        }
        for name in zxforge_basic::directives() {
            assert!(basic_directive(name).is_some(), "#{name}");
        }
        for (name, _) in zxforge_asm::keywords() {
            assert!(operation(name).is_some(), "{name}");
        }
        for name in zxforge_script::Script::sequel("").keywords {
            assert!(step(&name).is_some(), "{name}");
        }
    }
}
