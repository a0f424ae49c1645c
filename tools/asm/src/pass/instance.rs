//! The instances of a structure, and the values that they are given.

use super::Pass;
use super::label::Label;
use super::measure::Size;
use super::structure::{Part, Structure};
use crate::problem::{Departure, Problem, Step, Wanted};
use crate::symbols::{Facet, Role};
use crate::syntax::{Cursor, Kind, Token};
use std::ops::Range;

/// An instance that is being given its values.
struct Filling {
    bytes: Vec<u8>,
    /// Its address, if `$` in a value is the address of that field.
    address: Option<i64>,
    open_braces: usize,
}

impl Filling {
    /// Passes over a brace that closes one that is open, and any comma before it.
    fn close_brace(&mut self, cursor: &mut Cursor) -> bool {
        let mut after = *cursor;
        after.eat(b',');
        let closes = self.open_braces > 0 && after.eat(b'}');
        if closes {
            (self.open_braces, *cursor) = (self.open_braces - 1, after);
        }
        closes
    }
}

impl<'a> Pass<'_, 'a> {
    /// `label: name 1,2` makes an instance. `label: name = address` only names the fields there.
    pub(super) fn instance(
        &mut self,
        structure: &Structure,
        label: Option<Label<'a>>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        self.note_structure(cursor.last(), structure);
        let is_elsewhere = cursor.eat(b'=');
        let address = if is_elsewhere {
            self.value(cursor)?.number.unwrap_or(0)
        } else {
            self.out.image.address()
        };
        if let Some(label @ Label { name, .. }) = label {
            self.open_scope(&label);
            let id = self.define(&name, Role::Label, Some(address), &[]);
            self.describe(id, Size::Known(structure.defaults.len()), name.span);
            if self.rules.sjasmplus_syntax
                && self.symbols.is_asked(id, Facet::Size)
                && self.symbols.name(id) != name.text
            {
                self.complain(Departure::InstanceSize(name.text.into()).into(), name.span);
            }
            self.define_fields(&name, structure, Role::Label, address);
        }
        if !is_elsewhere {
            let bytes = self.filled(structure, Some(address), cursor)?;
            self.emit_around_gaps(&bytes, &structure.gaps);
        }
        Ok(())
    }

    fn emit_around_gaps(&mut self, bytes: &[u8], gaps: &[Range<usize>]) {
        let mut start = 0;
        for gap in if self.rules.padding_keeps_memory { gaps } else { &[] } {
            self.emit(&bytes[start..gap.start], None);
            self.emit_gap(gap.len());
            start = gap.end;
        }
        self.spend(gaps.len());
        self.emit(&bytes[start..], None);
    }

    /// The bytes of an instance whose values are the rest of the statement. One that is a field of
    /// another structure has no address.
    pub(super) fn filled(
        &mut self,
        structure: &Structure,
        address: Option<i64>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<Vec<u8>> {
        let (word, values) = (cursor.last(), self.values_to_last_brace(cursor)?);
        let mut cursor = Cursor::after(word, &values);
        let mut filling = Filling {
            bytes: structure.defaults.clone(),
            address: address.filter(|_| self.rules.sjasmplus_syntax),
            open_braces: 0,
        };
        self.spend(filling.bytes.len());
        self.set_parts(structure, 0, &mut filling, &mut cursor)?;
        while filling.close_brace(&mut cursor) {}
        match cursor.peek() {
            Some(extra) => Err(Problem::TooManyValues.at(extra.span)),
            None if filling.open_braces > 0 => Err(cursor.expected(Wanted::Mark(b'}'))),
            None => Ok(filling.bytes),
        }
    }

    /// Inside braces, the values can go on over more lines.
    fn values_to_last_brace(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<Vec<Token<'a>>> {
        let balance = |tokens: &[Token]| {
            tokens.iter().map(|it| i32::from(it.is(b'{')) - i32::from(it.is(b'}'))).sum::<i32>()
        };
        let mut values = cursor.take_rest().to_vec();
        let (mut open_braces, mut line, mut substituted) =
            (balance(&values), Vec::new(), Vec::new());
        while open_braces > 0 && self.read(&mut line).is_some() {
            // In sjasmplus, the end of a line is as good as a comma.
            let last = values
                .last()
                .filter(|last| self.rules.sjasmplus_syntax && !last.is(b',') && !last.is(b'{'));
            values.extend(last.map(|last| Token { text: ",", kind: Kind::Mark(b','), ..*last }));
            let more = if self.substitute(&line, &mut substituted)? { &substituted } else { &line };
            open_braces += balance(more);
            values.extend(more);
        }
        Ok(values)
    }

    /// Reads the values of a structure that is `start` bytes into the instance. Any can be left out,
    /// and braces belong to the next text or inner structure, whatever numbers come before it.
    fn set_parts(
        &mut self,
        structure: &Structure,
        start: usize,
        filling: &mut Filling,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        filling.open_braces += usize::from(cursor.eat(b'{'));
        for (index, part) in structure.parts.iter().enumerate() {
            if cursor.at_end() || self.out.is_abandoned {
                break;
            }
            if index > 0 {
                cursor.eat(b',');
            }
            self.spend(1);
            match part {
                Part::Inner(inner, offset) => {
                    let outer_braces = filling.open_braces;
                    self.set_parts(inner, start + offset, filling, cursor)?;
                    let is_closed = (filling.open_braces > outer_braces
                        || cursor.peek().is_some_and(|next| next.is(b'}')))
                        && filling.close_brace(cursor);
                    let is_slip =
                        !is_closed && self.rules.sjasmplus_syntax && filling.address.is_none();
                    if let Some(comma) = cursor.peek().filter(|next| is_slip && next.is(b',')) {
                        self.complain(Departure::InnerDefaults.into(), comma.span);
                    }
                }
                Part::Number(range) | Part::Text(range) => {
                    let range = start + range.start..start + range.end;
                    self.here =
                        filling.address.map_or(self.here, |address| address + range.start as i64);
                    self.set_value(part, &mut filling.bytes[range], cursor)?;
                }
            }
        }
        Ok(())
    }

    /// Reads a number or a text into its `bytes`, if it is not left out.
    fn set_value(&mut self, part: &Part, bytes: &mut [u8], cursor: &mut Cursor<'_, 'a>) -> Step {
        let Some(next) = cursor.peek().filter(|next| !next.is(b',') && !next.is(b'}')) else {
            return Ok(());
        };
        if let Part::Text(_) = part {
            // sjasmplus passes over a text field unless it is given braces.
            if next.is(b'{') || next.kind == Kind::Quoted || !self.rules.sjasmplus_syntax {
                let text = self.text_value(bytes.len(), cursor)?;
                bytes[..text.len()].copy_from_slice(&text);
            }
        } else if !next.is(b'{') {
            let value = self.value(cursor)?;
            bytes.copy_from_slice(&self.fit(value, bytes.len())[..bytes.len()]);
        }
        Ok(())
    }

    /// `"text"` or `{ "text", 13 }`, of at most `room` bytes.
    pub(super) fn text_value(&mut self, room: usize, cursor: &mut Cursor<'_, 'a>) -> Step<Vec<u8>> {
        let (is_braced, mut text) = (cursor.eat(b'{'), Vec::new());
        if is_braced && cursor.eat(b'}') {
            return Ok(text);
        }
        self.byte_item(cursor, 0, &mut text)?;
        while is_braced && !cursor.eat(b'}') {
            cursor.expect(b',')?;
            if !cursor.peek().is_some_and(|next| next.is(b'}')) {
                self.byte_item(cursor, 0, &mut text)?;
            }
        }
        if text.len() > room {
            Err(Problem::TooManyValues.at(cursor.last().span))
        } else {
            Ok(text)
        }
    }
}
