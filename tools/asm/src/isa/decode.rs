//! What each opcode means. An opcode is read as three octal digits: `x`, `y` and `z`.
#![allow(clippy::enum_glob_use, reason = "the tables read like a data sheet")]

use super::Mnemonic::{self, *};
use super::Register::{self, *};
use super::Slot::{self, *};
use super::{Form, Opcode, Page};

const BYTES: [Slot; 8] = [Is(B), Is(C), Is(D), Is(E), Is(H), Is(L), At(Hl), Is(A)];
const PAIRS: [Slot; 4] = [Is(Bc), Is(De), Is(Hl), Is(Sp)];
const STACKED: [Slot; 4] = [Is(Bc), Is(De), Is(Hl), Is(Af)];
const CONDITIONS: [Slot; 8] = [Is(Nz), Is(Z), Is(Nc), Is(C), Is(Po), Is(Pe), Is(P), Is(M)];
const BLOCKS: [[Mnemonic; 4]; 4] = [
    [Ldi, Cpi, Ini, Outi],
    [Ldd, Cpd, Ind, Outd],
    [Ldir, Cpir, Inir, Otir],
    [Lddr, Cpdr, Indr, Otdr],
];

/// The instruction, unless `byte` is a prefix or the CPU ignores this page's prefix for it.
pub fn decode(page: Page, byte: u8) -> Option<Opcode> {
    let [x, y, z] = [byte >> 6, byte >> 3 & 7, byte & 7].map(usize::from);
    let form = match page {
        Page::Main => main(x, y, z)?,
        Page::Bits => bits(x, y, &[BYTES[z]]),
        Page::Extended => extended(x, y, z)?,
        Page::Index(index) => indexed(main(x, y, z)?, index)?,
        Page::IndexBits(index) if z == 6 || x == 1 => bits(x, y, &[Indexed(index)]),
        Page::IndexBits(index) => bits(x, y, &[Indexed(index), BYTES[z]]),
    };
    Some(Opcode { page, byte, form })
}

fn main(x: usize, y: usize, z: usize) -> Option<Form> {
    match x {
        0 => Some(first_quarter(y, z)),
        1 if y == 6 && z == 6 => Some(Form::new(Halt, &[])),
        1 => Some(Form::new(Ld, &[BYTES[y], BYTES[z]])),
        2 => Some(arithmetic(y, BYTES[z])),
        _ => last_quarter(y, z),
    }
}

fn first_quarter(y: usize, z: usize) -> Form {
    let (pair, odd) = (y / 2, y % 2 == 1);
    match (z, y) {
        (0, 0) => Form::new(Nop, &[]),
        (0, 1) => Form::new(Ex, &[Is(Af), Is(OtherAf)]),
        (0, 2) => Form::new(Djnz, &[Relative]),
        (0, 3) => Form::new(Jr, &[Relative]),
        (0, _) => Form::new(Jr, &[CONDITIONS[y - 4], Relative]),
        (1, _) if odd => Form::new(Add, &[Is(Hl), PAIRS[pair]]),
        (1, _) => Form::new(Ld, &[PAIRS[pair], Word]),
        (2, _) => {
            let memory = [At(Bc), At(De), Address, Address][pair];
            load_or_store(odd, if pair == 2 { Is(Hl) } else { Is(A) }, memory)
        }
        (3, _) => Form::new(if odd { Dec } else { Inc }, &[PAIRS[pair]]),
        (4, _) => Form::new(Inc, &[BYTES[y]]),
        (5, _) => Form::new(Dec, &[BYTES[y]]),
        (6, _) => Form::new(Ld, &[BYTES[y], Byte]),
        _ => Form::new([Rlca, Rrca, Rla, Rra, Daa, Cpl, Scf, Ccf][y], &[]),
    }
}

fn last_quarter(y: usize, z: usize) -> Option<Form> {
    Some(match (z, y) {
        (0, _) => Form::new(Ret, &[CONDITIONS[y]]),
        (1, 1) => Form::new(Ret, &[]),
        (1, 3) => Form::new(Exx, &[]),
        (1, 5) => Form::new(Jp, &[At(Hl)]),
        (1, 7) => Form::new(Ld, &[Is(Sp), Is(Hl)]),
        (1, _) => Form::new(Pop, &[STACKED[y / 2]]),
        (2, _) => Form::new(Jp, &[CONDITIONS[y], Word]),
        (3, 0) => Form::new(Jp, &[Word]),
        (3, 2) => Form::new(Out, &[Port, Is(A)]),
        (3, 3) => Form::new(In, &[Is(A), Port]),
        (3, 4) => Form::new(Ex, &[At(Sp), Is(Hl)]),
        (3, 5) => Form::new(Ex, &[Is(De), Is(Hl)]),
        (3, 6) => Form::new(Di, &[]),
        (3, 7) => Form::new(Ei, &[]),
        (4, _) => Form::new(Call, &[CONDITIONS[y], Word]),
        (5, 1) => Form::new(Call, &[Word]),
        (5, 0 | 2 | 4 | 6) => Form::new(Push, &[STACKED[y / 2]]),
        (6, _) => arithmetic(y, Byte),
        (7, _) => Form::new(Rst, &[Literal(y as u8 * 8)]),
        _ => return None,
    })
}

fn arithmetic(y: usize, operand: Slot) -> Form {
    match [Add, Adc, Sub, Sbc, And, Xor, Or, Cp][y] {
        mnemonic @ (Add | Adc | Sbc) => Form::new(mnemonic, &[Is(A), operand]),
        mnemonic => Form::new(mnemonic, &[operand]),
    }
}

fn load_or_store(load: bool, register: Slot, memory: Slot) -> Form {
    Form::new(Ld, &if load { [register, memory] } else { [memory, register] })
}

fn bits(x: usize, y: usize, operands: &[Slot]) -> Form {
    if x == 0 {
        return Form::new([Rlc, Rrc, Rl, Rr, Sla, Sra, Sll, Srl][y], operands);
    }
    let slots = [Some(Literal(y as u8)), Some(operands[0]), operands.get(1).copied()];
    Form { mnemonic: [Bit, Res, Set][x - 1], slots }
}

fn extended(x: usize, y: usize, z: usize) -> Option<Form> {
    let (pair, odd) = (PAIRS[y / 2], y % 2 == 1);
    Some(match (x, z, y) {
        (1, 0, 6) => Form::new(In, &[Is(F), At(C)]),
        (1, 0, _) => Form::new(In, &[BYTES[y], At(C)]),
        (1, 1, 6) => Form::new(Out, &[At(C), Literal(0)]),
        (1, 1, _) => Form::new(Out, &[At(C), BYTES[y]]),
        (1, 2, _) => Form::new(if odd { Adc } else { Sbc }, &[Is(Hl), pair]),
        (1, 3, _) => load_or_store(odd, pair, Address),
        (1, 4, _) => Form::new(Neg, &[]),
        (1, 5, 1) => Form::new(Reti, &[]),
        (1, 5, _) => Form::new(Retn, &[]),
        (1, 6, _) => Form::new(Im, &[Literal([0, 0, 1, 2][y % 4])]),
        (1, 7, 0..=3) => load_or_store(y >= 2, Is(A), Is(if odd { R } else { I })),
        (1, 7, 4) => Form::new(Rrd, &[]),
        (1, 7, 5) => Form::new(Rld, &[]),
        (2, 0..=3, 4..=7) => Form::new(BLOCKS[y - 4][z], &[]),
        _ => return None,
    })
}

/// An index prefix replaces `(hl)` if there is one, and otherwise `hl`, `h` and `l`.
fn indexed(plain: Form, index: Register) -> Option<Form> {
    let (high, low) = index.halves()?;
    let uses_memory = plain.slots().any(|slot| slot == At(Hl));
    let replace = |slot| match slot {
        At(Hl) if plain.mnemonic == Jp => At(index),
        At(Hl) => Indexed(index),
        _ if uses_memory => slot,
        Is(Hl) => Is(index),
        Is(H) => Is(high),
        Is(L) => Is(low),
        _ => slot,
    };
    let form = Form { slots: plain.slots.map(|slot| slot.map(replace)), ..plain };
    (form != plain && plain != Form::new(Ex, &[Is(De), Is(Hl)])).then_some(form)
}
