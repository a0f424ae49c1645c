//! The directives that decide where code goes.

use super::Pass;
use super::input::Stop;
use super::label::Label;
use super::value::{ADDRESSES, SIZES};
use crate::image::MEMORY_SIZE;
use crate::problem::{Problem, Quantity, Relation, Step};
use crate::syntax::{Cursor, Token};

/// A stretch of memory that code must fit in.
pub struct Region<'a> {
    opener: Token<'a>,
    name: Option<&'a str>,
    start: i64,
    size: i64,
    fill: u8,
}

impl<'a> Pass<'_, 'a> {
    pub(super) fn org(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        if self.region.is_some() {
            return Err(Problem::OrgInRegion.at(self.statement));
        }
        let address = self.amount(cursor, Quantity::Address, ADDRESSES)?;
        refuse_page(cursor)?;
        if self.out.image.is_in_phase() {
            self.complain(Problem::OrgInPhase, self.statement);
        }
        self.out.image.move_to(address);
        Ok(())
    }

    pub(super) fn open_phase(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let address = self.amount(cursor, Quantity::Address, ADDRESSES)?;
        self.out.image.open_phase(address);
        refuse_page(cursor)
    }

    /// `ds count, fill`. Without any fill, nothing is written.
    pub(super) fn space(&mut self, cursor: &mut Cursor<'_, 'a>, usual_fill: Option<u8>) -> Step {
        let count = self.amount(cursor, Quantity::Size, SIZES)?;
        if self.rules.sjasmplus_syntax && cursor.eat(b',') {
            return self.started_space(cursor, count as usize);
        }
        let fill = self.fill(cursor)?.or(usual_fill);
        self.pad(count, fill);
        Ok(())
    }

    /// sjasmplus's `ds 8,"name",0`: the list comes first, and its last byte fills the rest.
    fn started_space(&mut self, cursor: &mut Cursor<'_, 'a>, count: usize) -> Step {
        let mut bytes = Vec::new();
        self.byte_item(cursor, &mut bytes)?;
        while cursor.eat(b',') {
            self.byte_item(cursor, &mut bytes)?;
        }
        if bytes.len() > count.max(1) {
            self.complain(Problem::ListCut { given: bytes.len(), room: count }, self.statement);
        }
        bytes.resize(count, bytes.last().copied().unwrap_or(0));
        self.emit(&bytes, None);
        Ok(())
    }

    pub(super) fn align(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let boundary = if cursor.at_end() {
            4
        } else {
            self.amount(cursor, Quantity::Alignment, 1..=MEMORY_SIZE)?
        };
        let fill = self.fill(cursor)?.unwrap_or(0);
        self.pad((-self.out.image.address()).rem_euclid(boundary), Some(fill));
        Ok(())
    }

    pub(super) fn fill(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<Option<u8>> {
        cursor.eat(b',').then(|| self.byte(cursor)).transpose()
    }

    fn pad(&mut self, count: i64, fill: Option<u8>) {
        match fill {
            Some(fill) => self.emit(&vec![fill; count as usize], None),
            None => self
                .out
                .image
                .skip(count)
                .unwrap_or_else(|problem| self.complain(problem, self.statement)),
        }
    }

    /// `region address, size, fill`
    pub(super) fn open_region(&mut self, word: &Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Step {
        if let Some(outer) = &self.region {
            let fault = Problem::Nested(word.text.into()).at(word.span);
            return Err(fault.with(Some(outer.opener.span), Relation::OpenRegion));
        }
        let address = self.amount(cursor, Quantity::Address, ADDRESSES)?;
        cursor.expect(b',')?;
        let size = self.amount(cursor, Quantity::Size, SIZES)?;
        let fill = self.fill(cursor)?.unwrap_or(0);
        self.out.image.move_to(address);
        let start = self.out.image.position();
        self.out.image.fence = Some(start + size);
        self.region = Some(Region { opener: *word, name: None, start, size, fill });
        Ok(())
    }

    /// A region is known by its first label.
    pub(super) fn name_region(&mut self, label: &Label<'a>) {
        if let Some(region) = &mut self.region {
            region.name.get_or_insert(label.name.text);
        }
    }

    pub(super) fn close_region(&mut self, word: &Token) -> Step {
        let unopened = || Problem::Unopened(word.text.into(), &["region"]).at(word.span);
        let Region { opener, name, start, size, fill } = self.region.take().ok_or_else(unopened)?;
        let used = self.out.image.position() - start;
        self.out.image.fence = None;
        if used <= size {
            self.pad(size - used, Some(fill));
            return Ok(());
        }
        // What follows is not to blame, so it goes where it would have gone.
        self.out.image.move_to(self.out.image.address() - (used - size));
        let name = name.map(str::to_owned);
        Err(Problem::Outgrown { name, used, size }.at(opener.span))
    }

    pub(super) fn check_region_is_closed(&mut self) {
        if let Some(Region { opener, .. }) = self.region.take() {
            self.complain(Problem::Unclosed(opener.text.into(), "endregion"), opener.span);
        }
    }

    pub(super) fn end(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let is_plain =
            !self.rules.lenient && self.input.conditions.is_empty() && self.calls.is_empty();
        if let Some(next) = self.read(&mut Vec::new()).filter(|_| is_plain) {
            self.complain(Problem::AfterEnd, next.span);
        }
        self.stop = Some(Stop::End);
        if !cursor.at_end() {
            self.out.entry = Some(self.address(cursor)?);
        }
        Ok(())
    }
}

/// After an address, sjasmplus can name a page of banked memory.
fn refuse_page(cursor: &mut Cursor) -> Step {
    let directive = |comma: &Token| Problem::Lacking("page".into()).at(comma.span);
    cursor.next_if(|next| next.is(b',')).map(directive).map_or(Ok(()), Err)
}
