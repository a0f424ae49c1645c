//! What is wrong with a header that was not made here.

use super::Fault;
use crate::target::RAM_START;
use zxforge_media::cartridge::{CHUNK_SIZE, Dck, Header, Start};
use zxforge_source::{Diagnostic, Severity};

/// It holds the stack, and the ROM's own code for switching banks.
pub(super) const STACK_CHUNK: usize = 3;

/// What would go wrong as a cartridge starts.
pub fn header_warnings(dck: &Dck) -> Vec<Diagnostic> {
    let faults = dck.header().map(|header| header_faults(dck, header)).unwrap_or_default();
    let as_warning = |fault: Fault| Diagnostic { severity: Severity::Warning, ..fault.into() };
    faults.into_iter().map(as_warning).collect()
}

pub(super) fn header_faults(dck: &Dck, header: Header) -> Vec<Fault> {
    if let Start::Unknown(language) = header.start {
        return vec![Fault::UnknownLanguage(language)];
    }
    let entry = usize::from(header.entry);
    let is_in_cartridge = dck.dock_chunk(entry).is_some_and(|it| !it.contents().is_empty());
    let is_reached = if header.pages_in(entry) {
        is_in_cartridge
    } else {
        // It may well go straight to one of the ROM's own routines.
        entry < RAM_START && !is_in_cartridge
    };
    let loses_channels = header.start == Start::Code && header.reserved < Header::CHANNELS_SIZE;
    let faults = [
        header.pages_in(STACK_CHUNK * CHUNK_SIZE).then_some(Fault::HidesStack),
        (header.autostart && !is_reached).then_some(Fault::EntryOutside(header.entry)),
        loses_channels.then_some(Fault::TooLittleReserved(header.reserved)),
    ];
    faults.into_iter().flatten().collect()
}
