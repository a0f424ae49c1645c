//! A ZX80's or ZX81's program as a block.

use crate::package::PackageError;
use crate::target::{RAM_START, Zx8xFacts};
use zxforge_asm::Assembly;
use zxforge_basic::Program;
use zxtape::{Block, MemoryImage, Setting, Zx8x};

pub(crate) fn program_image(
    facts: Zx8xFacts,
    program: &Program,
    autostart: Option<u16>,
) -> Result<MemoryImage, PackageError> {
    let image = MemoryImage::new(facts.machine, program.bytes.clone());
    match autostart {
        None => Ok(image),
        Some(_) if !facts.autostarts => Err(PackageError::NoAutostart),
        Some(number) => {
            let line = program.line_from(number).ok_or(PackageError::NoSuchLine(number))?;
            Ok(image.starting_at(line.offset as u16))
        }
    }
}

/// Starts the automatic listing at the second line. Code in the first is no sight on a ZX81, and
/// on a ZX80 the screen would run it.
pub(crate) fn hide_first_line(image: &mut MemoryImage, program: &Program) {
    if let Some(second) = program.lines.get(1) {
        image.system.extend(["S_TOP", "E_PPC"].map(|name| (name, Setting::Number(second.number))));
    }
}

/// The block for code that is a whole image which the ROM can load, but has no parts to tell apart:
/// to save room, it lies over the system variables.
pub(crate) fn overlaid_block(facts: Zx8xFacts, code: &Assembly, name: &[u8]) -> Option<Block> {
    let Zx8xFacts { machine, .. } = facts;
    let is_overlaid = code.origin == machine.origin()
        && MemoryImage::parse(machine, &code.bytes).is_err()
        && machine.loaded_length(&code.bytes).is_ok();
    is_overlaid.then(|| raw_block(machine, name, code.bytes.clone()))
}

/// An image's block, if it loads in `ram` KiB.
pub(crate) fn block(
    image: &MemoryImage,
    name: &[u8],
    ram: Option<u8>,
) -> Result<Block, PackageError> {
    let bytes = image.to_bytes()?;
    let length = bytes.len() - image.spare.len();
    if let Some(ram) = ram {
        let end = (RAM_START + 1024 * usize::from(ram)).min(0x1_0000)
            - Zx8xFacts::of(image.machine).workspace;
        let room = end - usize::from(image.machine.origin());
        if length > room {
            return Err(PackageError::OverRam { length, room, ram });
        }
    }
    Ok(raw_block(image.machine, name, bytes))
}

pub(crate) fn raw_block(machine: Zx8x, name: &[u8], bytes: Vec<u8>) -> Block {
    match machine {
        Zx8x::Zx80 => Block::zx80(bytes),
        Zx8x::Zx81 => Block::zx81(name, bytes),
    }
}
