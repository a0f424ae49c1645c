//! The operators: their spellings, their ranks and their arithmetic.

use super::Lack;
use crate::dialect::{NotWord, Rules};
use crate::syntax::{Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Unary { Plus, Minus, Invert, Not, NotWord, High, Low, Abs }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Binary {
    Multiply, Divide, Remainder, Add, Subtract, ShiftLeft, ShiftRight, ShiftRightUnsigned,
    Minimum, Maximum, Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual,
    And, Xor, Or, Both, Either,
}

impl Unary {
    pub fn spelled(token: &Token) -> Option<Self> {
        const WORDS: [(&str, Unary); 5] = [
            ("not", Unary::NotWord),
            ("high", Unary::High),
            ("low", Unary::Low),
            ("abs", Unary::Abs),
            ("norel", Unary::Plus),
        ];
        match token.kind {
            Kind::Mark(b'+') => Some(Self::Plus),
            Kind::Mark(b'-') => Some(Self::Minus),
            Kind::Mark(b'~') => Some(Self::Invert),
            Kind::Mark(b'!') => Some(Self::Not),
            Kind::Name if token.text.len() <= 5 => look_up(&WORDS, token),
            _ => None,
        }
    }
}

impl Binary {
    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Less
                | Self::LessOrEqual
                | Self::Greater
                | Self::GreaterOrEqual
                | Self::Equal
                | Self::NotEqual
        )
    }

    pub fn spelled(token: &Token) -> Option<Self> {
        #[rustfmt::skip]
        const LONGER: [(&str, Binary); 24] = [
            ("<<", Binary::ShiftLeft), (">>", Binary::ShiftRight), (">>>", Binary::ShiftRightUnsigned),
            ("<?", Binary::Minimum), (">?", Binary::Maximum),
            ("<=", Binary::LessOrEqual), (">=", Binary::GreaterOrEqual),
            ("==", Binary::Equal), ("!=", Binary::NotEqual), ("<>", Binary::NotEqual),
            ("&&", Binary::Both), ("||", Binary::Either),
            ("mod", Binary::Remainder), ("shl", Binary::ShiftLeft), ("shr", Binary::ShiftRight),
            ("and", Binary::And), ("xor", Binary::Xor), ("or", Binary::Or),
            ("lt", Binary::Less), ("le", Binary::LessOrEqual), ("eq", Binary::Equal),
            ("gt", Binary::Greater), ("ge", Binary::GreaterOrEqual), ("ne", Binary::NotEqual),
        ];
        Some(match token.kind {
            Kind::Mark(b'*') => Self::Multiply,
            Kind::Mark(b'/') => Self::Divide,
            Kind::Mark(b'%') => Self::Remainder,
            Kind::Mark(b'+') => Self::Add,
            Kind::Mark(b'-') => Self::Subtract,
            Kind::Mark(b'<') => Self::Less,
            Kind::Mark(b'>') => Self::Greater,
            Kind::Mark(b'=') => Self::Equal,
            Kind::Mark(b'&') => Self::And,
            Kind::Mark(b'^') => Self::Xor,
            Kind::Mark(b'|') => Self::Or,
            Kind::Operator | Kind::Name => return look_up(&LONGER, token),
            _ => return None,
        })
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], token: &Token) -> Option<T> {
    table.iter().find(|(text, _)| token.text.eq_ignore_ascii_case(text)).map(|&(_, found)| found)
}

/// How tightly each kind of operator binds. Higher is tighter, and the loosest is 1.
#[derive(Clone, Copy, Debug)]
pub enum Precedence {
    C,
    Pasmo,
    LeftToRight,
}

impl Precedence {
    pub fn of_unary(self, operator: Unary) -> u8 {
        match (self, operator) {
            (Self::C, _) => 12,
            (Self::Pasmo, Unary::High | Unary::Low) => 1,
            (Self::Pasmo, _) => 6,
            (Self::LeftToRight, _) => 2,
        }
    }

    pub fn of_binary(self, operator: Binary) -> u8 {
        use Binary as B;
        let (in_c, in_pasmo) = match operator {
            B::Multiply | B::Divide | B::Remainder => (11, 9),
            B::Add | B::Subtract => (10, 8),
            B::ShiftLeft | B::ShiftRight | B::ShiftRightUnsigned => (9, 9),
            B::Minimum | B::Maximum => (8, 7),
            B::Less | B::LessOrEqual | B::Greater | B::GreaterOrEqual => (7, 7),
            B::Equal | B::NotEqual => (6, 7),
            B::And => (5, 5),
            B::Xor => (4, 4),
            B::Or => (3, 4),
            B::Both => (2, 3),
            B::Either => (1, 2),
        };
        match self {
            Self::C => in_c,
            Self::Pasmo => in_pasmo,
            Self::LeftToRight => 1,
        }
    }
}

/// The numbers that a dialect computes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// 64 bits, and an error beyond them.
    Exact,
    Signed32,
    Unsigned16,
}

impl Width {
    pub fn wrap(self, number: i64) -> i64 {
        match self {
            Self::Exact => number,
            Self::Signed32 => (number as i32).into(),
            Self::Unsigned16 => (number as u16).into(),
        }
    }

    /// The number as negative, if it can only have come from going below zero.
    pub fn signed(self, number: i64) -> i64 {
        if self == Self::Unsigned16 && number >= 0xFF00 { number - 0x1_0000 } else { number }
    }
}

/// The rules that decide what an operator gives.
#[derive(Clone, Copy, Debug)]
pub struct Arithmetic {
    width: Width,
    truth: i64,
    not_word: NotWord,
}

impl Arithmetic {
    pub fn of(rules: &Rules) -> Self {
        Self { width: rules.width, truth: rules.width.wrap(rules.truth), not_word: rules.not_word }
    }

    pub fn truth(self, holds: bool) -> i64 {
        if holds { self.truth } else { 0 }
    }

    pub fn unary(self, operator: Unary, a: i64) -> Result<i64, Lack> {
        let result = match (operator, self.not_word) {
            (Unary::Plus, _) => a,
            (Unary::Minus, _) => a.checked_neg().ok_or(Lack::Overflow)?,
            (Unary::Abs, _) => a.checked_abs().ok_or(Lack::Overflow)?,
            (Unary::High, _) => a >> 8 & 0xFF,
            (Unary::Low, _) => a & 0xFF,
            (Unary::Invert, _) | (Unary::NotWord, NotWord::Bitwise) => !a,
            (Unary::NotWord, NotWord::Either) if a != 0 && a != self.truth => {
                return Err(Lack::AmbiguousNot);
            }
            (Unary::Not | Unary::NotWord, _) => self.truth(a == 0),
        };
        Ok(self.width.wrap(result))
    }

    pub fn binary(self, operator: Binary, a: i64, b: i64) -> Result<i64, Lack> {
        // The other assemblers shift in 32 bits on a PC, which uses only five bits of the count.
        let places = if self.width == Width::Exact { b } else { b & 31 };
        let result = match operator {
            Binary::Divide | Binary::Remainder if b == 0 => return Err(Lack::DivisionByZero),
            Binary::Multiply => a.checked_mul(b),
            Binary::Divide => a.checked_div(b),
            Binary::Remainder => a.checked_rem(b),
            Binary::Add => a.checked_add(b),
            Binary::Subtract => a.checked_sub(b),
            Binary::ShiftLeft => self.shift_left(a, places),
            Binary::ShiftRight => (places >= 0).then(|| a >> places.min(63)),
            Binary::ShiftRightUnsigned => {
                (places >= 0).then(|| i64::from(a as u32) >> places.min(63))
            }
            Binary::Minimum => Some(a.min(b)),
            Binary::Maximum => Some(a.max(b)),
            Binary::Less => Some(self.truth(a < b)),
            Binary::LessOrEqual => Some(self.truth(a <= b)),
            Binary::Greater => Some(self.truth(a > b)),
            Binary::GreaterOrEqual => Some(self.truth(a >= b)),
            Binary::Equal => Some(self.truth(a == b)),
            Binary::NotEqual => Some(self.truth(a != b)),
            Binary::And => Some(a & b),
            Binary::Xor => Some(a ^ b),
            Binary::Or => Some(a | b),
            Binary::Both => Some(self.truth(a != 0 && b != 0)),
            Binary::Either => Some(self.truth(a != 0 || b != 0)),
        };
        result.map(|number| self.width.wrap(number)).ok_or(Lack::Overflow)
    }

    fn shift_left(self, a: i64, places: i64) -> Option<i64> {
        let shifted = a.checked_shl(places.try_into().ok()?)?;
        (self.width != Width::Exact || shifted >> places == a).then_some(shifted)
    }
}
