//! `slot`, `page` and `mmu`, and the storing of bytes in the pages that they choose.

use super::Pass;
use super::input::EFFORT_TO_KEEP;
use super::measure::Boundary;
use super::value::ADDRESSES;
use crate::device::{Device, Guard};
use crate::problem::{Choice, Habit, Problem, Quantity, Step};
use crate::syntax::{Cursor, Kind, Token};
use crate::{Page, Timing};
use std::ops::RangeInclusive;
use zxforge_source::Span;

/// A guarded slot that code has just filled.
#[derive(Clone, Copy)]
pub struct LeftSlot {
    end: i64,
    guard: Guard,
}

impl<'a> Pass<'_, 'a> {
    /// `slot 3`, or `slot $C000`
    pub(super) fn choose_slot(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let slot = self.slot_number(word, cursor)?;
        self.needed_device(word.text, word.span)?.chosen_slot = slot;
        Ok(())
    }

    /// `page 4`, which goes in the chosen slot.
    pub(super) fn choose_page(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let page = self.page_number(word, 1, cursor)?;
        self.show_page(page.number());
        Ok(())
    }

    /// Puts the host's page in view. A source that names a device of its own must have that page.
    pub(super) fn start_in_page(&mut self, page: u8) {
        let span = self.statement;
        match self.needed_device("page", span).map(|it| it.device.page(page.into()).on_128k()) {
            Ok(Some(_)) => self.show_page(page.into()),
            _ => self.complain(Problem::NoSuchPage(page), span),
        }
    }

    fn show_page(&mut self, page: u16) {
        if let Some(memory) = self.out.devices.current_mut() {
            memory.slots[memory.chosen_slot].page = page;
        }
        self.left_slot = None;
        self.out.image.forget_complaints();
    }

    /// The page after `org address,`. It goes in the chosen slot, wherever the address is.
    pub(super) fn page_of_org(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.choose_page(word, cursor)?;
        let slot = self.needed_device(word.text, word.span)?.chosen_slot;
        self.check_address_is_in(slot..=slot);
        Ok(())
    }

    /// `mmu slot guard, page, address` or `mmu first last, page, address`. The guard and the
    /// address can be left out.
    pub(super) fn map_slots(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let first = self.slot_number(word, cursor)?;
        let guard = read_guard(cursor);
        let is_range = guard.is_none() && !cursor.ends_after(0);
        let last = if is_range { self.slot_number(word, cursor)? } else { first };
        if last < first {
            return Err(Problem::SlotsOutOfOrder.at(cursor.last().span));
        }
        cursor.expect(b',')?;
        let page = self.page_number(word, (last - first + 1) as u16, cursor)?.number();
        let slots = &mut self.needed_device(word.text, word.span)?.slots[first..=last];
        for (slot, page) in slots.iter_mut().zip(page..) {
            (slot.page, slot.guard) = (page, guard);
        }
        self.left_slot = None;
        self.out.image.step_back(0);
        if cursor.eat(b',') {
            let address = self.amount(cursor, Quantity::Address, ADDRESSES)?;
            self.go_to(address)?;
            self.check_address_is_in(first..=last);
        }
        Ok(())
    }

    fn slot_number(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step<usize> {
        let value = self.layout_value(cursor, false)?;
        let device = &self.needed_device(word.text, word.span)?.device;
        let Some(number) = value.number else { return Ok(device.slot_count() - 1) };
        device.slot_called(number).ok_or_else(|| {
            let what = Choice::Slot(device.slot_count() - 1);
            Problem::BadChoice { found: number.to_string(), what }.at(value.span)
        })
    }

    /// The first of `count` pages in a row.
    pub(super) fn page_number(
        &mut self,
        word: &Token,
        count: u16,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<Page> {
        let value = self.layout_value(cursor, false)?;
        let device = &self.needed_device(word.text, word.span)?.device;
        let (min, max) = (0, i64::from(device.page_count) - i64::from(count));
        match value.number.unwrap_or(0) {
            page if (min..=max).contains(&page) => Ok(device.page(page as u16)),
            page => {
                let problem = Problem::OutOfRange { what: Quantity::Page, value: page, min, max };
                Err(problem.at(value.span))
            }
        }
    }

    fn check_address_is_in(&mut self, slots: RangeInclusive<usize>) {
        let address = self.out.image.address();
        let slot = self.out.devices.current().and_then(|memory| memory.device.slot_at(address));
        if slot.is_some_and(|slot| !slots.contains(&slot)) {
            self.complain(Habit::PagesAnotherSlot(*slots.end()).into(), self.statement);
        }
    }

    /// An address, with the page of the label that it starts with, or else the one in view there.
    pub(super) fn paged_address(
        &mut self,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<(u16, Option<Page>)> {
        let first = cursor.peek();
        let address = self.address(cursor)?;
        Ok((address, self.page_of_label(first).or_else(|| self.page_at(address.into()))))
    }

    /// The page that a token stands for, if it is a label in one.
    pub(super) fn page_of_label(&mut self, token: Option<&Token>) -> Option<Page> {
        self.out.devices.all.first()?;
        let id = self.scope.find(token.filter(|it| it.kind == Kind::Name)?, self.symbols)?;
        let page = self.symbols.definition(id).and_then(|it| it.page);
        self.out.label_pages.push(page);
        page
    }

    /// The page that code at `address` will run in.
    #[inline]
    pub(super) fn page_at(&self, address: i64) -> Option<Page> {
        let memory = self.out.devices.current()?;
        self.phase_page.or_else(|| memory.page_at(address))
    }

    /// The same, if it is a bank and so shares its addresses with other code.
    pub(super) fn bank_at(&self, address: i64, page: Option<Page>) -> Option<Page> {
        let device = &self.out.devices.current()?.device;
        page.or_else(|| self.page_at(address)).filter(|&page| is_bank(device, address, page))
    }

    /// Stores `count` bytes a slot at a time, or without `bytes` passes over that many.
    #[cold]
    pub(super) fn emit_to_device(
        &mut self,
        count: usize,
        bytes: Option<&[u8]>,
        time: Option<Timing>,
    ) {
        let (mut done, mut run) = (0, None);
        while done < count {
            self.check_left_slot();
            let (address, position) = (self.out.image.address(), self.out.image.position());
            let (page, stored) = (self.page_at(address), self.out.image.stream.len());
            let length =
                self.room_in_slot(position).map_or(count - done, |it| it.min(count - done));
            self.store_in_slot(length, bytes.map(|bytes| &bytes[done..][..length]));
            let bank = self.bank_at(address, page);
            if run == Some((address, bank)) {
                self.extend_mapping(stored, length);
            } else {
                self.map_bytes(address as u16, stored, length, time.filter(|_| done == 0));
                self.out.image.note_page(page, bank.is_some());
            }
            (done, run) = (done + length, Some((address + length as i64, bank)));
            self.leave_slot_if_full(position);
        }
    }

    fn room_in_slot(&self, position: i64) -> Option<usize> {
        let device = &self.out.devices.current()?.device;
        Some((device.addresses_of(device.slot_at(position)?).end - position) as usize)
    }

    fn store_in_slot(&mut self, count: usize, bytes: Option<&[u8]>) {
        let position = self.out.image.position();
        let Some(memory) = self.out.devices.current_mut() else { return };
        let (page, size) = (memory.page_at(position), memory.size_in_use());
        let home = page.and_then(|page| memory.device.home_of(position, page.number()));
        let overlap = bytes.filter(|_| page.is_some()).and_then(|it| memory.store(position, it));
        let growth = memory.size_in_use() - size;
        self.spend(growth * EFFORT_TO_KEEP);
        if let Err(problem) = self.out.image.write_paged(count, bytes, home, overlap) {
            self.report_storing(problem);
        }
    }

    /// Heeds the guard of the slot that holds `position`, if code has now reached its end.
    fn leave_slot_if_full(&mut self, position: i64) {
        let Some(memory) = self.out.devices.current_mut() else { return };
        let Some(index) = memory.device.slot_at(position) else { return };
        let (addresses, slot) = (memory.device.addresses_of(index), &mut memory.slots[index]);
        match slot.guard.filter(|_| self.out.image.position() == addresses.end) {
            Some(Guard::NextPage) if slot.page + 1 < memory.device.page_count => {
                slot.page += 1;
                self.pass_boundary(Boundary::All);
                self.out.image.wind_back(addresses.end - addresses.start);
            }
            guard => self.left_slot = guard.map(|guard| LeftSlot { end: addresses.end, guard }),
        }
    }

    fn check_left_slot(&mut self) {
        let position = self.out.image.position();
        if let Some(LeftSlot { end, guard }) = self.left_slot.take().filter(|it| it.end == position)
        {
            self.complain(Problem::PastSlot { last: end - 1, guard }, self.statement);
        }
    }

    /// The page that `$$` or `$$$$` gives.
    pub(super) fn asked_page(&mut self, page: Option<Page>, span: Span) -> Option<i64> {
        let found = self.needed_device("$$", span).map(drop);
        let page = found.and_then(|()| page.ok_or_else(|| Problem::PastMemory.at(span)));
        page.map(|page| page.number().into()).map_err(|fault| self.report(fault)).ok()
    }
}

fn is_bank(device: &Device, address: i64, page: Page) -> bool {
    device.first_page_at(address) != Some(page)
}

fn read_guard(cursor: &mut Cursor) -> Option<Guard> {
    const LETTERS: [(&str, Guard); 3] =
        [("e", Guard::Error), ("w", Guard::Warning), ("n", Guard::NextPage)];
    let next = cursor.peek().filter(|_| cursor.ends_after(1))?;
    let (_, guard) = LETTERS.into_iter().find(|(letter, _)| next.is_word(letter))?;
    cursor.take(1);
    Some(guard)
}
