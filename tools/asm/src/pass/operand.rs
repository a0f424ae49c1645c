//! Reads the operands of an instruction.

use super::Pass;
use super::value::Value;
use crate::dialect::RoundBrackets;
use crate::expr::{Binary, Node, Term};
use crate::isa::{Mnemonic, Register, Shape};
use crate::problem::{Problem, Step, Wanted};
use crate::syntax::{Cursor, Kind, Token, closing_bracket, register};
use zxforge_source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub shape: Shape,
    /// Its number or its offset, and in any case its place.
    pub value: Value,
    /// Square brackets always mean memory. Round ones may be part of an expression.
    pub is_square: bool,
}

impl Operand {
    /// An operand without a number.
    pub fn plain(shape: Shape, span: Span) -> Self {
        Self { shape, value: Value::new(Some(0), span), is_square: false }
    }

    /// Another operand in the same place.
    pub fn reshaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }
}

impl<'a> Pass<'_, 'a> {
    pub(super) fn operand(
        &mut self,
        mnemonic: Mnemonic,
        is_first: bool,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<Operand> {
        let Some(first) = cursor.peek() else { return Err(cursor.expected(Wanted::Operand)) };

        if cursor.ends_after(1) {
            let takes_flag = || match mnemonic {
                Mnemonic::Jp | Mnemonic::Jr | Mnemonic::Call | Mnemonic::In => {
                    is_first && cursor.rest().len() > 1
                }
                _ => mnemonic == Mnemonic::Ret,
            };
            let shape = match self.register(first) {
                Some(register) if !register.is_flag() || takes_flag() => Some(Shape::Is(register)),
                Some(Register::M) if self.rules.m_is_memory && first.is_word("m") => {
                    Some(Shape::At(Register::Hl))
                }
                _ => None,
            };
            if let Some(shape) = shape {
                cursor.take(1);
                return Ok(Operand::plain(shape, first.span));
            }
        }
        if let [which, pair, ..] = cursor.rest()
            && (which.is_word("high") || which.is_word("low"))
            && let Some((high, low)) = self.register(pair).and_then(Register::halves)
        {
            cursor.take(2);
            return Ok(Operand::plain(
                Shape::Is(if which.is_word("high") { high } else { low }),
                pair.span,
            ));
        }
        // It is a place in memory only if the first bracket closes at the operand's end.
        let is_square = first.is(b'[');
        if !is_square && !first.is(b'(')
            || !closing_bracket(cursor.rest()).is_some_and(|end| cursor.ends_after(end + 1))
        {
            return Ok(Operand { shape: Shape::Number, value: self.value(cursor)?, is_square });
        }
        cursor.take(1);
        let (shape, value) = self.inside_brackets(mnemonic, cursor)?;
        cursor.expect(if is_square { b']' } else { b')' })?;
        let is_arithmetic = self.rules.round_brackets == RoundBrackets::Arithmetic
            && !is_square
            && !matches!(mnemonic, Mnemonic::In | Mnemonic::Out);
        let shape = if is_arithmetic && shape == Shape::Memory { Shape::Number } else { shape };
        Ok(Operand {
            shape,
            value: Value { span: first.span_to(cursor.last()), ..value },
            is_square,
        })
    }

    fn inside_brackets(
        &mut self,
        mnemonic: Mnemonic,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<(Shape, Value)> {
        if let [name, next, ..] = cursor.rest()
            && let Some(register) = self.register(name).filter(|found| found.can_point())
        {
            if next.is(b')') || next.is(b']') {
                cursor.take(1);
                let zero = Value::new(Some(0), name.span);
                let has_offset = register.is_index() && mnemonic != Mnemonic::Jp;
                return Ok((
                    if has_offset { Shape::Indexed(register) } else { Shape::At(register) },
                    zero,
                ));
            }
            if register.is_index() && (next.is(b'+') || next.is(b'-')) {
                cursor.take(1);
                return Ok((Shape::Indexed(register), self.index_offset(cursor)?));
            }
        }
        Ok((Shape::Memory, self.value(cursor)?))
    }

    /// What follows an index register, from its sign.
    fn index_offset(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<Value> {
        if !self.rules.offset_sign_is_outermost {
            return self.value(cursor);
        }
        let sign = &cursor.take(1)[0];
        let is_bracketed = cursor.peek().is_some_and(|next| next.is(b'('));
        let value = self.value(cursor)?;
        if sign.is(b'+') {
            return Ok(value);
        }
        let is_sum = matches!(
            self.nodes.last(),
            Some(Node { term: Term::Binary(Binary::Add | Binary::Subtract), .. })
        );
        if is_sum && !is_bracketed {
            self.complain(Problem::WideMinus, sign.span);
        }
        Ok(Value { number: value.number.map(|number| self.rules.width.wrap(-number)), ..value })
    }

    #[inline]
    fn register(&mut self, token: &Token) -> Option<Register> {
        let register = register(token.text, self.rules.short_index_halves)?;
        let is_symbol = self.is_miscased(token) && self.scope.find(token, self.symbols).is_some();
        (token.kind == Kind::Name && !is_symbol).then_some(register)
    }

    /// To sjasmplus, `Hl` is not a register. It is to us, unless there is such a symbol.
    #[inline]
    pub(super) fn is_miscased(&self, name: &Token) -> bool {
        !self.rules.registers_in_mixed_case && name.has_both_cases()
    }
}
