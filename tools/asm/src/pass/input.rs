//! The stretch of source that is being read, and the way into and out of others.

use super::Pass;
use super::arguments::Arguments;
use super::conditional::Condition;
use super::define::is_definition;
use super::measure::Boundary;
use crate::output::{DebuggerComment, ListedStatement};
use crate::problem::{Problem, Relation, Step};
use crate::syntax::{Directive, Extent, Reader, Token, spell};
use std::rc::Rc;
use zxforge_source::Span;

pub const MOST_CALLS: usize = 64;
pub const MOST_PARAMETERS: usize = 256;
pub const LONGEST_NAME: usize = 1000;
/// No statement that a person meant has more tokens.
pub const LONGEST_STATEMENT: usize = 500_000;
pub const MOST_LINES: usize = 10_000_000;
/// Lines can be long, so the bytes that are read and written have a limit too.
const MOST_EFFORT: usize = 1 << 30;
/// The effort of making a token or a byte that has to be kept.
pub const EFFORT_TO_KEEP: usize = 64;

pub struct Input<'a> {
    pub reader: Reader<'a>,
    pub arguments: Option<Rc<Arguments<'a>>>,
    /// The `if`s that are open. Each must close in the stretch where it opened.
    pub conditions: Vec<Condition<'a>>,
}

impl<'a> Input<'a> {
    pub fn new(reader: Reader<'a>, arguments: Option<Rc<Arguments<'a>>>) -> Self {
        Self { reader, arguments, conditions: Vec::new() }
    }
}

/// The statement that started another stretch.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    Include(Span),
    Macro(Span, &'a str),
    Loop(Span),
}

impl Call<'_> {
    pub fn describe(&self) -> Option<(Span, Relation)> {
        match *self {
            Self::Include(span) => Some((span, Relation::Included)),
            Self::Macro(span, name) => Some((span, Relation::Called(name.into()))),
            Self::Loop(_) => None,
        }
    }

    pub fn is_expansion(&self) -> bool {
        !matches!(self, Self::Include(_))
    }
}

/// Why reading stops early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// `exitm`: leave the innermost macro or loop.
    Exit,
    /// Macros went too deep: leave them all.
    Unwind,
    /// `end`, or a limit.
    End,
}

impl<'a> Pass<'_, 'a> {
    /// Carries out the statements of `self.input`.
    pub(super) fn run_input(&mut self) {
        let (mut written, mut substituted) = (Vec::new(), Vec::new());
        loop {
            let start = self.input.reader.here();
            let statement = self.read(&mut written);
            if self.host.options.listing {
                self.keep_debugger_comments(start, statement);
            }
            let Some(statement) = statement else { break };
            self.statement = statement.span;
            match self.substitute(&written, &mut substituted) {
                Ok(false) => self.run_statement(&written, statement.in_first_column),
                Ok(true) => {
                    let separates = self.rules.telemark_syntax && !is_definition(&substituted);
                    for (index, tokens) in
                        substituted.split(|it| separates && it.is(b'\\')).enumerate()
                    {
                        let follows_closely = tokens.first().is_some_and(|first| !first.spaced);
                        self.run_statement(
                            tokens,
                            if index == 0 { statement.in_first_column } else { follows_closely },
                        );
                    }
                }
                Err(fault) => self.report(fault),
            }
        }
        self.check_conditions_are_closed();
        if self.host.options.listing && !self.is_expanding() {
            self.out.listed.push(ListedStatement::end_of_file(self.input.reader.here()));
        }
    }

    /// The next statement as it is written, unless reading has stopped.
    pub(super) fn read(&mut self, tokens: &mut Vec<Token<'a>>) -> Option<Extent> {
        if self.stop.is_some() {
            return None;
        }
        let start = self.input.reader.here().start;
        let statement = self.input.reader.statement(tokens);
        self.drop_dollars(tokens);
        self.spend((self.input.reader.here().start - start) as usize);
        self.count_lines(usize::from(statement.is_some()));
        if let Some(long) = statement.filter(|_| tokens.len() > LONGEST_STATEMENT) {
            self.statement = long.span;
            self.abandon(Problem::TooMuch);
            return None;
        }
        statement
    }

    fn run_statement(&mut self, tokens: &[Token<'a>], in_first_column: bool) {
        if self.host.options.listing {
            let text = self.is_expanding().then(|| spell(tokens));
            self.spend(EFFORT_TO_KEEP * 8);
            self.out.listed.push(ListedStatement::new(
                self.statement,
                text,
                self.out.image.stream.len(),
            ));
        }
        if let Err(fault) = self.execute(tokens, in_first_column) {
            self.report(fault);
        }
    }

    /// Looks through the comments that were passed over, from `start`, in reading `statement`.
    fn keep_debugger_comments(&mut self, start: Span, statement: Option<Extent>) {
        let all = Span { end: self.input.reader.here().end, ..start };
        let code = statement.map_or(self.input.reader.here(), |statement| statement.span);
        let (address, call) = (self.out.image.address(), self.outermost_macro_call());
        let page = self.page_at(address);
        for gap in [Span { end: code.start, ..all }, Span { start: code.end, ..all }] {
            let comments = DebuggerComment::find(gap, self.host.sources);
            self.out.debugger_comments.extend(comments.map(|span| DebuggerComment {
                span,
                call,
                address,
                page,
            }));
        }
    }

    pub(super) fn outermost_macro_call(&self) -> Option<Span> {
        self.calls.iter().find_map(|call| match call {
            Call::Macro(span, _) => Some(*span),
            _ => None,
        })
    }

    /// Reads another stretch to its end, and comes back.
    pub(super) fn enter(&mut self, call: Call<'a>, input: Input<'a>) {
        if self.calls.len() == MOST_CALLS {
            let (Call::Include(span) | Call::Macro(span, _) | Call::Loop(span)) = call;
            self.complain(Problem::TooDeep(MOST_CALLS), span);
            // A macro may be recursing on a guess, which a later pass will correct.
            self.stop = Some(if self.is_expanding() { Stop::Unwind } else { Stop::End });
            self.out.is_abandoned |= self.stop == Some(Stop::End);
            return;
        }
        let outer = (std::mem::replace(&mut self.input, input), self.statement);
        self.calls.push(call);
        self.run_input();
        if !matches!(call, Call::Loop(_)) {
            self.pass_boundary(Boundary::Main);
        }
        self.calls.pop();
        (self.input, self.statement) = outer;
    }

    /// After a macro or a loop: goes on reading if what stopped it was meant for it.
    pub(super) fn resume(&mut self) {
        if self.stop == Some(Stop::Exit) || self.stop == Some(Stop::Unwind) && !self.is_expanding()
        {
            self.stop = None;
        }
    }

    pub(super) fn is_expanding(&self) -> bool {
        self.calls.iter().any(Call::is_expansion)
    }

    /// Passes over the body of a macro or a loop and the word that ends it, and returns the body.
    pub(super) fn take_block(&mut self, opener: &Token) -> Step<Reader<'a>> {
        let body = self.input.reader;
        let (mut tokens, mut depth) = (Vec::new(), 0_usize);
        while let Some(statement) = self.read(&mut tokens) {
            self.note_unread(&tokens, false);
            match self.directive_of(&tokens, statement.in_first_column) {
                Some((
                    Directive::Macro | Directive::Rept | Directive::Irp | Directive::While,
                    _,
                )) => depth += 1,
                Some((Directive::EndBlock, index)) if depth == 0 => {
                    return Ok(body.until(tokens[index].span.start));
                }
                Some((Directive::EndBlock, _)) => depth -= 1,
                _ => {}
            }
        }
        let closer = if opener.is_word("macro") { "endm" } else { "endr" };
        Err(Problem::Unclosed(opener.text.into(), closer).at(opener.span))
    }

    pub(super) fn count_lines(&mut self, count: usize) {
        self.out.lines += count;
        if self.out.lines > MOST_LINES {
            self.abandon(Problem::TooLong);
        }
    }

    pub(super) fn spend(&mut self, effort: usize) {
        self.out.effort += effort;
        if self.out.effort > MOST_EFFORT {
            self.abandon(Problem::TooMuch);
        }
    }

    #[cold]
    pub(super) fn abandon(&mut self, problem: Problem) {
        if !self.out.is_abandoned {
            self.complain(problem, self.statement);
        }
        (self.stop, self.out.is_abandoned) = (Some(Stop::End), true);
    }
}
