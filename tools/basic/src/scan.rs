//! Measures what some cells start with. The grammar and the lister share these rules.

use crate::dialect::Dialect;
use crate::notation::{Cell, Key};
use crate::word::Word;

fn typed(cells: &[Cell], at: usize) -> u8 {
    cells.get(at).map_or(0, Cell::typed)
}

fn run(cells: &[Cell], from: usize, belongs: impl Fn(u8) -> bool) -> usize {
    cells.iter().skip(from).take_while(|cell| belongs(cell.typed())).count()
}

/// Typed spaces and tabs.
pub(crate) fn spaces(cells: &[Cell]) -> usize {
    run(cells, 0, |c| matches!(c, b' ' | b'\t'))
}

/// One code that the ROM steps over, with its operands: a space, or a colour on a Spectrum.
pub(crate) fn ignored_code(cells: &[Cell], dialect: &Dialect) -> usize {
    let Some(Key::Code(code)) = cells.first().map(|cell| cell.key) else { return 0 };
    if !dialect.is_spectrum() {
        return usize::from(code == 0);
    }
    let length = match code {
        _ if code == dialect.enter || Some(code) == dialect.marker() => 0,
        _ if dialect.word(code).is_some() => 0,
        16..=21 => 2,
        22..=23 => 3,
        0..=32 => 1,
        _ => 0,
    };
    let is_code = |cell: &Cell| matches!(cell.key, Key::Typed(_) | Key::Code(_));
    if cells.get(..length).is_some_and(|all| all.iter().all(is_code)) { length } else { 0 }
}

/// Any mixture of spaces and ignored codes.
#[inline]
pub(crate) fn blanks(cells: &[Cell], dialect: &Dialect) -> usize {
    let mut length = 0;
    loop {
        length += match cells.get(length).map(|cell| cell.key) {
            Some(Key::Typed(b' ' | b'\t')) => 1,
            Some(Key::Code(_)) if let more @ 1.. = ignored_code(&cells[length..], dialect) => more,
            _ => return length,
        };
    }
}

/// The character in a cell, whether it was typed or given by its code, or else NUL.
pub(crate) fn character(cell: &Cell, dialect: &Dialect) -> u8 {
    if let Key::Code(code) = cell.key { dialect.decode(code).unwrap_or(0) } else { cell.typed() }
}

/// Letters and digits.
pub(crate) fn alphanumerics(cells: &[Cell], dialect: &Dialect) -> usize {
    cells.iter().take_while(|cell| character(cell, dialect).is_ascii_alphanumeric()).count()
}

/// The keyword that the cells spell or give the code of, and its length.
#[inline]
pub(crate) fn keyword(cells: &[Cell], dialect: &Dialect) -> Option<(Word, usize)> {
    match cells.first()?.key {
        Key::Code(code) => Some((dialect.word(code)?, 1)),
        Key::Typed(first) if dialect.may_start_keyword(first, typed(cells, 1)) => {
            spelt_keyword(cells, dialect)
        }
        _ => None,
    }
}

#[inline(never)]
fn spelt_keyword(cells: &[Cell], dialect: &Dialect) -> Option<(Word, usize)> {
    let second = typed(cells, 1).to_ascii_uppercase();
    let rivals = dialect.spellings_from(typed(cells, 0)).iter();
    let mut rivals =
        rivals.filter(|(spelling, _)| spelling.as_bytes().get(1).is_none_or(|&c| c == second));
    rivals.find_map(|&(spelling, word)| {
        let length = spelt(cells, spelling)?;
        let whole = !typed(cells, length - 1).is_ascii_alphabetic()
            || !matches!(typed(cells, length), b'a'..=b'z' | b'A'..=b'Z' | b'$')
            || matches!(word, Word::Fn | Word::DefFn) && is_function_name(&cells[length..]);
        whole.then_some((word, length))
    })
}

/// The length of `spelling`, if the cells start with it in either case.
pub(crate) fn spelt(cells: &[Cell], spelling: &str) -> Option<usize> {
    spelling.bytes().try_fold(0, |at, wanted| match wanted {
        b' ' => Some(at + spaces(&cells[at..])),
        _ => (typed(cells, at).to_ascii_uppercase() == wanted).then_some(at + 1),
    })
}

/// No array has a long name, so `FNa(` can only be a call.
fn is_function_name(cells: &[Cell]) -> bool {
    matches!([typed(cells, 1), typed(cells, 2)], [b'(', _] | [b'$', b'('])
}

/// A numeric literal.
pub(crate) struct Literal {
    pub length: usize,
    /// Its characters, without the blanks that the ROM allows among them.
    pub digits: String,
}

/// Reads a literal as the ROM does. The error is where a digit was needed.
pub(crate) fn literal(cells: &[Cell], dialect: &Dialect) -> Result<Literal, usize> {
    let mut scanner = Scanner {
        cells,
        dialect,
        literal: Literal { length: 0, digits: String::with_capacity(8) },
    };
    // The ZX81 allows spaces everywhere, and lets any part be empty.
    let lax = !dialect.is_spectrum() && !dialect.is_zx80();
    let whole = scanner.digits(lax);
    if dialect.is_zx80() {
        return if whole { Ok(scanner.literal) } else { Err(0) };
    }
    let point = scanner.take(lax, |c| c == b'.');
    let fraction = point && scanner.digits(true);
    if !(whole || fraction || point && lax) {
        return Err(scanner.literal.length);
    }
    if scanner.take(lax || point, |c| matches!(c, b'e' | b'E')) {
        scanner.take(true, |c| matches!(c, b'+' | b'-'));
        if !scanner.take(true, |c| c.is_ascii_digit()) && !lax {
            return Err(scanner.literal.length);
        }
        scanner.digits(lax);
    }
    Ok(scanner.literal)
}

/// The digits after `BIN`, of which there may be none, and their value if it fits 16 bits.
pub(crate) fn binary(cells: &[Cell], dialect: &Dialect) -> (usize, Option<u16>) {
    let mut scanner =
        Scanner { cells, dialect, literal: Literal { length: 0, digits: "0".into() } };
    while scanner.take(true, |c| matches!(c, b'0' | b'1')) {}
    let mut radix = 2;
    // zmakebas lets `BIN 0x1F` stand for a hex number.
    if scanner.literal.digits == "00" && scanner.take(false, |c| c == b'x') {
        (radix, scanner.literal.digits) = (16, String::new());
        while scanner.take(false, |c| c.is_ascii_hexdigit()) {}
    }
    (scanner.literal.length, u16::from_str_radix(&scanner.literal.digits, radix).ok())
}

struct Scanner<'a> {
    cells: &'a [Cell],
    dialect: &'a Dialect,
    literal: Literal,
}

impl Scanner<'_> {
    fn take(&mut self, after_blanks: bool, wanted: impl Fn(u8) -> bool) -> bool {
        let mut at = self.literal.length;
        if after_blanks {
            at += blanks(&self.cells[at..], self.dialect);
        }
        let c = typed(self.cells, at);
        if wanted(c) {
            self.literal.digits.push(c.into());
            self.literal.length = at + 1;
        }
        wanted(c)
    }

    fn digits(&mut self, among_blanks: bool) -> bool {
        let before = self.literal.length;
        while self.take(among_blanks, |c| c.is_ascii_digit()) {}
        self.literal.length > before
    }
}
