//! The values of expressions, and the checks that they fit.

use super::input::EFFORT_TO_KEEP;
use super::{LayoutValue, Pass};
use crate::expr::{Arithmetic, Lack, Node, Outcome, Term, evaluate};
use crate::image::MEMORY_SIZE;
use crate::patch::{PatchId, Purpose, fits};
use crate::problem::{Problem, Quantity, Room, Step};
use crate::symbols::Scope;
use crate::syntax::{Cursor, register};
use std::ops::RangeInclusive;
use zxforge_source::Span;

pub const ADDRESSES: RangeInclusive<i64> = 0..=MEMORY_SIZE - 1;
pub const SIZES: RangeInclusive<i64> = 0..=MEMORY_SIZE;

#[derive(Clone, Copy, Debug)]
pub struct Value {
    /// None if a later pass will know it, or if the reason has been reported.
    pub number: Option<i64>,
    pub span: Span,
    /// Its expression, if that has been kept in order to patch the value in.
    pub patch: Option<PatchId>,
}

impl Value {
    pub fn new(number: Option<i64>, span: Span) -> Self {
        Self { number, span, patch: None }
    }
}

impl<'a> Pass<'_, 'a> {
    pub(super) fn value(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<Value> {
        let first = cursor.peek().unwrap_or(cursor.last());
        self.nodes.clear();
        self.choice(cursor, 0)?;
        let span = first.span_to(cursor.last());
        let number = match self.nodes[..] {
            [Node { term: Term::Number(number), .. }] => Some(number),
            _ => self.work_out(0).map_err(|(lack, at)| self.note_lack(lack, at)).ok(),
        };
        let patch = if number.is_none() { self.out.patches.add(&self.nodes) } else { None };
        Ok(Value { number, span, patch })
    }

    /// A value that decides where code goes.
    pub(super) fn layout_value(
        &mut self,
        cursor: &mut Cursor<'_, 'a>,
        is_amount: bool,
    ) -> Step<Value> {
        let value = self.value(cursor)?;
        let later = self.nodes.iter().filter_map(|node| match node.term {
            Term::Symbol(id) => Some(id),
            _ => None,
        });
        let symbols: Vec<_> = later.take(4).collect();
        if !symbols.is_empty() || value.number.is_none() {
            self.spend(EFFORT_TO_KEEP * 16);
            self.out.layout.push(LayoutValue {
                span: value.span,
                value: value.number,
                symbols,
                is_amount,
            });
        }
        Ok(value)
    }

    /// A size or an address within `range`. One that is not known yet is guessed.
    pub(super) fn amount(
        &mut self,
        cursor: &mut Cursor<'_, 'a>,
        what: Quantity,
        range: RangeInclusive<i64>,
    ) -> Step<i64> {
        let value = self.layout_value(cursor, true)?;
        Ok(self.within(value, what, range.clone()).unwrap_or(range.start() + self.guess as i64))
    }

    /// The number, if it is known and within `range`.
    pub(super) fn within(
        &mut self,
        value: Value,
        what: Quantity,
        range: RangeInclusive<i64>,
    ) -> Option<i64> {
        let (number, (min, max)) = (value.number?, range.into_inner());
        if number < min || number > max {
            self.complain(Problem::OutOfRange { what, value: number, min, max }, value.span);
            return None;
        }
        Some(number)
    }

    pub(super) fn address(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<u16> {
        let value = self.value(cursor)?;
        Ok(self.within(value, Quantity::Address, ADDRESSES).unwrap_or(0) as u16)
    }

    /// The low `size` bytes of a value, which may be signed or unsigned.
    pub(super) fn fit(&mut self, value: Value, size: usize) -> [u8; 8] {
        let number = self.rules.width.signed(value.number.unwrap_or(0));
        // Other assemblers let a word go as far below zero as above.
        let is_allowed = size == 2 && self.rules.lenient && (-MEMORY_SIZE..0).contains(&number);
        if !fits(number, size) && !is_allowed {
            let what = Room::Bytes(size);
            self.complain(Problem::Truncated { value: number, what }, value.span);
        }
        number.to_le_bytes()
    }

    /// Notes that a number of `size` bytes goes at `offset` in what is emitted next.
    pub(super) fn patch_later(&mut self, value: Value, size: usize, offset: usize) {
        self.out
            .patches
            .assign(value.patch, Purpose::Number(self.out.image.place(offset), size as u8));
    }

    /// Works out the expression that starts at the node `start`.
    pub(super) fn work_out(&mut self, start: usize) -> Outcome {
        let symbols = &*self.symbols;
        evaluate(&self.nodes[start..], Arithmetic::of(&self.rules), &mut self.stack, |id| {
            symbols.value(id)
        })
    }

    pub(super) fn note_lack(&mut self, lack: Lack, span: Span) {
        self.out.unknowns += 1;
        self.out.first_unknown.get_or_insert(span);
        match lack {
            Lack::Unknown => {}
            Lack::Undefined(_) if self.symbols.is_first_pass() => {}
            Lack::Undefined(_) => self.report_undefined(),
            Lack::DivisionByZero => self.complain(Problem::DivisionByZero, span),
            Lack::Overflow => self.complain(Problem::Overflow, span),
            Lack::AmbiguousNot => self.complain(Problem::AmbiguousNot, span),
        }
    }

    #[cold]
    fn report_undefined(&mut self) {
        for index in 0..self.nodes.len() {
            let Node { term: Term::Symbol(id), span } = self.nodes[index] else { continue };
            if self.symbols.definition(id).is_some() {
                continue;
            }
            let (full, written) = (Scope::written(self.symbols.name(id)), &self.host.sources[span]);
            let is_numeric = full.bytes().all(|byte| byte.is_ascii_digit());
            let name =
                if is_numeric || full.ends_with(written) { written } else { full }.to_owned();
            let parent = if name.starts_with('.') { self.scope.parent() } else { "" };
            let within = format!("{}{parent}", self.scope.module());
            let is_register =
                register(&name, self.rules.short_index_halves).is_some_and(|it| !it.is_flag());
            let problem = if is_register {
                Problem::RegisterAsValue(name)
            } else {
                Problem::Undefined { name, within, near: None }
            };
            self.complain(problem, span);
        }
    }
}
