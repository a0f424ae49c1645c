//! The machines that `device` names. Each has its memory in pages, and the CPU's 64K in slots that
//! each show one page.

mod basic_state;
mod memory;
mod snapshot;

pub use memory::{Guard, Memory};

use crate::image::MEMORY_SIZE;
use std::ops::{Range, RangeInclusive};
use zxforge_model::Model;

/// What `device` allows for RAMTOP, besides [`UNPREPARED`].
pub const RAMTOPS: RangeInclusive<i64> = 0x5D00..=0xFFFF;
/// The RAMTOP that asks for a memory of zeros.
pub const UNPREPARED: i64 = -1;
const USUAL_RAMTOP: i64 = 0x5D5B;

/// What `defdevice` allows.
pub const PAGE_SIZES: RangeInclusive<i64> = 256..=MEMORY_SIZE;
pub const PAGE_COUNTS: RangeInclusive<i64> = 1..=1024;

const PAGES_OF_128K: u16 = 8;

/// A page of a `device`'s memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Page {
    number: u16,
    is_of_128k: bool,
}

impl Page {
    /// Its number, as `page` and `$$` have it.
    pub fn number(self) -> u16 {
        self.number
    }

    /// The same, if it is one of the eight of a 128K Spectrum.
    pub fn on_128k(self) -> Option<u8> {
        self.is_of_128k.then_some(self.number as u8)
    }
}

/// What was stored in a page that is out of view until a program asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bank {
    /// The page.
    pub page: Page,
    /// The address of the first of `bytes`, in the slot where the source first had the page.
    pub origin: u16,
    /// From the first byte that was written to the last, with zeros in the gaps.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Spectrum48,
    /// The 128K, and the clones that have more pages.
    Spectrum128,
    Next,
    Other,
}

/// What a `device` statement asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    /// In lower case.
    pub name: String,
    pub family: Family,
    pub page_size: i64,
    pub page_count: u16,
    /// The page that each slot starts with.
    first_pages: Vec<u16>,
    /// A Spectrum's memory starts as BASIC would leave it, unless this is None.
    ramtop: Option<u16>,
}

impl Device {
    pub fn named(name: &str, ramtop: Option<i64>) -> Option<Self> {
        use Family as F;
        let name = name.to_ascii_lowercase();
        let (family, page_count, first_pages): (_, _, &[u16]) = match name.as_str() {
            "zxspectrum48" => (F::Spectrum48, 4, &[0, 1, 2, 3]),
            "zxspectrumnext" => (F::Next, 224, &[14, 15, 10, 11, 4, 5, 0, 1]),
            "noslot64k" => return Some(Self::flat()),
            "amstradcpc464" => (F::Other, 4, &[0, 1, 2, 3]),
            "amstradcpc6128" => (F::Other, 8, &[0, 1, 2, 3]),
            "amstradcpcplus" => (F::Other, 32, &[0, 1, 2, 3]),
            other => {
                let size = other.strip_prefix("zxspectrum")?;
                let mut sizes = (0..=6).map(|doublings| 128_u16 << doublings);
                (F::Spectrum128, sizes.find(|it| it.to_string() == size)? / 16, &[7, 5, 2, 0])
            }
        };
        let has_basic = matches!(family, F::Spectrum48 | F::Spectrum128);
        let ramtop = u16::try_from(ramtop.unwrap_or(USUAL_RAMTOP)).ok().filter(|_| has_basic);
        let page_size = MEMORY_SIZE / first_pages.len() as i64;
        Some(Self { name, family, page_size, page_count, first_pages: first_pages.into(), ramtop })
    }

    /// What `defdevice` describes. A slot that is given no page has the one after its neighbour's.
    pub fn defined(name: &str, page_size: i64, page_count: u16, given: &[u16]) -> Self {
        let mut first_pages = given.to_vec();
        while (first_pages.len() as i64) * page_size < MEMORY_SIZE {
            first_pages.push(first_pages.last().map_or(0, |last| (last + 1).min(page_count - 1)));
        }
        first_pages.truncate((MEMORY_SIZE as usize).div_ceil(page_size as usize));
        let name = name.to_ascii_lowercase();
        Self { name, family: Family::Other, page_size, page_count, first_pages, ramtop: None }
    }

    /// 64K in one piece.
    pub fn flat() -> Self {
        Self::defined("noslot64k", MEMORY_SIZE, 32, &[])
    }

    /// The one that a source for a Spectrum has without naming it.
    pub fn of_machine(model: Option<Model>, ram: Option<u8>) -> Option<Self> {
        model.filter(|&model| model == Model::Zx48)?;
        Self::named(if ram == Some(128) { "zxspectrum128" } else { "zxspectrum48" }, None)
    }

    pub fn page(&self, number: u16) -> Page {
        Page { number, is_of_128k: self.family == Family::Spectrum128 && number < PAGES_OF_128K }
    }

    pub fn slot_count(&self) -> usize {
        self.first_pages.len()
    }

    pub fn slot_at(&self, address: i64) -> Option<usize> {
        (0..MEMORY_SIZE).contains(&address).then(|| (address / self.page_size) as usize)
    }

    pub fn addresses_of(&self, slot: usize) -> Range<i64> {
        let start = slot as i64 * self.page_size;
        start..MEMORY_SIZE.min(start + self.page_size)
    }

    /// The slot that a number means: its own, or else its first address.
    pub fn slot_called(&self, number: i64) -> Option<usize> {
        let by_address = || self.slot_at(number).filter(|_| number % self.page_size == 0);
        usize::try_from(number).ok().filter(|&slot| slot < self.slot_count()).or_else(by_address)
    }

    /// The page at an address before the source changes any.
    pub fn first_page_at(&self, address: i64) -> Option<Page> {
        self.slot_at(address).map(|slot| self.page(self.first_pages[slot]))
    }

    /// The address at which a byte that is stored at `address` in `page` is in view from the start,
    /// if it is. The first slot counts only for itself, since a real machine has its ROM there.
    pub fn home_of(&self, address: i64, page: u16) -> Option<i64> {
        let own = self.slot_at(address)?;
        let mut slots = [own].into_iter().chain(1..self.slot_count());
        let home = slots.find(|&slot| self.first_pages[slot] == page)?;
        Some(home as i64 * self.page_size + address % self.page_size)
            .filter(|&home| home < MEMORY_SIZE)
    }
}
