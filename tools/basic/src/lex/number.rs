//! Numeric literals, read as each ROM reads them.

use super::Input;
use crate::dialect::Literals;
use crate::number::Arithmetic;

/// What a number's text says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Literal {
    /// Most are small whole numbers.
    Whole(u16),
    /// Its characters, without the blanks that the ROM allows among them.
    Decimal(String),
    /// `BIN`, with more than 16 digits.
    TooLong,
}

impl Literal {
    /// What the editor hides behind it, unless it is out of range.
    pub fn hidden(&self, arithmetic: Arithmetic) -> Option<[u8; 5]> {
        match self {
            Self::Whole(whole) => Some(arithmetic.exact(*whole)),
            Self::Decimal(digits) => arithmetic.read(digits).ok(),
            Self::TooLong => None,
        }
    }

    /// Its value on a machine with whole numbers alone, unless it is out of range.
    pub fn whole(&self) -> Option<i16> {
        match self {
            Self::Whole(whole) => i16::try_from(*whole).ok(),
            Self::Decimal(digits) => digits.parse().ok(),
            Self::TooLong => None,
        }
    }
}

impl Input<'_> {
    /// The literal here, and its length. The error is where a digit was needed.
    pub fn decimal(self) -> Result<(Literal, usize), usize> {
        if let Some((whole, length)) = self.small_whole() {
            return Ok((Literal::Whole(whole), length));
        }
        let mut scanner = Scanner { input: self, length: 0, digits: String::new() };
        let style = self.dialect().syntax.literals;
        let loose = style == Literals::Loose;
        let whole = scanner.digits(loose);
        let point = style != Literals::Digits && scanner.take(loose, |c| c == b'.');
        let fraction = point && scanner.digits(true);
        if !(whole || fraction || point && loose) {
            return Err(scanner.length);
        }
        if style != Literals::Digits && scanner.take(loose || point, |c| matches!(c, b'e' | b'E')) {
            scanner.take(true, |c| matches!(c, b'+' | b'-'));
            if !scanner.take(true, |c| c.is_ascii_digit()) && !loose {
                return Err(scanner.length);
            }
            scanner.digits(loose);
        }
        Ok((Literal::Decimal(scanner.digits), scanner.length))
    }

    /// Digits that no ROM could take for the start of more.
    fn small_whole(self) -> Option<(u16, usize)> {
        let (mut whole, mut length) = (0_u16, 0);
        while let digit @ b'0'..=b'9' = self.typed(length) {
            whole = whole.checked_mul(10)?.checked_add((digit - b'0').into())?;
            length += 1;
        }
        let next = self.typed(length + self.advance(length).blanks());
        (length > 0 && !matches!(next, b'0'..=b'9' | b'.' | b'e' | b'E')).then_some((whole, length))
    }

    /// The digits after `BIN`, of which there may be none, and their length.
    pub fn binary(self) -> (Literal, usize) {
        let mut scanner = Scanner { input: self, length: 0, digits: "0".into() };
        while scanner.take(true, |c| matches!(c, b'0' | b'1')) {}
        let mut radix = 2;
        // zmakebas lets `BIN 0x1F` stand for a hex number.
        if scanner.digits == "00" && scanner.take(false, |c| c == b'x') {
            (radix, scanner.digits) = (16, String::new());
            while scanner.take(false, |c| c.is_ascii_hexdigit()) {}
        }
        let value = u16::from_str_radix(&scanner.digits, radix);
        (value.map_or(Literal::TooLong, Literal::Whole), scanner.length)
    }
}

struct Scanner<'a> {
    input: Input<'a>,
    length: usize,
    digits: String,
}

impl Scanner<'_> {
    fn take(&mut self, after_blanks: bool, wanted: impl Fn(u8) -> bool) -> bool {
        let gap = if after_blanks { self.input.advance(self.length).blanks() } else { 0 };
        let c = self.input.typed(self.length + gap);
        if wanted(c) {
            self.digits.push(c.into());
            self.length += gap + 1;
        }
        wanted(c)
    }

    fn digits(&mut self, among_blanks: bool) -> bool {
        let before = self.length;
        while self.take(among_blanks, |c| c.is_ascii_digit()) {}
        self.length > before
    }
}
