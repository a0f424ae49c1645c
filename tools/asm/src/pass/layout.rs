//! The directives that decide where code goes.

use super::Pass;
use super::input::Stop;
use super::label::Label;
use super::measure::Boundary;
use super::value::{ADDRESSES, SIZES};
use crate::RegionUse;
use crate::dialect::Lexicon;
use crate::image::MEMORY_SIZE;
use crate::problem::{Habit, Problem, Quantity, Relation, Step, Wanted};
use crate::syntax::{Cursor, Reader, Token};

/// A stretch of memory that code must fit in.
pub struct Region<'a> {
    opener: Token<'a>,
    name: Option<&'a str>,
    start: i64,
    size: i64,
    fill: u8,
}

impl<'a> Pass<'_, 'a> {
    /// `org address, page`
    pub(super) fn org(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let address = self.amount(cursor, Quantity::Address, ADDRESSES)?;
        self.go_to(address)?;
        let Some(comma) = cursor.next_if(|next| next.is(b',')) else { return Ok(()) };
        self.page_of_org(&Token { text: "org address,page", ..*comma }, cursor)
    }

    pub(super) fn go_to(&mut self, address: i64) -> Step {
        if self.region.is_some() {
            return Err(Problem::OrgInRegion.at(self.statement));
        }
        self.left_slot = None;
        if self.out.image.is_in_phase() {
            self.complain(Problem::OrgInPhase, self.statement);
        } else {
            self.pass_boundary(Boundary::All);
        }
        self.out.image.move_to(address);
        Ok(())
    }

    /// `phase address, page`
    pub(super) fn open_phase(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        if self.rules.sjasmplus_syntax && self.out.image.is_in_phase() {
            return Err(Problem::from(Habit::IgnoresInnerPhase(word.text.into())).at(word.span));
        }
        let address = self.amount(cursor, Quantity::Address, ADDRESSES)?;
        self.out.image.open_phase(address);
        if cursor.eat(b',') {
            self.phase_page = Some(self.page_number(word, 1, cursor)?);
        }
        Ok(())
    }

    pub(super) fn close_phase(&mut self, word: &Token) -> Step {
        self.phase_page = None;
        let closed = self.out.image.close_phase().then_some(());
        closed.ok_or_else(|| Problem::Unopened(word.text.into(), &["phase"]).at(word.span))
    }

    /// `ds count, fill`. Without any fill, nothing is written.
    pub(super) fn space(&mut self, cursor: &mut Cursor<'_, 'a>, usual_fill: Option<u8>) -> Step {
        if self.rules.sjasmplus_syntax {
            return self.started_space(cursor, usual_fill.unwrap_or(0));
        }
        let count = self.amount(cursor, Quantity::Size, SIZES)?;
        let fill = self.fill(cursor)?.or(usual_fill);
        self.pad(count, fill);
        Ok(())
    }

    /// sjasmplus's `ds 8,"name",0`: the list comes first, and its last byte fills the rest.
    fn started_space(&mut self, cursor: &mut Cursor<'_, 'a>, usual_fill: u8) -> Step {
        let count = self.layout_value(cursor, true)?;
        let mut bytes = if cursor.eat(b',') { self.byte_items(cursor)? } else { vec![usual_fill] };
        if let Some(back) = count.number.filter(|number| (-MEMORY_SIZE..0).contains(number)) {
            self.out.image.step_back(-back);
            return Err(Problem::from(Habit::MovesBack).at(count.span));
        }
        let count = self.within(count, Quantity::Size, SIZES).unwrap_or(self.guess as i64) as usize;
        if bytes.len() > count.max(1) {
            self.complain(Problem::ListCut { given: bytes.len(), room: count }, self.statement);
        }
        bytes.resize(count, bytes.last().copied().unwrap_or(0));
        self.emit(&bytes, None);
        Ok(())
    }

    pub(super) fn align(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let boundary = self.alignment(cursor)?;
        let count = (-self.out.image.address()).rem_euclid(boundary);
        match self.fill(cursor)? {
            None if self.rules.padding_keeps_memory => self.emit_gap(count as usize),
            fill => self.pad(count, fill.or(Some(0))),
        }
        Ok(())
    }

    pub(super) fn alignment(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<i64> {
        if cursor.at_end() {
            Ok(4)
        } else {
            self.amount(cursor, Quantity::Alignment, 1..=MEMORY_SIZE)
        }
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
        self.pass_boundary(Boundary::All);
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
        self.out.regions.push(RegionUse {
            opener: opener.span,
            closer: self.statement,
            size,
            used,
        });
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
        // pasmo's and sjasmplus's sources keep notes after it. TASM would go on assembling, and so
        // would pasmo after `.end`, which it takes for a label.
        let is_surprising = match self.rules.lexicon {
            Lexicon::Usual | Lexicon::Tasm => true,
            Lexicon::Pasmo => cursor.last().text.starts_with('.'),
            Lexicon::Sjasmplus => false,
        };
        let is_plain = is_surprising && self.input.conditions.is_empty() && self.calls.is_empty();
        if let Some(next) = self.read(&mut Vec::new()).filter(|_| is_plain) {
            self.complain(Problem::AfterEnd, next.span);
        }
        self.stop = Some(Stop::End);
        if !cursor.at_end() {
            let (entry, page) = self.paged_address(cursor)?;
            if self.out.entry.is_none() {
                (self.out.entry, self.out.entry_page) = (Some(entry), page);
            }
            self.out.declared_entry = Some(entry);
        }
        Ok(())
    }

    /// Works out the entry point that the host gave, which overrules the source's.
    pub(super) fn take_entry_from_host(&mut self) {
        let Some(text) = &self.host.options.entry else { return };
        let (file, mut tokens) = (self.host.virtual_file("<--entry>", text), Vec::new());
        let mut reader = Reader::new(file, self.host.text(file), self.rules.lexicon);
        self.statement = reader.statement(&mut tokens).map_or(reader.here(), |it| it.span);
        self.drop_dollars(&mut tokens);
        let Some(first) = tokens.first() else {
            return self.complain(Problem::Missing(Wanted::Value), self.statement);
        };
        let mut cursor = Cursor::after(first, &tokens);
        match self.paged_address(&mut cursor).and_then(|entry| cursor.finish().map(|()| entry)) {
            Ok((entry, page)) => {
                (self.out.entry, self.out.entry_page) = (Some(entry), page);
                self.out.declared_entry = Some(entry);
            }
            Err(fault) => self.report(fault),
        }
    }
}
