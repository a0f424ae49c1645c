//! Where code is called. A 128K's pages share their addresses, so that takes a page too.

use crate::pages::PAGED_RAM;
use zxforge_asm::{Assembly, Page};

#[derive(Clone, Copy)]
pub(crate) struct EntryPoint {
    pub address: u16,
    /// The page that must be at the top of memory, if the address is there and its source says.
    pub page: Option<u8>,
}

impl EntryPoint {
    pub fn new(address: u16, page: Option<Page>) -> Self {
        Self { address, page: page.and_then(Page::on_128k).filter(|_| address >= PAGED_RAM) }
    }

    /// The one that a source states.
    pub fn stated_by(assembly: &Assembly) -> Option<Self> {
        assembly.entry.map(|address| Self::new(address, assembly.entry_page))
    }

    /// The same, or else its first byte.
    pub fn of(assembly: &Assembly) -> Self {
        let bank = assembly.banks.first().filter(|_| assembly.bytes.is_empty());
        let lowest = bank.map_or(Self::new(assembly.origin, None), |bank| {
            Self::new(PAGED_RAM | bank.origin, Some(bank.page))
        });
        Self::stated_by(assembly).or_else(|| Self::in_first_page(assembly)).unwrap_or(lowest)
    }

    /// The start of the first page that a source fills, if none of its code runs without one.
    fn in_first_page(assembly: &Assembly) -> Option<Self> {
        let mappings = assembly.map.iter().enumerate();
        let all = mappings.map(|(index, it)| Self::new(it.address, assembly.page_of(index)));
        let first = all.clone().next().filter(|_| all.clone().all(Self::needs_switch))?;
        all.filter(|it| it.page == first.page).min_by_key(|it| it.address)
    }

    /// Whether its page is another than the one that is there at first.
    pub fn needs_switch(self) -> bool {
        self.page.is_some_and(|page| page != 0)
    }
}
