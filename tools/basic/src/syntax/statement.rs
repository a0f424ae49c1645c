//! One statement of a line.

use super::node::Handle;
use super::operands::Operands;
use super::{ErrorHandler, Expression, Keyword, Name, NodeKind, StatementKind, StoredLine};
use super::{TapeContents, Token, Tree};
use crate::keyword::Class;
use std::fmt;
use std::ops::Range;
use zxforge_source::Span;

/// A statement, as the ROM counts them: what follows `THEN` is another.
#[derive(Clone, Copy)]
pub struct Statement<'t> {
    pub(super) tree: &'t Tree,
    pub(super) index: usize,
}

impl<'t> Statement<'t> {
    /// What it is, with its operands.
    pub fn kind(self) -> StatementKind<'t> {
        match self.handle().kind() {
            NodeKind::Command(Keyword::Rem) => {
                StatementKind::Rem(self.range().start + 1..self.range().end)
            }
            NodeKind::Command(command) => Operands::of(self.handle()).statement(command),
            NodeKind::Empty => StatementKind::Empty,
            _ => StatementKind::Invalid,
        }
    }

    /// The command that it starts with, even if the rest is not valid.
    pub fn command(self) -> Option<Keyword> {
        if let NodeKind::Command(command) = self.handle().kind() {
            return Some(command);
        }
        let first = self.tree.dialect().keyword(*self.handle().bytes().first()?);
        first.filter(|keyword| keyword.class() == Class::Command)
    }

    /// Whether the editor would accept it.
    pub fn is_valid(self) -> bool {
        self.handle().kind() != NodeKind::Invalid
    }

    /// The line that it is in.
    pub fn line(self) -> StoredLine<'t> {
        StoredLine { tree: self.tree, index: self.tree.statements[self.index].1 as usize }
    }

    /// Its number in its line, from 1, as a report gives it.
    pub fn number(self) -> usize {
        1 + self.index - self.line().statements().next().map_or(0, Self::index)
    }

    /// Its place in [`Tree::statements`].
    pub fn index(self) -> usize {
        self.index
    }

    /// Its place in [`Tree::bytes`], without the blanks or the colon beside it.
    pub fn range(self) -> Range<usize> {
        self.handle().node().range()
    }

    /// Its source.
    pub fn span(self) -> Option<Span> {
        self.handle().span()
    }

    /// Its tokens.
    pub fn tokens(self) -> impl Iterator<Item = Token<'t>> {
        Token::all_in(self.tree, self.range())
    }

    /// The variables and functions that it names, in the order of the text.
    pub fn names(self) -> impl Iterator<Item = Name<'t>> {
        self.handle().subtree().filter_map(Name::cast)
    }

    /// Its expressions and all their parts, each after its own operands.
    pub fn expressions(self) -> impl Iterator<Item = Expression<'t>> {
        self.handle().subtree().filter_map(Expression::cast)
    }

    /// The line that it sends the machine to, now or once the program has been loaded again.
    pub fn destination(self) -> Option<Expression<'t>> {
        let may_jump = [Keyword::GoSub, Keyword::GoTo, Keyword::OnErr, Keyword::Run, Keyword::Save];
        self.command().filter(|command| may_jump.contains(command))?;
        match self.kind() {
            StatementKind::GoSub(line)
            | StatementKind::GoTo(line)
            | StatementKind::OnErr(ErrorHandler::GoTo(line)) => Some(line),
            StatementKind::Run(line)
            | StatementKind::Tape { contents: TapeContents::Program { autostart: line }, .. }
            | StatementKind::RamDisk {
                contents: TapeContents::Program { autostart: line }, ..
            } => line,
            _ => None,
        }
    }

    /// Its operands that are line numbers, which renumbering must follow.
    pub fn line_operands(self) -> Vec<Expression<'t>> {
        match self.kind() {
            StatementKind::Delete { first, last } => first.into_iter().chain(last).collect(),
            StatementKind::List { line, .. } | StatementKind::Restore(line) => Vec::from_iter(line),
            _ => Vec::from_iter(self.destination()),
        }
    }

    fn handle(self) -> Handle<'t> {
        Handle { tree: self.tree, index: self.tree.statements[self.index].0 as usize }
    }
}

impl fmt::Debug for Statement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{} {:?}", self.line().number(), self.number(), self.kind())
    }
}
