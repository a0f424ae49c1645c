//! TS2068 cartridges.
//!
//! A file goes in one of two ways. It is *carried*, and at power-on the launcher of
//! `z80/cartridge.asm` copies it into RAM, as if it had been loaded from tape. Or it is *resident*,
//! and is used where it lies in the cartridge.

mod catalogue;
mod check;
mod fault;
mod launcher;
mod resident;
mod space;

pub use catalogue::files_in;
pub(crate) use catalogue::{Catalogue, resident_lines};
pub use check::header_warnings;
pub(crate) use fault::Fault;
pub(crate) use resident::{Resident, add_header, stores_into_rom};
pub(crate) use space::Space;

use crate::cargo::Cargo;
use crate::problem::Problem;
use crate::target::RAM_START;
use zxforge_asm::Assembly;
use zxforge_media::cartridge::{Bank, Dck, ERASED, Header, MODEL};
use zxforge_source::Diagnostic;

/// The chunks of the screen, the system variables and the stack, which the ROM cannot do without.
const SYSTEM_CHUNKS: std::ops::Range<usize> = RAM_START..0x8000;
/// What follows the last line of a resident program, unless the recipe says.
pub(crate) const END_MARKER: u8 = 0x80;

/// A cartridge that starts some code at power-on, and what there is to say about it. It is fit to
/// use only if none of that is an error.
///
/// The code runs in the cartridge, by a header of its own or one that is made for it. Code that
/// belongs among the system's chunks cannot, and is copied to RAM.
pub fn of_code(assembly: &Assembly, name: &[u8]) -> (Dck, Vec<Diagnostic>) {
    let mut said = Vec::new();
    let dck = place_code(assembly, name, &mut said).unwrap_or_else(|problem| {
        said.push(problem.into());
        Dck::default()
    });
    (dck, said)
}

fn place_code(
    assembly: &Assembly,
    name: &[u8],
    said: &mut Vec<Diagnostic>,
) -> Result<Dck, Problem> {
    let mut space = Space::new(ERASED, Vec::new());
    if assembly.bytes.is_empty() {
        return Err(Fault::Empty.into());
    }
    if SYSTEM_CHUNKS.contains(&assembly.origin.into()) {
        Cargo::of_code(assembly, name, MODEL).stow(&mut space)?;
        said.push(Fault::CopiedToRam(assembly.origin).into());
        return Ok(space.to_dck());
    }
    Resident::code(Bank::Dock, assembly).put(&mut space)?;
    let entry = assembly.entry.unwrap_or(assembly.origin);
    let made = add_header(&mut space, assembly.entry, Some(entry), None, said)?;
    said.extend(made.map(|header: Header| Fault::HeaderMade(header).into()));
    let dck = space.to_dck();
    said.extend(stores_into_rom(&dck, assembly));
    Ok(dck)
}
