//! `device` and `defdevice`, and the memory that a source reads back.

use super::Pass;
use super::input::EFFORT_TO_KEEP;
use crate::device::{Device, Family, Memory, PAGE_COUNTS, PAGE_SIZES, RAMTOPS, UNPREPARED};
use crate::image::MEMORY_SIZE;
use crate::problem::{Choice, Departure, Problem, Quantity, Step};
use crate::syntax::Cursor;
use std::ops::Range;
use zxforge_model::Model;
use zxforge_source::Span;

/// The devices that have been named, each with a memory of its own.
#[derive(Default)]
pub struct Devices {
    pub all: Vec<Memory>,
    current: Option<usize>,
    /// What `defdevice` has described.
    defined: Vec<Device>,
    /// What each `device` statement named.
    named: Vec<Option<Device>>,
    /// Whether a statement has needed a device where there was none.
    was_missed: bool,
}

impl Devices {
    #[inline]
    pub fn current(&self) -> Option<&Memory> {
        self.current.map(|index| &self.all[index])
    }

    pub fn current_mut(&mut self) -> Option<&mut Memory> {
        self.current.map(|index| &mut self.all[index])
    }

    /// The one that holds from the source's start: the only one that it names, or else its
    /// `machines`, if it needs that.
    pub fn throughout(&self, machines: Option<Device>) -> Option<Device> {
        match &self.named[..] {
            [only] => only.clone(),
            [] if self.was_missed || self.current.is_some() => machines,
            _ => None,
        }
    }
}

impl<'a> Pass<'_, 'a> {
    /// `device name, ramtop`
    pub(super) fn device(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = cursor.name()?;
        let ramtop = cursor.eat(b',').then(|| self.value(cursor)).transpose()?;
        let ramtop = ramtop.and_then(|value| match value.number {
            Some(UNPREPARED) => value.number,
            _ => self.within(value, Quantity::Ramtop, RAMTOPS),
        });
        let Devices { defined, named, .. } = &self.out.devices;
        let is_it = |known: &&Device| name.is_word(&known.name);
        let device = Device::named(name.text, ramtop).or(defined.iter().find(is_it).cloned());
        if device.is_none() && !name.is_word("none") {
            let (found, what) = (name.text.into(), Choice::Device);
            return Err(Problem::BadChoice { found, what }.at(name.span));
        }
        let (is_again, count) = (named.iter().flatten().any(|it| is_it(&it)), named.len());
        if is_again
            && name.text != name.text.to_ascii_uppercase()
            && !self.out.image.stream.is_empty()
        {
            self.complain(Departure::ForgottenDevice.into(), name.span);
        }
        let family = device.as_ref().map_or(Family::Other, |device| device.family);
        if family != Family::Other && *self.out.model.get_or_insert(Model::Zx48) == Model::Zx48 {
            self.out.ram = self.out.ram.or((family == Family::Spectrum128).then_some(128));
        }
        self.choose_device(device.as_ref());
        self.spend(EFFORT_TO_KEEP * 8 + count);
        self.out.devices.named.push(device);
        Ok(())
    }

    /// `defdevice name, page size, page count, page of the first slot, …`
    pub(super) fn define_device(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = cursor.name()?;
        cursor.expect(b',')?;
        let size = self.amount(cursor, Quantity::PageSize, PAGE_SIZES)?;
        cursor.expect(b',')?;
        let count = self.amount(cursor, Quantity::Count, PAGE_COUNTS)?;
        let mut pages = Vec::new();
        while cursor.eat(b',') {
            let page = self.layout_value(cursor, false)?;
            pages.push(self.within(page, Quantity::Page, 0..=count - 1).unwrap_or(0) as u16);
        }
        self.spend(EFFORT_TO_KEEP * 64 + self.out.devices.defined.len());
        let defined = &mut self.out.devices.defined;
        if defined.iter().any(|known| name.is_word(&known.name)) {
            return Err(Problem::Duplicate(name.text.into()).at(name.span));
        }
        defined.push(Device::defined(name.text, size, count as u16, &pages));
        Ok(())
    }

    pub(super) fn choose_device(&mut self, device: Option<&Device>) {
        self.left_slot = None;
        self.out.devices.current = device.map(|device| {
            let known = self.out.devices.all.iter().position(|it| it.device.name == device.name);
            known.unwrap_or_else(|| {
                // A patch would not reach its memory.
                self.out.patches.give_up();
                self.spend(MEMORY_SIZE as usize);
                self.out.devices.all.push(Memory::new(device.clone()));
                self.out.devices.all.len() - 1
            })
        });
    }

    /// The device's memory, for `what` cannot do without one. If the machine implies one, the next
    /// pass has it.
    pub(super) fn needed_device(&mut self, what: &str, span: Span) -> Step<&mut Memory> {
        let devices = &mut self.out.devices;
        devices.was_missed |= devices.current.is_none();
        devices.current_mut().ok_or_else(|| Problem::NeedsDevice(what.into()).at(span))
    }

    /// What the device holds so far, or without one, what has been assembled.
    pub(super) fn read_memory(&mut self, range: Range<usize>, span: Span) -> Vec<u8> {
        match self.out.devices.current() {
            Some(memory) => self.known_bytes(&memory.read(range).collect::<Vec<_>>(), span),
            None => self.out.image.memory()[range].to_vec(),
        }
    }

    /// The bytes, with zeros and a warning for those that come from the ROM.
    pub(super) fn known_bytes(&mut self, held: &[Option<u8>], span: Span) -> Vec<u8> {
        if held.contains(&None) {
            self.complain(Departure::Graphics.into(), span);
        }
        held.iter().map(|byte| byte.unwrap_or(0)).collect()
    }
}
