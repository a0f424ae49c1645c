//! Reads the variables that follow a program in memory, or on a tape.

use crate::dialect::{Dialect, Shape};
use crate::list::Speller;
use crate::number::{decimal, decode_number};
use std::fmt;
use zxforge_model::Model;

/// The byte after the last variable.
const END: u8 = 0x80;
/// The first byte of a string with no letter, which compiled code keeps as room for the one before.
const FILLER: u8 = 0x40;

/// A variable. Offsets count from the start of the variables.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Its name as the machine keeps it, without spaces: in lower case on a Spectrum and in
    /// capitals otherwise, with a final `$` for a string. An array may share a number's name.
    pub name: String,
    /// Where its first byte is.
    pub offset: usize,
    /// What it holds.
    pub contents: Contents,
    model: Model,
}

impl Variable {
    /// A simple number that is kept somewhere else than among the others.
    pub fn of_number(model: Model, name: &str, number: StoredNumber) -> Self {
        Self { name: name.into(), offset: number.offset, contents: Contents::Number(number), model }
    }
}

/// The kinds of variable.
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    /// A simple number.
    Number(StoredNumber),
    /// The variable of a `FOR` loop.
    Counter {
        /// Its value.
        value: StoredNumber,
        /// The value at which the loop ends.
        limit: StoredNumber,
        /// The ZX80 has none.
        step: Option<StoredNumber>,
        /// The line that `NEXT` goes back to. On a ZX80 or ZX81 it is one more than the `FOR`'s, and
        /// need not exist.
        line: u16,
    },
    /// A numeric array. Subscripts start at 1, but at 0 on the ZX80.
    Numbers {
        /// How many elements there are along each subscript.
        dimensions: Vec<usize>,
        /// The elements, with the last subscript changing fastest.
        values: Vec<StoredNumber>,
    },
    /// A string, or an array of characters.
    Text {
        /// The dimensions of an array. A simple string has none.
        dimensions: Vec<usize>,
        /// Where the first character is.
        offset: usize,
        /// The characters, in the machine's codes.
        codes: Vec<u8>,
    },
}

/// A number, and where to write [`encode_number`](crate::encode_number)'s bytes to change it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredNumber {
    /// Its value.
    pub value: f64,
    /// Where its first byte is.
    pub offset: usize,
}

/// All that could be read of some variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables {
    /// The variables, in the order that they are stored.
    pub found: Vec<Variable>,
    /// Where the bytes stop being variables, if they do so before their end or its marker.
    pub damage: Option<usize>,
}

/// Reads the bytes from the address in VARS onwards.
pub fn read_variables(model: Model, bytes: &[u8]) -> Variables {
    let mut cursor = Cursor { model, dialect: Dialect::of(model), bytes, at: 0 };
    let mut variables = Variables::default();
    while bytes.get(cursor.at).is_some_and(|&first| first != END) {
        if cursor.pass_filler() {
            continue;
        }
        let offset = cursor.at;
        let Some((name, contents)) = cursor.variable() else {
            variables.damage = Some(offset);
            break;
        };
        variables.found.push(Variable { name, offset, contents, model });
    }
    variables
}

/// The machine's codes as they would be written between quotes in a source.
pub fn spell_text(model: Model, codes: &[u8]) -> String {
    let dialect = Dialect::of(model);
    let stored = codes.iter().flat_map(|code| match dialect.decode(*code) {
        Some(b'"') if !dialect.inner_quote.is_empty() => dialect.inner_quote,
        _ => std::slice::from_ref(code),
    });
    let mut text = String::new();
    Speller { dialect, ascii: false }.string(&stored.copied().collect::<Vec<_>>(), &mut text);
    text
}

struct Cursor<'a> {
    model: Model,
    dialect: &'static Dialect,
    bytes: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    fn pass_filler(&mut self) -> bool {
        let [FILLER, low, high, ref rest @ ..] = self.bytes[self.at..] else { return false };
        let length = usize::from(u16::from_le_bytes([low, high]));
        let is_filler =
            matches!(self.dialect.variables.shapes[0], Some(Shape::String)) && length <= rest.len();
        self.at += if is_filler { 3 + length } else { 0 };
        is_filler
    }

    fn variable(&mut self) -> Option<(String, Contents)> {
        let (first, layout) = (self.byte()?, &self.dialect.variables);
        let shape = layout.shapes[usize::from(first >> 5).checked_sub(2)?]?;
        let letter = self.character(first & 0x1F | layout.letter_bits);
        let mut name = String::from(letter.filter(char::is_ascii_alphabetic)?);
        let contents = match shape {
            Shape::Short => Contents::Number(self.number()?),
            Shape::Long => {
                self.rest_of_name(&mut name)?;
                Contents::Number(self.number()?)
            }
            Shape::Counter => self.counter()?,
            Shape::Numbers => {
                self.dimensions().and_then(|(all, count)| self.numbers(all, count))?
            }
            Shape::Vector => {
                let count = usize::from(self.byte()?) + 1;
                self.numbers(vec![count], count)?
            }
            Shape::QuotedString => {
                let quote = self.dialect.encode(b'"');
                let length = self.bytes[self.at..].iter().position(|&code| Some(code) == quote)?;
                let text = self.text(Vec::new(), length)?;
                self.byte()?;
                text
            }
            Shape::String => self.word().and_then(|length| self.text(Vec::new(), length.into()))?,
            Shape::Characters => {
                self.dimensions().and_then(|(all, count)| self.text(all, count))?
            }
        };
        name.extend(matches!(contents, Contents::Text { .. }).then_some('$'));
        Some((name, contents))
    }

    /// The last character has its top bit set.
    fn rest_of_name(&mut self, name: &mut String) -> Option<()> {
        loop {
            let code = self.byte()?;
            name.push(self.character(code & 0x7F)?);
            if code >= 0x80 {
                return Some(());
            }
        }
    }

    fn counter(&mut self) -> Option<Contents> {
        let layout = &self.dialect.variables;
        let (value, limit) = (self.number()?, self.number()?);
        let step = if layout.counter_has_step { Some(self.number()?) } else { None };
        let line = self.word()?;
        if layout.counter_has_statement {
            let _statement = self.byte()?;
        }
        Some(Contents::Counter { value, limit, step, line })
    }

    /// An array's dimensions, and their product.
    fn dimensions(&mut self) -> Option<(Vec<usize>, usize)> {
        let _length = self.word()?;
        let dimensions: Vec<usize> =
            (0..self.byte()?).map(|_| self.word().map(Into::into)).collect::<Option<_>>()?;
        let count = dimensions.iter().try_fold(1, |count: usize, &size| count.checked_mul(size))?;
        (count > 0 && !dimensions.is_empty()).then_some((dimensions, count))
    }

    fn numbers(&mut self, dimensions: Vec<usize>, count: usize) -> Option<Contents> {
        let values = (0..count).map(|_| self.number()).collect::<Option<_>>()?;
        Some(Contents::Numbers { dimensions, values })
    }

    fn text(&mut self, dimensions: Vec<usize>, length: usize) -> Option<Contents> {
        let offset = self.at;
        Some(Contents::Text { dimensions, offset, codes: self.take(length)?.to_vec() })
    }

    fn number(&mut self) -> Option<StoredNumber> {
        let (offset, model) = (self.at, self.model);
        let bytes = self.take(self.dialect.number_size())?;
        Some(StoredNumber { value: decode_number(model, bytes)?, offset })
    }

    fn character(&self, code: u8) -> Option<char> {
        self.dialect.decode(code).filter(u8::is_ascii_alphanumeric).map(char::from)
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    fn byte(&mut self) -> Option<u8> {
        self.take(1).map(|bytes| bytes[0])
    }

    fn take(&mut self, length: usize) -> Option<&[u8]> {
        let taken = self.bytes[self.at..].get(..length)?;
        self.at += length;
        Some(taken)
    }
}

/// One line, such as `a(2,3) = 1, 2, 3; 4, 5, 6`.
impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let show = |number: &StoredNumber| decimal(number.value);
        let quote = |codes: &[u8]| format!("\"{}\"", spell_text(self.model, codes));
        let row = |dimensions: &[usize]| dimensions[dimensions.len() - 1];
        let (dimensions, values) = match &self.contents {
            Contents::Number(number) => (&[][..], show(number)),
            Contents::Counter { value, limit, step, line } => {
                let step = step.map_or(String::new(), |step| format!(" STEP {}", show(&step)));
                let start = if Dialect::of(self.model).variables.counter_has_statement {
                    format!("line {line}")
                } else {
                    format!("the line after {}", line.saturating_sub(1))
                };
                (&[][..], format!("{} (TO {}{step}, looping to {start})", show(value), show(limit)))
            }
            Contents::Numbers { dimensions, values } => {
                let rows =
                    values.chunks(row(dimensions)).map(|row| join(row.iter().map(show), ", "));
                (&dimensions[..], join(rows, "; "))
            }
            Contents::Text { dimensions, codes, .. } if dimensions.is_empty() => {
                (&[][..], quote(codes))
            }
            Contents::Text { dimensions, codes, .. } => {
                (&dimensions[..], join(codes.chunks(row(dimensions)).map(quote), ", "))
            }
        };
        f.write_str(&self.name)?;
        if !dimensions.is_empty() {
            let from_zero = 1 - Dialect::of(self.model).variables.first_subscript;
            write!(
                f,
                "({})",
                join(dimensions.iter().map(|size| (size - from_zero).to_string()), ",")
            )?;
        }
        write!(f, " = {values}")
    }
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
