//! What the tokenizer is told, and what it gives back.

use crate::names::Value;
use crate::notation::Notation;
use crate::syntax::Tree;
use std::collections::BTreeMap;
use std::sync::Arc;
use zxforge_model::Model;
use zxforge_source::{Diagnostic, Span};

/// How to tokenize a source.
#[derive(Clone, Debug)]
pub struct Options {
    /// The machine.
    pub model: Model,
    /// Without one, the source's `#notation` or else zmakebas. Text that looks like another
    /// notation is then an error.
    pub notation: Option<Notation>,
    /// Numbers that the source can use as `@name`, such as an assembler's symbols.
    pub symbols: BTreeMap<String, i64>,
    /// Bytes that the source can put in a `REM` or a string as `\{CODE name}`.
    pub blocks: BTreeMap<String, Vec<u8>>,
    /// Stores a line that the editor would refuse, with a warning. An add-on may accept it.
    pub lenient: bool,
    /// Makes no difference: every program can be checked.
    pub checkable: bool,
}

impl Options {
    /// The defaults for a machine.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            notation: None,
            symbols: BTreeMap::new(),
            blocks: BTreeMap::new(),
            lenient: false,
            checkable: true,
        }
    }
}

/// A tokenized program.
#[derive(Clone, Debug)]
pub struct Program {
    /// The machine that it is for.
    pub model: Model,
    /// The lines as they lie in memory. Those with errors are missing.
    pub bytes: Vec<u8>,
    /// The lines, in the order that they are stored.
    pub lines: Vec<Line>,
    /// The labels, constants and symbols, without their `@`.
    pub names: BTreeMap<String, Value>,
    /// The line that `#autostart` names.
    pub autostart: Option<u16>,
    /// Errors, warnings and notes, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// A line of a [`Program`].
#[derive(Clone, Debug)]
pub struct Line {
    /// Its number.
    pub number: u16,
    /// Where it starts in [`Program::bytes`].
    pub offset: usize,
    /// Its text.
    pub span: Span,
    /// The whole program's.
    pub(crate) tree: Arc<Tree>,
}

impl Program {
    /// Whether the bytes are unfit for use.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The line number that `name` gives: digits, or a label or a constant with or without its `@`.
    pub fn line_number(&self, name: &str) -> Option<u16> {
        line_number(&self.names, name)
    }

    /// The syntax of its bytes. It knows their source too, unless they have been changed, or lines
    /// are missing: [`analyse`](crate::analyse) gives the tree of a source with errors.
    pub fn tree(&self) -> Arc<Tree> {
        let first = self.lines.first().map(|line| &line.tree);
        let computer = first.map(|tree| tree.computer()).filter(|it| it.model() == self.model);
        let afresh = || Tree::from_bytes(computer.unwrap_or(self.model.into()), &self.bytes).into();
        first.filter(|tree| tree.bytes() == self.bytes).cloned().unwrap_or_else(afresh)
    }

    /// The line at which `GO TO number` would land.
    pub fn line_from(&self, number: u16) -> Option<&Line> {
        self.lines.iter().find(|line| line.number >= number)
    }
}

pub(crate) fn line_number(names: &BTreeMap<String, Value>, name: &str) -> Option<u16> {
    match names.get(name.strip_prefix('@').unwrap_or(name)) {
        Some(&Value::Number(number)) => {
            (number.fract() == 0.0 && (0.0..=65535.0).contains(&number)).then_some(number as u16)
        }
        _ => name.parse().ok(),
    }
}
