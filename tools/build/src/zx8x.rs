//! A ZX80's or ZX81's program as a block.

use crate::package::PackageError;
use crate::recipe::Display;
use crate::target::{RAM_START, Zx8xFacts};
use zxforge_asm::Assembly;
use zxforge_basic::Program;
use zxforge_compile::Compiled;
use zxtape::{Block, MemoryImage, Part, Setting, Zx8x};

const NEWLINE: u8 = 0x76;
const ROWS: u16 = 24;
const COLUMNS: u16 = 32;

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

/// Puts a compiled program in the place of a ZX81's lines. It always starts by itself, so it is given
/// the screen that the original would have: a clear one, if that had to be RUN.
pub(crate) fn replace_program(image: &mut MemoryImage, compiled: &Compiled) {
    if image.start().is_none() {
        image.display = Display::expanded();
        image.system.retain(|name, _| !matches!(*name, "DF_CC" | "S_POSN"));
    } else if !compiled.finds_display {
        expand_display(image);
    }
    image.program.clone_from(&compiled.bytes);
    image.system.retain(|_, setting| !matches!(setting, Setting::In(Part::Program, _)));
    image.system.insert("NXTLIN", Setting::In(Part::Program, compiled.autostart_offset as u16));
    image.system.extend(["S_TOP", "E_PPC"].map(|name| (name, Setting::Number(compiled.autostart))));
}

/// Gives each row all its columns, unless the display file is not the ROM's kind.
fn expand_display(image: &mut MemoryImage) {
    let [NEWLINE, rows @ .., NEWLINE] = &image.display[..] else { return };
    let rows: Vec<_> = rows.split(|&code| code == NEWLINE).collect();
    if rows.len() != ROWS.into() || rows.iter().any(|row| row.len() > COLUMNS.into()) {
        return;
    }
    let mut expanded = Display::expanded();
    for (wide, row) in expanded[1..].chunks_mut((COLUMNS + 1).into()).zip(rows) {
        wide[..row.len()].copy_from_slice(row);
    }
    // S_POSN counts the columns and the rows that are left.
    if let Some(&Setting::Number(position)) = image.system.get("S_POSN")
        && expanded != image.display
    {
        let [columns, rows] = position.to_le_bytes().map(u16::from);
        let (row, column) = (ROWS.saturating_sub(rows), (COLUMNS + 1).saturating_sub(columns));
        image.system.insert("DF_CC", Setting::In(Part::Display, 1 + row * (COLUMNS + 1) + column));
    }
    image.display = expanded;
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
