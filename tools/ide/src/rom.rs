//! The names that each machine has for its ROM routines and system variables.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use zxforge_asm::{Assembler, rom_names_for};
use zxforge_model::Computer;
use zxforge_source::{MemoryFiles, SourceFile, Sources};

#[derive(PartialEq, Eq)]
pub(crate) struct RomName {
    pub name: String,
    pub meaning: Option<String>,
}

/// By address. They come from assembling the machine's include, which is done once.
pub(crate) fn names(computer: Computer) -> &'static BTreeMap<u16, RomName> {
    const COUNT: usize = Computer::ALL.len();
    static KNOWN: [OnceLock<BTreeMap<u16, RomName>>; COUNT] = [const { OnceLock::new() }; COUNT];
    let place = Computer::ALL.iter().position(|&it| it == computer);
    KNOWN[place.expect("the list has every machine")].get_or_init(|| read(computer))
}

fn read(computer: Computer) -> BTreeMap<u16, RomName> {
    let mut sources = Sources::default();
    let file = sources.add("", format!(" include <{}>", computer.id()));
    let assembly = Assembler::default().assemble(file, &mut sources, &MemoryFiles::default());
    let explained = rom_names_for(computer).into_iter().map(|(address, name)| {
        let span = assembly.symbols.iter().find(|it| it.name == name).and_then(|it| it.span);
        let meaning = span.and_then(|it| explanation(&sources[it.file], it.start));
        (address, RomName { name, meaning })
    });
    explained.collect()
}

/// The comment on a line of a built-in include. One that starts with "and" goes on from the line above.
pub(crate) fn explanation(include: &SourceFile, offset: u32) -> Option<String> {
    let line = include.line_range(offset);
    let (_, comment) = include.text[line.clone()].split_once("; ")?;
    if let Some(rest) = comment.strip_prefix("and ") {
        let above = include.line_range(line.start.checked_sub(1)? as u32);
        let (definition, its) = include.text[above].split_once("; ")?;
        return Some(format!("`{}` is {its}; this is {rest}.", definition.split(' ').next()?));
    }
    let mut letters = comment.chars();
    Some(format!("{}{}.", letters.next()?.to_uppercase(), letters.as_str()))
}
