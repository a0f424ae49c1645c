//! Turns a quoted string into bytes.

use super::Token;
use crate::dialect::{Escapes, UnknownEscape};
use crate::problem::Problem;
use std::iter::Peekable;
use std::str::Chars;
use zxforge_model::{Charset, INVERSE};
use zxforge_source::{Encoding, plain_char};

/// What ends a line on the ZX80 and ZX81.
const NEWLINE: u8 = 0x76;

/// How characters become bytes.
#[derive(Clone, Copy, Debug)]
pub struct Alphabet {
    /// Without one, a character is the bytes that its file stored.
    pub charset: Option<Charset>,
    pub encoding: Encoding,
    pub escapes: Escapes,
}

impl Alphabet {
    /// Appends the string's bytes, and returns the first thing that is wrong with it.
    pub fn encode(self, string: &Token, bytes: &mut Vec<u8>) -> Option<Problem> {
        let quote = string.text.chars().next().map_or('"', plain_char);
        let mut characters = string.unquoted().chars().peekable();
        let has_inverse = self.charset.is_some_and(|charset| charset != Charset::Spectrum);
        let (mut video, mut first_problem) = (0, None);
        while let Some(character) = characters.next() {
            let start = bytes.len();
            let problem = match character {
                '\\' if quote == '"' => self.escape(&mut characters, bytes),
                '[' | ']' if has_inverse => {
                    video = if character == '[' { INVERSE } else { 0 };
                    None
                }
                _ => {
                    characters.next_if(|&next| next == character && character == quote);
                    self.character(character, bytes)
                }
            };
            if let Some(code) = bytes.get_mut(start).filter(|code| **code != NEWLINE) {
                *code ^= video;
            }
            first_problem = first_problem.or(problem);
        }
        first_problem
    }

    fn character(self, character: char, bytes: &mut Vec<u8>) -> Option<Problem> {
        let Some(charset) = self.charset else {
            match self.encoding.stored_byte(character) {
                Some(byte) => bytes.push(byte),
                None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
            let is_several_bytes = !character.is_ascii() && self.encoding != Encoding::Latin1;
            return is_several_bytes.then_some(Problem::StoredAsUtf8(character));
        };
        let plain = plain_char(character);
        let code = charset.to_code(plain).or_else(|| charset.to_code(plain.to_ascii_uppercase()));
        bytes.push(code.unwrap_or(0));
        code.is_none().then_some(Problem::NotInCharset(character))
    }

    fn escape(self, rest: &mut Peekable<Chars>, bytes: &mut Vec<u8>) -> Option<Problem> {
        let letter = rest.peek().copied().unwrap_or('\\');
        if self.escapes.numbers && matches!(letter, 'x' | 'X' | '0'..='7') {
            let (radix, most) =
                if rest.next_if(char::is_ascii_alphabetic).is_some() { (16, 2) } else { (8, 3) };
            let digits =
                std::iter::from_fn(|| rest.next_if(|c| c.is_digit(radix))?.to_digit(radix));
            let code = digits.take(most).reduce(|sum, digit| sum * radix + digit);
            bytes.push(code.unwrap_or(0) as u8);
            return match code {
                Some(0..=0xFF) => None,
                Some(code) if self.escapes.wraps => Some(Problem::WrappedEscape(code)),
                _ => Some(Problem::BadEscape(letter)),
            };
        }
        rest.next();
        if self.escapes.letters.contains(letter) {
            bytes.push(self.control_code(letter));
            return None;
        }
        let problem = match self.escapes.unknown {
            _ if "\\\"'?".contains(letter) => None,
            UnknownEscape::DropsBackslash => None,
            UnknownEscape::Refused => Some(Problem::BadEscape(letter)),
            UnknownEscape::KeepsBackslash => {
                bytes.push(b'\\');
                Some(Problem::KeptEscape(letter))
            }
        };
        self.character(letter, bytes).or(problem)
    }

    fn control_code(self, letter: char) -> u8 {
        match (letter.to_ascii_lowercase(), self.charset) {
            ('n' | 'r', Some(Charset::Zx80 | Charset::Zx81)) => NEWLINE,
            ('n', None) => 10,
            ('n' | 'r', _) => 13,
            ('a', _) => 7,
            ('b', _) => 8,
            ('t', _) => 9,
            ('v', _) => 11,
            ('f', _) => 12,
            ('e', _) => 27,
            ('d', _) => 127,
            _ => 0,
        }
    }
}
