//! Expressions in postfix form, and their values.
//!
//! An expression is kept as a list so that a constant which uses later names can be worked out
//! at the end of a pass, without its text.

mod operator;

pub use operator::{Arithmetic, Binary, Precedence, Unary, Width};

use crate::symbols::SymbolId;
use zxforge_source::Span;

#[derive(Clone, Copy, Debug)]
pub enum Term {
    Number(i64),
    /// A symbol whose value is not final yet.
    Symbol(SymbolId),
    /// A value that a later pass will know.
    Unknown,
    Unary(Unary),
    Binary(Binary),
    /// `a ? b : c`
    Choice,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub term: Term,
    pub span: Span,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// Whatever is wrong is reported elsewhere, or a later pass will mend it.
    Unknown,
    Undefined(SymbolId),
    DivisionByZero,
    Overflow,
    AmbiguousNot,
}

/// A value, or why there is none and where.
pub type Outcome = Result<i64, (Lack, Span)>;

/// Works out a whole expression. A lack matters only if the result depends on it, so
/// `defined x && x > 1` is safe.
pub fn evaluate(
    nodes: &[Node],
    arithmetic: Arithmetic,
    stack: &mut Vec<Outcome>,
    value_of: impl Fn(SymbolId) -> Result<i64, Lack>,
) -> Outcome {
    let pop = |stack: &mut Vec<Outcome>| stack.pop().expect("operands come before their operator");
    for node in nodes {
        let here = |lack| (lack, node.span);
        let outcome = match node.term {
            Term::Number(number) => Ok(number),
            Term::Symbol(id) => value_of(id).map_err(here),
            Term::Unknown => Err(here(Lack::Unknown)),
            Term::Unary(unary) => pop(stack).and_then(|a| arithmetic.unary(unary, a).map_err(here)),
            Term::Binary(binary) => match (binary, pop(stack), pop(stack)) {
                (Binary::Both, _, Ok(0)) => Ok(0),
                (Binary::Either, _, Ok(a)) if a != 0 => Ok(arithmetic.truth(true)),
                (_, Ok(b), Ok(a)) => arithmetic.binary(binary, a, b).map_err(here),
                (_, Err(lack), Ok(_) | Err((Lack::Unknown, _))) | (_, _, Err(lack)) => Err(lack),
            },
            Term::Choice => {
                let (otherwise, then) = (pop(stack), pop(stack));
                pop(stack).and_then(|condition| if condition == 0 { otherwise } else { then })
            }
        };
        stack.push(outcome);
    }
    pop(stack)
}
