//! Numbers, with the value that the editor hides behind each, and `@names` that stand for values.

use super::output::Mark;
use super::parser::{Parsed, Parser};
use crate::dialect::{Literals, Numbers};
use crate::error::{Error, Fault, Wanted};
use crate::keyword::{Keyword, Type};
use crate::lex::{Form, Literal};
use crate::names::{Value, identifier};
use crate::notation::Key;
use crate::number;
use crate::syntax::{AnnotationKind, NodeKind};
use std::ops::Range;

impl<'a> Parser<'a> {
    pub fn decimal(&mut self) -> Parsed {
        let (start, input) = (self.out.mark(), self.input);
        let (literal, length) = match input.decimal() {
            Ok(found) => found,
            Err(_) if let Some(length) = self.disguised_number() => (Literal::TooLong, length),
            Err(at) => return Err(Error::Expected(Wanted::Digit).about(input.advance(at).range(1))),
        };
        if self.dialect.syntax.literals == Literals::Digits && input.typed(length) == b'.' {
            return Err(self.fail(length + 1, Error::Expected(Wanted::WholeNumber)));
        }
        self.copy(length);
        self.end_number(start, &literal, input.range(length))
    }

    /// A running program never reads a number's text, so a tape may have a lone `.` there.
    fn disguised_number(&self) -> Option<usize> {
        let length = self.input.run(|c| matches!(c, b'0'..=b'9' | b'.' | b'e' | b'E'));
        let has_value = matches!(self.input.advance(length).key(), Some(Key::Hidden(_)));
        (has_value && self.context.form == Form::Stored).then_some(length)
    }

    /// The digits after the `BIN` at `start`.
    pub fn binary(&mut self, start: Mark) -> Parsed {
        let keyword = self.out.origins[start.bytes as usize].clone();
        self.skip(self.input.spaces());
        let (literal, length) = self.input.binary();
        let origin = if length == 0 { keyword } else { self.input.range(length) };
        self.copy(length);
        self.end_number(start, &literal, origin)
    }

    /// Adds the hidden value to a literal whose text, from `origin`, has been stored.
    fn end_number(&mut self, start: Mark, literal: &Literal, origin: Range<u32>) -> Parsed {
        let out_of_range = || Error::OutOfRange.about(origin.clone());
        if self.dialect.numbers == Numbers::Whole {
            literal.whole().ok_or_else(out_of_range)?;
        } else {
            // The editor steps over any stored blanks before it puts the value in.
            if self.input.advance(self.input.spaces()).typed(0) == 0 {
                self.skip_blanks();
            }
            if let Some(Key::Hidden(stated)) = self.input.key() {
                self.stated_value(stated);
            } else {
                let value = literal.hidden(self.context.reader.arithmetic);
                self.hide(value.ok_or_else(out_of_range)?, origin);
            }
        }
        self.finish(start, NodeKind::Number);
        Ok(())
    }

    /// Stores a value that the editor works out at ENTER.
    pub fn hide(&mut self, value: [u8; 5], origin: Range<u32>) {
        if self.context.form == Form::Source {
            self.store_hidden(value, origin);
        }
    }

    /// Takes a cell that gives a hidden value, or says that there is none.
    pub fn stated_value(&mut self, value: Option<[u8; 5]>) {
        if let Some(value) = value.filter(|_| self.context.form != Form::Typing) {
            self.store_hidden(value, self.input.range(1));
        }
        self.skip(1);
    }

    fn store_hidden(&mut self, value: [u8; 5], origin: Range<u32>) {
        if let Some(marker) = self.dialect.marker() {
            let mut codes = [marker; 6];
            codes[1..].copy_from_slice(&value);
            self.store(&codes, origin);
        }
    }

    /// `@name` or `@(formula)`, as an operand.
    pub fn reference(&mut self) -> Parsed<Type> {
        let (start, input) = (self.out.mark(), self.input);
        let value = if input.typed(1) == b'(' {
            self.skip(1);
            self.bracketed_formula()?.evaluate(|name| self.context.names.get(name))?
        } else {
            self.named().ok_or_else(|| self.undefined())?.clone()
        };
        let origin = input.range_to(self.input);
        match value {
            Value::Text(codes) => {
                self.store_ascii("\"", &origin);
                self.store(&codes, origin.clone());
                self.store_ascii("\"", &origin);
                self.finish_typed(start, NodeKind::Text, Type::Text);
                Ok(Type::Text)
            }
            Value::Number(value @ 0.0..) => {
                self.spell_number(value, &origin).map(|()| Type::Number)
            }
            Value::Number(value) => self.spell_negative(value, &origin).map(|()| Type::Number),
        }
    }

    fn spell_number(&mut self, value: f64, origin: &Range<u32>) -> Parsed {
        let (start, digits) = (self.out.mark(), number::decimal(value.abs()));
        self.store_ascii(&digits, origin);
        self.end_number(start, &Literal::Decimal(digits), origin.clone())
    }

    fn spell_negative(&mut self, value: f64, origin: &Range<u32>) -> Parsed {
        let next = self.input.advance(self.input.spaces());
        // A power binds tighter than a minus sign.
        let raised = next.typed(0) == b'^' || matches!(next.keyword(), Some((Keyword::Power, _)));
        let outer = self.out.mark();
        if raised {
            self.store_ascii("(", origin);
        }
        let inner = self.out.mark();
        self.store_ascii("-", origin);
        self.spell_number(value, origin)?;
        self.finish(inner, NodeKind::Negate);
        if raised {
            self.store_ascii(")", origin);
            self.finish(outer, NodeKind::Brackets);
        }
        Ok(())
    }

    pub fn store_ascii(&mut self, text: &str, origin: &Range<u32>) {
        let codes: Vec<_> = text.bytes().filter_map(|c| self.dialect.encode(c)).collect();
        self.store(&codes, origin.clone());
    }

    /// Whether a defined `@name` is here.
    pub fn at_name(&self) -> bool {
        self.input.typed(0) == b'@' && self.context.names.longest(self.after_at()).is_some()
    }

    /// Passes the `@name` here, if it is defined, and gives its value.
    pub fn named(&mut self) -> Option<&'a Value> {
        let (length, value) = self.context.names.longest(self.after_at())?;
        self.annotate_name(1, length);
        self.skip(self.input.cells_in(1 + length));
        Some(value)
    }

    /// Records the use of a name, which lies `ahead` bytes on in the file.
    pub fn annotate_name(&mut self, ahead: usize, length: usize) {
        let start = self.input.offset() + ahead as u32;
        self.annotate(AnnotationKind::Reference, start..start + length as u32);
    }

    fn after_at(&self) -> &'a str {
        self.input.text().strip_prefix('@').unwrap_or("")
    }

    fn undefined(&mut self) -> Box<Fault> {
        let name = identifier(self.after_at());
        if !name.is_empty() {
            self.annotate_name(1, name.len());
        }
        self.fail(self.input.cells_in(1 + name.len()), self.context.names.undefined(name))
    }
}
