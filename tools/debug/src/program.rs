//! The BASIC program that a machine holds, whether or not it has a source.

use crate::family::Family;
use std::collections::HashSet;
use zxforge_basic::syntax::{self, Keyword, NameKind, StoredLine, Tree};
use zxforge_basic::{ListOptions, list};
use zxforge_machine::{Machine, Statement};

pub(crate) struct Program(Tree);

impl Program {
    pub fn of(machine: &Machine) -> Self {
        Self::from_bytes(machine, &machine.program_lines())
    }

    pub fn from_bytes(machine: &Machine, bytes: &[u8]) -> Self {
        Self(Tree::from_bytes(machine.model(), bytes))
    }

    pub fn line_numbers(&self) -> impl Iterator<Item = u16> {
        self.0.lines().map(StoredLine::number)
    }

    fn line(&self, number: u16) -> Option<StoredLine<'_>> {
        self.0.lines().find(|line| line.number() == number)
    }

    /// What the ROM runs from the start of a statement to the next at which it could be stopped.
    fn parts(&self, statement: Statement) -> impl Iterator<Item = syntax::Statement<'_>> {
        let has_statements = Family::of(self.0.model()).has_statements;
        let is_it = move |part: &syntax::Statement| {
            if has_statements {
                part.number() == usize::from(statement.number)
            } else {
                statement.number == 1
            }
        };
        self.line(statement.line).into_iter().flat_map(StoredLine::statements).filter(is_it)
    }

    pub fn has(&self, statement: Statement) -> bool {
        self.parts(statement).next().is_some()
    }

    pub fn does(&self, statement: Statement, command: Keyword) -> bool {
        self.parts(statement).any(|part| part.command() == Some(command))
    }

    /// The variables that a statement names, each once, as [`crate::variables::spelt`] has them.
    pub fn variables(&self, statement: Statement) -> Vec<String> {
        variables_of(self.parts(statement))
    }

    pub fn all_variables(&self) -> Vec<String> {
        variables_of(self.0.statements())
    }

    /// A line as it would be listed, without its number.
    pub fn text(&self, number: u16) -> Option<String> {
        let bytes = &self.0.bytes()[self.line(number)?.range()];
        let listing = list(bytes, ListOptions::new(self.0.model())).text;
        let row = listing.lines().find(|row| !row.starts_with('#'))?;
        Some(row.split_once(' ').map_or("", |(_, body)| body).to_owned())
    }

    /// A row for each line, with its number.
    pub fn listing(&self) -> Vec<(u16, String)> {
        let listing = list(self.0.bytes(), ListOptions::new(self.0.model())).text;
        let rows = listing.lines().filter(|row| !row.starts_with('#')).map(str::to_owned);
        self.line_numbers().zip(rows).collect()
    }
}

fn variables_of<'t>(statements: impl Iterator<Item = syntax::Statement<'t>>) -> Vec<String> {
    let spelt = |name: syntax::Name| match name.kind() {
        NameKind::Variable => Some(name.key()),
        NameKind::Array => Some(name.key() + "()"),
        _ => None,
    };
    let mut seen = HashSet::new();
    let names = statements.flat_map(syntax::Statement::names).filter_map(spelt);
    names.filter(|name| seen.insert(name.clone())).collect()
}
