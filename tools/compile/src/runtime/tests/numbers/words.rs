//! The routines for words, whose answers are plain enough to work out here.

use super::agree;
use super::bare::{Bare, OPERAND};
use super::operands::{float, small, whole};
use fastrand::Rng;
use zxforge_model::Computer;

const NUMBER_TOO_BIG: u8 = 5;

/// A word that is often near 0, on either side.
fn word(rng: &mut Rng) -> u16 {
    let magnitude = whole(rng, 16) as u16;
    if rng.u8(..4) == 0 { magnitude.wrapping_neg() } else { magnitude }
}

type Reading = fn(u16) -> i32;

/// How the routines whose names have this in them read a word.
const READINGS: [(&str, Reading); 2] =
    [("unsigned", i32::from), ("signed", |word| (word as i16).into())];

/// Calls a routine with HL and DE.
fn call(bare: &mut Bare, hl: u16, de: u16) -> Result<(u16, u16), u8> {
    let [e, d] = de.to_le_bytes();
    bare.call_with([0xC3, 0xB7, e, d, 0xA9], hl).map(|()| (bare.cpu.hl, bare.cpu.de))
}

#[test]
fn products() {
    let bare = Bare::new(Computer::Zx48, "multiply_words", "");
    let draw = |rng: &mut Rng| (word(rng), word(rng));
    agree(bare, "multiply_words", 10_000, draw, |bare, (a, b)| {
        [call(bare, a, b).unwrap().0, a.wrapping_mul(b)]
    });
}

#[test]
fn quotients_and_remainders() {
    let routines = [("divide_words", 16), ("divide_signed_words", 15)];
    for ((routine, bits), (_, read)) in routines.into_iter().zip(READINGS) {
        let bare = Bare::new(Computer::Zx48, routine, "");
        let draw = |rng: &mut Rng| (word(rng), whole(rng, bits) as u16);
        agree(bare, routine, 10_000, draw, |bare, (a, b)| {
            let right = read(a).checked_div_euclid(b.into()).ok_or(NUMBER_TOO_BIG);
            let right = right.map(|it| (it as u16, read(a).rem_euclid(b.into()) as u16));
            [call(bare, a, b), right]
        });
    }
}

#[test]
fn texts() {
    for (kind, read) in READINGS {
        let routine = format!("{kind}_text");
        agree(Bare::new(Computer::Zx48, &routine, ""), &routine, 5000, word, |bare, word| {
            call(bare, word, 0).unwrap();
            [bare.text(), read(word).to_string().into_bytes()]
        });
    }
}

#[test]
fn words_become_numbers() {
    for (kind, read) in READINGS {
        let routine = format!("widen_{kind}");
        agree(Bare::new(Computer::Zx48, &routine, ""), &routine, 200, word, |bare, word| {
            call(bare, word, 0).unwrap();
            [bare.accumulator(), small(read(word))]
        });
        let routine = format!("operand_{kind}");
        agree(Bare::new(Computer::Zx48, &routine, ""), &routine, 200, word, |bare, word| {
            let kept = float(-0.1);
            bare.call_with(kept, word).unwrap();
            [(bare.number_at(bare.cpu.hl), bare.accumulator()), (small(read(word)), kept)]
        });
    }
}

#[test]
fn a_zx81s_elements() {
    for (kind, read) in READINGS {
        let routine = format!("load_{kind}_element");
        agree(Bare::new(Computer::Zx81, &routine, ""), &routine, 2000, word, |bare, word| {
            bare.call([0; 5], float(read(word).into())).unwrap();
            [bare.cpu.hl, word]
        });
        let routine = format!("store_{kind}_element");
        agree(Bare::new(Computer::Zx81, &routine, ""), &routine, 2000, word, |bare, word| {
            bare.poke(OPERAND, &[0x55; 5]);
            call(bare, OPERAND, word).unwrap();
            [bare.number_at(OPERAND), float(read(word).into())]
        });
    }
}
