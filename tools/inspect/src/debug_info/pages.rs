//! The code in a 128K's pages, which all have the same addresses.
//!
//! Each page other than the one that is there at first is a part of its own, and only the part of
//! the page that is in view is asked about those addresses.

use super::{DebugInfo, Part};
use std::collections::BTreeSet;
use zxforge_asm::{Assembly, Page};
use zxforge_machine::{Machine, PAGE_SIZE};

/// The first address that a page can be switched in at.
const PAGED_RAM: u16 = 0xC000;

/// The page that has to be switched in to see something that a source put at `address` in `page`.
pub(super) fn switched(address: i64, page: Option<Page>) -> Option<u8> {
    page?.on_128k().filter(|&page| page != 0 && address >= PAGED_RAM.into())
}

/// All those that an assembly has something in.
pub(super) fn switched_pages(assembly: &Assembly) -> BTreeSet<u8> {
    let mappings = assembly.map.iter().enumerate();
    mappings
        .filter_map(|(index, it)| switched(it.address.into(), assembly.page_of(index)))
        .collect()
}

/// The address and the bytes of what is stored in a page, as they are seen once it is switched in.
pub(super) fn contents(assembly: &Assembly, page: u8) -> (u16, Vec<u8>) {
    if let Some(bank) = assembly.banks.iter().find(|bank| bank.page.on_128k() == Some(page)) {
        return (PAGED_RAM | bank.origin, bank.bytes.clone());
    }
    // These two are always in view lower down, and are among the assembly's own bytes.
    let home = match page {
        5 => PAGE_SIZE,
        2 => 2 * PAGE_SIZE,
        _ => return (PAGED_RAM, Vec::new()),
    };
    let origin = usize::from(assembly.origin);
    let bytes = assembly.bytes.iter().take((home + PAGE_SIZE).saturating_sub(origin));
    (
        PAGED_RAM | origin.max(home) as u16,
        bytes.skip(home.saturating_sub(origin)).copied().collect(),
    )
}

impl DebugInfo {
    /// The page that has to be at $C000 for a label to be seen, unless that is the usual one.
    pub fn page_of(&self, name: &str) -> Option<u8> {
        self.parts.iter().rev().find_map(|part| part.pages.get(name)).copied()
    }

    /// The parts that may have something at an address, with the pages as they are.
    pub(super) fn parts_at(&self, address: u16, machine: &Machine) -> impl Iterator<Item = &Part> {
        // A program may have loaded any code into a page of which the sources say nothing.
        let is_known = |&page: &u8| self.parts.iter().any(|part| part.page == Some(page));
        let page =
            (address >= PAGED_RAM).then(|| machine.page_at(address)).flatten().filter(is_known);
        self.parts.iter().filter(move |part| part.page == page)
    }
}
