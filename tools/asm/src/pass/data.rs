//! Bytes, words and strings.

use super::Pass;
use super::input::EFFORT_TO_KEEP;

use super::value::Value;
use crate::problem::{Choice, Problem, Relation, Step, Wanted};
use crate::syntax::{Alphabet, Cursor, Kind, Token, digits};
use crate::{Mapping, Timing};
use zxforge_model::{Charset, Model};
use zxforge_source::Span;

/// How the end of a string is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Plain,
    /// A zero follows.
    Zero,
    /// Its last character has bit 7 set.
    TopBit,
}

impl<'a> Pass<'_, 'a> {
    /// Stores the bytes of an instruction, which has a timing, or of data.
    pub(super) fn emit(&mut self, bytes: &[u8], timing: Option<Timing>) {
        if bytes.is_empty() {
            return;
        }
        if self.out.devices.current().is_some() {
            return self.emit_to_device(bytes.len(), Some(bytes), timing);
        }
        let (address, stored) = (self.out.image.address() as u16, self.out.image.stream.len());
        if let Err(problem) = self.out.image.write(bytes) {
            self.report_storing(problem);
        }
        self.map_bytes(address, stored, bytes.len(), timing);
    }

    /// Moves on as if it stored zeros, but leaves what is in memory.
    pub(super) fn emit_gap(&mut self, count: usize) {
        if self.out.devices.current().is_some() {
            return self.emit_to_device(count, None, None);
        }
        let (address, stored) = (self.out.image.address() as u16, self.out.image.stream.len());
        if let Err(problem) = self.out.image.pad(count) {
            self.complain(problem, self.statement);
        }
        self.map_bytes(address, stored, count, None);
    }

    /// Notes where bytes came from, if the stream has grown beyond the `stored` that it had.
    #[inline]
    pub(super) fn map_bytes(
        &mut self,
        address: u16,
        stored: usize,
        count: usize,
        timing: Option<Timing>,
    ) {
        self.spend(count * EFFORT_TO_KEEP);
        if self.out.image.stream.len() > stored {
            let (span, call) = (self.statement, self.outermost_macro_call());
            self.out.image.stream_starts.push(stored);
            self.out.image.map.push(Mapping { address, length: count as u32, span, call, timing });
            if let Some(listed) = self.out.listed.last_mut() {
                listed.add(address, count, timing);
            }
        }
    }

    /// The same, for bytes that go on from the last.
    pub(super) fn extend_mapping(&mut self, stored: usize, count: usize) {
        self.spend(count * EFFORT_TO_KEEP);
        let image = &mut self.out.image;
        if let Some(last) = image.map.last_mut().filter(|_| image.stream.len() > stored) {
            last.length += count as u32;
            self.out.listed.last_mut().into_iter().for_each(|listed| listed.extend(count));
        }
    }

    #[cold]
    pub(super) fn report_storing(&mut self, problem: Problem) {
        let earlier = match problem {
            Problem::Overlap(address) if self.out.log.wants_details() => {
                self.spend(self.out.image.map.len() / 16);
                self.writer_of(address)
            }
            _ => None,
        };
        self.report(problem.at(self.statement).with(earlier, Relation::Overwritten));
    }

    fn writer_of(&self, address: u16) -> Option<Span> {
        let (image, bank) = (&self.out.image, self.bank_at(address.into(), None));
        let holds = |&(index, at): &(usize, &Mapping)| {
            u32::from(address.wrapping_sub(at.address)) < at.length && image.bank_of(index) == bank
        };
        image.map.iter().enumerate().rfind(holds).map(|(_, at)| at.call.unwrap_or(at.span))
    }

    /// Appends the string that starts with `first`, with `offset` added to each character.
    /// sjasmplus ends `"text"z` with a zero, marks the end of `"text"c`, and joins `"a" .. "b"`.
    pub(super) fn string(
        &mut self,
        first: &Token,
        cursor: &mut Cursor,
        offset: u8,
        bytes: &mut Vec<u8>,
    ) -> Step {
        let mut part = first;
        loop {
            let start = bytes.len();
            self.encode(part, bytes);
            bytes[start..].iter_mut().for_each(|byte| *byte = byte.wrapping_add(offset));
            let suffix =
                cursor.next_if(|next| !next.spaced && (next.is_word("z") || next.is_word("c")));
            match (suffix, bytes[start..].last_mut()) {
                (Some(suffix), _) if suffix.is_word("z") => bytes.push(0),
                (Some(_), Some(last)) => *last |= 0x80,
                _ => {}
            }
            if cursor.next_if(|next| next.text == "..").is_none() {
                return Ok(());
            }
            part = cursor.string()?;
        }
    }

    /// Appends a string's bytes, in the current character set.
    fn encode(&mut self, string: &Token, bytes: &mut Vec<u8>) {
        let encoding = self.host.sources[string.span.file].encoding;
        let alphabet = Alphabet { charset: self.charset, encoding, escapes: self.rules.escapes };
        if let Some(problem) = alphabet.encode(string, bytes) {
            self.complain(problem, string.span);
        }
    }

    /// Emits what `item` makes of each item of a list, and then `tail`.
    fn list(
        &mut self,
        cursor: &mut Cursor<'_, 'a>,
        tail: &[u8],
        mut item: impl FnMut(&mut Self, &mut Cursor<'_, 'a>, &mut Vec<u8>) -> Step,
    ) -> Step {
        let mut bytes = std::mem::take(&mut self.bytes);
        bytes.clear();
        let mut read = item(self, cursor, &mut bytes);
        while read.is_ok() && cursor.eat(b',') && !(self.rules.telemark_syntax && cursor.at_end()) {
            read = item(self, cursor, &mut bytes);
        }
        bytes.extend(tail);
        self.emit(&bytes, None);
        self.bytes = bytes;
        read
    }

    /// `db`, `dz` and `dc`. Each byte has `offset` added.
    pub(super) fn byte_list(
        &mut self,
        cursor: &mut Cursor<'_, 'a>,
        offset: u8,
        ending: Ending,
    ) -> Step {
        let tail: &[u8] = if ending == Ending::Zero { &[0] } else { &[] };
        self.list(cursor, tail, |pass, cursor, bytes| {
            let (start, first) = (bytes.len(), cursor.peek());
            let number = pass.byte_item(cursor, offset, bytes)?;
            if let Some(number) = number.filter(|_| offset == 0) {
                pass.patch_later(number, 1, start);
            }
            // To sjasmplus, one character between apostrophes is a number.
            let is_character = || {
                pass.rules.sjasmplus_syntax
                    && bytes.len() == start + 1
                    && first.is_some_and(|first| first.text.starts_with('\''))
            };
            if ending == Ending::TopBit
                && number.is_none()
                && !is_character()
                && let Some(last) = bytes[start..].last_mut()
            {
                *last |= 0x80;
            }
            Ok(())
        })
    }

    /// `dp "text"`: the number of bytes, and then the bytes.
    pub(super) fn counted_byte_list(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.here += 1;
        let bytes = self.byte_items(cursor)?;
        let count = self.fit(Value::new(Some(bytes.len() as i64), self.statement), 1)[0];
        self.emit(&[&[count], &bytes[..]].concat(), None);
        Ok(())
    }

    /// The bytes of a list, which are not emitted.
    pub(super) fn byte_items(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<Vec<u8>> {
        let mut bytes = Vec::new();
        self.byte_item(cursor, 0, &mut bytes)?;
        while cursor.eat(b',') {
            self.byte_item(cursor, 0, &mut bytes)?;
        }
        Ok(bytes)
    }

    /// `abyte 2 "text"`
    pub(super) fn offset_byte_list(&mut self, cursor: &mut Cursor<'_, 'a>, ending: Ending) -> Step {
        let offset = self.byte(cursor)?;
        cursor.eat(b',');
        self.byte_list(cursor, offset, ending)
    }

    pub(super) fn byte(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<u8> {
        let value = self.value(cursor)?;
        Ok(self.fit(value, 1)[0])
    }

    /// Appends a string or one byte with `offset` added, and returns the byte's value.
    pub(super) fn byte_item(
        &mut self,
        cursor: &mut Cursor<'_, 'a>,
        offset: u8,
        bytes: &mut Vec<u8>,
    ) -> Step<Option<Value>> {
        let (start, mut after) = (bytes.len(), *cursor);
        if let Some(string) = after.next_if(|first| first.kind == Kind::Quoted) {
            self.string(string, &mut after, offset, bytes)?;
            if after.peek().is_none_or(|next| next.is(b',') || next.is(b'}')) {
                *cursor = after;
                return Ok(None);
            }
            let count = bytes.drain(start..).len();
            if count > 1 {
                return Err(Problem::StringAsNumber(count).at(string.span));
            }
        }
        let value = self.value(cursor)?;
        bytes.push(self.fit(value, 1)[0].wrapping_add(offset));
        Ok(Some(value))
    }

    /// `dw` and the wider kinds.
    pub(super) fn number_list(&mut self, cursor: &mut Cursor<'_, 'a>, size: usize) -> Step {
        self.list(cursor, &[], |pass, cursor, bytes| {
            // TASM makes a word of each character.
            if pass.rules.telemark_syntax
                && cursor.ends_after(1)
                && let Some(string) =
                    cursor.next_if(|next| next.kind == Kind::Quoted && next.text.starts_with('"'))
            {
                let mut codes = Vec::new();
                pass.encode(string, &mut codes);
                bytes.extend(
                    codes
                        .iter()
                        .flat_map(|&code| u32::from(code).to_le_bytes().into_iter().take(size)),
                );
                return Ok(());
            }
            let value = pass.value(cursor)?;
            pass.patch_later(value, size, bytes.len());
            bytes.extend(&pass.fit(value, size)[..size]);
            Ok(())
        })
    }

    /// `dh "0123 4567"`, with or without the quotes.
    pub(super) fn hex_list(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.list(cursor, &[], |_, cursor, bytes| {
            let tokens = cursor.take_item();
            if tokens.is_empty() {
                return Err(cursor.expected(Wanted::HexDigits));
            }
            for token in tokens {
                for pair in
                    token.unquoted().split_whitespace().flat_map(|run| run.as_bytes().chunks(2))
                {
                    let is_hex = pair.len() == 2 && pair.iter().all(u8::is_ascii_hexdigit);
                    let byte = str::from_utf8(pair)
                        .ok()
                        .filter(|_| is_hex)
                        .and_then(|pair| digits(pair, 16));
                    let bad = || Cursor::after(token, &[*token]).expected(Wanted::HexPairs);
                    bytes.push(byte.ok_or_else(bad)? as u8);
                }
            }
            Ok(())
        })
    }

    /// `dg ..####..`: a bit for each character, which is clear for `.`, `-` and `_`.
    pub(super) fn bit_row(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let characters = cursor.take_rest().iter().flat_map(|token| token.unquoted().chars());
        let bits: Vec<_> =
            characters.filter(|c| !c.is_whitespace()).map(|c| !".-_".contains(c)).collect();
        if bits.is_empty() || bits.len() % 8 != 0 {
            return Err(Problem::Missing(Wanted::Pixels).at(self.statement));
        }
        let bytes: Vec<_> = bits
            .chunks(8)
            .map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)))
            .collect();
        self.emit(&bytes, None);
        Ok(())
    }

    pub(super) fn choose_charset(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = cursor.name()?;
        self.charset = match name.text.to_ascii_lowercase().as_str() {
            "ascii" => None,
            "spectrum" => Some(Charset::Spectrum),
            other => Some(other.parse().map(Model::charset).map_err(|_| {
                Problem::BadChoice { found: name.text.into(), what: Choice::Charset }.at(name.span)
            })?),
        };
        Ok(())
    }
}
