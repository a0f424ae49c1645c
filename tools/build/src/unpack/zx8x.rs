//! Describes a ZX80's or ZX81's program, and the rest of the memory that was saved with it.

use super::draft::Entry;
use super::listing;
use crate::name_text;
use crate::recipe::{Display, part_name};
use crate::target::Target;
use zxforge_model::Model;
use zxtape::{Block, MemoryImage, RomData, Setting, Zx8x};

pub(super) fn entry(model: Model, block: &Block) -> Option<Entry> {
    let (machine, name, bytes) = match block.rom_data()? {
        RomData::Zx81 { name, image } => (Zx8x::Zx81, Some(name), image),
        RomData::Zx80 { image } => (Zx8x::Zx80, None, image),
        RomData::Spectrum(_) => return None,
    };
    let mut image = MemoryImage::parse(machine, bytes).ok()?;
    if Target::of(model).zx8x?.machine != machine || image.to_bytes().ok()? != bytes {
        return None;
    }
    let mut entry = Entry::default();
    let (text, lines) = listing(&image.program, model.into());
    entry.attach("basic", "bas", text);
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        entry.set_name(name_text(model.charset(), name));
    }
    if let Some(line) = image.start().and_then(|offset| line_at(&lines, offset.into())) {
        entry.set("autostart", line);
        image.system.remove("NXTLIN");
    }
    entry.set_unless("pause", block.pause_ms()?, Block::USUAL_PAUSE_MS);
    memory(&mut entry, image);
    Some(entry)
}

/// The number of the line at an offset, if looking for that number finds it.
fn line_at(lines: &[(u16, usize)], offset: usize) -> Option<u16> {
    let &(number, _) = lines.iter().find(|&&(_, start)| start == offset)?;
    let &(_, found) = lines.iter().find(|&&(other, _)| other >= number)?;
    (found == offset).then_some(number)
}

fn memory(entry: &mut Entry, image: MemoryImage) {
    let fresh = MemoryImage::new(image.machine, Vec::new());
    if image.display == Display::expanded() {
        entry.set("display", "\"expanded\"");
    } else if image.display != fresh.display {
        entry.attach("display", "dfile", image.display);
    }
    if image.variables != fresh.variables {
        entry.attach("variables", "vars", image.variables);
    }
    if !image.spare.is_empty() {
        entry.attach("spare", "spare", image.spare);
    }
    for variable in image.machine.system_variables() {
        if let Some(setting) = image.system.get(variable.name) {
            entry.set(&format!("system.{}", variable.name), toml(setting));
        }
    }
}

fn toml(setting: &Setting) -> String {
    match setting {
        Setting::Number(number) => number.to_string(),
        Setting::Bytes(bytes) => format!("{bytes:?}"),
        Setting::In(part, offset) => format!("\"{}+{offset}\"", part_name(*part)),
    }
}
