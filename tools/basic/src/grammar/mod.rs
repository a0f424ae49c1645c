//! The syntax of a line. Each machine's statements have a file, and follow its ROM's tables.
//!
//! This is the only parser of BASIC. It reads text or stored bytes, and in one pass writes what the
//! editor would store and the nodes of the [tree](crate::syntax). A word is a keyword only where
//! the grammar can use one, so `LET poke=1` sets a variable.

mod assigned;
mod expression;
mod formula;
mod interface1;
mod literal;
mod name;
mod output;
mod parser;
mod spectrum;
mod statement;
mod text;
mod unchecked;
mod variable;
mod zx80;
mod zx81;

pub(crate) use assigned::Assigned;
pub(crate) use formula::Formula;
pub(crate) use output::{Mark, Output};

use crate::error::Fault;
use crate::lex::{self, Form, Line};
use crate::names::Names;
use crate::notation::{Cell, Key, Reader};
use crate::syntax::{Node, NodeKind};
use parser::{Parsed, Parser};

/// What a line's meaning depends on, outside the line.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub reader: Reader,
    pub names: &'a Names<'a>,
    pub assigned: &'a Assigned<'a>,
    pub form: Form,
}

/// What a line has beside its bytes and its nodes.
#[derive(Debug)]
pub(crate) struct Outcome {
    /// One for each statement that the editor would refuse.
    pub faults: Vec<Fault>,
    /// A false length to store.
    pub length: Option<u16>,
    /// Whether it is to have its ENTER.
    pub ended: bool,
}

impl<'a> Context<'a> {
    pub fn new(reader: Reader, names: &'a Names<'a>, assigned: &'a Assigned<'a>) -> Self {
        Self { reader, names, assigned, form: Form::Source }
    }

    /// Adds to `out` the statements whose `cells` came from the file `text`.
    pub fn line(&self, text: &str, cells: &[Cell], out: &mut Output) -> Outcome {
        self.body(text, cells, out, false)
    }

    /// The same for a line that need not be valid.
    pub fn unchecked_line(&self, text: &str, cells: &[Cell], out: &mut Output) -> Outcome {
        self.body(text, cells, out, true)
    }

    /// A line by itself, or else the first thing that is wrong with it.
    pub fn lone_line(&self, text: &str, cells: &[Cell]) -> Result<Output, Fault> {
        let mut out = Output::with_capacity(2 * cells.len());
        self.line(text, cells, &mut out).faults.into_iter().next().map_or(Ok(out), Err)
    }

    /// Reads the definition of a constant, which ends at `end`.
    pub fn formula(
        &self,
        text: &str,
        cells: &[Cell],
        end: u32,
        out: &mut Output,
    ) -> Parsed<Formula> {
        let line = Line { end, ..Line::new(self.reader.dialect, self.form, text, cells) };
        Parser::new(self, &line, out).definition()
    }

    fn body(
        &self,
        text: &str,
        mut cells: &[Cell],
        out: &mut Output,
        is_unchecked: bool,
    ) -> Outcome {
        let (mut length, mut ended) = (None, true);
        while let [first, rest @ ..] = cells {
            match first.key {
                Key::Length(stated) => length = Some(stated),
                Key::Unended => ended = false,
                Key::Typed(b' ' | b'\t') => {}
                _ => break,
            }
            cells = rest;
        }
        let line = Line::new(self.reader.dialect, self.form, text, cells);
        let mut parser = Parser::new(self, &line, out);
        let faults = if is_unchecked {
            Vec::from_iter(parser.unchecked_statements().err().map(|fault| *fault))
        } else {
            parser.statements()
        };
        Outcome { faults, length, ended }
    }
}

/// Adds the nodes of a stored line's `body`, which starts at `offset` in its program.
pub(crate) fn parse_stored(body: &[u8], offset: usize, reader: Reader, nodes: &mut Vec<Node>) {
    let (names, assigned) = (Names::default(), Assigned::default());
    let context = Context { form: Form::Stored, ..Context::new(reader, &names, &assigned) };
    let mut out = Output::with_capacity(body.len());
    context.line("", &lex::stored_cells(body, reader.dialect), &mut out);
    // The grammar gives up on a line that no machine could hold.
    if out.bytes != body {
        out.nodes = vec![Node::new(NodeKind::Invalid, 0, 0..body.len() as u32)];
    }
    let before = nodes.len();
    nodes.extend(out.nodes.into_iter().map(|node| node.moved(before, offset)));
}
