//! A Spectrum's memory, ready to start, as `savesna` leaves it.

use super::basic_state::{GRAPHICS, STACK};
use super::{Family, Memory, PAGES_OF_128K};
use crate::SavedMachine;

const PAGE_SIZE: usize = 0x4000;
const RAM_START: usize = 0x4000;
/// A 48K's snapshot keeps its entry point on the stack.
const ENTRY_SIZE: usize = 2;
/// Where the stack goes if the source has written over BASIC's.
const SPARE_STACK_48K: usize = RAM_START + ENTRY_SIZE;
const SPARE_STACK_128K: usize = 0x6000;

impl Memory {
    /// Whether a snapshot can hold it.
    pub fn is_spectrum(&self) -> bool {
        matches!(self.device.family, Family::Spectrum48 | Family::Spectrum128)
    }

    /// Whether it has pages that a snapshot cannot hold.
    pub fn is_over_128k(&self) -> bool {
        self.device.page_count > PAGES_OF_128K
    }

    /// The machine as it is now, about to run `entry`. On a 48K that is pushed on the stack here
    /// too, where whatever the source saves later will find it.
    pub fn machine(&mut self, entry: u16) -> SavedMachine {
        let is_48k = self.device.family == Family::Spectrum48;
        let spare = if is_48k { SPARE_STACK_48K } else { SPARE_STACK_128K };
        let basics = self.untouched_stack(if is_48k { ENTRY_SIZE } else { 0 });
        let stack = basics.unwrap_or(spare);
        if is_48k {
            for (address, byte) in (stack - ENTRY_SIZE..).zip(entry.to_le_bytes()) {
                self.poke((address / PAGE_SIZE) as u16, address % PAGE_SIZE, byte);
            }
        }
        let pages = if is_48k { 1..4 } else { 0..usize::from(PAGES_OF_128K) };
        let ram = self.read_pages(pages.start * PAGE_SIZE..pages.end * PAGE_SIZE);
        let graphics = GRAPHICS.map(|address| self.first_byte_at(address));
        SavedMachine {
            entry,
            stack: stack as u16,
            has_stack_in_screen: is_48k && basics.is_none(),
            ram: ram.map(|byte| byte.unwrap_or(0)).collect(),
            page_in_view: (!is_48k).then(|| (self.slots[3].page % PAGES_OF_128K) as u8),
            unset_graphics: (0..)
                .zip(graphics)
                .filter(|it| it.1.is_none())
                .map(|it| it.0)
                .collect(),
        }
    }

    /// The address of BASIC's stack, if it is as it was, with `room` zeros under it.
    fn untouched_stack(&self, room: usize) -> Option<usize> {
        let stack = usize::from(self.device.ramtop?) + 1 - STACK.len();
        let mut expected = (stack - room..).zip(std::iter::repeat_n(0, room).chain(STACK));
        expected.all(|(address, byte)| self.first_byte_at(address) == Some(byte)).then_some(stack)
    }

    /// The byte at an address, in the page that was there at first.
    fn first_byte_at(&self, address: usize) -> Option<u8> {
        let page = usize::from(self.device.first_pages[address / PAGE_SIZE]);
        let offset = page * PAGE_SIZE + address % PAGE_SIZE;
        self.read_pages(offset..offset + 1).next()?
    }
}
