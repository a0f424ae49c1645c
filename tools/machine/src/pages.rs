//! A Spectrum's pages of RAM and its chips, which with its CPU make a snapshot.

use crate::board::AnyBoard;
use crate::profile::Hardware;
use crate::spectrum::Spectrum;
use crate::{Cartridge, Chips, Cpu, Machine, StateError, Touch};
use zxforge_model::Computer;

/// Bytes that are for RAM which the machine lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a {computer} has no page {page} of RAM with room for it")]
pub struct NoSuchPage {
    computer: Computer,
    page: u8,
}

impl Machine {
    pub(crate) fn spectrum(&self) -> Option<&Spectrum> {
        if let AnyBoard::Spectrum(board) = &self.board { Some(board) } else { None }
    }

    pub(crate) fn spectrum_mut(&mut self) -> Option<&mut Spectrum> {
        if let AnyBoard::Spectrum(board) = &mut self.board { Some(board) } else { None }
    }

    /// Its pages of RAM, by the 128K's numbers. A 48K and a TS2068 have 5, 2 and 0, from 16K up.
    pub fn ram_pages(&self) -> &'static [u8] {
        match self.profile().hardware {
            Hardware::Spectrum(design) => design.fittings.pages,
            Hardware::Zx81(_) => &[],
        }
    }

    /// The page that the CPU finds at an address, if it finds one.
    pub fn page_at(&self, address: u16) -> Option<u8> {
        self.spectrum()?.page_at(address)
    }

    /// All of a page, in view or not.
    pub fn read_page(&self, page: u8) -> Option<Vec<u8>> {
        self.spectrum()?.page(page).map(<[u8]>::to_vec)
    }

    /// Writes to a page, in view or not.
    pub fn write_page(&mut self, page: u8, offset: u16, bytes: &[u8]) -> Result<(), NoSuchPage> {
        let refusal = NoSuchPage { computer: self.computer(), page };
        let page = self.spectrum_mut().and_then(|board| board.page_mut(page));
        let place = page.and_then(|page| page.get_mut(offset.into()..)?.get_mut(..bytes.len()));
        place.ok_or(refusal)?.copy_from_slice(bytes);
        self.note(Touch::Other);
        Ok(())
    }

    /// The state of the chips. A ZX80 or ZX81 has none of them.
    pub fn chips(&self) -> Option<Chips> {
        self.spectrum().map(Spectrum::chips)
    }

    /// T-states from one interrupt to the next, on a machine whose hardware decides that.
    pub fn frame_t_states(&self) -> Option<u32> {
        self.spectrum().map(Spectrum::frame_t_states)
    }

    /// What is in the cartridge slot, with its RAM as it now is.
    pub fn cartridge(&self) -> Cartridge {
        self.spectrum().map(Spectrum::cartridge).unwrap_or_default()
    }

    /// Goes on from a snapshot, whose pages have been written. Ports that the machine lacks are
    /// left out.
    pub fn resume(&mut self, cpu: Cpu, chips: &Chips) -> Result<(), StateError> {
        self.spectrum_mut().ok_or(StateError::Damaged)?.set_chips(chips)?;
        self.go_on_from(cpu);
        Ok(())
    }
}
