//! Reads the display file as text, in the program's font, the ROM's, and the UDGs.

use super::raster::{COLUMNS, Mode};
use crate::screen::{Font, Glyph};
use crate::{Attribute, Screen};
use zxforge_model::Charset;

/// System variables.
const CHARS: u16 = 0x5C36;
const UDG: u16 = 0x5C7B;
/// What CHARS holds at power-on: where code 0 would be.
const ROM_FONT: u16 = 0x3C00;
const FIRST_BLOCK: u8 = 0x80;

pub(super) fn read(screen: &[u8], mode: Mode, peek: &dyn Fn(u16) -> u8) -> Screen {
    let byte = |line, half: usize, column: usize| screen[mode.offsets(line)[half] + column];
    let glyph =
        |row: usize, half, column| std::array::from_fn(|line| byte(row * 8 + line, half, column));
    match mode.high_resolution() {
        Some(attribute) => Screen::read(2 * COLUMNS, &font(peek), |row, column| {
            (glyph(row, column % 2, column / 2), attribute)
        }),
        None => Screen::read(COLUMNS, &font(peek), |row, column| {
            (glyph(row, 0, column), Attribute(byte(row * 8, 1, column)))
        }),
    }
}

fn font(peek: &dyn Fn(u16) -> u8) -> Font {
    let pointer = |variable| u16::from_le_bytes([peek(variable), peek(variable + 1)]);
    let glyph = |table: u16, index: u8| -> Glyph {
        std::array::from_fn(|line| peek(table.wrapping_add(u16::from(index) * 8 + line as u16)))
    };
    let characters = |table| {
        let shape = move |code| if code < FIRST_BLOCK { glyph(table, code) } else { block(code) };
        Charset::Spectrum.characters().map(move |(code, c)| (shape(code), c))
    };
    let udgs = (0..).zip('Ⓐ'..='Ⓤ').map(|(index, c)| (glyph(pointer(UDG), index), c));
    characters(pointer(CHARS)).chain(characters(ROM_FONT)).chain(udgs).collect()
}

/// A block graphic's code has a bit for each quarter: top right, top left, then the bottom two.
fn block(code: u8) -> Glyph {
    let row = |bits: u8| [0x00, 0x0F, 0xF0, 0xFF][usize::from(bits & 3)];
    std::array::from_fn(|line| if line < 4 { row(code) } else { row(code >> 2) })
}
