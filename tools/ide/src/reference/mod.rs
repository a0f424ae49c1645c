//! What each word of each language means. The tables are text: a row is `names | syntax | meaning`.

mod flags;

pub(crate) use flags::{describe_flags, flags};

use crate::hover::fenced;
use zxforge_asm::{Dialect, WordKind};
use zxforge_basic::syntax::Keyword;
use zxforge_model::Computer;

/// The tables of a recipe.
pub(crate) const TABLES: &str = "file wav turbo cartridge snapshot";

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
    rows(include_str!("basic.txt")).find(|(names, _)| is_it(names)).map(|(_, entry)| entry)
}

pub(crate) fn basic_directive(name: &str) -> Option<Entry> {
    find(include_str!("basic.txt"), &format!("#{name}"))
}

/// An instruction or a directive of the assembler.
pub(crate) fn operation(name: &str) -> Option<Entry> {
    let table = include_str!("z80.txt");
    find(table, name).or_else(|| find(table, name.strip_prefix(['.', '#', '@'])?))
}

pub(crate) fn is_keyword(kind: WordKind) -> bool {
    matches!(
        kind,
        WordKind::Instruction | WordKind::Directive | WordKind::Opener | WordKind::Closer
    )
}

/// The first word of a line of a test script.
pub(crate) fn step(name: &str) -> Option<Entry> {
    find(include_str!("script.txt"), name)
}

/// The keys of one of a recipe's tables. The top of the recipe has no name.
pub(crate) fn keys(table: &str) -> impl Iterator<Item = (&'static str, Entry)> {
    let table = if table.is_empty() { "top" } else { table };
    rows(include_str!("recipe.txt")).filter_map(move |(names, entry)| {
        let (tables, key) = names.split_once(": ")?;
        has_word(tables, table).then_some((key, entry))
    })
}

/// The words that a recipe's key or a directive of BASIC takes.
pub(crate) fn choices(key: &str) -> String {
    match key {
        "machine" => Computer::ids().replace(',', ""),
        "dialect" => Dialect::ALL.map(|it| it.to_string()).join(" "),
        "notation" => "zmakebas zxtext2p bas2tap".into(),
        "numbers" => "zx48 ts2068 zx81 ts1500 nearest".into(),
        "addon" => "interface1".into(),
        "lines" => "unchecked".into(),
        "speed" => "cassette digital".into(),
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

fn find(table: &'static str, name: &str) -> Option<Entry> {
    rows(table).find(|(names, _)| has_word(names, name)).map(|(_, entry)| entry)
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
