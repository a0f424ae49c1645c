//! Describes a cartridge: by its files if they can be found, and else by its chunks.

use super::draft::{Draft, Entry};
use super::{Unpacked, build_excused, describe, listing};
use crate::cartridge::{Catalogue, END_MARKER, Fault, files_in, resident_lines};
use crate::recipe::BANKS;
use crate::salvaged_programs;
use std::ops::Range;
use zxforge_media::cartridge::{Bank, Chunk, Dck, ERASED, MODEL};
use zxtape::{Format, Tape};

/// A file may not be quite 64K, so each half of a bank has its own.
const CHUNKS_IN_A_FILE: usize = 4;

/// Unpacks a cartridge that was read from `file`.
///
/// The result is built and compared before it is given, so it never differs without saying so.
pub fn unpack_cartridge(dck: &Dck, file: &[u8]) -> Unpacked {
    let builds = |draft: &mut Draft| {
        build_excused(draft).is_some_and(|built| built.cartridge() == Some(dck))
    };
    let mut by_files = by_launcher(dck).or_else(|| by_lines(dck));
    let files = if let Some(draft) = by_files.take_if(builds) {
        draft.files()
    } else {
        let programs = salvaged_programs(&files_in(dck)).into_iter();
        let text =
            programs.map(|(it, _)| ("salvaged.bas".into(), listing(&it.bytes, MODEL.into()).0));
        by_chunks(dck).files().into_iter().chain(text.take(1)).collect()
    };
    let reordered = (dck.to_bytes() != file).then(|| Fault::Reordered.into());
    Unpacked { files, diagnostics: reordered.into_iter().collect() }
}

fn by_launcher(dck: &Dck) -> Option<Draft> {
    let Catalogue { files, ramtop, entry, chunks, fill } = Catalogue::of(dck)?;
    let mut keys = vec![format!("ramtop = {ramtop}"), "skip_loads = false".into()];
    keys.extend(entry.map(|entry| format!("entry = {entry}")));
    let is_launchers =
        |chunk: &&Chunk| chunk.bank() == Bank::Dock && chunks >> chunk.number() & 1 == 1;
    let mut draft = draft(dck, keys, fill);
    describe(&mut draft, &files.blocks);
    draft.entries.extend(whole_chunks(dck.chunks().iter().filter(|it| !is_launchers(it))));
    Some(draft)
}

/// An AROS of BASIC. The filling after its lines is left out, so that they can grow.
fn by_lines(dck: &Dck) -> Option<Draft> {
    let (lines, memory) = (resident_lines(dck)?, dck.dock());
    let (first, last) = (dck.dock_chunk(lines.start)?, dck.dock_chunk(lines.end)?);
    let around = first.addresses().start..last.addresses().end;
    let fill = memory[around.end - 1];
    let trimmed = |place: Range<usize>| {
        let start = place.clone().find(|&at| memory[at] != fill)?;
        let end = place.rev().find(|&at| memory[at] != fill)?;
        Some(bytes(Bank::Dock, start, memory[start..=end].to_vec()))
    };
    let mut program = Entry::default();
    program.attach("basic", "bas", listing(&memory[lines.clone()], MODEL.into()).0);
    program.set("cartridge", "\"dock\"");
    program.set("address", lines.start);
    program.set_unless("end_marker", memory[lines.end], END_MARKER);

    let mut draft = draft(dck, vec!["header = false".into()], fill);
    draft.entries.extend(trimmed(around.start..lines.start));
    draft.entries.push(program);
    draft.entries.extend(trimmed(lines.end + 1..around.end));
    let is_apart = |it: &&Chunk| it.bank() != Bank::Dock || !around.contains(&it.addresses().start);
    draft.entries.extend(whole_chunks(dck.chunks().iter().filter(is_apart)));
    Some(draft)
}

fn by_chunks(dck: &Dck) -> Draft {
    let mut draft = draft(dck, vec!["header = false".into()], ERASED);
    draft.entries = whole_chunks(dck.chunks().iter());
    draft
}

/// A recipe with no files yet, whose `[cartridge]` has these keys and those that the chunks need.
fn draft(dck: &Dck, mut keys: Vec<String>, fill: u8) -> Draft {
    keys.extend((fill != ERASED).then(|| format!("fill = {fill}")));
    for (bank, _, key) in BANKS {
        let ram = dck.chunks().iter().filter(|chunk| chunk.bank() == bank && chunk.is_ram());
        let numbers: Vec<_> = ram.map(Chunk::number).collect();
        keys.extend((!numbers.is_empty()).then(|| format!("{key} = {numbers:?}")));
    }
    let mut draft = Draft::new(MODEL.into(), Format::Tap, Tape::default().tzx_revision);
    draft.cartridge = Some(keys);
    draft
}

/// A file for each run of chunks that have contents.
fn whole_chunks<'a>(chunks: impl Iterator<Item = &'a Chunk>) -> Vec<Entry> {
    let filled: Vec<_> = chunks.filter(|chunk| !chunk.contents().is_empty()).collect();
    let runs = filled.chunk_by(|a, b| {
        a.bank() == b.bank() && a.number() + 1 == b.number() && b.number() != CHUNKS_IN_A_FILE
    });
    let entry = |run: &[&Chunk]| {
        let contents = run.iter().flat_map(|chunk| chunk.contents()).copied().collect();
        bytes(run[0].bank(), run[0].addresses().start, contents)
    };
    runs.map(entry).collect()
}

fn bytes(bank: Bank, address: usize, contents: Vec<u8>) -> Entry {
    let mut entry = Entry::default();
    entry.attach("bytes", "bin", contents);
    for (_, name, _) in BANKS.into_iter().filter(|(its, ..)| *its == bank) {
        entry.set("cartridge", format_args!("\"{name}\""));
    }
    entry.set("address", address);
    entry
}
