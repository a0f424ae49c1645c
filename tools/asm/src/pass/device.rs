//! sjasmplus's `device`, and the memory that a source reads back.

use super::Pass;
use super::input::EFFORT_TO_KEEP;
use crate::device::{Device, RAMTOPS, UNPREPARED};
use crate::image::MEMORY_SIZE;
use crate::problem::{Choice, Departure, Problem, Quantity, Step};
use crate::syntax::Cursor;
use std::ops::Range;
use zxforge_model::Model;
use zxforge_source::Span;

/// The devices that have been named, each with a memory of its own.
#[derive(Default)]
pub struct Devices {
    all: Vec<(Device, Vec<Option<u8>>)>,
    current: Option<usize>,
}

impl Devices {
    pub fn current(&self) -> Option<&Device> {
        self.current.map(|index| &self.all[index].0)
    }

    #[inline]
    pub fn store(&mut self, position: i64, bytes: &[u8]) {
        if let Some(index) = self.current {
            let memory = self.all[index].1.iter_mut().skip(position as usize);
            memory.zip(bytes).for_each(|(at, &byte)| *at = Some(byte));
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
        let device = Device::named(name.text, ramtop);
        if device.is_none() && !name.is_word("none") {
            let (found, what) = (name.text.into(), Choice::Device);
            return Err(Problem::BadChoice { found, what }.at(name.span));
        }
        if device.as_ref().is_some_and(Device::is_spectrum) {
            self.out.model.get_or_insert(Model::Zx48);
        }
        let is_again = self.out.devices.iter().flatten().any(|known| name.is_word(&known.name));
        if is_again
            && name.text != name.text.to_ascii_uppercase()
            && !self.out.image.stream.is_empty()
        {
            self.complain(Departure::ForgottenDevice.into(), name.span);
        }
        self.choose_device(device.as_ref());
        self.spend(EFFORT_TO_KEEP * 8 + self.out.devices.len());
        self.out.devices.push(device);
        Ok(())
    }

    pub(super) fn choose_device(&mut self, device: Option<&Device>) {
        self.devices.current = device.map(|device| {
            let known = self.devices.all.iter().position(|(known, _)| known.name == device.name);
            known.unwrap_or_else(|| {
                // A patch would not reach its memory.
                self.out.patches.give_up();
                self.spend(MEMORY_SIZE as usize);
                self.devices.all.push((device.clone(), device.first_memory()));
                self.devices.all.len() - 1
            })
        });
    }

    /// What the device holds so far, or without one, what has been assembled.
    pub(super) fn read_memory(&mut self, range: Range<usize>, span: Span) -> Vec<u8> {
        let Some(index) = self.devices.current else {
            return self.out.image.memory()[range].to_vec();
        };
        let held = &self.devices.all[index].1[range.clone()];
        let bytes = held.iter().map(|byte| byte.unwrap_or(0)).collect();
        if let Some(offset) = held.iter().position(Option::is_none) {
            self.complain(Departure::Graphics(range.start + offset).into(), span);
        }
        bytes
    }
}
