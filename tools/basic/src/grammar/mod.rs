//! The syntax of a line. Each machine's statements have a file, and follow its ROM's tables.
//!
//! A word is a keyword only where the grammar can use one, so `LET poke=1` sets a variable.

mod assigned;
mod expression;
mod formula;
mod input;
mod literal;
mod name;
mod spectrum;
mod statement;
mod terminal;
mod text;
mod unchecked;
mod variable;
mod zx80;
mod zx81;

pub(crate) use assigned::Assigned;
pub(crate) use formula::Formula;

use crate::error::Fault;
use crate::names::Names;
use crate::notation::{Cell, Key, Reader};
use crate::word::{Type, Word};
use input::{Input, Line, Parsed};
use std::cell::RefCell;
use std::ops::Range;
use zxforge_source::{FileId, Span};

/// What a line's meaning depends on, outside the line.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub reader: Reader,
    pub names: &'a Names<'a>,
    pub assigned: &'a Assigned<'a>,
    /// Whether ENTER has been pressed, which is when the editor adds the hidden numbers.
    pub entered: bool,
    /// Whether to record every [`Lexeme`], and not just those that are ignored.
    pub detailed: bool,
}

/// A piece of a line that the warnings look at.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lexeme {
    pub kind: Kind,
    /// Its bytes in the file.
    pub source: Range<u32>,
    /// Its bytes in the line's body.
    pub bytes: Range<u32>,
}

impl Lexeme {
    pub fn span(&self, file: FileId) -> Span {
        Span { file, start: self.source.start, end: self.source.end }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The keyword that starts a statement.
    Command(Word),
    Keyword(Word),
    Symbol(u8),
    /// A literal, with its hidden value.
    Number,
    /// A string, with its quotes.
    Text,
    /// A name, without any `$`.
    Variable(Variable),
    /// What the editor stores without a look, and the machine never runs.
    Ignored,
    /// What follows `\{UNCHECKED}`.
    Unchecked,
    /// A name in text that was not checked, which may do anything with it.
    Mention,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub holds: Type,
    pub subscripted: bool,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// Made by `DIM` or `LOAD … DATA`.
    Create,
    /// A parameter of `DEF FN`.
    Parameter,
}

/// A line after its number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    /// With the final ENTER.
    pub bytes: Vec<u8>,
    pub lexemes: Vec<Lexeme>,
    /// A false length to store.
    pub length: Option<u16>,
}

impl<'a> Context<'a> {
    /// For lines that are entered, and of which only the bytes are wanted.
    pub fn new(reader: Reader, names: &'a Names<'a>, assigned: &'a Assigned<'a>) -> Self {
        Self { reader, names, assigned, entered: true, detailed: false }
    }

    /// Tokenizes the line whose `cells` came from the file `text`.
    pub fn line(&self, text: &str, cells: &[Cell]) -> Result<Body, Fault> {
        self.body(text, cells, statement::statements)
    }

    /// Tokenizes a line that need not be valid.
    pub fn unchecked_line(&self, text: &str, cells: &[Cell]) -> Result<Body, Fault> {
        self.body(text, cells, unchecked::rest_of_line)
    }

    /// Reads the definition of a constant.
    pub fn formula(&self, text: &str, cells: &[Cell], end: u32) -> Result<Formula, Fault> {
        self.parse(text, cells, end, formula::definition).map(|(formula, _)| formula)
    }

    fn body(
        &self,
        text: &str,
        mut cells: &[Cell],
        grammar: fn(Input) -> Parsed,
    ) -> Result<Body, Fault> {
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
        let end = cells.last().map_or(0, |cell| cell.end);
        let ((), mut body) = self.parse(text, cells, end, grammar)?;
        body.bytes.extend(ended.then_some(self.reader.dialect.enter));
        Ok(Body { length, ..body })
    }

    fn parse<T>(
        &self,
        text: &str,
        cells: &[Cell],
        end: u32,
        grammar: fn(Input) -> Parsed<T>,
    ) -> Result<(T, Body), Fault> {
        let line = Line {
            context: self,
            text,
            cells,
            end,
            bytes: RefCell::new(Vec::with_capacity(2 * cells.len())),
            lexemes: RefCell::new(Vec::new()),
        };
        match grammar(Input::new(&line)) {
            Ok((end, value)) => {
                end.finish();
                Ok((
                    value,
                    Body { bytes: line.bytes.take(), lexemes: line.lexemes.take(), length: None },
                ))
            }
            Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => Err(fault),
            Err(nom::Err::Incomplete(_)) => unreachable!("no parser here asks for more input"),
        }
    }
}
