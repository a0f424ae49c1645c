//! Turns an instruction of the CPU into bytes.

use super::Pass;
use super::operand::Operand;
use super::value::Value;
use crate::isa::{self, Mnemonic, Opcode, Slot, Timing};
use crate::patch::Purpose;
use crate::problem::{Problem, Quantity, Room};

impl Pass<'_, '_> {
    /// Emits the instruction if the CPU has it, and tells whether it does.
    pub(super) fn emit_if_exists(&mut self, mnemonic: Mnemonic, operands: &[Operand]) -> bool {
        let found = isa::find(mnemonic, operands.iter().map(|operand| operand.shape));
        found.map(|(opcode, timing)| self.emit_opcode(opcode, *timing, operands)).is_some()
    }

    fn emit_opcode(&mut self, opcode: &Opcode, timing: Timing, operands: &[Operand]) {
        let mut bytes = [0; 4];
        let (prefix, (own, mut next)) = (opcode.page.prefix(), opcode.offsets());
        if !prefix.is_empty() {
            bytes[..prefix.len()].copy_from_slice(prefix);
        }
        bytes[own] = opcode.byte;
        for (slot, operand) in opcode.form.slots().zip(operands) {
            match slot {
                Slot::Is(_) | Slot::At(_) | Slot::Literal(_) => {}
                Slot::Indexed(_) => bytes[next] = self.offset(operand.value),
                Slot::Relative => bytes[next] = self.distance(operand.value),
                Slot::Byte | Slot::Port => {
                    bytes[next] = self.fit(operand.value, 1)[0];
                    self.patch_later(operand.value, 1, next);
                }
                Slot::Word | Slot::Address => {
                    [bytes[next], bytes[next + 1], ..] = self.fit(operand.value, 2);
                    self.patch_later(operand.value, 2, next);
                }
            }
            next += slot.length();
        }
        self.emit(&bytes[..next.max(own + 1)], Some(timing));
    }

    fn offset(&mut self, value: Value) -> u8 {
        let number = value.number.map(|number| self.rules.width.signed(number));
        match number {
            // pasmo and TASM read 200 as -56, and their sources use that.
            Some(number @ 128..256) if self.rules.lenient && !self.rules.sjasmplus_syntax => {
                self.complain(
                    Problem::Truncated { value: number, what: Room::SignedByte },
                    value.span,
                );
                number as u8
            }
            _ => self
                .within(Value { number, ..value }, Quantity::IndexOffset, -128..=127)
                .unwrap_or(0) as u8,
        }
    }

    fn distance(&mut self, target: Value) -> u8 {
        let from = self.out.image.address() + 2;
        self.out
            .patches
            .assign(target.patch, Purpose::Distance(self.out.image.place(1), from as u16));
        let Some(address) = self.within(target, Quantity::Address, -0x8000..=0xFFFF) else {
            return 0;
        };
        // The program counter wraps round, so a jump can too.
        let distance = (address - from) as i16;
        if i8::try_from(distance).is_err() {
            self.complain(Problem::TooFar(distance.into()), target.span);
        }
        distance as u8
    }
}
