//! Finds the instruction, or the instructions, that a mnemonic and its operands stand for.

use super::Pass;
use super::fake;
use super::operand::Operand;
use super::value::Value;
use crate::dialect::RoundBrackets;
use crate::isa::{self, Mnemonic, Register, Shape, Slot};
use crate::problem::{Choice, Problem, Step, Wanted};
use crate::syntax::{Cursor, Directive, Kind, Token};
use zxforge_source::Span;

impl<'a> Pass<'_, 'a> {
    pub(super) fn instruction(&mut self, mnemonic: Mnemonic, cursor: &mut Cursor<'_, 'a>) -> Step {
        let mut operands = std::mem::take(&mut self.operands);
        self.is_jump =
            matches!(mnemonic, Mnemonic::Jp | Mnemonic::Jr | Mnemonic::Djnz | Mnemonic::Call);
        let done = self.instructions(mnemonic, cursor, &mut operands);
        (self.operands, self.is_jump) = (operands, false);
        done
    }

    /// Assembles an instruction, and returns the address of the number in it.
    pub(super) fn instruction_with_number(
        &mut self,
        mnemonic: Mnemonic,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<i64> {
        let (word, start) = (cursor.last().span, self.out.image.address());
        self.instruction(mnemonic, cursor)?;
        let found = isa::find(mnemonic, self.operands.iter().map(|operand| operand.shape));
        let last = found.and_then(|(opcode, _)| {
            let mut lengths = opcode.form.slots().map(Slot::length).filter(|&length| length > 0);
            lengths.next().map(|first| opcode.offsets().1 + lengths.next().map_or(0, |_| first))
        });
        let offset =
            last.ok_or_else(|| Problem::Missing(Wanted::InstructionWithNumber).at(word))?;
        Ok(start + offset as i64)
    }

    /// sjasmplus's `exa`, `exd` and `inf`.
    pub(super) fn shorthand(&mut self, directive: Directive, word: &Token) -> Step {
        use {Register as R, Shape::At, Shape::Is};
        let (mnemonic, shapes) = match directive {
            Directive::Exa => (Mnemonic::Ex, [Is(R::Af), Is(R::OtherAf)]),
            Directive::Exd => (Mnemonic::Ex, [Is(R::De), Is(R::Hl)]),
            _ => (Mnemonic::In, [Is(R::F), At(R::C)]),
        };
        self.assemble(
            mnemonic,
            &mut shapes.map(|shape| Operand::plain(shape, word.span)),
            word.span,
        )
    }

    pub(super) fn assemble(
        &mut self,
        mnemonic: Mnemonic,
        operands: &mut [Operand],
        word: Span,
    ) -> Step {
        if self.assemble_one(mnemonic, operands) || self.assemble_with_symbol(mnemonic, operands) {
            return Ok(());
        }
        let is_fake = fake::expand(mnemonic, operands)
            .is_some_and(|parts| parts.iter().all(fake::Part::exists));
        let problem = if is_fake { Problem::FakeInstruction } else { Problem::BadOperands };
        let span = match operands {
            [] => {
                return Err(Problem::Missing(Wanted::Operand).at(Span { start: word.end, ..word }));
            }
            [first, .., last]
                if first.value.span.file == last.value.span.file
                    && self.input.arguments.is_none()
                    && first.value.span.start < last.value.span.end =>
            {
                Span { end: last.value.span.end, ..first.value.span }
            }
            [only] => only.value.span,
            _ => self.statement,
        };
        Err(problem(mnemonic.name()).at(span))
    }

    /// Tries each reading of the operands in turn, and tells whether one was an instruction.
    fn assemble_one(&mut self, mnemonic: Mnemonic, operands: &mut [Operand]) -> bool {
        self.fold_literal(mnemonic, operands);
        if self.emit_if_exists(mnemonic, operands) {
            return true;
        }
        let respelled = self.usual_spelling(mnemonic, operands);
        let usual = respelled.as_deref().unwrap_or(operands);
        if self.emit_if_exists(mnemonic, usual) || self.emit_without_brackets(mnemonic, usual) {
            return true;
        }
        let parts = fake::expand(mnemonic, operands)
            .filter(|parts| self.rules.fake_instructions && parts.iter().all(fake::Part::exists));
        parts.is_some_and(|parts| {
            parts.iter().all(|part| self.emit_if_exists(part.mnemonic, &part.operands))
        })
    }

    /// Other assemblers take the `i` of `ld b,i` for a symbol, if there is one of that name. Tries
    /// that for each operand, from the last.
    fn assemble_with_symbol(&mut self, mnemonic: Mnemonic, operands: &mut [Operand]) -> bool {
        for index in (0..operands.len()).rev() {
            let register = operands[index];
            if let Some(value) = self.symbol_named_like(register) {
                operands[index] = Operand { shape: Shape::Number, value, ..register };
                if self.assemble_one(mnemonic, operands) {
                    return true;
                }
                operands[index] = register;
            }
        }
        false
    }

    fn symbol_named_like(&mut self, register: Operand) -> Option<Value> {
        let (Shape::Is(_), true) = (register.shape, self.rules.lenient) else { return None };
        let span = register.value.span;
        let text = &self.host.text(span.file)[span.range()];
        let name = [Token { text, span, kind: Kind::Name, spaced: true, reach: u16::MAX }];
        self.scope.find(&name[0], self.symbols)?;
        self.value(&mut Cursor::after(&name[0], &name)).ok()
    }

    /// Makes the number of `bit`, `rst`, `im` and `out (c),0` a part of the instruction's shape.
    fn fold_literal(&mut self, mnemonic: Mnemonic, operands: &mut [Operand]) {
        let (operand, what, allowed): (_, _, fn(i64) -> bool) = match (mnemonic, operands) {
            (Mnemonic::Bit | Mnemonic::Res | Mnemonic::Set, [bit, ..]) => {
                (bit, Choice::Bit, |n| (0..8).contains(&n))
            }
            (Mnemonic::Rst, [address]) => (address, Choice::Restart, |n| n & !0x38 == 0),
            (Mnemonic::Im, [mode]) => (mode, Choice::InterruptMode, |n| (0..3).contains(&n)),
            (Mnemonic::Out, [_, zero]) => (zero, Choice::OutValue, |n| n == 0),
            _ => return,
        };
        if operand.shape == Shape::Number
            || operand.shape == Shape::Memory && !operand.is_square && mnemonic != Mnemonic::Out
        {
            let number = operand.value.number.unwrap_or(0);
            if !allowed(number) {
                self.complain(
                    Problem::BadChoice { found: number.to_string(), what },
                    operand.value.span,
                );
            }
            operand.shape = Shape::Literal(if allowed(number) { number as u8 } else { 0 });
        }
    }

    /// Zilog's spelling of operands that people also write in another way.
    fn usual_spelling(&self, mnemonic: Mnemonic, operands: &[Operand]) -> Option<Vec<Operand>> {
        use {Mnemonic as M, Register as R, Shape::At, Shape::Is};
        let (&first, &last) = (operands.first()?, operands.last()?);
        let shapes: Vec<_> = operands.iter().map(|operand| operand.shape).collect();
        Some(match (mnemonic, &shapes[..]) {
            (M::Add | M::Adc | M::Sbc, [_]) => vec![first.reshaped(Is(R::A)), first],
            (M::Sub | M::And | M::Xor | M::Or | M::Cp, [Is(R::A), _])
                if !self.rules.operand_lists =>
            {
                vec![last]
            }
            (M::Jp, &[Is(pointer)]) => vec![first.reshaped(At(pointer))],
            (M::Ex, [Is(R::Af)] | [Is(R::Af), Is(R::Af)]) => {
                vec![first, first.reshaped(Is(R::OtherAf))]
            }
            (M::Ex, [_, _]) => vec![last, first],
            (M::In, [At(R::C)]) => vec![first.reshaped(Is(R::F)), first],
            (M::In, [_, Shape::Number]) if self.rules.lenient => {
                vec![first, last.reshaped(Shape::Memory)]
            }
            (M::Out, [Shape::Number, _]) if self.rules.lenient => {
                vec![first.reshaped(Shape::Memory), last]
            }
            _ => return None,
        })
    }

    /// `ld b,(5)` cannot read memory, so other assemblers take the brackets for arithmetic.
    fn emit_without_brackets(&mut self, mnemonic: Mnemonic, operands: &[Operand]) -> bool {
        let Some((&last, others)) = operands.split_last() else { return false };
        let plain = [others, &[last.reshaped(Shape::Number)]].concat();
        let exists = self.rules.round_brackets != RoundBrackets::Memory
            && last.shape == Shape::Memory
            && !last.is_square
            && self.emit_if_exists(mnemonic, &plain);
        if exists {
            self.complain(Problem::BracketsIgnored(mnemonic.name()), last.value.span);
        }
        exists
    }
}
