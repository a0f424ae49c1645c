//! The library's sources, in the order that they are linked.

const CORE: &[&str] = &[include_str!("../../z80/core/reports.asm")];

// Arithmetic, and numbers as text.

const NUMBERS: &[&str] = &[];

// The screen and the keyboard.

const SCREEN: &[&str] = &[];

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    [CORE, SCREEN, NUMBERS].into_iter().flatten().copied()
}
