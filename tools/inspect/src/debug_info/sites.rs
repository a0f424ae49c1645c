//! From a line of a source, or a name, to what it became.

use super::{DebugInfo, Named, Place};
use crate::Language;
use std::collections::BTreeSet;
use std::path::Path;
use zxforge_machine::{Machine, Statement};
use zxforge_source::{Sources, Span};

/// Somewhere that a program can be stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Site {
    /// Before the instruction at an address.
    Instruction(u16),
    /// Before a statement of BASIC.
    Statement(Statement),
}

/// The part of a line that is one statement of BASIC.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line.
    pub place: Place,
    /// Where the statement starts in it, in characters from 1.
    pub column: usize,
    /// The statement.
    pub text: String,
}

impl Excerpt {
    pub(super) fn new(span: Span, sources: &Sources) -> Self {
        let file = &sources[span.file];
        let text = file.text[span.range()].lines().next().unwrap_or_default().trim().to_owned();
        Self { place: Place::new(span, sources), column: file.locate(span.start).column, text }
    }
}

impl DebugInfo {
    /// Whether anything has a source.
    pub fn has_sources(&self) -> bool {
        !self.code_lines.is_empty()
    }

    /// The files that hold an instruction, a statement or a call of a macro.
    pub fn files(&self) -> BTreeSet<&Path> {
        self.sites().map(|(place, _)| &*place.path).collect()
    }

    /// The first line of a file, from `line` on, at which the program can be stopped. A macro or a
    /// repeat gives one line many sites.
    pub fn sites_from(&self, file: &Path, line: usize) -> Option<(&Place, Vec<Site>)> {
        let later = || self.sites().filter(|(place, _)| *place.path == *file && place.line >= line);
        let (first, _) = later().min_by_key(|(place, _)| place.line)?;
        let sites = later().filter(|(place, _)| place.line == first.line).map(|(_, site)| site);
        Some((first, sites.collect()))
    }

    /// Each site that starts a line, or the expansion of a macro.
    fn sites(&self) -> impl Iterator<Item = (&Place, Site)> {
        self.parts.iter().flat_map(|part| {
            let instructions = part.code_lines.iter().filter(|_| part.is_code());
            let instructions = instructions.map(|(&address, &index)| {
                (&self.code_lines[index].place, Site::Instruction(address))
            });
            let calls = part.macro_calls.iter().map(|(&at, place)| (place, Site::Instruction(at)));
            let statements =
                part.statements.iter().map(|(&at, excerpt)| (&excerpt.place, Site::Statement(at)));
            first_of_each_line(calls).chain(first_of_each_line(statements)).chain(instructions)
        })
    }

    /// The source of a statement of the program that the machine holds.
    pub fn statement(&self, statement: Statement, machine: &Machine) -> Option<&Excerpt> {
        self.programs_in(machine).find_map(|program| program.statements.get(&statement))
    }

    /// The call of the macro that made the instruction at an address.
    pub fn macro_call(&self, address: u16, machine: &Machine) -> Option<&Place> {
        self.block(address, machine)?.macro_calls.get(&address)
    }

    /// Whether a name is that of an instruction of its own block.
    pub fn is_label_of_instruction(&self, name: &str) -> bool {
        self.parts.iter().any(|part| match part.names.get(name) {
            Some(&Named::Symbol(value)) => part.code_lines.contains_key(&(value as u16)),
            _ => false,
        })
    }

    /// Whether the instruction at an address is of a block that gives it this name.
    pub fn block_has_name(&self, address: u16, name: &str, machine: &Machine) -> bool {
        self.block(address, machine).is_some_and(|block| block.names.contains_key(name))
    }

    /// The text of a source.
    pub fn text(&self, file: &Path) -> Option<&str> {
        self.texts.get(file).map(String::as_str)
    }

    /// The language that gives a name its [`DebugInfo::value`].
    pub fn language_of(&self, name: &str, machine: &Machine) -> Option<Language> {
        // BASIC knows the assembler's names too.
        let value = self.value(name, machine)?;
        let is_symbol = |part: &super::Part| matches!(part.names.get(name), Some(&Named::Symbol(its)) if its == value);
        Some(if self.parts.iter().any(is_symbol) { Language::Z80 } else { Language::Basic })
    }

    /// The last label before the data at an address, and where it is.
    pub fn data_label(&self, address: u16, machine: &Machine) -> Option<(u16, &str)> {
        let part = self
            .parts_at(address, machine)
            .find(|it| it.data(address).is_some() && it.is_in(machine))?;
        let (&start, name) = part.routines.range(..=address).next_back()?;
        Some((start, name))
    }
}

fn first_of_each_line<'a>(
    sites: impl Iterator<Item = (&'a Place, Site)>,
) -> impl Iterator<Item = (&'a Place, Site)> {
    let mut last = None;
    sites.filter(move |&(place, _)| last.replace(place) != Some(place))
}
