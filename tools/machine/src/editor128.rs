//! The 128K's editor, which has a ROM, a page of RAM and a menu of its own.
//!
//! While it works, its page is at the top of memory in place of BASIC's. Nobody who looks at a
//! program or changes one means that page, so the machine shows them BASIC's.

use crate::spectrum::paging;
use crate::{Machine, PAGE_SIZE};

/// System variables: a copy of port 7FFD, and BASIC's SP while the editor uses its own stack.
const BANKM: u16 = 0x5B5C;
const OLDSP: u16 = 0x5B81;
const FLAGS: u16 = 0x5C3B;
const NEW_KEY: u8 = 0x20;

const TOP: u16 = 0xC000;
const BASICS_PAGE: u8 = 0;
const EDITORS_PAGE: u8 = 7;

/// The editor's variables, in its page.
const MENU_ITEM: u16 = 0xEC0C;
const EDITOR_FLAGS: u16 = 0xEC0D;
const SHOWS_MENU: u8 = 0x02;
/// What was last chosen from the main menu.
const MODE: u16 = 0xEC0E;
const CALCULATOR: u8 = 4;
const TAPE_LOADER: u8 = 0xFF;
/// The address of the table for the menu that is shown, and the main menu's.
const MENU: u16 = 0xF6EA;
const MAIN_MENU: u16 = 0x2744;

/// The loop that keeps a report on the screen until a key is pressed.
pub(crate) const AFTER_REPORT: u16 = 0x25E3;
/// The loop in which the menus and the editor wait for a key.
pub(crate) const KEY_LOOP: u16 = 0x3683;

/// Where the next key will go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    /// A report is shown, and any key will bring the main menu back.
    BeforeMenu,
    /// With the item that is picked out, from 0.
    MainMenu(u8),
    /// The editor's or the calculator's own menu, whose first item goes back to it.
    Options(u8),
    Calculator,
    Basic,
}

/// What was switched, so that a routine could be called as USR would call it.
#[derive(Clone, Copy)]
pub(crate) struct Switched {
    /// The bits of port 7FFD, and what they were.
    bits: u8,
    before: u8,
    was_editing: bool,
}

/// Whether there is no key that the editor has yet to take.
pub(crate) fn has_no_key(machine: &Machine) -> bool {
    machine.peek(FLAGS) & NEW_KEY == 0
}

impl Machine {
    /// Whether the editor's page hides BASIC's at an address.
    #[inline]
    pub(crate) fn is_behind_editor(&self, address: u16) -> bool {
        self.is_editing && address >= TOP && self.page_at(address) == Some(EDITORS_PAGE)
    }

    #[cold]
    pub(crate) fn peek_behind_editor(&self, address: u16) -> u8 {
        self.byte_of(BASICS_PAGE, address)
    }

    pub(crate) fn poke_behind_editor(&mut self, address: u16, value: u8) {
        if let Some(page) = self.spectrum_mut().and_then(|board| board.page_mut(BASICS_PAGE)) {
            page[usize::from(address) % PAGE_SIZE] = value;
        }
    }

    fn byte_of(&self, page: u8, address: u16) -> u8 {
        let page = self.spectrum().and_then(|board| board.page(page));
        page.map_or(0xFF, |page| page[usize::from(address) % PAGE_SIZE])
    }

    /// What the editor wants, if that is what is waiting for a key.
    pub(crate) fn prompt(&self) -> Option<Prompt> {
        let variable = |address| self.byte_of(EDITORS_PAGE, address);
        let shows_menu = variable(EDITOR_FLAGS) & SHOWS_MENU != 0;
        let is_main = u16::from_le_bytes([variable(MENU), variable(MENU + 1)]) == MAIN_MENU;
        self.is_editing.then(|| match variable(MODE) {
            _ if shows_menu && is_main => Prompt::MainMenu(variable(MENU_ITEM)),
            _ if shows_menu => Prompt::Options(variable(MENU_ITEM)),
            TAPE_LOADER => Prompt::BeforeMenu,
            CALCULATOR => Prompt::Calculator,
            _ => Prompt::Basic,
        })
    }

    /// The SP that BASIC would give a routine.
    pub(crate) fn stack_for_call(&self) -> u16 {
        if self.is_behind_editor(TOP) { self.peek_word(OLDSP) } else { self.cpu.sp }
    }

    /// Whether a routine in a page can be called: that is in view, or the stack is under it.
    pub fn can_call_in(&self, page: u8) -> bool {
        let is_in_view = self.page_at(TOP) == Some(page) && !self.is_behind_editor(TOP);
        is_in_view || (1..=TOP).contains(&self.stack_for_call())
    }

    /// Brings in a page at the top, and gives the one that was there.
    pub(crate) fn switch_page(&mut self, page: u8) -> Option<u8> {
        let board = self.spectrum_mut()?;
        let before = board.chips().port_7ffd;
        board.set_paging(before & !paging::TOP_PAGE | page & paging::TOP_PAGE);
        Some(before & paging::TOP_PAGE)
    }

    /// Brings in the ROM and the page that a routine expects, if the 128K's BASIC has them out.
    pub(crate) fn switch_for_call(&mut self) -> Option<Switched> {
        if !self.profile().has_menu || !self.has_stock_rom() {
            return None;
        }
        let before = self.chips()?.port_7ffd;
        let is_systems = self.is_editing || self.is_system_code(self.cpu.pc);
        let rom = if is_systems { paging::SECOND_ROM & !before } else { 0 };
        let page = if self.is_behind_editor(TOP) { paging::TOP_PAGE } else { 0 };
        let was_editing = std::mem::take(&mut self.is_editing);
        self.switch(rom | page, paging::SECOND_ROM | BASICS_PAGE);
        Some(Switched { bits: rom | page, before, was_editing })
    }

    /// Undoes that, and leaves whatever else the routine has switched.
    pub(crate) fn switch_back(&mut self, switched: Switched) {
        self.switch(switched.bits, switched.before);
        self.is_editing = switched.was_editing;
    }

    fn switch(&mut self, bits: u8, to: u8) {
        let changed = |old: u8| old & !bits | to & bits;
        if let Some(board) = self.spectrum_mut().filter(|_| bits != 0) {
            board.set_paging(changed(board.chips().port_7ffd));
            let copy = changed(self.board.peek(BANKM));
            self.board.poke(BANKM, copy);
        }
    }
}
