//! Reads what operators work on: numbers, names, strings, brackets and functions.

use super::Pass;
use super::value::Value;
use crate::dialect::Locals;
use crate::expr::{Arithmetic, Binary, Term};
use crate::image::MEMORY_SIZE;
use crate::problem::{Problem, Quantity, Step, Wanted};
use crate::references::Subject;
use crate::symbols::SymbolId;
use crate::syntax::{Cursor, Kind, Token, digits, number, numeric_reference, prefixed_number};

impl<'a> Pass<'_, 'a> {
    pub(super) fn primary(
        &mut self,
        token: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
        depth: usize,
    ) -> Step {
        let before = *cursor;
        cursor.take(1);
        match token.kind {
            Kind::Number => self.numeral(token)?,
            Kind::Name => self.name(token, cursor, depth)?,
            Kind::Quoted => self.characters(token, cursor)?,
            Kind::Mark(b'$') => self.dollars(token, cursor),
            Kind::Mark(b'*') if self.rules.telemark_syntax => {
                self.push_number(self.here, token.span);
            }
            Kind::Mark(b'(') => {
                self.choice(cursor, depth + 1).and_then(|()| cursor.expect(b')'))?;
            }
            Kind::Mark(b'{') => self.peek_memory(token, cursor, depth)?,
            Kind::Mark(prefix @ (b'%' | b'&')) => {
                let is_digits =
                    |next: &Token| !next.spaced && matches!(next.kind, Kind::Number | Kind::Name);
                let Some(next) = cursor.next_if(is_digits) else {
                    return Err(before.expected(Wanted::Value));
                };
                let span = token.span_to(next);
                let bad = || Problem::BadNumber(format!("{}{}", token.text, next.text)).at(span);
                let value = prefixed_number(prefix, next.text).ok_or_else(bad)?;
                self.push_number(value, span);
            }
            _ => return Err(before.expected(Wanted::Value)),
        }
        Ok(())
    }

    /// A number, or a reference to a numeric label. `1b` could be either: it is a label only in a
    /// jump, and only if there is one.
    fn numeral(&mut self, token: &Token) -> Step {
        let value = number(token.text);
        let is_target = self.is_jump && (self.nodes.is_empty() || !self.rules.sjasmplus_syntax);
        match numeric_reference(token.text) {
            Some((label, ahead))
                if value.is_none()
                    || (is_target || token.text.contains('_')) && self.scope.has_numeric(label) =>
            {
                let id = self.scope.numeric(label, ahead, self.symbols);
                self.push_symbol(id, token);
            }
            _ => {
                let value =
                    value.ok_or_else(|| Problem::BadNumber(token.text.into()).at(token.span))?;
                self.push_number(value, token.span);
            }
        }
        Ok(())
    }

    fn characters(&mut self, string: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let mut codes = Vec::new();
        self.string(string, cursor, 0, &mut codes)?;
        if let ([code], true) = (&codes[..], self.rules.signed_characters && self.charset.is_none())
        {
            self.push_number((*code as i8).into(), string.span);
            return Ok(());
        }
        if !(1..=4).contains(&codes.len()) {
            return Err(Problem::StringAsNumber(codes.len()).at(string.span));
        }
        self.push_number(
            codes.iter().fold(0, |sum, &code| sum << 8 | i64::from(code)),
            string.span,
        );
        Ok(())
    }

    fn name(&mut self, name: &Token<'a>, cursor: &mut Cursor<'_, 'a>, depth: usize) -> Step {
        let next = cursor.peek().map(|next| next.kind);
        let truth = Arithmetic::of(&self.rules);
        if name.is_word("nul") && self.rules.loose_macros {
            self.push_number(truth.truth(cursor.take_rest().is_empty()), name.span);
        } else if matches!(next, Some(Kind::Name | Kind::Mark(b'(')))
            && (name.is_word("defined") || name.is_word("exist"))
        {
            let is_bracketed = cursor.eat(b'(');
            let asked = cursor.name()?;
            let is_there = if name.is_word("exist") {
                self.note_unread(&[*asked], true);
                self.scope.find(asked, self.symbols).is_some()
            } else {
                self.is_defined(asked, true)
            };
            self.push_number(truth.truth(is_there), name.span);
            if is_bracketed {
                cursor.expect(b')')?;
            }
        } else if next == Some(Kind::Mark(b'('))
            && (name.is_word("tstates") || name.is_word("tstates_taken"))
        {
            self.time_between(name, cursor, depth)?;
        } else if name.is_word("sizeof") && cursor.peek().is_some_and(starts_an_argument) {
            self.size_of(cursor)?;
        } else if next == Some(Kind::Mark(b'(')) {
            return Err(Problem::Lacking(format!("{}()", name.text)).at(name.span));
        } else if let Some(octal) = self.octal(name) {
            self.push_number(octal, name.span);
        } else {
            let id = self.scope.meant_by(name, self.symbols);
            self.push_symbol(id, name);
        }
        Ok(())
    }

    #[inline]
    fn push_symbol(&mut self, id: SymbolId, name: &Token) {
        self.note_use(name, || Subject::Symbol(id));
        let term = self.symbols.read(id);
        self.push(term, name.span);
    }

    /// `@17`, unless that is a label, as it can be where `@` has no other meaning.
    fn octal(&mut self, name: &Token) -> Option<i64> {
        let number = digits(name.text.strip_prefix('@')?, 8)?;
        // A first pass cannot tell yet, so it waits for the label.
        let is_label = self.rules.locals == Locals::Declared
            && (self.symbols.is_first_pass() || self.scope.find(name, self.symbols).is_some());
        (!is_label).then_some(number)
    }

    /// An expression inside another, whose value is needed now.
    fn argument(&mut self, cursor: &mut Cursor<'_, 'a>, depth: usize) -> Step<Option<i64>> {
        // Both times and memory may change when later names are known.
        self.out.patches.give_up();
        let start = self.nodes.len();
        self.choice(cursor, depth + 1)?;
        let number = self.work_out(start).map_err(|(lack, span)| self.note_lack(lack, span)).ok();
        self.nodes.truncate(start);
        Ok(number)
    }

    /// `tstates(from, to)`, as the last pass measured it.
    fn time_between(&mut self, name: &Token, cursor: &mut Cursor<'_, 'a>, depth: usize) -> Step {
        self.out.asks_for_times = true;
        cursor.expect(b'(')?;
        let first = cursor.peek();
        let from = self.argument(cursor, depth)?;
        let page = self.page_of_label(first);
        let bank = from.and_then(|address| self.bank_at(address, page));
        cursor.expect(b',')?;
        let to = self.argument(cursor, depth)?;
        cursor.expect(b')')?;
        let span = name.span_to(cursor.last());
        let timing = self.hindsight.timeline.as_ref().zip(from.zip(to)).and_then(
            |(timeline, (from, to))| {
                let timing = timeline.between(from, to, bank);
                timing.ok_or_else(|| self.complain(Problem::Untimed(from, to), span)).ok()
            },
        );
        let time = timing
            .map(|timing| if name.is_word("tstates") { timing.straight } else { timing.taken });
        self.push(time.map_or(Term::Unknown, |time| Term::Number(time.into())), span);
        Ok(())
    }

    /// `{address}` is the word that has been assembled there, and `{b address}` the byte.
    fn peek_memory(&mut self, brace: &Token, cursor: &mut Cursor<'_, 'a>, depth: usize) -> Step {
        let is_byte = matches!(cursor.rest(), [b, next, ..] if b.is_word("b") && next.spaced);
        cursor.take(usize::from(is_byte));
        let number = self.argument(cursor, depth)?;
        cursor.expect(b'}')?;
        let (size, span) = (2 - usize::from(is_byte), brace.span_to(cursor.last()));
        let address =
            self.within(Value::new(number, span), Quantity::Address, 0..=MEMORY_SIZE - size as i64);
        let term = address.map_or(Term::Unknown, |address| {
            let bytes = self.read_memory(address as usize..address as usize + size, span);
            Term::Number(bytes.iter().rfold(0, |sum, &byte| sum << 8 | i64::from(byte)))
        });
        self.push(term, span);
        Ok(())
    }
}

fn starts_an_argument(token: &Token) -> bool {
    token.is(b'(') || token.kind == Kind::Name && Binary::spelled(token).is_none()
}
