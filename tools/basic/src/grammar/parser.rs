//! The parser's state, and the steps that every rule is made of.

use super::Context;
use super::expression::Pending;
use super::output::{Mark, Output};
use crate::dialect::Dialect;
use crate::error::{Error, Fault, MAX_BRACKETS, MAX_PROGRAM_BYTES, Wanted};
use crate::keyword::{Keyword, Type};
use crate::lex::{Input, Line};
use crate::notation::{Flaw, Key};
use crate::syntax::{AnnotationKind, Node, NodeKind};
use std::ops::Range;

pub(crate) type Parsed<T = ()> = Result<T, Box<Fault>>;

/// One line on its way through the grammar.
pub(super) struct Parser<'a> {
    pub context: &'a Context<'a>,
    pub dialect: &'static Dialect,
    pub input: Input<'a>,
    pub out: &'a mut Output,
    /// The operators that are waiting for an operand.
    pub pending: Vec<Pending>,
    /// Where in the output the last token ends. Only blanks come after that.
    pub token_end: u32,
    line_start: usize,
    depth: usize,
}

/// A place to come back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint<'a> {
    pub input: Input<'a>,
    pub mark: Mark,
}

impl<'a> Parser<'a> {
    pub fn new(context: &'a Context<'a>, line: &'a Line<'a>, out: &'a mut Output) -> Self {
        let line_start = out.bytes.len();
        Self {
            context,
            dialect: line.dialect,
            input: line.input(),
            out,
            pending: Vec::new(),
            token_end: line_start as u32,
            line_start,
            depth: 0,
        }
    }

    /// Passes `count` cells, and stores nothing for them.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.input = self.input.advance(count);
    }

    /// Passes and stores `count` cells, which are known to be characters. A tab is a space.
    #[inline]
    pub fn copy(&mut self, count: usize) {
        for _ in 0..count {
            self.copy_one();
        }
    }

    fn copy_one(&mut self) {
        let [cell, rest @ ..] = self.input.cells else { return };
        let code = match cell.key {
            Key::Code(code) => code,
            _ => self.dialect.encode(cell.typed().max(b' ')).unwrap_or_default(),
        };
        self.input.cells = rest;
        self.out.push(code, cell.start..cell.end);
        self.token_end = self.out.bytes.len() as u32;
    }

    /// Passes `count` cells, and stores `codes` for them.
    #[inline]
    pub fn replace(&mut self, count: usize, codes: &[u8]) {
        self.store(codes, self.input.range(count));
        self.skip(count);
    }

    /// Stores codes that stand for the text at `origin`.
    #[inline]
    pub fn store(&mut self, codes: &[u8], origin: Range<u32>) {
        self.out.extend(codes, origin);
        self.token_end = self.out.bytes.len() as u32;
    }

    /// Drops spaces and comments, and stores any codes that the ROM would step over.
    #[inline]
    pub fn skip_blanks(&mut self) {
        if let Some(Key::Typed(b' ' | b'\t' | b'/') | Key::Code(_)) = self.input.key() {
            self.skip_some_blanks();
        }
    }

    fn skip_some_blanks(&mut self) {
        loop {
            match self.input.key() {
                Some(Key::Typed(b' ' | b'\t')) => self.skip(1),
                Some(Key::Typed(b'/')) if let length @ 1.. = self.input.comment() => {
                    self.annotate(AnnotationKind::Comment, self.input.range(length));
                    self.skip(length);
                }
                Some(Key::Code(_)) if let length @ 1.. = self.input.ignored_code() => {
                    let token_end = self.token_end;
                    self.copy(length);
                    self.token_end = token_end;
                }
                _ => return,
            }
        }
    }

    /// The first character of the next token, or NUL if it is not typed.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        self.skip_blanks();
        self.input.typed(0)
    }

    /// Whether the statement ends here.
    pub fn at_end(&mut self) -> bool {
        self.peek() == b':' && self.dialect.syntax.colons || self.input.is_empty()
    }

    /// Takes a symbol, if it is next.
    #[inline]
    pub fn eat(&mut self, symbol: u8) -> bool {
        let found = self.peek() == symbol;
        if found {
            self.copy(1);
        }
        found
    }

    pub fn expect(&mut self, symbol: u8) -> Parsed {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(Wanted::Symbol(symbol))) }
    }

    /// Takes a keyword that has been found here.
    pub fn take_keyword(&mut self, keyword: Keyword, length: usize) {
        let code = self.dialect.code(keyword).expect("the dialect has the keywords that it finds");
        self.out.push(code, self.input.range(length));
        self.token_end = self.out.bytes.len() as u32;
        self.skip(length);
    }

    /// Takes a keyword, if it is next.
    pub fn eat_keyword(&mut self, wanted: Keyword) -> bool {
        self.skip_blanks();
        let found = self.input.keyword().filter(|&(keyword, _)| keyword == wanted);
        found.inspect(|&(keyword, length)| self.take_keyword(keyword, length)).is_some()
    }

    pub fn expect_keyword(&mut self, wanted: Keyword) -> Parsed {
        if self.eat_keyword(wanted) {
            Ok(())
        } else {
            Err(self.expected(Wanted::Keyword(self.dialect.spelling(wanted))))
        }
    }

    /// One `item` or more, with `separator` between them.
    pub fn list<T>(&mut self, separator: u8, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed {
        item(self)?;
        while self.eat(separator) {
            item(self)?;
        }
        Ok(())
    }

    /// Where a node that starts with the next token would start.
    #[inline]
    pub fn start(&mut self) -> Mark {
        self.skip_blanks();
        self.out.mark()
    }

    /// Makes a node of the tokens and nodes since `start`.
    #[inline]
    pub fn finish(&mut self, start: Mark, kind: NodeKind) {
        self.finish_typed(start, kind, Type::Number);
    }

    /// The same for a node that has a type.
    #[inline]
    pub fn finish_typed(&mut self, start: Mark, kind: NodeKind, gives: Type) {
        let bytes = start.bytes..self.token_end.max(start.bytes);
        self.out.nodes.push(Node { gives, ..Node::new(kind, start.nodes, bytes) });
    }

    /// Makes a node of a symbol, if it is next.
    pub fn eat_as_node(&mut self, symbol: u8) -> bool {
        let start = self.start();
        let found = self.eat(symbol);
        if found {
            self.finish(start, NodeKind::Symbol(symbol));
        }
        found
    }

    /// Makes a node of a keyword and its operands, if the keyword is next.
    pub fn clause(
        &mut self,
        keyword: Keyword,
        operands: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed<bool> {
        let start = self.start();
        let found = self.eat_keyword(keyword);
        if found {
            operands(self)?;
            self.finish(start, NodeKind::Clause(keyword));
        }
        Ok(found)
    }

    pub fn annotate(&mut self, kind: AnnotationKind, range: Range<u32>) {
        self.out.annotations.push((kind, range));
    }

    pub fn checkpoint(&self) -> Checkpoint<'a> {
        Checkpoint { input: self.input, mark: self.out.mark() }
    }

    pub fn rewind(&mut self, to: Checkpoint<'a>) {
        self.input = to.input;
        self.out.truncate(to.mark);
        self.token_end = to.mark.bytes;
    }

    /// Runs `inner` one level of brackets down.
    #[inline]
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth > MAX_BRACKETS {
            return Err(self.fail(1, Error::TooDeep));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    /// Stops a line that no machine could hold, before names can multiply it further.
    #[inline]
    pub fn within_limit(&self) -> Parsed {
        if self.out.bytes.len() - self.line_start > MAX_PROGRAM_BYTES {
            Err(self.fail(1, Error::TooLarge))
        } else {
            Ok(())
        }
    }

    /// An error about the next `count` cells.
    #[cold]
    pub fn fail(&self, count: usize, error: Error) -> Box<Fault> {
        error.about(self.input.range(count))
    }

    /// An error about the tokens since `start`, of which there is at least one.
    #[cold]
    pub fn fail_since(&self, start: Mark, error: Error) -> Box<Fault> {
        let origins = &self.out.origins[start.bytes as usize..self.token_end as usize];
        error.about(origins[0].start..origins[origins.len() - 1].end)
    }

    /// Says that something else was wanted here.
    #[cold]
    pub fn expected(&self, wanted: Wanted) -> Box<Fault> {
        match self.input.key() {
            Some(Key::Bad(_)) => self.unusable(),
            _ => self.fail(1, Error::Expected(wanted)),
        }
    }

    /// The error for a cell that stands for no code.
    #[cold]
    pub fn unusable(&self) -> Box<Fault> {
        let text = self.input.source(1).to_owned();
        let error = match self.input.key() {
            Some(Key::Typed(_) | Key::Bad(Flaw::Character)) => Error::NoCharacter(
                text.escape_debug().to_string().replace("\\'", "'"),
                self.dialect.computer,
            ),
            Some(Key::Bad(Flaw::Escape)) => Error::UnknownEscape(text),
            Some(Key::Bad(Flaw::Foreign(notation))) => Error::ForeignNotation(text, notation),
            _ => Error::MisplacedEscape(text),
        };
        self.fail(1, error)
    }
}
