//! The instructions that sjasmplus makes out of several of the CPU's own.
#![allow(clippy::enum_glob_use, reason = "the table reads like a data sheet")]

use super::operand::Operand;
use super::value::Value;
use crate::isa::Mnemonic::{self, *};
use crate::isa::Register::{self, *};
use crate::isa::Shape::{self, *};
use crate::isa::find;

/// One real instruction.
pub struct Part {
    pub mnemonic: Mnemonic,
    pub operands: Vec<Operand>,
}

impl Part {
    pub fn exists(&self) -> bool {
        find(self.mnemonic, self.operands.iter().map(|operand| operand.shape)).is_some()
    }
}

/// What the fake instruction would stand for. Its parts may not all exist.
pub fn expand(mnemonic: Mnemonic, operands: &[Operand]) -> Option<Vec<Part>> {
    let &first = operands.first()?;
    let part = |mnemonic, shapes: &[Shape]| Part {
        mnemonic,
        operands: shapes.iter().map(|&shape| first.reshaped(shape)).collect(),
    };
    let shapes: Vec<_> = operands.iter().map(|operand| operand.shape).collect();
    Some(match (mnemonic, &shapes[..]) {
        (Sla, [Is(Hl)]) => vec![part(Add, &[Is(Hl), Is(Hl)])],
        (Rl | Sla | Sll, &[Is(pair)]) => {
            let (high, low) = pair.halves()?;
            vec![part(mnemonic, &[Is(low)]), part(Rl, &[Is(high)])]
        }
        (Rr | Sra | Srl, &[Is(pair)]) => {
            let (high, low) = pair.halves()?;
            vec![part(mnemonic, &[Is(high)]), part(Rr, &[Is(low)])]
        }
        (Sub, &[Is(Hl), other]) => vec![part(Or, &[Is(A)]), part(Sbc, &[Is(Hl), other])],
        (Add | Adc | Sbc | Sub, &[Is(De), Is(other)]) => {
            let other = match other {
                De => Hl,
                Hl => De,
                _ => other,
            };
            let clear = (mnemonic == Sub).then(|| part(Or, &[Is(A)]));
            let sum = part(if mnemonic == Sub { Sbc } else { mnemonic }, &[Is(Hl), Is(other)]);
            let swap = || part(Ex, &[Is(De), Is(Hl)]);
            clear.into_iter().chain([swap(), sum, swap()]).collect()
        }
        (Ld, &[Is(to @ (Hl | Ix | Iy)), Is(from @ (Hl | Ix | Iy))]) if to != from => {
            vec![part(Push, &[Is(from)]), part(Pop, &[Is(to)])]
        }
        (Ld, &[Is(to), Is(from)]) => {
            let (to, from) = (to.halves()?, from.halves()?);
            vec![part(Ld, &[Is(to.0), Is(from.0)]), part(Ld, &[Is(to.1), Is(from.1)])]
        }
        (Ld | Ldi | Ldd, [_, _]) => through_pointer(mnemonic, operands)?,
        _ => return None,
    })
}

/// Loads or stores a pair through a pointer, or steps the pointer after a load or a store.
fn through_pointer(mnemonic: Mnemonic, operands: &[Operand]) -> Option<Vec<Part>> {
    let (side, pointer) =
        operands.iter().enumerate().find_map(|(side, operand)| match operand.shape {
            At(pointer) | Indexed(pointer) => Some((side, pointer)),
            _ => None,
        })?;
    let (memory, other) = (operands[side], operands[1 - side]);
    let step = |mnemonic| Part { mnemonic, operands: vec![memory.reshaped(Is(pointer))] };
    let load = |shape: Shape, further: i64| {
        let number = memory.value.number.map(|offset| offset.saturating_add(further));
        let mut operands = vec![other.reshaped(shape)];
        operands.insert(side, Operand { value: Value { number, ..memory.value }, ..memory });
        Part { mnemonic: Ld, operands }
    };
    let halves: Option<(Register, Register)> = match other.shape {
        Is(pair) if pair != pointer => pair.halves(),
        _ => None,
    };
    Some(match (mnemonic, halves) {
        (Ldi, None) => vec![load(other.shape, 0), step(Inc)],
        (Ldd, None) => vec![load(other.shape, 0), step(Dec)],
        (Ldi, Some((high, low))) => vec![load(Is(low), 0), step(Inc), load(Is(high), 0), step(Inc)],
        (Ld, Some((high, low))) if pointer.is_index() => vec![load(Is(low), 0), load(Is(high), 1)],
        (Ld, Some((high, low))) => vec![load(Is(low), 0), step(Inc), load(Is(high), 0), step(Dec)],
        _ => return None,
    })
}
