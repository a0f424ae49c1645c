//! Reads the operands of a statement, which in sjasmplus can be those of several instructions:
//! `push bc,de`, `ld a,1,b,2` or `ld a,1,,b,2`.

use super::Pass;
use super::operand::Operand;
use crate::isa::{Mnemonic, Register, Shape};
use crate::problem::{Problem, Step};
use crate::syntax::Cursor;

impl<'a> Pass<'_, 'a> {
    /// Assembles each instruction as soon as its operands are read, so that the next has its own `$`.
    pub(super) fn instructions(
        &mut self,
        mnemonic: Mnemonic,
        cursor: &mut Cursor<'_, 'a>,
        operands: &mut Vec<Operand>,
    ) -> Step {
        let word = cursor.last().span;
        let is_reversed = self.rules.reverses_pops && mnemonic == Mnemonic::Pop;
        operands.clear();
        while !cursor.at_end() || !operands.is_empty() {
            operands.push(self.operand(mnemonic, operands.is_empty(), cursor)?);
            if !cursor.eat(b',') {
                break;
            }
            if self.rules.sjasmplus_syntax
                && (cursor.eat(b',') || self.comma_ends(mnemonic, operands))
                && !is_reversed
            {
                self.assemble(mnemonic, operands, word)?;
                operands.clear();
                self.here = self.out.image.address();
            }
        }
        cursor.finish()?;
        if is_reversed && operands.len() > 1 {
            return operands.rchunks_mut(1).try_for_each(|one| self.assemble(mnemonic, one, word));
        }
        self.assemble(mnemonic, operands, word)
    }

    /// Whether a single comma after these operands starts another instruction.
    fn comma_ends(&mut self, mnemonic: Mnemonic, operands: &[Operand]) -> bool {
        use {Mnemonic as M, Register as R, Shape::Is};
        let (first, last) = (operands[0].shape, operands[operands.len() - 1].shape);
        // The result of a shift or a `set` in memory can also go to a register.
        let result = usize::from(matches!(last, Shape::Indexed(_)));
        let wanted = match (mnemonic, first) {
            (M::Push | M::Pop | M::Inc | M::Dec, _) => return true,
            _ if !self.rules.operand_lists => return false,
            (M::Sub | M::And | M::Or | M::Xor | M::Cp, Is(R::A)) => {
                self.complain(Problem::TwoInstructions(mnemonic.name()), self.statement);
                1
            }
            (M::Jp | M::Jr | M::Call, Is(flag)) if flag.is_flag() || flag == R::C => 2,
            (
                M::Add | M::Adc | M::Sbc | M::Sub,
                Is(R::A | R::Bc | R::De | R::Hl | R::Ix | R::Iy),
            )
            | (M::In, Is(_))
            | (M::Ld | M::Ldi | M::Ldd | M::Out | M::Bit | M::Ex, _) => 2,
            (M::Set | M::Res, _) => 2 + result,
            (M::Rlc | M::Rrc | M::Rl | M::Rr | M::Sla | M::Sra | M::Sll | M::Srl, _) => 1 + result,
            _ => 1,
        };
        operands.len() >= wanted
    }
}
